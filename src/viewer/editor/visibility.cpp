#include "viewer/editor/visibility.h"

namespace comarca {

void Visibility::drop_missing_names(const Recipe& recipe) {
  const auto keep = [](ListVisibility& shown, const auto& items) {
    const auto is_gone = [&](const std::string& name) {
      return std::ranges::none_of(items, [&](const auto& item) { return item.name == name; });
    };
    std::erase_if(shown.hidden, is_gone);
    if (is_gone(shown.solo)) shown.solo.clear();
  };
  keep(layers, recipe.layers);
  keep(species, recipe.trees.species);
}

Recipe Visibility::applied_to(Recipe recipe) const {
  constexpr double too_small_to_see = 1e-4;  // metres
  const LayerLook clay{
      .texture = Texture::snow, .tint = Colour(120), .colour_file = {}, .normal_file = {}};
  for (Layer& layer : recipe.layers) {
    if (layers.has(layer.name)) continue;
    const bool must_stay = !layers.solo.empty() || &layer == &recipe.layers.front();
    must_stay ? void(layer.look = clay) : void(layer.rule.opacity = 0);
  }
  for (int i = recipe.edits.size() - 1; i >= 0 && layers.solo.empty(); --i) {
    const Stroke& stroke = recipe.edits[i];
    if (stroke.kind == StrokeKind::paint && !layers.has(stroke.target)) recipe.edits.erase(i);
  }
  for (Species& one : recipe.trees.species) {
    if (!species.has(one.name) || !layers.solo.empty()) one.look.height = too_small_to_see;
  }
  return recipe;
}

}  // namespace comarca
