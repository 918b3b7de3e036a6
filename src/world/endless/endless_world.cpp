#include "world/endless/endless_world.h"

#include "core/parallel.h"
#include "erosion/deposition.h"
#include "world/endless/stitch.h"

namespace comarca {
namespace {

// In region widths.
constexpr double margin = 0.25;        // solved beyond a region: about as far as its streams reach
constexpr double overlap = 1.0 / 32;   // blended either side of a border
constexpr double valley_reach = 0.27;  // from a trunk to its valley's rim

constexpr std::size_t region_budget = 128U << 20U;  // bytes
constexpr std::size_t bytes_per_sample = 44;        // nine grids, and their rim
constexpr std::size_t most_regions = 256;
constexpr std::size_t most_provinces = 24;

/// The origin is the middle of a region.
Box core_of(glm::ivec2 region, double side) {
  return {(glm::dvec2(region) - 0.5) * side, (glm::dvec2(region) + 0.5) * side};
}

bool owns(const Box& core, glm::dvec2 place) {
  return core.contains(place) && place.x != core.high.x && place.y != core.high.y;
}

/// Those whose ground, rivers or roads may reach into `area`.
std::vector<glm::ivec2> regions_near(const Box& area, double side) {
  const glm::ivec2 first = glm::floor(area.low / side + 0.5 - margin);
  const glm::ivec2 last = glm::floor(area.high / side + 0.5 + margin);
  std::vector<glm::ivec2> regions;
  for (int row = first.y; row <= last.y; ++row) {
    for (int col = first.x; col <= last.x; ++col) regions.emplace_back(col, row);
  }
  return regions;
}

WaterParams water_of(const Recipe& recipe) {
  WaterParams water = recipe.water;
  water.sea_level = recipe.sea_level();
  return water;
}

/// The trunks from where they are large enough to count as rivers.
std::vector<River> visible_rivers(const Recipe& recipe, const Trunks& trunks) {
  std::vector<River> rivers;
  if (recipe.water.rivers == 0) return rivers;
  const double area = recipe.water.least_area(square(recipe.map.side()));
  const double narrowest = 0.8 * river_width(area, {0, 0, recipe.water.river_width, 0, 0});
  for (const River& trunk : trunks.rivers) {
    const auto first =
        std::ranges::find_if(trunk.widths, [&](double width) { return width >= narrowest; }) -
        trunk.widths.begin();
    if (first + 2 > std::ssize(trunk.widths)) continue;
    rivers.push_back({{trunk.points.begin() + first, trunk.points.end()},
                      {trunk.widths.begin() + first, trunk.widths.end()}});
  }
  return rivers;
}

/// Without erosion, the valleys are all that is done to the base land.
Land unworn_land(const ErosionTask& task, bool drained) {
  const Lattice lattice = lattice_around(task.window, task.spacing);
  Land land{{lattice, task.base(lattice)}, Grid<float>(lattice.cols, lattice.rows)};
  if (!drained) return land;
  Grid<float>& height = land.height.values;
  const Floors floors(task.trunks, lattice);
  floors.pin(height);
  Mask outlets = find_outlets(height, task.sea_level);
  floors.mark(outlets, height);
  fill_hollows(height, outlets);
  sink_basins(land.height, task.trunks->basins, task);
  return land;
}

/// The land and the streams of a window, between its trunks.
Terrain solve_window(const EndlessWorld::Request& request, const Trunks& trunks, const Box& window,
                     double spacing) {
  const Recipe& recipe = request.recipe;
  const double side = recipe.map.side();
  const WaterParams water = water_of(recipe);
  const Lattice coarse = lattice_around(window, side / 64).grown(12);
  const Grid<float> depths =
      valley_depths(trunks, coarse, request.base.sample(coarse), valley_reach * side);
  const auto base = [&](const Lattice& level) {
    return map_grids(std::minus<>(), request.base.sample(level),
                     resample(depths, coarse, level, Filter::smooth));
  };
  const ErosionTask task{recipe.erosion,
                         Hash(recipe.seed),
                         base,
                         recipe.map.solve_lattice(),
                         float(recipe.map.relief),
                         water.sea_height(recipe.map.relief),
                         spacing,
                         &trunks,
                         window};
  const Land land = request.job.timed("erosion", [&] {
    return recipe.erosion.enabled ? erode(task, request.job)
                                  : unworn_land(task, has_trunks(recipe));
  });
  return request.job.timed("water", [&] {
    const bool drained = has_trunks(recipe);
    WaterParams streams = water;
    if (!drained) streams.lakes = 0;
    return add_water(land,
                     {streams, task.seed, lattice_around(window, spacing), recipe.map.relief,
                      square(side), drained, drained ? &trunks : nullptr},
                     request.job);
  });
}

/// Where a road crosses the border that runs from `corner` along `heading`: on the floor beside
/// the largest trunk there, which is level ground in both regions.
std::optional<glm::dvec3> crossing_on(const Trunks& trunks, const Lattice& routes,
                                      glm::dvec2 corner, glm::ivec2 heading) {
  const double cell = routes.spacing;
  const int cells = routes.cols - 1;
  const Box border{corner, corner + glm::dvec2(heading) * (cells * cell)};
  const Lattice strip = lattice_around(border, cell).grown(1);
  const Grid<Bank> banks = nearest_banks(trunks, strip, 3 * cell);
  const glm::ivec2 across(heading.y, heading.x);
  std::optional<glm::dvec3> best;
  float widest = 0;
  for (int i = cells / 8; i < cells - cells / 8; ++i) {
    const glm::ivec2 at = heading * i + 1;
    const Bank bank = banks(at.x, at.y);
    const glm::dvec2 place = strip.at(at.x, at.y);
    const float nearest = std::min({bank.distance, banks(at.x + across.x, at.y + across.y).distance,
                                    banks(at.x - across.x, at.y - across.y).distance});
    const auto floods = [&](const Basin& basin) {
      return glm::distance(basin.centre, place) < 1.3 * basin_reach * basin.radius;
    };
    if (nearest < 0.7 * cell || bank.distance > 1.8 * cell || bank.width <= widest ||
        bank.surface < trunks.sea_level + 2 || std::ranges::any_of(trunks.basins, floods))
      continue;
    widest = bank.width;
    best = at_height(place, bank.surface + 2.0);
  }
  return best;
}

std::vector<Crossing> crossings_of(const Trunks& trunks, const Box& core, double spacing) {
  const Lattice routes = route_lattice(core, spacing);
  std::vector<Crossing> crossings;
  const auto add = [&](glm::dvec2 corner, glm::ivec2 heading, glm::dvec2 inward) {
    if (const auto point = crossing_on(trunks, routes, corner, heading))
      crossings.push_back({*point, inward});
  };
  add(core.low, {1, 0}, {0, 1});
  add(core.low, {0, 1}, {1, 0});
  add({core.low.x, core.high.y}, {1, 0}, {0, -1});
  add({core.high.x, core.low.y}, {0, 1}, {-1, 0});
  return crossings;
}

}  // namespace

Trunks EndlessWorld::trunks_near(const Request& request, const Box& area) {
  const Recipe& recipe = request.recipe;
  const WaterParams water = water_of(recipe);
  Trunks near{{}, {}, water.river_width, water.sea_height(recipe.map.relief)};
  if (!has_trunks(recipe)) return near;
  const TrunkTask task{request.base, recipe.map, recipe.erosion, water, Hash(recipe.seed)};
  const std::vector<glm::ivec2> provinces = provinces_near(task, area);
  std::vector<std::shared_ptr<const Trunks>> planned(provinces.size());
  parallel_for(int(provinces.size()), [&](int i) {
    planned[i] =
        provinces_.get(mix(request.key, provinces[i].x, provinces[i].y), most_provinces, [&] {
          return request.job.timed("trunks", [&] { return plan_trunks(task, provinces[i]); });
        });
  });
  for (const auto& trunks : planned) {
    std::ranges::copy_if(trunks->rivers, std::back_inserter(near.rivers), [&](const River& river) {
      return bounds_of(on_map(river.points)).overlaps(area);
    });
    std::ranges::copy_if(trunks->basins, std::back_inserter(near.basins),
                         [&](const Basin& basin) { return area.contains(basin.centre); });
  }
  return near;
}

std::shared_ptr<const EndlessWorld::Solved> EndlessWorld::solved(const Request& request,
                                                                 glm::ivec2 region) {
  const double side = request.recipe.map.side();
  const Lattice grid = request.recipe.map.solve_lattice();
  const std::size_t capacity = std::max(
      std::min(region_budget / bytes_per_sample / square<std::size_t>(grid.cols), most_regions),
      regions_near(request.area, side).size());
  return regions_.get(mix(request.key, region.x, region.y), capacity, [&] {
    const Box core = core_of(region, side);
    const Trunks trunks = trunks_near(request, core.grown((margin + 2 * valley_reach) * side));
    Solved result{cropped(solve_window(request, trunks, core.grown(margin * side), grid.spacing),
                          lattice_around(core.grown(overlap * side), grid.spacing)),
                  {},
                  crossings_of(trunks, core, grid.spacing)};
    Terrain& terrain = result.terrain;
    std::ranges::copy_if(terrain.rivers, std::back_inserter(result.own_rivers),
                         [&](const River& river) { return owns(core, river.outfall); });
    std::erase_if(terrain.lakes,
                  [&](const Lake& lake) { return !owns(core, bounds_of(lake.outline).centre()); });
    std::ranges::move(visible_rivers(request.recipe, trunks), std::back_inserter(terrain.rivers));
    return result;
  });
}

Terrain EndlessWorld::terrain(const Request& request) {
  const double side = request.recipe.map.side();
  const std::vector<glm::ivec2> regions = regions_near(request.area, side);
  const Trunks trunks =
      trunks_near(request, request.area.grown((margin + 2 * valley_reach) * side));
  std::vector<std::shared_ptr<const Solved>> parts(regions.size());
  parallel_for(int(regions.size()), [&](int i) { parts[i] = solved(request, regions[i]); });
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < parts.size(); ++i)
    pieces.push_back({core_of(regions[i], side), parts[i]->terrain});
  const Lattice lattice = lattice_around(request.area, request.recipe.map.solve_lattice().spacing);
  Terrain whole =
      request.job.timed("stitching", [&] { return stitch(pieces, lattice, overlap * side); });
  whole.rivers = visible_rivers(request.recipe, trunks);
  for (const auto& part : parts) {
    std::ranges::copy(part->own_rivers, std::back_inserter(whole.rivers));
    std::ranges::copy(part->terrain.lakes, std::back_inserter(whole.lakes));
  }
  return whole;
}

Settlement EndlessWorld::settlement(const Request& request) {
  const Recipe& recipe = request.recipe;
  const double side = recipe.map.side();
  const std::vector<glm::ivec2> regions = regions_near(request.area, side);
  std::vector<std::shared_ptr<const Settlement>> parts(regions.size());
  parallel_for(int(regions.size()), [&](int i) {
    const Box core = core_of(regions[i], side);
    CastleParams castles = recipe.castles;
    std::erase_if(castles.placed, [&](glm::dvec2 place) { return !owns(core, place); });
    const bool peopled = recipe.castles.count > 0 && recipe.roads.enabled;
    const Hash key =
        fingerprint(mix(request.key, regions[i].x, regions[i].y), castles, recipe.roads);
    parts[i] = settlements_.get(key, most_regions, [&] {
      const std::shared_ptr<const Solved> land = solved(request, regions[i]);
      return request.job.timed("structures", [&] {
        return settle({castles, recipe.roads, mix(Hash(recipe.seed), regions[i].x, regions[i].y),
                       land->terrain, core, peopled ? land->crossings : std::vector<Crossing>()},
                      request.job);
      });
    });
  });
  Settlement whole;
  whole.road_width = recipe.roads.width;
  for (const auto& part : parts) append(whole, *part);
  return whole;
}

Terrain EndlessWorld::glance(const Request& request, double spacing) {
  const Trunks trunks =
      trunks_near(request, request.area.grown(valley_reach * request.recipe.map.side()));
  Terrain terrain = solve_window(request, trunks, request.area, spacing);
  std::ranges::move(visible_rivers(request.recipe, trunks), std::back_inserter(terrain.rivers));
  return terrain;
}

}  // namespace comarca
