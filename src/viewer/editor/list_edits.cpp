#include "viewer/editor/list_edits.h"

#include "core/base/text.h"
#include "io/gltf/gltf.h"
#include "recipe/param_json.h"

namespace comarca {

namespace {

/// Makes the name of the list's last item unique, ignoring case, by giving it a number.
void make_last_name_unique(const List& list) {
  std::string* name = name_of(list.item(list.size() - 1));
  if (name == nullptr) return;
  const auto is_taken = [&] {
    for (int i = 0; i + 1 < list.size(); ++i) {
      if (folded_case(*name_of(list.item(i))) == folded_case(*name)) return true;
    }
    return false;
  };
  const std::string stem = name->substr(0, name->find_last_not_of("0123456789") + 1);
  for (int number = 2; is_taken(); ++number) *name = stem + std::to_string(number);
}

}  // namespace

int append_item(const List& list) {
  list.resize(list.size() + 1);
  make_last_name_unique(list);
  return list.size() - 1;
}

int duplicate_item(const List& list, int index) {
  const int last = list.size();
  list.resize(last + 1);
  assign(list.item(last), "", value_of(list.item(index), "."), ".");
  make_last_name_unique(list);
  return move_item(list, last, index + 1);
}

int move_item(const List& list, int from, int to) {
  for (const int step = to > from ? 1 : -1; from != to; from += step) list.swap(from, from + step);
  return to;
}

void remove_item(const List& list, int index) {
  list.resize(move_item(list, index, list.size() - 1));
}

void add_layer(Recipe& recipe) {
  append_item(std::get<List>(find_param(as_group(describe(recipe)), "", "layers").field));
  Layer& layer = recipe.layers.back();
  layer.look.texture = Texture::soil;
  layer.rule.opacity = 0;
  while (std::ranges::count(recipe.layers, layer.seed, &Layer::seed) > 1) ++layer.seed;
}

void add_marker(Recipe& recipe, glm::dvec2 place) {
  append_item(std::get<List>(find_param(as_group(describe(recipe)), "", "markers").field));
  recipe.markers.back().at = place;
}

void set_file(Recipe& recipe, const std::string& key, const std::filesystem::path& file) {
  Param param = find_param(as_group(describe(recipe)), "", key);
  if (const auto* list = std::get_if<List>(&param.field))
    param = Param(list->item(append_item(*list)));
  SourceFile* target = std::get<SourceFile*>(param.field);
  for (Species& species : recipe.trees.species) {
    if (target != &species.look.file && target != &species.look.model) continue;
    const bool is_model = target == &species.look.model ||
                          std::ranges::count(model_extensions, extension_of(file)) > 0;
    if (is_model && species.look.model.empty()) species.look.tint = Colour(255);
    species.look.file = species.look.model = {};
    target = is_model ? &species.look.model : &species.look.file;
  }

  for (Layer& layer : recipe.layers) {
    if (target == &layer.look.colour_file && target->empty()) layer.look.tint = Colour(255);
  }
  *target = {std::filesystem::absolute(file).lexically_normal()};
}

void set_texture(LayerLook& look, Texture texture) {
  if (!look.colour_file.empty())
    look = {.tile_size = look.tile_size, .colour_file = {}, .normal_file = {}};
  look.texture = texture;
}

}  // namespace comarca
