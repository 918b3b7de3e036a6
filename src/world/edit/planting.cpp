#include "world/edit/planting.h"

#include "populate/vegetation/hedgerows.h"
#include "populate/vegetation/spacing.h"
#include "populate/vegetation/species_picker.h"

namespace comarca {
namespace {

constexpr double plot_side = 128;     // metres: the woods are edited in squares of this size
constexpr double ground_spacing = 4;  // metres between the samples that test for water and slope

/// One square of the woods, with the strokes that reach into it.
class Plot {
 public:
  Plot(const Box& box, const GroundSource& source) : box_(box), source_(source) {
    for (const int i : source.edits->boxes.overlapping(box)) {
      const Strokes::Entry& stroke = source.edits->strokes[i];
      if (stroke.kind != StrokeKind::paint) strokes_.push_back(&stroke);
    }
    if (std::ranges::all_of(strokes_,
                            [](const auto* stroke) { return stroke->kind == StrokeKind::clear; }))
      return;
    Job job;
    ground_ = sample_source(source, lattice_around(box, ground_spacing), job);
    if (!source.settlement->villages.empty()) works_ = index_works(*source.settlement, box);
  }

  /// The combined effect of the strokes at one place.
  struct StrokeEffect {
    const Stroke* last = nullptr;  ///< the last stroke that planted or cleared the place
    bool reshaped = false;         ///< whether a stroke changed its height
  };

  /// `draw` is a tree's random number from 0 to 1. A stroke applies where its weight exceeds that,
  /// so its soft edge thins trees out.
  StrokeEffect effect_at(glm::dvec2 place, float draw) const {
    StrokeEffect effect;
    for (const auto* stroke : strokes_) {
      if (!stroke->box.contains(place)) continue;
      const float weight = stroke_weight(*stroke, stroke->nearest(place).distance);
      if (changes_heights(stroke->kind)) {
        effect.reshaped = effect.reshaped || weight > 0;
      } else if (draw < weight) {
        effect.last = stroke;
      }
    }
    return effect;
  }

  /// Whether a wild tree at `place` survives the strokes.
  bool keeps(glm::dvec2 place, float draw, const TreeParams& params) const {
    const StrokeEffect found = effect_at(place, draw);
    if (found.last != nullptr || !found.reshaped) return found.last == nullptr;
    const float slope =
        degrees_of(glm::length(bilinear(ground_.gradient, ground_.lattice.cell_of(place))));
    return is_dry(place) && slope <= params.max_slope + slope_allowance;
  }

  /// The trees that the strokes plant.
  std::vector<Tree> planted(const TreeParams& params) const {
    constexpr int trees_per_tile = 25000;  // 238 a hectare
    constexpr glm::dvec2 tile(1024);
    if (std::ranges::none_of(strokes_,
                             [](const auto* stroke) { return stroke->kind == StrokeKind::plant; }))
      return {};
    const SpeciesPicker picker(params.species, Identity::stable);
    return plant_in_sequence(
        trees_per_tile, tile, box_, mix(source_.seed, "planted"),
        [&](glm::dvec2 place, Random& random, std::vector<Tree>& trees) {
          const Stroke* last = effect_at(place, random.range(0, 1)).last;
          if (last == nullptr || last->kind != StrokeKind::plant || !is_open(place)) return;
          const auto named = std::ranges::find(params.species, last->target, &Species::name);
          const int species = named != params.species.end()
                                  ? int(named - params.species.begin())
                                  : picker.pick(random, [](const Habitat&, int) { return 1.0F; });
          trees.push_back({at_height(place, 0.0), random.range(0.85F, 1.15F),
                           random.range(0.85F, 1.15F), random.range(0, 360), species});
        });
  }

  /// The canopy cover at `place` after the strokes, given the unedited cover `wild`.
  float canopy(glm::dvec2 place, float wild, const TreeParams& params) const {
    const Stroke* last = effect_at(place, 0.5F).last;
    if (last != nullptr && last->kind == StrokeKind::plant) return is_open(place) ? 1 : 0;
    return wild > 0 && keeps(place, 0.5F, params) ? wild : 0;
  }

 private:
  /// Degrees. This finely sampled ground is steeper than the ground that the forests grew on.
  static constexpr float slope_allowance = 8;

  bool is_dry(glm::dvec2 place) const {
    constexpr float freeboard = 0.3F;  // metres
    return bilinear(ground_.water_depth, ground_.lattice.cell_of(place)) < -freeboard;
  }

  /// Whether `place` is free of water, roads, castles and houses.
  bool is_open(glm::dvec2 place) const {
    constexpr double verge = 2.5;  // metres
    const Settlement& settlement = *source_.settlement;
    const glm::ivec2 cell = ground_.lattice.nearest(place);
    const glm::dvec2 road =
        ground_.lattice.at(cell.x, cell.y) + glm::dvec2(ground_.to_road(cell.x, cell.y));
    return is_dry(place) && !works_.any_within(place, 1) &&
           glm::distance(road, place) > settlement.road_width / 2 + verge &&
           std::ranges::none_of(settlement.castles, [&](const Castle& castle) {
             return glm::distance(on_map(castle.position), place) < plateau_radii * castle.radius;
           });
  }

  Box box_;
  const GroundSource& source_;
  std::vector<const Strokes::Entry*> strokes_;
  SampledGround ground_;
  ShapeIndex works_;
};

bool comes_before(const Tree& a, const Tree& b) { return a.position.z < b.position.z; }

/// The trees between the north and south edges of `box`. `trees` must be sorted from north to
/// south.
std::span<const Tree> trees_in_rows_of(const std::vector<Tree>& trees, const Box& box) {
  const auto south = [](const Tree& tree) { return tree.position.z; };
  return {std::ranges::lower_bound(trees, box.low.y, {}, south),
          std::ranges::lower_bound(trees, box.high.y, {}, south)};
}

}  // namespace

Woods edit_woods(const Woods& woods, const Woods& wild, const Box& area, const GroundSource& source,
                 const TreeParams& params, Job& job) {
  const Lattice& fine = wild.canopy.lattice;
  const Box redone = area.clipped(fine.box()).snapped(plot_side);
  const glm::ivec2 plots = glm::max(glm::round(redone.size() / plot_side), 0.0);
  Woods edited{woods.cells, woods.forest, woods.canopy, {}, woods.is_planted};
  std::vector<std::vector<Tree>> lines(plots.y);
  parallel_for(plots.y, [&](int row) {
    const Box line{redone.low + glm::dvec2(0, row) * plot_side,
                   {redone.high.x, redone.low.y + (row + 1) * plot_side}};
    std::ranges::copy_if(trees_in_rows_of(woods.trees, line), std::back_inserter(lines[row]),
                         [&](const Tree& tree) { return !line.owns(on_map(tree.position)); });
    for (int col = 0; col < plots.x; ++col) {
      const glm::dvec2 corner = line.low + glm::dvec2(col * plot_side, 0);
      const Box box{corner, corner + plot_side};
      job.check();
      const Plot plot(box, source);
      std::ranges::copy_if(
          trees_in_rows_of(wild.trees, box), std::back_inserter(lines[row]), [&](const Tree& tree) {
            return box.owns(on_map(tree.position)) &&
                   plot.keeps(on_map(tree.position), unit(key_of(tree.position)), params);
          });
      std::ranges::copy_if(
          plot.planted(params), std::back_inserter(lines[row]),
          [&](const Tree& tree) { return fine.box().contains(on_map(tree.position)); });
      wild.cells.for_each_in(box, [&](int c, int r) {
        if (!box.owns(wild.cells.at(c, r))) return;
        const Stroke* last = plot.effect_at(wild.cells.at(c, r), 0.5F).last;
        edited.forest(c, r) =
            last != nullptr ? std::uint8_t(last->kind == StrokeKind::plant) : wild.forest(c, r);
      });
      fine.for_each_in(box, [&](int c, int r) {
        if (box.owns(fine.at(c, r)))
          edited.canopy.values(c, r) = plot.canopy(fine.at(c, r), wild.canopy.values(c, r), params);
      });
    }
    std::ranges::sort(lines[row], comes_before);
  });
  const std::span<const Tree> replaced =
      trees_in_rows_of(woods.trees, {redone.low, redone.low + glm::dvec2(plots) * plot_side});
  edited.trees.reserve(woods.trees.size());
  edited.trees.insert(edited.trees.end(), woods.trees.data(), replaced.data());
  for (const std::vector<Tree>& line : lines)
    edited.trees.insert(edited.trees.end(), line.begin(), line.end());
  edited.trees.insert(edited.trees.end(), replaced.data() + replaced.size(),
                      woods.trees.data() + woods.trees.size());
  return edited;
}

}  // namespace comarca
