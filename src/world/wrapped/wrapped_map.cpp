#include "world/wrapped/wrapped_map.h"

#include "terrain/base/coast.h"
#include "terrain/erosion/levels.h"
#include "terrain/water/river_mouths.h"
#include "world/endless/region_rules.h"
#include "world/endless/stitch.h"
#include "world/revise/bounds.h"
#include "world/wrapped/copies.h"

namespace comarca {
namespace {

/// The period of land that is solved. No village or field crosses its borders, so those lie away
/// from the map's edges, unless the edges are an island's sea.
Box solved_period(const Recipe& recipe) {
  constexpr double offset = 3.0 / 8;  // of the period
  constexpr double steps = 16;        // along the map: whole cells of every level of erosion
  const MapParams& map = recipe.map;
  const double step = map.side() / steps;
  const glm::dvec2 shift = recipe.shape.island > 0
                               ? glm::dvec2(0)
                               : glm::round(offset * map.period().size / step) * step;
  return {shift, shift + map.box().size()};
}

Domain wrapped_domain(const Recipe& recipe, Effort effort) {
  constexpr double margin =
      1.0 / 8;  // map widths: about as far as a stream that is no trunk reaches
  const MapParams& map = recipe.map;
  const Lattice grid = map.solve_lattice();
  const Box core = solved_period(recipe);
  return {grid,
          (effort <= Effort::thumbnail ? draft_lattice(grid) : grid).spacing,
          map.period().grown(core, margin * map.side()),
          map.period().grown(core, region_overlap * map.side()),
          core,
          map.tile()};
}

/// The map with its margin, and with all the ground that its revisions read.
Box needed_area(const Recipe& recipe) {
  constexpr double steps = 8;  // along the map, so that dragging a revision seldom changes the area
  const MapParams& map = recipe.map;
  const Box most = map.period().grown(map.box(), map.side() / 2);
  if (std::ranges::any_of(recipe.markers, &MarkerRule::path)) return most;
  Box area = map.with_margin();
  for (int i = 0; i < recipe.revisions.size(); ++i) {
    const Box read = revision_bounds(recipe, on_the_map(recipe.revisions[i], map.period()));
    area = area.joined(read.snapped(map.side() / steps));
  }
  return area.clipped(most);
}

/// Adds up the copies of a solved period's grids, by their weights, and continues the sum over a
/// lattice.
class GridFolder {
 public:
  GridFolder(const Lattice& solved, const Sampler& weights, const Lattice& onto, Period period)
      : solved_(solved),
        own_(period.once(solved)),
        onto_(onto),
        period_(period),
        weights_(weights(solved)) {}

  Grid<float> blended(const Grid<float>& grid) const {
    return fold(grid, 0, [](float sum, float value, float weight) { return sum + weight * value; });
  }

  Grid<float> highest(const Grid<float>& grid) const {
    return fold(grid, no_water, [](float most, float value, float weight) {
      return weight > 0 ? std::max(most, value) : most;
    });
  }

 private:
  template <class Combine>
  Grid<float> fold(const Grid<float>& grid, float initial, Combine combine) const {
    Grid<float> once(own_.cols, own_.rows, initial);
    const auto first_col = int(wrapped_index(solved_.first_col - own_.first_col, own_.cols));
    for (int row = 0; row < solved_.rows; ++row) {
      const std::span line =
          once.row(int(wrapped_index(solved_.first_row - own_.first_row + row, own_.rows)));
      for (int col = 0, own = first_col; col < solved_.cols; ++col) {
        line[own] = combine(line[own], grid(col, row), weights_(col, row));
        if (++own == own_.cols) own = 0;
      }
    }
    return repeated(once, own_, onto_, period_);
  }

  Lattice solved_;
  Lattice own_;
  Lattice onto_;
  Period period_;
  Grid<float> weights_;
};

/// The planned rivers, and the streams that end in the solved period.
std::vector<River> owned_rivers(const DrainedTerrain& solved, const Waterways& planned,
                                const WaterParams& water, const Domain& domain, Period period) {
  const auto is_owned = [&](glm::dvec2 place) {
    return period.wrapped(place - domain.owned.low) == place - domain.owned.low;
  };
  std::vector<River> rivers = visible_rivers(water, domain.tile, planned);
  std::erase_if(rivers, [&](const River& river) {
    return !is_owned(on_map(river.points[river.points.size() / 2]));
  });
  std::ranges::copy_if(solved.rivers, std::back_inserter(rivers), [&](const River& river) {
    return river.outfall && is_owned(*river.outfall);
  });
  return rivers;
}

/// As `join_terrains`, for the copies of one solve.
DrainedTerrain join_copies(const DrainedTerrain& solved, const Waterways& planned,
                           const WaterParams& water, const Domain& domain, Period period,
                           const Lattice& lattice) {
  // A preview's cells may not divide the period, and the weights must still add up to 1.
  Box core = domain.owned.grown(domain.tile_side());
  for (const int axis : {0, 1}) {
    if (!period.wraps(axis)) continue;
    core.low[axis] = domain.owned.low[axis];
    core.high[axis] = core.low[axis] + period.cells(lattice)[axis] * lattice.spacing;
  }
  const Sampler weights = region_weights(core, region_overlap * domain.tile_side());
  const GridFolder folder(solved.lattice, weights, lattice, period);
  DrainedTerrain whole{{lattice, {}}, solved.reshaped,  lattice, {},
                       {lattice},     solved.sea_level, {},      {}};
  whole.has_banks = solved.has_banks;
  std::vector<std::pair<const Grid<float>*, Grid<float>*>> grids;
  for (const auto& [id, values] : solved.fields.grids)
    grids.emplace_back(&values, &whole.fields.grids[id]);
  parallel_for(int(grids.size()),
               [&](int i) { *grids[i].second = folder.blended(*grids[i].first); });
  whole.height.values = folder.blended(solved.height.crop(solved.lattice));
  whole.lake_level = folder.highest(solved.lake_level);

  for (const StreamLayer& layer : solved.streams) {
    whole.streams.push_back({layer.streams, weights});
    for (const glm::dvec2 shift : period.shifts(layer.box(), lattice.box()))
      whole.streams.push_back({layer.streams, weights, false, shift});
  }
  std::ranges::copy_if(solved.lakes, std::back_inserter(whole.lakes), [&](const Lake& lake) {
    return core.owns(bounds_of(lake.outline).centre());
  });
  whole.lakes = unfolded(std::move(whole.lakes), period, lattice.box());
  std::vector<River> rivers = owned_rivers(solved, planned, water, domain, period);
  // Where the copies are blended, a beach may close a mouth that was open.
  const Field joined{solved.lattice, repeated(whole.height.crop(period.once(lattice)),
                                              period.once(lattice), solved.lattice, period)};
  for (River& river : rivers) {
    if (river.outfall && ends_in_the_sea(river, solved.height, solved.sea_level))
      extend_to_open_sea(river, joined, solved.sea_level);
  }
  whole.rivers = unfolded(std::move(rivers), period, lattice.box());
  return whole;
}

/// What is built in the solved period, once it has met the streams of its neighbours.
Settlement meet_neighbours(Settlement built, const DrainedTerrain& solved, const Waterways& planned,
                           const WaterParams& water, const RoadParams& roads, const Domain& domain,
                           Period period) {
  const DrainedTerrain drained{
      solved.height,
      solved.reshaped,
      solved.lattice,
      solved.lake_level,
      {solved.lattice},
      solved.sea_level,
      solved.lakes,
      with_copies(owned_rivers(solved, planned, water, domain, period), period, domain.kept)};
  yield_to_rivers(built, drained, roads);
  return built;
}

Settlement settlement_copies(Settlement built, Period period, const Box& area) {
  for_each_list(built, [&](auto& list) { list = unfolded(std::move(list), period, area); });
  return built;
}

}  // namespace

RegionPlan plan_wrapped_map(const Recipe& recipe, const Box& planted, Effort effort,
                            const Pipeline& pipeline) {
  const MapParams& map = recipe.map;
  const Period period = map.period();
  const Domain domain = wrapped_domain(recipe, effort);
  const RegionRules rules(
      recipe,
      pipeline.stage("noise/coast", map_coastline, recipe.world_seed(), map.tile(), recipe.shape),
      recipe.erosion.enabled ? draft_lattice(domain.grid) : domain.grid, pipeline);
  const Solution solved =
      solve(recipe, domain, rules.of_region(domain, Hash(recipe.seed)), pipeline);

  const Box area = needed_area(recipe);
  const Lattice lattice = lattice_around(area, domain.spacing);
  const Lazy planned = rules.rivers_near(domain.solved);
  const Lazy built =
      pipeline.stage("stitching/neighbours", meet_neighbours, solved.settlement, solved.terrain,
                     planned, recipe.water, recipe.roads, domain, period);
  const Solution joined{
      rules.base(), climate_over(recipe, rules.base(), lattice, pipeline),
      pipeline.stage("stitching/copies", join_copies, solved.terrain, planned, recipe.water, domain,
                     period, lattice),
      pipeline.stage("stitching/settlement copies", settlement_copies, built, period, area)};
  const ForestDomain forests{planted, period.dividing(area, map.side() / recipe.forest.grid),
                             domain.tile, effort == Effort::full || !recipe.forest.enabled};
  return {joined, ground_source_of(recipe, joined, pipeline),
          grow_forests(recipe, forests, joined, lattice, pipeline)};
}

}  // namespace comarca
