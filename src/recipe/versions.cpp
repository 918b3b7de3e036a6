#include "recipe/versions.h"

#include <fmt/format.h>

#include "core/base/assets.h"
#include "core/base/error.h"
#include "core/base/platform.h"

namespace comarca {
namespace {

std::string preset_file(std::string_view name, int version) {
  return fmt::format("presets/{}/{}.json", version, name);
}

Json preset_json(std::string_view name, int version) {
  return parse_json(assets().at(preset_file(name, version)));
}

/// A version's `default` preset holds every key of that version, and its other presets only the
/// differences. Keys added later keep their initial values, which have no effect.
Recipe stored_preset(const std::string& name, int version) {
  Recipe recipe;
  const Param root = as_group(describe(recipe));
  assign(root, "", preset_json("default", version), ".");
  if (name != "default") assign(root, "", preset_json(name, version), ".");
  recipe.version = version;
  return recipe;
}

struct UpgradeStep {
  int version;  // the version that introduced the change
  /// Changes the recipe, and returns whether its world will differ as a result.
  bool (*apply)(Recipe& recipe);
  const char* difference;  // tells the user what will differ
};

bool use_stable_identities(Recipe& recipe) {
  if (std::exchange(recipe.identity, Identity::stable) == Identity::stable) return false;
  for (int i = 0; i < std::ssize(recipe.layers); ++i) recipe.layers[i].seed = i;
  for (int i = 0; i < std::ssize(recipe.trees.species); ++i)
    recipe.trees.species[i].habitat.seed = i;
  return true;
}

bool use_steady_state(Recipe& recipe) {
  const Recipe newest = stored_preset("default", 2);
  if (std::exchange(recipe.erosion.method, newest.erosion.method) == newest.erosion.method)
    return false;
  recipe.detail.detail *= newest.detail.detail / DetailParams().detail;
  recipe.detail.ledges = newest.detail.ledges;
  return recipe.erosion.enabled;
}

bool add_cliffs_and_beaches(Recipe& recipe) {
  if (!recipe.erosion.enabled || recipe.sea_level() == 0 ||
      recipe.shore.cliffs + recipe.shore.beaches > 0)
    return false;
  recipe.shore = stored_preset("default", 2).shore;
  return true;
}

bool plant_trees_in_sequence(Recipe& recipe) {
  return std::exchange(recipe.trees.spacing, Spacing::sequence) != Spacing::sequence &&
         recipe.forest.enabled;
}

/// Moves the noise's origin to the map's centre, with an offset that keeps the world the same.
bool centre_noise_origin(Recipe& recipe) {
  constexpr double farthest_offset = 1e8;  // metres
  if (std::exchange(recipe.noise.origin, Origin::middle) == Origin::middle) return false;
  recipe.noise.offset = glm::min(recipe.noise.offset + recipe.map.box().centre(), farthest_offset);
  return false;
}

bool rebuild_castles_and_bridges(Recipe& recipe) {
  const bool on_plateaus =
      std::exchange(recipe.castles.ground, CastleGround::crag) != CastleGround::crag;
  const bool curved = std::exchange(recipe.roads.bridges, Bridging::straight) != Bridging::straight;
  return (on_plateaus || curved) && (recipe.castles.count > 0 || !recipe.castles.placed.empty());
}

bool steepen_great_relief(Recipe& recipe) {
  ErosionParams& erosion = recipe.erosion;
  if (erosion.steepen_above > 0) return false;
  erosion.steepen_above = stored_preset("default", 3).erosion.steepen_above;
  return erosion.enabled && erosion.steepening(recipe.map.relief, recipe.noise.scale) > 1;
}

bool use_fluvial_erosion(Recipe& recipe) {
  if (std::exchange(recipe.erosion.method, ErosionMethod::fluvial) == ErosionMethod::fluvial)
    return false;
  return recipe.erosion.enabled && !recipe.import.is_real_land();
}

bool refine_with_small_streams(Recipe& recipe) {
  if (std::exchange(recipe.detail.method, RefinementMethod::streams) == RefinementMethod::streams)
    return false;
  // Each method has its own usual strength, and a recipe stays as far from that as it was.
  const Recipe newest = stored_preset("default", 3);
  recipe.detail.detail = saturate(recipe.detail.detail + newest.detail.detail -
                                  stored_preset("default", 2).detail.detail);
  if (recipe.water.banks == 0) recipe.water.banks = newest.water.banks;
  return recipe.erosion.enabled || recipe.water.rivers > 0;
}

bool weather_landforms(Recipe& recipe) {
  const Recipe newest = stored_preset("default", 3);
  if (recipe.volcanoes.history == 0) recipe.volcanoes.history = newest.volcanoes.history;
  if (recipe.glaciers.cirques == 0) recipe.glaciers.cirques = newest.glaciers.cirques;
  if (recipe.mesas.dip == 0) recipe.mesas.dip = newest.mesas.dip;
  return recipe.volcanoes.count > 0 || recipe.glaciers.strength > 0 || recipe.mesas.height > 0;
}

bool site_by_local_maxima(Recipe& recipe) {
  const bool castles =
      std::exchange(recipe.castles.siting, SitingMethod::local) != SitingMethod::local;
  const bool villages =
      std::exchange(recipe.villages.siting, SitingMethod::local) != SitingMethod::local;
  return (castles && recipe.castles.count > 0) || (villages && recipe.villages.any());
}

bool build_for_the_climate(Recipe& recipe) {
  if (recipe.castles.style == CastleStyle::northern) recipe.castles.style = CastleStyle::climate;
  if (recipe.roads.surface == RoadSurface::cobbles) recipe.roads.surface = RoadSurface::climate;
  return recipe.castles.count > 0 || !recipe.castles.placed.empty();
}

constexpr std::array upgrade_steps{
    UpgradeStep{2, use_stable_identities,
                "identity: the borders of layers, the species of trees and the styles of castles "
                "are drawn anew, and no longer follow their names or order."},
    UpgradeStep{2, use_steady_state,
                "erosion.method: mountains and coasts stay about where they are, but valleys, "
                "rivers, lakes, castles and roads are found anew."},
    UpgradeStep{2, add_cliffs_and_beaches, "shore: headlands get cliffs, and bays beaches."},
    UpgradeStep{2, plant_trees_in_sequence, "trees.spacing: single trees stand in other places."},
    UpgradeStep{
        2, rebuild_castles_and_bridges,
        "castles.ground, roads.bridges: castles follow their crags, and bridges are straight."},
    UpgradeStep{2, centre_noise_origin, ""},
    UpgradeStep{3, steepen_great_relief,
                "erosion.steepen_above: slopes are steeper, and peaks come nearer to map.relief."},
    UpgradeStep{3, use_fluvial_erosion,
                "erosion.method: mountains and coasts stay about where they are, but valleys get "
                "floors, and rivers, lakes and roads are found anew."},
    UpgradeStep{3, refine_with_small_streams,
                "erosion.refinement, water.banks: slopes get gullies and brooks, and rivers get "
                "banks and bars."},
    UpgradeStep{3, weather_landforms,
                "volcanoes.history, glaciers.cirques, mesas.dip: cones are lopsided, summits get "
                "cirques, and mesas tilt."},
    UpgradeStep{
        3, site_by_local_maxima,
        "castles.siting, villages.siting: those that the seed sites stand in other places."},
    UpgradeStep{
        3, build_for_the_climate,
        "castles.style, roads.surface: in deserts, castles are of earth and roads of dirt."},
};

}  // namespace

std::vector<std::string> preset_names(int version) {
  std::vector<std::string> names{"default"};
  for (const auto& asset : assets()) {
    const std::string name = fs::path(asset.first).stem().string();
    if (asset.first == preset_file(name, version) && name != "default") names.push_back(name);
  }
  return names;
}

Recipe preset(const std::string& name, int version) {
  const std::string plain = name.substr(0, name.find('@'));
  std::vector<std::string> versioned_names;
  for (int candidate = 1; candidate <= format_version; ++candidate) {
    if (!assets().contains(preset_file(plain, candidate))) continue;
    versioned_names.push_back(fmt::format("{}@{}", plain, candidate));
    if (name == versioned_names.back() || (name == plain && candidate >= version)) {
      return stored_preset(plain, candidate);
    }
  }
  if (versioned_names.empty()) reject_name("--preset", plain, preset_names());
  reject_name("--preset", name, versioned_names);
}

std::vector<std::string> upgrade(Recipe& recipe) {
  std::vector<std::string> differences;
  for (const UpgradeStep& step : upgrade_steps) {
    if (step.version > recipe.version && step.apply(recipe))
      differences.emplace_back(step.difference);
  }
  recipe.version = format_version;
  return differences;
}

}  // namespace comarca
