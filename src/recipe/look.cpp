#include "recipe/look.h"

#include <fmt/format.h>

#include "recipe/param_json.h"

namespace comarca {

std::string look_text(Recipe recipe, const std::filesystem::path& folder) {
  const Json whole = value_of(as_group(describe(recipe)), folder);
  Json look{{"version", recipe.version}, {"trees", {{"species", whole["trees"]["species"]}}}};
  for (const char* key : {"layers", "cover", "scatter", "models"}) look[key] = whole[key];
  return pretty_json(look);
}

std::vector<std::string> wear_look(Recipe& recipe, const Recipe& dressed) {
  recipe.layers = dressed.layers;
  recipe.trees.species = dressed.trees.species;
  recipe.cover = dressed.cover;
  recipe.scatter = dressed.scatter;
  recipe.models = dressed.models;
  const int lost = remove_orphaned_strokes(recipe);
  if (lost == 0) return {};
  return {fmt::format(
      "{} brush strokes are left out, since the look lacks their layers, species or rules.", lost)};
}

}  // namespace comarca
