#include "viewer/render/scene/scene_data.h"

#include "viewer/render/gl/driver.h"

namespace comarca {
namespace {

LayerTextures pack_layers(const std::vector<Layer>& layers) {
  constexpr std::int64_t most_texels = (512 << 20) / sizeof(Rgba);  // 512 MiB
  LayerTextures packed{load_textures(layers), {}, {}};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerLook& look = layers[i].look;
    const GroundTexture& texture = packed.textures[i];
    packed.means.push_back(look.colour_file.empty() ? builtin_colour(look.texture)
                                                    : mean_of_texture(texture.colour));
    packed.is_glossy |= !look.roughness_file.empty();
    packed.aspects.push_back(tile_depth(look, texture) / look.tile_size);
  }
  for (const auto picture : {&GroundTexture::colour, &GroundTexture::normal})
    unify_sizes(packed.textures, picture, gl::limits().texture_size, most_texels);
  return packed;
}

/// Keys of the layers' textures and of the species' sprites. They leave out tints and sizes, which
/// only change uniforms.
std::pair<Hash, Hash> picture_keys(const Recipe& recipe) {
  std::pair<Hash, Hash> keys;
  for (const Layer& layer : recipe.layers) {
    const LayerLook& look = layer.look;
    keys.first = key_of(keys.first, LayerLook{look.texture,
                                              {},
                                              0,
                                              look.colour_file,
                                              look.normal_file,
                                              look.normal_green,
                                              0,
                                              0,
                                              look.roughness_file,
                                              look.occlusion_file,
                                              look.height_file});
  }
  for (const Species& species : recipe.trees.species) {
    keys.second =
        key_of(keys.second,
               SpeciesLook{species.look.sprite, 0, {}, species.look.file, species.look.model});
  }
  return keys;
}

/// A key of all in a recipe that decides the ground cover, apart from the layer weights.
Hash cover_key(const Recipe& recipe) {
  Hash key = key_of(picture_keys(recipe).first, recipe.cover, crown_closure(recipe));
  for (const Layer& layer : recipe.layers) key = key_of(key, layer.look.cover);
  return key;
}

/// Replaces `part` with the result of `pack()` if it has changed or is null.
template <class T, class Pack>
void repack(std::shared_ptr<const T>& part, bool changed, Pack pack) {
  if (changed || !part) part = std::make_shared<const T>(pack());
}

std::vector<const World*> surroundings_of(const World& world) {
  std::vector<const World*> views;
  for (const World& view : world.surroundings)
    std::ranges::copy(views_of(view), std::back_inserter(views));
  return views;
}

/// The trees of the nearest surroundings. Some of them stand on the map.
const std::vector<Tree>* trees_round(const World& world) {
  return world.surroundings.empty() ? nullptr : world.surroundings.front().patch.trees.get();
}

TreeData pack_outer_trees(const World& world) {
  if (!trees_round(world)) return {};
  std::vector<Tree> trees = *trees_round(world);
  std::erase_if(trees,
                [&](const Tree& tree) { return world.box().contains(on_map(tree.position)); });
  return pack_trees(trees, world.surroundings.front().box());
}

/// The ground and settlement of the world's view and its wider ones. Buildings must not change as
/// the closer views move.
std::vector<SettledGround> settled_grounds(const World& world) {
  std::vector<SettledGround> lands{{world.patch.ground.get(), world.region.settlement.get()}};
  for (const World& wider : world.around)
    lands.push_back({wider.patch.ground.get(), wider.region.settlement.get()});
  return lands;
}

/// Gives morph offsets to each new level of a world whose recipe is unchanged, so that the
/// level does not pop in.
void add_morphs(SceneData& data, const SceneData& before) {
  const Recipe& recipe = data.world.region.recipe;
  if ((!data.world.is_streamed && data.world.closer.empty()) || before.levels.empty() ||
      recipe_key(recipe) != recipe_key(before.world.region.recipe))
    return;
  for (ClipmapLevel& level : data.levels) {
    if (std::ranges::count(before.levels, level.shape, &ClipmapLevel::shape) == 0)
      level.morph = std::make_shared<Grid<MorphOffset>>(morph_offsets(before.levels, *level.shape));
  }
}

}  // namespace

SceneData pack_scene(World world, const SceneData* previous) {
  const SceneData nothing;
  const SceneData& before = previous != nullptr ? *previous : nothing;
  SceneData data{std::move(world), {},           {}, before.trees, before.buildings,
                 before.layers,    before.plants};
  const World& old = before.world.detailed();
  const World& detailed = data.world.detailed();
  const Patch& patch = detailed.patch;
  const Recipe& recipe = detailed.region.recipe;
  const auto [layers, species] = picture_keys(recipe);
  const auto [old_layers, old_species] = picture_keys(old.region.recipe);
  repack(data.layers, layers != old_layers, [&] { return pack_layers(recipe.layers); });
  repack(data.plants, species != old_species,
         [&] { return pack_plant_assets(recipe.trees.species); });
  if (settled_grounds(data.world) != settled_grounds(before.world) ||
      key_of(recipe.models) != key_of(old.region.recipe.models))
    data.buildings = batch_buildings(settled_grounds(data.world), recipe.models, before.buildings);
  data.objects = pack_objects(data.world, before.objects);
  const Keyed<RockLayout>& rock = data.world.rock_layout;
  repack(data.trees, patch.trees != old.patch.trees || rock != before.world.rock_layout, [&] {
    return pack_trees(rock ? rock->spare(*patch.trees) : *patch.trees, patch.ground->lattice.box());
  });

  data.outer_trees = before.outer_trees;
  repack(data.outer_trees, trees_round(data.world) != trees_round(before.world),
         [&] { return pack_outer_trees(data.world); });

  const bool same_cover = cover_key(recipe) == cover_key(old.region.recipe);
  for (const World* view : views_of(data.world))
    data.levels.push_back(pack_level(*view, views_of(before.world), before.levels, same_cover));
  for (const World* view : surroundings_of(data.world))
    data.surroundings.push_back(
        pack_level(*view, surroundings_of(before.world), before.surroundings, same_cover));
  add_morphs(data, before);
  return data;
}

}  // namespace comarca
