#include "analysis/absences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "populate/ground/field_catalogue.h"
#include "world/sample/patch.h"
#include "world/scatter.h"

namespace comarca {
namespace {

constexpr int quick_samples = 129;

bool is_all_water(const SampledGround& ground) {
  return std::ranges::all_of(ground.water_depth, [](float depth) { return depth > 0; });
}

bool is_flat(const SampledGround& ground, double relief) {
  constexpr double least_span = 1e-3;  // of the relief
  const auto [lowest, highest] = std::ranges::minmax(ground.height);
  return highest - lowest < least_span * relief;
}

/// A note if erosion's talus angle has kept the land far below the height that the recipe asks for.
std::optional<std::string> note_on_low_peaks(const Region& region, const SampledGround& ground) {
  constexpr double least_share = 0.65;  // of the uneroded peak
  const Recipe& recipe = region.recipe;
  if (recipe.lowering().share < least_share) {
    return fmt::format(
        "The land rises to {:.0f} m of {:.0f} m, to suit a map of this size. For the whole relief, "
        "set `shape.full_size` to 0.",
        std::ranges::max(ground.height), recipe.map.relief);
  }
  if (!recipe.erosion.enabled || recipe.erosion.method == ErosionMethod::incision) return {};
  const double peak = std::ranges::max(ground.height);
  const double uneroded = std::ranges::max(region.base->sample(ground.lattice));
  if (peak > least_share * uneroded) return {};
  return fmt::format(
      "The highest peak reaches {:.0f} m of {:.0f} m, because the slopes are too gentle to climb "
      "more in a map of this size. {}, or raise `map.size` and `noise.scale`.",
      peak, uneroded,
      recipe.erosion.steepen_above > 0 ? "Lower `erosion.steepen_above`"
                                       : "Set `erosion.steepen_above` to 0.28");
}

std::vector<int> absent_layers(const Region& region, const SampledGround& ground) {
  Weights any{};
  for (const Weights& weights : sample_weights(region, ground)) {
    for (int i = 0; i < max_layers; ++i) any[i] |= weights[i];
  }
  std::vector<int> absent;
  for (int i = 0; i < std::ssize(region.recipe.layers); ++i) {
    const Strokes& edits = region.recipe.edits;
    bool is_painted = false;  // a stroke may lie between the samples
    for (int stroke = 0; stroke < edits.size(); ++stroke)
      is_painted = is_painted || edits[stroke].target == region.recipe.layers[i].name;
    if (any[i] == 0 && !is_painted) absent.push_back(i);
  }
  return absent;
}

/// The keys of the rules that shut some ground out.
std::vector<std::string> narrowing_keys(const Layer& layer) {
  const LayerRule& rule = layer.rule;
  const LayerRule open;
  std::vector<std::string> keys;
  const auto differ = [](Interval a, Interval b) { return a.low != b.low || a.high != b.high; };
  for (const auto& [key, narrows] : {std::pair("height", differ(rule.height, open.height)),
                                     {"slope", differ(rule.slope, open.slope)},
                                     {"altitude", differ(rule.altitude, open.altitude)},
                                     {"biomes", !rule.biomes.empty()},
                                     {"mask", !rule.mask.file.empty()}}) {
    if (narrows) keys.push_back(fmt::format("`layers.{}.{}`", layer.name, key));
  }
  for (std::size_t i = 0; i < rule.fields.size(); ++i) {
    if (differ(rule.fields[i], open.fields[i]))
      keys.push_back(fmt::format("`layers.{}.{}`", layer.name, field_catalogue()[i].name));
  }
  return keys;
}

std::string note_on(const Layer& layer, bool is_first) {
  const std::vector<std::string> keys = narrowing_keys(layer);
  const std::string remedy =
      !is_first && layer.rule.opacity == 0 ? fmt::format("Raise `layers.{}.opacity`", layer.name)
      : is_first || keys.empty()           ? "Later `layers` cover it; narrow them"
                                           : fmt::format("Widen {}", fmt::join(keys, " or "));
  return fmt::format("The layer '{}' appears nowhere. {}.", layer.name, remedy);
}

std::vector<std::string> absent_species(const Region& region) {
  const TreeParams& params = region.recipe.trees;
  if (!region.woods || params.count == 0) return {};
  if (region.woods->trees.empty()) {
    return {
        "No tree grows. Widen `trees.min_height`, `trees.max_height` or `trees.max_slope`, or "
        "raise `trees.tree_line` or `forest.starts`."};
  }
  std::array<bool, max_species> grows{};
  for (const Tree& tree : region.woods->trees) grows[tree.species] = true;
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < params.species.size(); ++i) {
    const Species& species = params.species[i];
    if (grows[i]) continue;
    const bool is_rare = species.habitat.share == 0 || species.habitat.biomes.empty();
    notes.push_back(fmt::format("The species '{0}' appears nowhere. {1} `trees.species.{0}.{2}`.",
                                species.name, is_rare ? "Raise" : "Widen",
                                is_rare ? "share" : "biomes"));
  }
  return notes;
}

/// The presets' own rules suit any climate, and many match nothing. So only those with a user's
/// models are looked for.
std::vector<std::string> absent_models(Region region, Job& job) {
  std::vector<ScatterRule>& rules = region.recipe.scatter;
  std::erase_if(rules, [](const ScatterRule& rule) { return rule.look.files().empty(); });
  if (!region.woods) return {};
  std::vector<std::string> notes;
  for (std::size_t i = 0;
       const auto& objects : ObjectScatterer().scatter(region, region.recipe.map.box(), job)) {
    if (const std::string& name = rules[i++].name; objects->empty())
      notes.push_back(fmt::format(
          "The scatter rule '{0}' places nothing. Widen the ranges of `scatter.{0}`, or raise "
          "`scatter.{0}.density`.",
          name));
  }
  return notes;
}

}  // namespace

std::vector<std::string> absences(const Region& region, Job& job) {
  const Recipe& recipe = region.recipe;
  if (recipe.map.endless) return {};
  // A coarse look settles most worlds. What it misses is looked for again.
  std::vector<int> layers;
  bool drowned = false;
  std::vector<std::string> notes;
  for (const int samples : {quick_samples, std::max(recipe.map.grid, 4 * quick_samples)}) {
    const SampledGround ground =
        sample_ground(region, lattice_over(recipe.map.box(), samples), job);
    drowned = is_all_water(ground);
    if (!drowned && is_flat(ground, recipe.map.relief)) {
      return {recipe.import.file.empty()
                  ? "The world is all flat. Lower `noise.scale`, or give `shape.curve` a slope."
                  : "The world is all flat. Check `import.file`, and lower `import.weight`."};
    }
    if (samples == quick_samples) {
      if (const auto note = note_on_low_peaks(region, ground)) notes.push_back(*note);
    }
    layers = absent_layers(region, ground);
    if (!drowned && layers.empty()) break;
  }
  if (drowned) return {"The world is all water. Lower `water.sea_level`."};
  notes.reserve(notes.size() + layers.size());
  for (const int layer : layers) notes.push_back(note_on(recipe.layers[layer], layer == 0));
  std::ranges::move(absent_species(region), std::back_inserter(notes));
  std::ranges::move(absent_models(region, job), std::back_inserter(notes));
  return notes;
}

}  // namespace comarca
