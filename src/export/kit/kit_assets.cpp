#include "export/kit/kit_assets.h"

#include <fmt/format.h>

#include "io/pictures/pictures.h"
#include "models/buildings/finishes.h"
#include "models/glb.h"
#include "models/materials.h"
#include "models/plants/plant_meshes.h"

namespace comarca {
namespace {

Json write_layers(const ExportFolder& out) {
  const std::vector<Layer>& layers = out.recipe.layers;
  const std::vector<GroundTexture> textures = load_textures(layers);
  const auto file = [](std::size_t layer, const char* kind) {
    return fmt::format("textures/layer_{}_{}.png", layer, kind);
  };
  parallel_for(int(layers.size()), [&](int i) {
    out.write_png(file(i, "colour"), tinted(textures[i].colour, layers[i].look.tint));
    out.write_png(file(i, "normal"), textures[i].normal);
  });
  Json entries;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerLook& look = layers[i].look;
    entries.push_back({{"name", layers[i].name},
                       {"colour", file(i, "colour")},
                       {"normal", file(i, "normal")},
                       {"tile_size", look.tile_size},
                       {"tile_depth", tile_depth(look, textures[i])},
                       {"variation", look.variation},
                       {"is_rock", is_rock(look.texture)}});
  }
  return entries;
}

/// Writes a model's atlas, and adds a node for each of its levels. Returns the atlas's file.
std::string add_model(const ExportFolder& out, const std::string& node, const Model& model,
                      Glb& glb) {
  std::string texture = "textures/" + node + ".png";
  out.write_png(texture, model.atlas);
  const int material = out.bundle != nullptr ? glb.plain(glm::dvec4(1), 1, node)
                                             : glb.textured(model.atlas, true, node);
  for (std::size_t lod = 0; lod < model.lods.size(); ++lod)
    glb.add(model.lods.size() > 1 ? fmt::format("{}_lod{}", node, lod) : node, model.lods[lod],
            glm::dvec3(0), material);
  return texture;
}

double to_millimetre(float metres) { return std::round(1000.0 * metres) / 1000; }

void write_plants(const ExportFolder& out, KitAssets& assets) {
  const std::vector<Species>& species = out.recipe.trees.species;
  std::vector<Model> meshes(species.size() + cover_names.size());
  parallel_for(int(meshes.size()), [&](int i) {
    const auto cover = int(i - std::ssize(species));
    if (cover >= 0) {
      meshes[i] = cover_meshes(cover);
      if (cover == 0) meshes[i].atlas = tinted(meshes[i].atlas, grass_dye);
      return;
    }
    const SpeciesLook& look = species[i].look;
    const std::vector<SpriteView> views = load_sprites(look, 2, exported_sprite_size);
    meshes[i] = tree_meshes(look, views.front(), views.back());
    meshes[i].atlas = tinted(meshes[i].atlas, look.tint);
  });

  Glb glb;
  for (std::size_t i = 0; i < species.size(); ++i) {
    const std::string node = fmt::format("plant_{}", i);
    assets.species.push_back({{"name", species[i].name},
                              {"node", node},
                              {"texture", add_model(out, node, meshes[i], glb)},
                              {"height", species[i].look.height},
                              {"trunk_radius", to_millimetre(meshes[i].trunk_radius)},
                              {"is_foliage", meshes[i].is_foliage}});
  }
  for (std::size_t i = 0; i < cover_names.size(); ++i) {
    const std::string node = fmt::format("cover_{}", i);
    assets.cover.push_back({{"name", cover_names[i]},
                            {"node", node},
                            {"texture", add_model(out, node, meshes[species.size() + i], glb)}});
  }
  out.write("plants.glb", glb.bytes());
}

std::vector<KitAssets::Slot> write_objects(const ExportFolder& out) {
  constexpr std::array use_names{"scatter", "building", "building", "marker"};
  const std::vector<ModelSlot> slots = model_slots(out.recipe);
  std::vector<Model> models(slots.size());
  parallel_for(int(slots.size()), [&](int i) {
    models[i] = slots[i].load();
    models[i].atlas = tinted(models[i].atlas, slots[i].tint);
  });
  Glb glb;
  std::vector<KitAssets::Slot> objects;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    out.job.check();
    const ModelSlot& slot = slots[i];
    const std::string node = fmt::format("object_{}", i);
    const glm::vec2 reach = models[i].reach();
    objects.push_back(
        {slot,
         reach,
         {{"kind", use_names[int(slot.use)]},
          {"name", slot.name},
          {"model", slot.model},
          {"node", node},
          {"texture", add_model(out, node, models[i], glb)},
          {"height", 1},
          {"is_solid", slot.is_solid},
          {"is_foliage", models[i].is_foliage},
          {"trunk_radius", to_millimetre(slot.is_solid ? std::min(reach.x, reach.y) : 0)}}});
  }
  if (!glb.empty()) out.write("objects.glb", glb.bytes());
  return objects;
}

std::vector<std::string> write_finishes(const ExportFolder& out) {
  std::vector<std::string> files(out.bundle != nullptr ? 0 : finish_names.size());
  parallel_for(int(finish_names.size()), [&](int i) {
    const Picture picture = finish_picture(Finish(i));
    out.write_png(fmt::format("textures/finish_{}.png", finish_names[i]), picture);
    if (!files.empty()) files[i] = embeddable_png(picture);
  });
  return files;
}

/// The grain of the last rock layer in a light grey, for engines that multiply a picture by the
/// vertex colours.
Picture rock_grain(const std::vector<Layer>& layers) {
  constexpr float lightness = 0.8F;
  Layer rock;
  rock.look.texture = Texture::rock;
  for (const Layer& layer : layers) {
    if (is_rock(layer.look.texture)) rock = layer;
  }
  const Picture colour = load_textures({rock}).front().colour;
  const glm::vec3 gain = lightness / glm::max(mean_of_texture(colour), 0.01F);
  return map_grids(
      [&](Rgba pixel) { return to_pixel(glm::min(to_linear(Colour(pixel)) * gain, 1.0F)); },
      colour);
}

}  // namespace

KitAssets write_kit_assets(const ExportFolder& out) {
  KitAssets assets{out.job.timed("textures", [&] { return write_layers(out); }),
                   Json::array(),
                   Json::array(),
                   {},
                   {}};
  out.job.timed("plants", [&] { write_plants(out, assets); });
  assets.objects = out.job.timed("objects", [&] { return write_objects(out); });
  assets.finishes = write_finishes(out);
  if (has_rock(out.recipe))
    out.write_png("textures/finish_rock.png", rock_grain(out.recipe.layers));
  return assets;
}

}  // namespace comarca
