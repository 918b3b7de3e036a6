#include "render/scene/scene_data.h"

namespace comarca {
namespace {

LayerTextures pack_layers(const std::vector<Layer>& layers) {
  LayerTextures packed{load_textures(layers), {}};
  for (Layer layer : layers) {
    layer.look.tint = Colour(255);
    packed.means.push_back(mean_colour(layer.look));
  }
  return packed;
}

/// Equal for recipes whose layers and species wear the same pictures.
std::pair<Hash, Hash> picture_keys(const Recipe& recipe) {
  std::pair<Hash, Hash> keys;
  for (const Layer& layer : recipe.layers) {
    const LayerLook& look = layer.look;
    keys.first = key_of(
        keys.first,
        LayerLook{look.texture, {}, 0, look.colour_file, look.normal_file, look.normal_green});
  }
  for (const Species& species : recipe.trees.species) {
    keys.second = key_of(keys.second, SpeciesLook{species.look.sprite, 0, {}, species.look.file});
  }
  return keys;
}

/// Equal for recipes that grow the same ground cover on the same weights.
Hash cover_key(const Recipe& recipe) {
  Hash key = key_of(picture_keys(recipe).first, recipe.cover);
  for (const Layer& layer : recipe.layers) key = key_of(key, layer.look.cover);
  return key;
}

template <class T, class Pack>
void repack(std::shared_ptr<const T>& part, bool changed, Pack pack) {
  if (changed || !part) part = std::make_shared<const T>(pack());
}

/// The widest view that has trees.
const World& detailed_view(const World& world) {
  return !world.around.empty() && world.around.front().effort == Effort::full ? world.around.front()
                                                                              : world;
}

std::vector<const World*> surroundings_of(const World& world) {
  std::vector<const World*> views;
  for (const World& view : world.surroundings) views.push_back(&view);
  return views;
}

/// From the finest view outward.
std::vector<BuiltLand> built_lands(const World& world) {
  std::vector<BuiltLand> lands;
  for (const World* view : views_of(world))
    lands.push_back({view->patch.ground.get(), view->region.settlement.get()});
  return lands;
}

/// A view of an endless world that replaces another of the same land takes its form gradually.
void add_shifts(SceneData& data, const SceneData& before) {
  const Recipe& recipe = data.world.region.recipe;
  if (!recipe.map.endless || before.sheets.empty() ||
      recipe_key(recipe) != recipe_key(before.world.region.recipe))
    return;
  for (Sheet& sheet : data.sheets) {
    if (std::ranges::count(before.sheets, sheet.shape, &Sheet::shape) == 0)
      sheet.shift = std::make_shared<Grid<Shift>>(shift_from(before.sheets, *sheet.shape));
  }
}

}  // namespace

SceneData pack_scene(World world, const SceneData* previous) {
  const SceneData nothing;
  const SceneData& before = previous != nullptr ? *previous : nothing;
  SceneData data{std::move(world), {},           {}, before.trees, before.buildings,
                 before.layers,    before.plants};
  const World& old = detailed_view(before.world);
  const World& detailed = detailed_view(data.world);
  const Patch& patch = detailed.patch;
  const Recipe& recipe = detailed.region.recipe;
  const auto [layers, species] = picture_keys(recipe);
  const auto [old_layers, old_species] = picture_keys(old.region.recipe);
  repack(data.layers, layers != old_layers, [&] { return pack_layers(recipe.layers); });
  repack(data.plants, species != old_species,
         [&] { return pack_plant_looks(recipe.trees.species); });
  if (built_lands(data.world) != built_lands(before.world))
    data.buildings = batch_buildings(built_lands(data.world), before.buildings);
  repack(data.trees, patch.trees != old.patch.trees,
         [&] { return pack_trees(*patch.trees, patch.ground->lattice.box()); });

  const bool same_cover = cover_key(recipe) == cover_key(old.region.recipe);
  for (const World* view : views_of(data.world))
    data.sheets.push_back(pack_sheet(*view, views_of(before.world), before.sheets, same_cover));
  for (const World* view : surroundings_of(data.world))
    data.surroundings.push_back(
        pack_sheet(*view, surroundings_of(before.world), before.surroundings, same_cover));
  add_shifts(data, before);
  return data;
}

}  // namespace comarca
