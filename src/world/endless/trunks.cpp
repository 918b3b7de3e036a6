// A province's base land is drained on a coarse grid, with a wall round it. The channels get long
// profiles that flatten as they gather water, and become curves.
#include "world/endless/trunks.h"

#include <set>

#include "core/base/parallel.h"
#include "noise/noise.h"
#include "terrain/hydrology/stems.h"
#include "world/endless/continents.h"
#include "world/wrapped/copies.h"

namespace comarca {
namespace {

/// A stream becomes a trunk where it drains this many nodes. Smaller ones are short enough for each
/// region to find them inside its own margin.
constexpr float least_catchment_nodes = 13;
constexpr int points_per_node = 16;
constexpr int lake_nodes = 6;  // a trunk is level for this many nodes where it has a lake

/// The coarse drainage network of one province. Its cells are called nodes.
struct ProvinceDrainage {
  Lattice lattice;
  Grid<float> ground;
  Drainage drainage;
  Mask channels;
};

/// Removes crossing diagonal flow directions: the one into the higher cell is redirected to the
/// lower.
void uncross(const Grid<float>& filled, Drainage& drainage) {
  const int cols = filled.cols();
  for (const int cell : drainage.order) {
    const int to = drainage.receiver[cell];
    const int beside = cell - cell % cols + to % cols;
    const int ahead = to - to % cols + cell % cols;
    if (beside == cell || ahead == cell) continue;
    for (const auto& [from, target] : {std::pair(beside, ahead), {ahead, beside}}) {
      if (drainage.receiver[from] == target && filled[target] <= filled[to])
        drainage.receiver[cell] = target;
    }
  }
  accumulate(drainage);
}

/// The nodes near sketched plains, lakes, rivers and mountains, which trunks go round.
Mask sketched_nodes(const Sketch& sketch, const Lattice& lattice) {
  const double clearance = 3 * lattice.spacing;
  Mask taken(lattice.cols, lattice.rows);
  for (const Stroke& stroke : sketch.strokes) {
    if (stroke.kind == StrokeKind::sea) continue;
    const double reach = stroke.width / 4 + clearance;
    lattice.for_each_in(bounds_of(stroke.points).grown(reach), [&](int col, int row) {
      if (stroke.nearest(lattice.at(col, row)).distance < reach) taken(col, row) = 1;
    });
  }
  return taken;
}

double node_spacing(const TrunkTask& task) {
  return task.side / trunk_style(task.seed.period).nodes;
}

/// The land that one province's trunks are planned on.
struct ProvinceLand {
  Lattice lattice;
  Grid<float> ground;
  Mask inside;    ///< the other nodes are a wall
  Mask sketched;  ///< see `sketched_nodes`
};

ProvinceLand endless_province(const TrunkTask& task, glm::ivec2 province) {
  const Provinces all(task.seed, task.side);
  const Lattice lattice = lattice_around(all.bounds_of(province), node_spacing(task));
  return {lattice, task.base->sample(lattice),
          make_grid(lattice.cols, lattice.rows,
                    [&](int col, int row) {
                      return std::uint8_t(all.nearest(lattice.at(col, row)).province == province);
                    }),
          sketched_nodes(*task.sketch, lattice)};
}

/// A wrapped map between copies of itself, so that its rivers may gather their water in those. They
/// may leave over an edge that does not wrap. If all wrap, the lowest node is sea.
ProvinceLand wrapped_province(const TrunkTask& task) {
  constexpr double outlet_nodes = 4;  // beyond an edge, and beyond all that erosion adds to it
  const Period period = task.seed.period;
  const Box copies = period.grown(task.map.grown(outlet_nodes * node_spacing(task)), task.side);
  const Lattice lattice = period.dividing(copies, node_spacing(task));
  const Lattice own = period.once(lattice);
  Grid<float> ground = task.base->sample(own);
  if (period.wraps(1)) *std::ranges::min_element(ground) = 0;
  return {lattice, repeated(ground, own, lattice, period),
          make_grid(lattice.cols, lattice.rows,
                    [&](int col, int row) {
                      return std::uint8_t(col % (lattice.cols - 1) != 0 &&
                                          (!period.wraps(1) || row % (lattice.rows - 1) != 0));
                    }),
          repeated(sketched_nodes(*task.sketch, own), own, lattice, period)};
}

/// Fills a province's depressions, routes its flow, and marks the nodes that carry a trunk.
ProvinceDrainage drain_province(const TrunkTask& task, const ProvinceLand& land) {
  const Lattice& lattice = land.lattice;
  const Mask& inside = land.inside;
  const Mask& taken = land.sketched;
  constexpr float mouth_depth = 0.8F;  // of the sea's height: trunks run on a little under water
  constexpr float spill_grade = 1e-3F;
  ProvinceDrainage graph{lattice, land.ground, {}, {}};
  const auto wall = float(4 * task.relief + 1e3 * lattice.spacing);
  Grid<float> filled =
      map_grids([&](float ground, bool own) { return own ? ground : wall; }, graph.ground, inside);
  const float sea = task.water.sea_height(task.relief);
  filled = map_grids(
      [&](float ground, bool avoided) {
        return avoided && ground > sea && ground < wall ? ground + float(task.relief) : ground;
      },
      filled, taken);
  Mask outlets = find_outlets(filled, mouth_depth * sea);
  outlets = map_grids([](bool outlet, bool own) { return std::uint8_t(outlet || !own); }, outlets,
                      inside);
  const Grid<std::uint32_t> flow_bias = make_flow_bias(lattice, mix(task.seed, "trunks"));
  fill_to_drain(filled, outlets, flow_bias, float(lattice.spacing) * spill_grade);
  drain(filled, outlets, flow_bias, graph.drainage);
  uncross(filled, graph.drainage);
  graph.channels = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const bool runs = outlets(col, row) == 0 && filled(col, row) < wall;
    return std::uint8_t(
        runs && graph.drainage.area(col, row) >= least_catchment_nodes ? stream : no_channel);
  });
  // A river that must still drain through sketched ground is left to the regions' own streams.
  const Drainage& drainage = graph.drainage;
  Mask barred =
      map_grids([&](float ground, bool avoided) { return std::uint8_t(avoided && ground > sea); },
                graph.ground, taken);
  // A wrapped map keeps one copy of each river system: the one whose mouth is on the map.
  for (int cell = 0; cell < barred.size(); ++cell) {
    const glm::dvec2 place = lattice.at_index(cell) + lattice.spacing / 2;
    if (outlets[cell] != 0 && task.seed.period.wrapped(place) != place) barred[cell] = 1;
  }
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int cell = drainage.order[i];
    barred[cell] |= barred[drainage.receiver[cell]];
    if (barred[cell] != 0) graph.channels[cell] = no_channel;
  }
  return graph;
}

/// The water levels along the trunks.
struct LongProfile {
  Grid<float> level;    ///< metres, at each node
  Grid<int> lake_left;  ///< nodes of lake that remain upstream, counting down from its outlet
};

/// Sets the water levels from the sea upward. Each node climbs toward the lowest ground upstream of
/// it, as steeply as a river of its catchment may.
LongProfile plan_profile(const TrunkTask& task, const ProvinceDrainage& graph) {
  constexpr double lakes_per_node = 0.06;  // with both sliders at 1
  // Shares of the relief.
  constexpr float highest_trunk = 0.6F;
  constexpr double lowest_lake = 0.01;   // above the sea
  constexpr float upland_height = 0.1F;  // above the sea
  constexpr float least_incision = 0.015F;
  // Rise over run. The last two are divided by the root of the nodes drained.
  constexpr float least_grade = 2e-4F;
  constexpr float river_grade = 0.001F;
  constexpr float lowland_grade = 0.025F;
  constexpr float upland_grade = 0.12F;
  const Drainage& drainage = graph.drainage;
  const float sea = std::max(task.water.sea_height(task.relief), 0.0F);
  const auto spacing = float(graph.lattice.spacing);
  const TrunkStyle style = trunk_style(task.seed.period);
  const float node_area = square(float(trunk_style({}).nodes) / float(style.nodes));
  Grid<float> lowest = graph.ground;
  for (const int cell : drainage.order) {
    float& below = lowest[drainage.receiver[cell]];
    if (graph.channels[cell] != no_channel) below = std::min(below, lowest[cell]);
  }
  const double lake_chance =
      lakes_per_node * task.erosion.basins * task.water.lakes * std::sqrt(node_area);
  const float highest = std::max(sea, highest_trunk * float(task.relief));
  Grid<int> inland(lowest.cols(), lowest.rows());  // nodes from the shore
  LongProfile profile{{lowest.cols(), lowest.rows(), sea}, {lowest.cols(), lowest.rows()}};
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int cell = drainage.order[i];
    const int below = drainage.receiver[cell];
    if (graph.channels[cell] == no_channel) continue;
    const float goal =
        blend(sea, lowest[cell] - least_incision * float(task.relief), style.climbed_share);
    if (graph.channels[below] == no_channel) {
      if (graph.ground[below] > sea)  // it leaves over the map's edge
        profile.level[cell] = profile.level[below] = std::clamp(goal, sea, highest);
      continue;
    }
    inland[cell] = graph.ground[cell] > sea ? inland[below] + 1 : inland[below];
    if (inland[cell] < style.tidal_nodes && profile.level[below] == sea) continue;
    const float level = profile.level[below];
    const bool dammed = drainage.area[cell] > 3 * least_catchment_nodes &&
                        level > sea + lowest_lake * task.relief &&
                        unit(mix(mix(task.seed, graph.lattice.first_col, graph.lattice.first_row),
                                 cell)) < lake_chance;
    profile.lake_left[cell] =
        profile.lake_left[below] > 0 ? profile.lake_left[below] - 1 : (dammed ? lake_nodes : 0);
    // Gentler than erosion would make it, or streams would run beside the trunk and not into it.
    const float upland = saturate((level - sea) / (upland_height * float(task.relief)));
    const float steepest = river_grade + blend(lowland_grade, upland_grade, upland) /
                                             std::sqrt(node_area * drainage.area[cell]);
    const float rise =
        std::clamp(goal - level, level > sea ? least_grade * spacing : 0, steepest * spacing);
    profile.level[cell] = profile.lake_left[cell] > 0 ? level : std::min(level + rise, highest);
  }
  return profile;
}

/// A smooth curve through the nodes, displaced by the noise fields `east` and `south`, which all
/// trunks share.
River curve_through(const River& nodes, const Field& east, const Field& south) {
  constexpr double bend_cells = 2.2;  // of the bending field
  constexpr int smoothing_passes = 48;
  River river;
  Path path;
  for (std::size_t i = 0; i <= (nodes.points.size() - 1) * points_per_node; ++i) {
    const std::size_t node = i / points_per_node;
    const std::size_t next = std::min(node + 1, nodes.points.size() - 1);
    const double share = double(i % points_per_node) / points_per_node;
    river.points.push_back(blend(nodes.points[node], nodes.points[next], share));
    river.widths.push_back(blend(nodes.widths[node], nodes.widths[next], share));
    const glm::dvec2 place = on_map(river.points.back());
    path.push_back(place + glm::dvec2(east.at(place), south.at(place)) *
                               (bend_cells * east.lattice.spacing));
  }
  relax(path, smoothing_passes);
  for (std::size_t i = 0; i < path.size(); ++i)
    river.points[i] = at_height(path[i], river.points[i].y);
  return river;
}

/// Ends the tributary `river` in a confluence, where it first comes near `parent`.
void join(River& river, const River& parent) {
  constexpr int searched = 3 * points_per_node;
  const auto nearest = [&](std::span<const glm::dvec3> points, glm::dvec3 to) {
    return &*std::ranges::min_element(
        points, {}, [&](glm::dvec3 p) { return glm::dot(on_map(p - to), on_map(p - to)); });
  };
  const auto middle = nearest(parent.points, river.points.back()) - parent.points.data();
  const std::span near(
      parent.points.begin() + std::max<std::ptrdiff_t>(middle - searched, 0),
      parent.points.begin() + std::min(middle + searched, std::ssize(parent.points)));
  const double gap = parent.widths[middle] + 2 * glm::distance(river.points[0], river.points[1]);
  auto last = std::max<std::ptrdiff_t>(std::ssize(river.points) - searched, 1);
  while (last + 1 < std::ssize(river.points) &&
         glm::distance(on_map(*nearest(near, river.points[last])), on_map(river.points[last])) >
             gap)
    ++last;
  const glm::dvec3 mouth = *nearest(near, river.points[last]);
  const double drop = river.points[last].y - mouth.y;
  river.points.resize(last + 1);
  river.widths.resize(last + 1);
  for (std::ptrdiff_t i = 0; i <= last; ++i) {
    const double eased = saturate(1 - double(last - i) / searched);
    river.points[i].y = std::max(river.points[i].y - std::max(drop, 0.0) * eased, mouth.y);
  }
  constexpr int steps = 6;
  const glm::dvec3 from = river.points.back();
  for (int i = 1; i < steps; ++i) river.points.push_back(blend(from, mouth, double(i) / steps));
  river.points.push_back(mouth);
  river.widths.resize(river.points.size(), river.widths[last]);
}

/// Whether every river within the basin's reach lies at `level`, so that none would hang over the
/// lake.
bool has_level_water(const Basin& basin, double level, const std::vector<River>& rivers) {
  constexpr double tolerance = 0.3;  // metres
  const double reach = square(basin_reach * basin.radius);
  return std::ranges::all_of(rivers, [&](const River& river) {
    return std::ranges::all_of(river.points, [&](glm::dvec3 point) {
      const glm::dvec2 away = on_map(point) - basin.centre;
      return glm::dot(away, away) > reach || std::abs(point.y - level) < tolerance;
    });
  });
}

/// The provinces, from north to south, whose trunks may touch `area`.
std::vector<glm::ivec2> provinces_near(const TrunkTask& task, const Box& area) {
  const Provinces all(task.seed, task.side);
  const Lattice nodes = lattice_around(area, node_spacing(task)).grown(4);
  std::set<std::pair<int, int>> found;
  for (int i = 0; i < nodes.cols * nodes.rows; ++i) {
    const glm::ivec2 province = all.nearest(nodes.at_index(i)).province;
    found.emplace(province.y, province.x);
  }
  std::vector<glm::ivec2> provinces;
  provinces.reserve(found.size());
  for (const auto& [row, col] : found) provinces.emplace_back(col, row);
  return provinces;
}

/// Plans all the trunks and lake basins of one province.
Waterways plan_province(const TrunkTask& task, glm::ivec2 province) {
  // In node spacings.
  constexpr double bend_wavelength = 3.3;
  constexpr double widest_river = 0.4;
  constexpr double shortest_meander = 0.4;
  constexpr double widest_lake = 1.2;
  constexpr double lake_radius = 0.6;        // valley sizes
  constexpr double lake_depth = 0.045;       // of the relief
  constexpr double deepest_lake = 0.85;      // of its height above the sea
  constexpr double steepest_meander = 0.08;  // rise over run
  const ProvinceDrainage graph = drain_province(
      task, task.seed.period.any() ? wrapped_province(task) : endless_province(task, province));
  const LongProfile profile = plan_profile(task, graph);
  const double spacing = graph.lattice.spacing;
  const Lattice half = lattice_around(graph.lattice.box(), spacing / 2);
  const Field east{half,
                   sample_fbm(bend_wavelength * spacing, 2, mix(task.seed, "trunks east"), half)};
  const Field south{half,
                    sample_fbm(bend_wavelength * spacing, 2, mix(task.seed, "trunks south"), half)};
  const RiverRules rules{task.seed, 0, task.water.river_width, task.water.meander, 0};
  Waterways trunks{.sea_level = task.water.sea_height(task.relief)};

  std::vector<std::pair<Basin, double>> lakes;
  const Mask no_lakes(graph.lattice.cols, graph.lattice.rows);
  for (Stem& stem : find_stems(graph.drainage, graph.channels, no_lakes, 1)) {
    River nodes;
    stem.cells.push_back(stem.mouth);
    for (const int cell : stem.cells) {
      const double area = graph.drainage.area[cell == stem.mouth ? stem.cells.rbegin()[1] : cell];
      const double width = river_width(area * square(spacing), rules);
      nodes.points.push_back(at_height(graph.lattice.at_index(cell), double(profile.level[cell])));
      nodes.widths.push_back(width / (1 + width / (widest_river * spacing)));
    }
    River river = curve_through(nodes, east, south);
    meander(river, shortest_meander * spacing, rules, [&](int i, glm::dvec2 /*swing*/) {
      const double grade = (river.points[i - 1].y - river.points[i].y) * points_per_node / spacing;
      return smoothstep(steepest_meander, 0.0, grade) / (1 + 7 * river.widths[i] / spacing);
    });
    for (std::size_t i = 0; i + 1 < stem.cells.size(); ++i) {
      if (profile.lake_left[stem.cells[i]] != lake_nodes / 2 + 1) continue;
      const glm::dvec3 middle = river.points[i * points_per_node];
      const double depth =
          std::min(lake_depth * task.relief, deepest_lake * (middle.y - trunks.sea_level));
      lakes.emplace_back(
          Basin{on_map(middle),
                std::min(lake_radius * task.erosion.valley_size, widest_lake * spacing),
                float(depth)},
          middle.y);
    }
    if (stem.parent >= 0) join(river, trunks.rivers[stem.parent]);
    trunks.rivers.push_back(std::move(river));
  }
  for (const auto& [basin, level] : lakes) {
    if (has_level_water(basin, level, trunks.rivers)) trunks.basins.push_back(basin);
  }
  return trunks;
}

}  // namespace

TrunkStyle trunk_style(Period period) {
  return period.any()
             ? TrunkStyle{.nodes = 24, .valley_reach = 0.1, .climbed_share = 0.8F, .tidal_nodes = 2}
             : TrunkStyle{
                   .nodes = 16, .valley_reach = 0.27, .climbed_share = 0.45F, .tidal_nodes = 0};
}

std::shared_ptr<const Waterways> TrunkPlanner::planned(glm::ivec2 province) const {
  const Hash key = key_of(key_, province);
  auto trunks = std::static_pointer_cast<const Waterways>(cache_.find_or_make(key, job_, [&] {
    return std::make_shared<const Waterways>(plan_province(task_, province));
  }));
  cache_.retain(key, trunks, memory_use(*trunks));
  return trunks;
}

Waterways TrunkPlanner::near(const Box& area) const {
  Waterways near{.lakes = Lakes::none,
                 .unit_width = task_.water.river_width,
                 .sea_level = task_.water.sea_height(task_.relief)};
  if (!task_.erosion.enabled && task_.water.rivers == 0) return near;
  near.lakes = Lakes::planned;
  const Period period = task_.seed.period;
  const std::vector<glm::ivec2> provinces =
      period.any() ? std::vector{glm::ivec2(0)} : provinces_near(task_, area);
  std::vector<std::shared_ptr<const Waterways>> all(provinces.size());
  parallel_for(int(provinces.size()), [&](int i) { all[i] = planned(provinces[i]); });
  for (const auto& trunks : all) {
    std::ranges::copy_if(
        with_copies(trunks->rivers, period, area), std::back_inserter(near.rivers),
        [&](const River& river) { return bounds_of(on_map(river.points)).overlaps(area); });
    std::ranges::copy_if(with_copies(trunks->basins, period, area), std::back_inserter(near.basins),
                         [&](const Basin& basin) { return area.contains(basin.centre); });
  }
  return near;
}

}  // namespace comarca
