#include "world/revise/forests.h"

#include "noise/noise.h"
#include "populate/vegetation/hedgerows.h"
#include "world/methods.h"

namespace comarca {
namespace {

/// The middle of a biome's range.
struct BiomeClimate {
  float temperature;  ///< degrees Celsius
  float rain;         ///< millimetres a year
  float forest;       ///< the share of the ground that is wooded
};

/// In the order of `Biome`.
constexpr std::array<BiomeClimate, biome_names.size()> biome_climates{{{-12, 400, 0},
                                                                       {-2.5F, 400, 0},
                                                                       {3, 700, 0.85F},
                                                                       {11, 1100, 0.85F},
                                                                       {11, 370, 0.06F},
                                                                       {22, 100, 0},
                                                                       {24, 620, 0.14F},
                                                                       {26, 2200, 1},
                                                                       {10, 1500, 0.1F}}};

Biome biome_named(const Stroke& revision) {
  return Biome(std::ranges::find(biome_names, revision.target) - biome_names.begin());
}

/// The part of the zone's lattice that holds the disturbed cells which may change, if there are
/// any.
std::optional<Box> disturbed_area(RevisionTask& task) {
  const Zone& zone = task.zone();
  std::optional<Box> area;
  for (int i = 0; i < task.disturbed.size(); ++i) {
    if (zone.reach - zone.distance.values[i] < zone.guard() / 2) task.disturbed[i] = 0;
    if (task.disturbed[i] == 0) continue;
    const glm::dvec2 place = zone.lattice().at_index(i);
    area = area.value_or(Box{place, place}).joined({place, place});
  }
  return area;
}

}  // namespace

bool is_arable(const Stroke& revision) {
  const Biome biome = biome_named(revision);
  return biome != Biome::ice && biome != Biome::tundra && biome != Biome::desert &&
         biome != Biome::wetland;
}

void impose_biome(RevisionTask& task) {
  constexpr double widest_border = 200;  // metres over which one climate gives way to the other
  const Zone& zone = task.zone();
  const auto border =
      float(std::clamp(0.7 * zone.usable_reach(), zone.lattice().spacing, widest_border));
  const auto edge = float(zone.reach - zone.guard());
  const Grid<float> shares = map_grids(
      [&](float away, float noise) {
        return away < edge ? smoothstep(border, 0.0F, std::max(away, 0.0F) * (1 + 1.6F * noise))
                           : 0;
      },
      zone.distance.values,
      sample_fbm(widest_border, 5, mix(task.seed(), "border"), zone.lattice()));
  for (int i = 0; i < shares.size(); ++i) task.disturbed[i] = std::uint8_t(shares[i] > 0);
  const Biome biome = biome_named(task.revision);
  const BiomeClimate& climate = biome_climates[int(biome)];
  task.country.climate.imposed.push_back(std::make_shared<const ImposedClimate>(
      ImposedClimate{{zone.lattice(), shares}, biome, climate.temperature, climate.rain}));
}

void redraw_forests(RevisionTask& task) {
  constexpr double wood_cells = 7;     // across a wood
  constexpr double shown_cells = 1.5;  // round a cell of the forest grid, in which it shows
  if (!task.country.woods || task.country.woods->forest.empty()) return;
  Woods& woods = *task.country.woods;
  const Lattice& cells = woods.cells;
  const auto [first, end] = cells.span_of(task.zone().lattice().box());
  if (first.x >= end.x || first.y >= end.y) return;
  const Lattice part = cells.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const Grid<float> noise =
      sample_fbm(wood_cells * cells.spacing, 3, mix(task.seed(), "woods"), part);
  std::vector<std::pair<float, int>> ranked;  // each cell's noise, and its index in the whole grid
  double wooded = 0;
  // Woods draw back from open land by a ragged fringe, so that none ends at the edge of the sand.
  constexpr double widest_fringe = 220;  // metres
  constexpr double open_forest_share = 0.05;
  const bool is_open_land =
      task.revision.kind == StrokeKind::biome &&
      biome_climates[int(biome_named(task.revision))].forest < open_forest_share;
  for (int i = 0; i < noise.size(); ++i) {
    const glm::dvec2 place = part.at_index(i);
    const double margin = is_open_land ? widest_fringe * saturate(0.6F + 1.5F * noise[i]) : 0;
    if (task.zone().distance_at(place) > cells.spacing + margin ||
        !task.zone().allows(place, margin > 0 ? 2 * shown_cells * cells.spacing : 0))
      continue;
    const glm::ivec2 cell = first + noise.cell(i);
    ranked.emplace_back(noise[i], woods.forest.index(cell.x, cell.y));
    wooded += woods.forest(cell.x, cell.y) != 0 ? 1 : 0;
    task.disturb(std::array{at_height(place, 0.0), at_height(place, 0.0)},
                 2 * shown_cells * cells.spacing);
  }
  if (task.revision.kind == StrokeKind::biome)
    wooded = biome_climates[int(biome_named(task.revision))].forest * double(ranked.size());
  std::ranges::sort(ranked);
  for (std::size_t i = 0; i < ranked.size(); ++i)
    woods.forest[ranked[i].second] = std::uint8_t(double(i) < wooded);
}

void replant(RevisionTask& task) {
  const Recipe& recipe = task.recipe;
  if (!task.country.woods || task.zone().empty()) return;
  const std::optional<Box> disturbed = disturbed_area(task);
  if (!disturbed) return;
  Woods& woods = *task.country.woods;
  const Lattice& whole = woods.canopy.lattice;
  const Box area = disturbed->grown(task.zone().lattice().spacing);
  const auto [first, end] = whole.span_of(area.grown(2 * whole.spacing));
  if (end.x - first.x < 2 || end.y - first.y < 2) return;
  const Lattice lattice = whole.part(first.x, first.y, end.x - first.x, end.y - first.y);

  const SampledGround survey = survey_ground(task.ground_source(), lattice, task.job);
  const TreeParams trees =
      placement_of(recipe.trees, recipe.map.relief, recipe.map.floor, recipe.map.tile());
  const ForestDomain domain{area.clipped(lattice.box()),
                            cell_corners(woods.cells),
                            recipe.map.tile(),
                            woods.is_planted,
                            {},
                            keyed(woods.forest, 0)};
  Woods fresh = grow_woods(tree_distribution(trees.spacing), recipe.forest, trees, recipe.identity,
                           recipe.world_seed(), recipe.map.relief, recipe.sea_level(), domain,
                           survey, task.terrain(), task.settlement());
  if (woods.is_planted && trees.count > 0 && !task.settlement().villages.empty())
    fresh =
        plant_farmland(fresh, trees, planting_of(recipe.trees.species), recipe.forest,
                       recipe.map.relief, task.terrain(), task.settlement(), survey, domain.area);
  for (int i = 0; i < fresh.canopy.values.size(); ++i) {
    const glm::ivec2 cell = first + fresh.canopy.values.cell(i);
    if (task.is_disturbed(lattice.at_index(i)))
      woods.canopy.values(cell.x, cell.y) = fresh.canopy.values[i];
  }

  // Both lists run from north to south, so only one band of the old one changes.
  const auto band_first = std::ranges::lower_bound(woods.trees, area.low.y, {}, southing);
  const auto band_end = std::ranges::upper_bound(woods.trees, area.high.y, {}, southing);
  const auto is_replanted = [&](const Tree& tree) {
    return task.is_disturbed(on_map(tree.position));
  };
  std::erase_if(fresh.trees, std::not_fn(is_replanted));
  std::vector<Tree> kept;
  for (const Tree& tree : std::span(band_first, band_end)) {
    if (!is_replanted(tree)) {
      kept.push_back(tree);
    } else if (const auto same =
                   std::ranges::lower_bound(fresh.trees, southing(tree), {}, southing);
               same != fresh.trees.end() && same->position == tree.position &&
               task.revision.kind != StrokeKind::biome) {
      *same = tree;
    }
  }
  std::vector<Tree> band;
  std::ranges::merge(kept, fresh.trees, std::back_inserter(band), {}, southing, southing);
  woods.trees.insert(woods.trees.erase(band_first, band_end), band.begin(), band.end());
}

}  // namespace comarca
