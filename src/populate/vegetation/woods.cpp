#include "populate/vegetation/woods.h"

#include <glm/gtc/type_precision.hpp>
#include <numeric>

#include "core/geometry/shape_index.h"
#include "noise/noise.h"
#include "populate/layers/layers.h"
#include "populate/vegetation/species_picker.h"
#include "terrain/refine/brooks.h"

namespace comarca {
namespace {

constexpr double road_verge = 2.5;     // metres kept clear beside the paving
constexpr double castle_field = 1.9;   // radii kept clear around a castle
constexpr double clearing_margin = 4;  // metres kept clear beside lanes and fields

/// The inputs of `grow_woods`, which its steps share.
struct WoodsTask {
  const ForestParams& forest;
  const TreeParams& trees;
  Identity identity;
  Seed seed;
  double relief;
  double sea_level;
  const ForestDomain& domain;
  const SampledGround& survey;
  const Settlement& settlement;
  TreeDistribution distribution;
};

/// Indexes the ground that villages keep free of wild trees.
ShapeIndex index_clearings(const Settlement& settlement) {
  constexpr double curtilage = 16;  // metres round a building
  ShapeIndex cleared;
  for (const Lane& lane : settlement.lanes) cleared.add_line(lane.points, lane.width / 2);
  for (const Parcel& parcel : settlement.parcels) cleared.add_polygon(parcel.outline);
  for (const Village& village : settlement.villages) {
    if (!village.green.empty()) cleared.add_polygon(village.green);
    for (const Building& building : village.buildings)
      cleared.add_line(std::array{building.position, building.position},
                       glm::length(building.half_size) + curtilage);
  }
  return cleared;
}

/// The share of its trees that a forest keeps in a belt of climate.
float wooded_share(const BiomeShares& shares) {
  constexpr BiomeShares kept{0, 0, 1, 1, 0.7F, 0, 0.4F, 1, 1};
  return std::inner_product(shares.begin(), shares.end(), kept.begin(), 0.0F);
}

/// Evaluates the growing conditions at any place.
class TreeSites {
 public:
  struct Site {
    bool fit;        ///< whether a tree may stand here at all
    float altitude;  ///< 0 to 1 of the trees' height band
    float slope;     ///< 0 to 1 of the steepest allowed
    float wetness;
    BiomeShares biomes;
  };

  explicit TreeSites(const WoodsTask& task)
      : task_(task),
        ground_(task.survey),
        wetness_(sample_field(ground_, FieldId::wetness)),
        cleared_(index_clearings(task.settlement)),
        foot_(float(std::max(task.sea_level, task.trees.min_height))) {
    if (const Fields& fields = *ground_.solved_fields;
        fields.has(FieldId::sand) || fields.has(FieldId::lava)) {
      barren_ = map_grids(std::plus<>(), fields.sample(FieldId::sand, ground_.lattice),
                          fields.sample(FieldId::lava, ground_.lattice));
    }
    const auto follows_biomes = [](const Species& one) { return !one.habitat.biomes.empty(); };
    if (ground_.climate->has_belts || std::ranges::any_of(task.trees.species, follows_biomes))
      biomes_ = sample_biome_shares(ground_, 0, ground_.lattice.rows);
  }

  Site at(glm::dvec2 place) const {
    constexpr float most_barren = 0.5F;  // cover of sand and lava
    const glm::dvec2 cell = ground_.lattice.cell_of(place);
    const glm::ivec2 near = ground_.lattice.nearest(place);
    const TreeParams& trees = task_.trees;
    const float height = on_triangles(ground_.height, cell) / float(task_.relief);
    const float slope = degrees_of(glm::length(bilinear(ground_.gradient, cell)));
    const BiomeShares biomes = biomes_.empty() ? BiomeShares() : biomes_(near.x, near.y);
    const auto at_home = [&](const Species& one) {
      if (one.habitat.biomes.empty() && ground_.climate->has_belts)
        return unit(key_of(place, "belts")) < wooded_share(biomes);
      return share_of(one.habitat.biomes, biomes) > least_biome_share;
    };
    const auto& mask = task_.forest.mask.shares;
    const bool fit = (barren_.empty() || barren_(near.x, near.y) < most_barren) &&
                     (!mask || unit(key_of(place)) < mask->at(place)) &&
                     std::ranges::any_of(trees.species, at_home) && height >= trees.min_height &&
                     height <= trees.max_height && slope <= trees.max_slope &&
                     is_clear(place, cell);
    return {fit, saturate((height - foot_) / std::max(float(trees.max_height) - foot_, 1e-3F)),
            saturate(slope / std::max(float(trees.max_slope), 1.0F)),
            from_byte(wetness_(near.x, near.y)), biomes};
  }

  bool is_dry(glm::dvec2 place) const {
    const glm::ivec2 near = ground_.lattice.nearest(place);
    return ground_.water_depth(near.x, near.y) <= 0;
  }

 private:
  /// Whether `place` is clear of water, roads, castles, villages and fields.
  bool is_clear(glm::dvec2 place, glm::dvec2 cell) const {
    constexpr double road_slack = 0.2;  // survey cells; `to_road` is known only at the samples
    if (!is_above_water(ground_, place) || cleared_.any_within(place, clearing_margin))
      return false;
    const double road = task_.settlement.road_width / 2 + road_verge;
    for (const glm::ivec2 corner : {glm::ivec2(0), {1, 0}, {0, 1}, {1, 1}}) {
      const glm::ivec2 at = glm::ivec2(glm::floor(cell)) + corner;
      const glm::dvec2 on_road =
          ground_.lattice.at(at.x, at.y) + glm::dvec2(ground_.to_road.clamped(at.x, at.y));
      if (!task_.settlement.roads.empty() &&
          glm::distance(on_road, place) < road + road_slack * ground_.lattice.spacing)
        return false;
    }
    return std::ranges::none_of(task_.settlement.castles, [&](const Castle& castle) {
      const glm::dvec2 away = on_map(castle.position) - place;
      return glm::dot(away, away) < square(castle_field * castle.radius);
    });
  }

  const WoodsTask& task_;
  const SampledGround& ground_;
  Grid<std::uint8_t> wetness_;
  ShapeIndex cleared_;
  Grid<float> barren_;        ///< sand and lava; empty if there is none
  Grid<BiomeShares> biomes_;  ///< empty if no species is limited to biomes
  float foot_;                ///< the lowest that a tree could stand, as a share of the relief
};

/// The chance that each cell is sown in a pass. It falls near the tree line, on steep or dry
/// ground, and where noise makes the soil poor, which leaves clearings.
Grid<float> sowing_chances(const WoodsTask& task, const TreeSites& sites, const Lattice& cells) {
  constexpr int soil_patch = 9;  // cells
  constexpr float dry_suitability = 0.55F;
  constexpr float poor_soil = -0.22F;  // soil quality at which nothing grows
  constexpr float good_soil = 0.15F;
  constexpr float slope_bonus = 0.5F;    // sloping ground is more often wooded
  constexpr float neutral_slope = 0.4F;  // of the steepest allowed
  const Grid<float> soil = sample_fbm(soil_patch * cells.spacing, 3, mix(task.seed, "soil"), cells);
  return make_grid(cells.cols, cells.rows, [&](int col, int row) {
    if (!sites.is_dry(cells.at(col, row))) return 0.0F;
    const TreeSites::Site site = sites.at(cells.at(col, row));
    const float suits = smoothstep(1.0F, 0.75F, site.altitude) *
                        smoothstep(1.05F, 0.8F, site.slope) *
                        blend(dry_suitability, 1.0F, smoothstep(0.1F, 0.4F, site.wetness)) *
                        smoothstep(poor_soil, good_soil,
                                   soil(col, row) + slope_bonus * (site.slope - neutral_slope));
    return float(task.forest.spread) * blend(1.0F, suits, float(task.forest.fussiness));
  });
}

/// Cells with no road, castle or water, where a forest may start.
Mask open_cells(const WoodsTask& task, const TreeSites& sites, const Lattice& cells) {
  Mask open = make_grid(cells.cols, cells.rows, [&](int col, int row) {
    const glm::dvec2 place = cells.at(col, row);
    return std::uint8_t(task.forest.fussiness > 0 ? sites.at(place).fit : sites.is_dry(place));
  });
  for (const Road& road : task.settlement.roads) {
    for (const glm::ivec2 cell : cells_along(on_map(road.own()), cells)) open(cell.x, cell.y) = 0;
  }
  for (const Castle& castle : task.settlement.castles) {
    const glm::ivec2 cell = cells.nearest(on_map(castle.position));
    open(cell.x, cell.y) = 0;
  }
  return open;
}

/// Draws `count` random places in each tile of `size`, and calls `visit(place, random)` for those
/// that lie in `area`.
template <class Visit>
void for_random_places(glm::dvec2 size, const Box& area, int count, Seed seed, Visit visit) {
  const glm::ivec2 first = glm::floor(area.low / size);
  const glm::ivec2 end = glm::ceil(area.high / size);
  for (int row = first.y; row < end.y; ++row) {
    for (int col = first.x; col < end.x; ++col) {
      for (int attempt = 0; attempt < count; ++attempt) {
        Random random(mix(mix(seed, col, row), attempt));
        const glm::dvec2 place =
            glm::dvec2{col + random.between(0, 1), row + random.between(0, 1)} * size;
        if (area.contains(place)) visit(place, random);
      }
    }
  }
}

std::vector<int> first_trees(const WoodsTask& task, const Mask& open, const Lattice& cells) {
  if (!task.domain.starts) return choose_starts(open, task.forest.starts, mix(task.seed, "starts"));
  std::vector<int> starts;
  for (const glm::dvec2 place : *task.domain.starts) {
    const glm::ivec2 cell = cells.nearest(place);
    if (open(cell.x, cell.y) != 0) starts.push_back(open.index(cell.x, cell.y));
  }
  return starts;
}

/// Runs the forest rule. On a wrapped map it runs on the map's own cells, whose edges are
/// neighbours.
Mask spread_forests(const WoodsTask& task, const TreeSites& sites, const Lattice& cells) {
  const Lattice own = task.seed.period.once(cells);
  const Mask open = open_cells(task, sites, cells)
                        .crop(int(own.first_col - cells.first_col),
                              int(own.first_row - cells.first_row), own.cols, own.rows);
  return repeated(grow_forest(first_trees(task, open, own), sowing_chances(task, sites, own),
                              task.forest.passes, mix(task.seed, "growth"), own),
                  own, cells, task.seed.period);
}

/// How deep in the forest each sample of `fine` lies, from 0 to 1: the forest's cells, blurred and
/// warped so that their grid does not show.
Field forest_depth(const Mask& forest, const Lattice& cells, const Lattice& fine, Seed seed) {
  constexpr float blur_share = 0.4F;
  constexpr double warp_scale = 1.7;  // cells
  constexpr double warp_cells = 0.8;
  const Grid<float> grown = map_grids([](std::uint8_t tree) { return float(tree); }, forest);
  const Grid<float> soft =
      map_grids([](float own, float around) { return blend(own, around, blur_share); }, grown,
                blurred(grown, 1));
  const Grid<float> east = sample_fbm(warp_scale * cells.spacing, 2, mix(seed, "edge east"), fine);
  const Grid<float> south =
      sample_fbm(warp_scale * cells.spacing, 2, mix(seed, "edge south"), fine);
  return {fine, make_grid(fine.cols, fine.rows, [&](int col, int row) {
            const glm::dvec2 bend(east(col, row), south(col, row));
            return bilinear(soft, cells.cell_of(fine.at(col, row)) + warp_cells * bend);
          })};
}

/// The canopy cover at a `forest_depth`, which is also the chance that a tree stands there.
float crown_cover(float depth) { return smoothstep(0.2F, 0.55F, depth); }

/// Places trees uniformly at random, for recipes in which forests do not grow.
std::vector<Tree> scatter(const WoodsTask& task, const TreeSites& sites) {
  const SpeciesPicker picker(task.trees.species, task.identity);
  std::vector<Tree> trees;
  for_random_places(task.domain.tile, task.domain.area, task.trees.count, mix(task.seed, "scatter"),
                    [&](glm::dvec2 place, Random& random) {
                      const TreeSites::Site site = sites.at(place);
                      if (!site.fit) return;
                      trees.push_back({at_height(place, 0.0), random.range(0.8F, 1.2F),
                                       random.range(0.8F, 1.2F), random.range(0, 360),
                                       picker.pick(random, [&](const Habitat& habitat, int) {
                                         return share_of(habitat.biomes, site.biomes);
                                       })});
                    });
  return trees;
}

/// Tries evenly spread places, and plants those that lie in a forest.
std::vector<Tree> plant_forests(const WoodsTask& task, const TreeSites& sites,
                                const Field& depths) {
  constexpr int patches_across = 128;    // samples of the stands' noise along a tile
  constexpr int stand_size = 7;          // in those samples
  constexpr float thinning_end = 1.02F;  // of the trees' height band
  constexpr float thinning_start = 0.85F;
  constexpr float least_weight = 0.004F;  // lets a species stray outside its habitat
  constexpr float altitude_blend = 0.3F;  // width of the fade at the ends of a habitat's range
  constexpr float wetness_blend = 0.25F;
  constexpr float stand_contrast = 0.9F;
  const glm::dvec2 size = task.domain.tile;
  const Seed seed = mix(task.seed, "trees");
  const SpeciesPicker picker(task.trees.species, task.identity);
  const Lattice patches =
      lattice_around(task.domain.area, std::max(size.x, size.y) / patches_across);
  std::vector<Grid<float>> stands(task.trees.species.size());  // where each species is commoner
  for (int i = 0; i < std::ssize(stands); ++i)
    stands[i] = sample_fbm(stand_size * patches.spacing, 2, mix(seed, picker.id(i)), patches);

  const auto attempt = [&](glm::dvec2 place, Random& random, std::vector<Tree>& planted) {
    const float depth = depths.at(place);
    if (!random.chance(crown_cover(depth))) return;
    const TreeSites::Site site = sites.at(place);
    if (!site.fit || !random.chance(smoothstep(thinning_end, thinning_start, site.altitude)))
      return;

    // Vigour is high deep in the forest and well under the tree line. Pioneer species prefer low
    // vigour, and vigorous trees are larger.
    const float vigour = smoothstep(0.3F, 0.95F, depth) * smoothstep(1.0F, 0.7F, site.altitude);
    const glm::dvec2 patch = patches.cell_of(place);
    const int species = picker.pick(random, [&](const Habitat& habitat, int i) {
      return (least_weight + share_within(site.altitude, habitat.altitude, altitude_blend) *
                                 share_within(site.wetness, habitat.wetness, wetness_blend)) *
             blend(0.3F + vigour, 2 * (1 - vigour), float(habitat.pioneer)) *
             square(square(1 + stand_contrast * bilinear(stands[i], patch))) *
             share_of(habitat.biomes, site.biomes);
    });
    const auto scale = [&] { return 0.8F + 0.16F * vigour + random.range(0, 0.24F); };
    planted.push_back({at_height(place, 0.0), scale(), scale(), random.range(0, 360), species});
  };
  return task.distribution(task.trees.count, size, task.domain.area, seed, attempt);
}

}  // namespace

bool is_above_water(const SampledGround& survey, glm::dvec2 place) {
  constexpr float freeboard = 0.5F;  // metres
  const glm::ivec2 cell = glm::floor(survey.lattice.cell_of(place));
  return std::ranges::all_of(
      std::array<glm::ivec2, 4>{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, [&](glm::ivec2 corner) {
        return survey.water_depth.clamped(cell.x + corner.x, cell.y + corner.y) <= -freeboard;
      });
}

ShapeIndex index_channels_and_roads(const DrainedTerrain& terrain, const Settlement& settlement,
                                    const Box& area) {
  constexpr double trunk_radius = 0.3;  // metres
  ShapeIndex index;
  const auto add = [&](std::span<const glm::dvec3> ends, double width) {
    const double reach = width / 2 + trunk_radius;
    if (bounds_of(on_map(ends)).grown(reach).overlaps(area)) index.add_line(ends, reach);
  };
  for (const River& river : terrain.rivers) {
    for (std::size_t i = 1; i < river.points.size(); ++i)
      add(std::span(river.points).subspan(i - 1, 2),
          std::max(river.widths[i - 1], river.widths[i]));
  }
  for (const Road& road : settlement.roads) add(road.own(), settlement.road_width);
  for (const BrookStrip& strip :
       brook_strips(terrain.streams, area.grown(3 * terrain.lattice.spacing)))
    index.add_line(strip.ends, strip.half_width + trunk_radius);
  return index;
}

void keep_clear_of(const ShapeIndex& shapes, std::vector<Tree>& trees) {
  fell_trees(trees, [&](const Tree& tree) {
    return shapes.any_within(on_map(tree.position), 0).has_value();
  });
}

TreeParams placement_of(TreeParams trees, double relief, double floor, glm::dvec2 tile) {
  constexpr double hectare = 1e4;  // square metres
  trees.max_height = std::min(trees.max_height, (trees.tree_line - floor) / relief);
  if (trees.density > 0 && trees.count > 0)
    trees.count = int(std::min(trees.density * tile.x * tile.y / hectare, most_attempts));
  for (Species& species : trees.species) species = {"", species.habitat, {}};
  return trees;
}

std::vector<glm::dvec2> forest_starts(glm::dvec2 tile, const Box& area, int count, Seed seed) {
  std::vector<glm::dvec2> places;
  for_random_places(tile, area, count, mix(seed, "starts"),
                    [&](glm::dvec2 place, Random& /*random*/) { places.push_back(place); });
  return places;
}

int forest_reach(const ForestParams& forest) {
  constexpr int softening = 6;  // cells over which a forest's edge is blurred and warped
  return (forest.enabled ? forest.passes : 0) + softening;
}

Woods grow_woods(TreeDistribution distribution, const ForestParams& forest, const TreeParams& trees,
                 Identity identity, Seed seed, double relief, double sea_level,
                 const ForestDomain& domain, const SampledGround& survey,
                 const DrainedTerrain& terrain, const Settlement& settlement) {
  const WoodsTask task{forest,    trees,  identity, seed,       relief,
                       sea_level, domain, survey,   settlement, distribution};
  const TreeSites sites(task);
  const Lattice& fine = survey.lattice;
  const Lattice cells = cell_middles(domain.cells);
  Woods woods{cells,
              Mask(cells.cols, cells.rows),
              {fine, Grid<float>(fine.cols, fine.rows)},
              {},
              domain.plant};
  if (task.forest.enabled) {
    woods.forest = domain.grown ? *domain.grown : spread_forests(task, sites, cells);
    if (task.trees.count == 0) return woods;
    const Field depths = forest_depth(woods.forest, cells, fine, task.seed);
    woods.canopy.values = make_grid(fine.cols, fine.rows, [&](int col, int row) {
      const float cover = crown_cover(depths.values(col, row));
      return cover > 0 && sites.at(fine.at(col, row)).fit ? cover : 0;
    });
    if (domain.plant) woods.trees = plant_forests(task, sites, depths);
  } else {
    if (domain.plant) woods.trees = scatter(task, sites);
    for (const Tree& tree : woods.trees) {
      const glm::ivec2 cell = cells.nearest(on_map(tree.position));
      woods.forest(cell.x, cell.y) = 1;
    }
  }
  keep_clear_of(index_channels_and_roads(terrain, settlement, domain.area), woods.trees);
  sort_southward(woods.trees);
  return woods;
}

}  // namespace comarca
