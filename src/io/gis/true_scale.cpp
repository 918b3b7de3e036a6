#include "io/gis/true_scale.h"

namespace comarca {

namespace {

/// The altitude of the tree line in metres. It is about level through the tropics, and falls to the
/// sea in the Arctic (Koerner 1998).
double tree_line_at(double latitude) {
  constexpr double highest = 3900;
  constexpr double fall = 92;     // metres for each degree of latitude
  constexpr double usual = 2300;  // metres, at `usual_latitude`
  constexpr double lowest = 100;
  return std::clamp(std::round(usual - fall * (std::abs(latitude) - usual_latitude)), lowest,
                    highest);
}

/// Converts the height bands of layers and species, which are fractions of the old relief, so that
/// fraction 0 lies at the altitude `floor` and fraction 1 `span` metres above it.
void set_altitudes(Recipe& recipe, const MapParams& before, double floor, double span) {
  const MapParams& map = recipe.map;
  const auto share_now = [&](double share) {
    return share <= 0 || share >= 1 ? share
                                    : saturate((floor + share * span - map.floor) / map.relief);
  };
  for (Layer& layer : recipe.layers) {
    LayerRule& rule = layer.rule;
    if (rule.from_sea) {
      const double shrink = std::min(before.relief / map.relief, 1.0);
      if (rule.height.high < 1) rule.height = {rule.height.low * shrink, rule.height.high * shrink};
      rule.blend *= shrink;
    } else if (rule.height.low > 0 || rule.height.high < 1) {
      rule.altitude = {
          rule.height.low > 0 ? std::round(floor + rule.height.low * span) : any_altitude.low,
          rule.height.high < 1 ? std::round(floor + rule.height.high * span) : any_altitude.high};
      rule.altitude_blend = std::min(std::round(rule.blend * span), 10000.0);
      rule.gullies *= std::min(before.relief / map.relief, 1.0);
      rule.height = {0, 1};
    }
  }
  for (Species& species : recipe.trees.species) {
    Interval& altitude = species.habitat.altitude;
    altitude = {share_now(altitude.low), share_now(altitude.high)};
  }
  recipe.trees.min_height = 0;
  recipe.trees.max_height = 1;
}

void set_climate(ClimateParams& climate, double floor, double latitude) {
  constexpr double lapse_rate = 6.5;        // degrees Celsius for each kilometre of altitude
  constexpr double tropics = 27;            // degrees Celsius at sea level
  constexpr double cooling = 0.65;          // degrees Celsius for each degree of latitude
  constexpr double usual_temperature = 13;  // degrees Celsius at sea level, at `usual_latitude`
  const double at_sea =
      std::min(usual_temperature - cooling * (std::abs(latitude) - usual_latitude), tropics);
  climate.temperature = std::clamp(std::round(at_sea - lapse_rate * floor / 1000), -30.0, 45.0);
  climate.lapse_rate = lapse_rate;
}

/// Scales the counts of trees and settlements, and the forest's grid, to the new map's area.
void set_counts(Recipe& recipe, const MapParams& before) {
  constexpr int most_tries = 3000000;  // candidate trees; more would slow every edit
  constexpr int most_settled = 48;     // villages
  constexpr int finest_forest = 512;   // cells along a side
  const double ratio = recipe.map.size.x * recipe.map.size.y / (before.size.x * before.size.y);
  const auto scale = [](int& count, double by, int most) {
    if (count > 0)
      count = int(std::clamp(std::round(count * by), 1.0, double(std::max(most, count))));
  };
  scale(recipe.trees.count, ratio, most_tries);
  scale(recipe.villages.count, ratio, most_settled);
  scale(recipe.castles.count, std::sqrt(ratio), most_settled / 3);
  const int old_grid = recipe.forest.grid;
  scale(recipe.forest.grid, std::max(recipe.map.side() / before.side(), 1.0), finest_forest);
  const double cell_ratio = recipe.map.side() / recipe.forest.grid / (before.side() / old_grid);
  scale(recipe.forest.starts, ratio / square(std::max(cell_ratio, 1.0)), 100000);
}

}  // namespace

void use_true_scale(Recipe& recipe, const MapParams& before, std::optional<double> latitude) {
  constexpr double usual_tree_share = 0.55;  // the tree line as a fraction of the relief
  constexpr double true_river_width = 2;     // metres, for a catchment of one square kilometre
  constexpr int finest_grid = 1025;
  const double tree_line = tree_line_at(latitude.value_or(usual_latitude));
  const bool was_true = recipe.trees.tree_line < any_altitude.high;
  const double tree_share = recipe.trees.max_height > 0.2 && recipe.trees.max_height < 1
                                ? recipe.trees.max_height
                                : usual_tree_share;
  set_altitudes(recipe, before, was_true ? before.floor : 0,
                was_true ? before.relief : tree_line / tree_share);
  recipe.trees.tree_line = tree_line;
  set_climate(recipe.climate, recipe.map.floor, latitude.value_or(usual_latitude));
  set_counts(recipe, before);

  WaterParams& water = recipe.water;
  if (water.lakes > 0) water.lakes = 1;
  water.meander = 0;
  water.river_width = std::min(water.river_width, true_river_width);
  if (water.catchment > 0)
    water.catchment = std::clamp(std::round(recipe.map.side() / 1000) / 10, 0.3, 100.0);
  recipe.volcanoes.count = 0;
  if (recipe.map.resolution > recipe.map.grid)
    recipe.map.grid = std::max(recipe.map.grid, std::min(recipe.map.resolution, finest_grid));
}

}  // namespace comarca
