// Rasters and textures for a Unity Terrain, and the editor script that builds it.
#include <fmt/format.h>

#include "core/base/assets.h"
#include "export/kit/kit.h"
#include "export/targets/targets.h"
#include "io/pictures/pictures.h"
#include "io/raster/png.h"
#include "models/materials.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

void write_unity_textures(const ExportFolder& out) {
  const std::vector<Layer> layers = out.wants("layers") ? out.recipe.layers : std::vector<Layer>();
  const std::vector<GroundTexture> textures = load_textures(layers);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    const GroundTexture& texture = textures[i];
    Picture colour = tinted(texture.colour, layer.look.tint);
    // Unity reads the colour's alpha as smoothness.
    constexpr int least_smoothness = 16;
    const Picture roughness =
        resized_texture(texture.normal, {colour.cols(), colour.rows()}, PictureUse::data);
    for (int k = 0; k < colour.size(); ++k)
      colour[k].a = std::uint8_t(std::max(255 - roughness[k].a, least_smoothness));
    Picture normal = texture.normal;
    for (Rgba& pixel : normal) pixel.a = 255;

    out.write("textures/" + layer.name + "_colour.png", encode_png(colour));
    out.write("textures/" + layer.name + "_normal.png", encode_png(normal));
  }
  for (const Species& species :
       out.wants("trees") ? out.recipe.trees.species : std::vector<Species>()) {
    out.write("textures/tree_" + species.name + ".png",
              encode_png(tinted(load_sprites(species.look, 1, exported_sprite_size)[0].colour,
                                species.look.tint)));
  }
  for (int i = 0; i < std::ssize(cover_names) && out.wants("cover"); ++i) {
    const Colour dye = i == 0 ? grass_dye : Colour(255);
    out.write(fmt::format("textures/detail_{}.png", cover_names[i]),
              encode_png(tinted(bake_cover(i).colour, dye)));
  }
}

void write_unity_manifest(const ExportFolder& out) {
  const Box box = out.lattice.box();
  Json manifest{{"resolution", out.lattice.cols},
                {"size", {{"x", box.size().x}, {"y", out.height_span()}, {"z", box.size().y}}},
                {"position", {{"x", box.low.x}, {"y", out.lowest_altitude()}, {"z", -box.high.y}}},
                {"layers", Json::array()},
                {"species", Json::array()},
                {"details", Json::array()}};
  const glm::dvec2 offset = offset_for_floats(out.whole.box());
  if (offset != glm::dvec2(0)) manifest["scene_origin"] = {{"x", offset.x}, {"z", 0 - offset.y}};
  if (out.request.tiles != glm::ivec2(1)) manifest["is_tile"] = true;
  const std::vector<Layer> layers = out.wants("layers") ? out.recipe.layers : std::vector<Layer>();
  const std::vector<GroundTexture> textures = load_textures(layers);
  for (std::size_t i = 0; i < layers.size(); ++i)
    manifest["layers"].push_back({{"name", layers[i].name},
                                  {"size", layers[i].look.tile_size},
                                  {"depth", tile_depth(layers[i].look, textures[i])}});
  for (const Species& species :
       out.wants("trees") ? out.recipe.trees.species : std::vector<Species>())
    manifest["species"].push_back({{"name", species.name}, {"size", species.look.height}});
  for (int i = 0; i < std::ssize(cover_names) && out.wants("cover"); ++i)
    manifest["details"].push_back({{"name", cover_names[i]}, {"size", 0.5}});
  out.write("unity.json", pretty_json(manifest));
}

}  // namespace

void write_unity(const ExportFolder& out) {
  const Box box = out.lattice.box();
  RasterPass heights(out, out.lattice);
  if (out.wants("height")) add_height_raw(heights, "height.raw", RowOrder::south_first);
  if (out.wants("holes")) add_hole_map(heights);
  if (out.wants("trees")) {
    add_trees_csv(heights, [&](glm::dvec3 p) {
      return glm::dvec3(p.x - box.low.x, p.y - out.lowest_altitude(), box.high.y - p.z);
    });
  }
  heights.run();

  RasterPass paint(out, lattice_filling(box, glm::ivec2(out.lattice.cols - 1)));
  if (out.wants("layers")) add_splat_maps(paint);
  if (out.wants("cover")) add_cover_maps(paint);
  paint.run();

  write_unity_manifest(out);
}

void write_unity_project(const ExportFolder& out) {
  write_unity_textures(out);
  for (const auto& [name, text] : assets()) {
    if (name.starts_with("engines/unity/") && name.ends_with(".cs"))
      out.write((name.ends_with("Streamer.cs") ? "Runtime/" : "Editor/") +
                    fs::path(name).filename().string(),
                text);
  }
}

}  // namespace comarca
