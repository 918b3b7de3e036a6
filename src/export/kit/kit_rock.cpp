// A kit's cliffs, caves, arches and waterfalls.
#include <fmt/format.h>

#include "export/kit/kit.h"
#include "export/rock_files.h"
#include "models/materials.h"

namespace comarca {
namespace {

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

void write_kit_rock(Kit& kit, const Crags& crags) {
  const ExportFolder& out = kit.out;
  RockGlb file(out.recipe);
  Json entries = Json::array();
  std::set<std::string> written;
  for (const RockPiece& piece : rock_of_folder(out, crags)) {
    const std::string node = node_name_of(piece);
    if (!written.insert(node).second) continue;  // a stroke that is in the recipe twice
    const glm::dvec3 origin = at_height(piece.origin, 0.0);
    int lods = 0;
    for (; lods < rock_lods && !piece.levels[lods].indices.empty(); ++lods)
      file.add(fmt::format("{}_lod{}", node, lods), piece, lods, kit.relative(origin), true);
    entries.push_back({{"kind", rock_kind_names[int(piece.kind)]},
                       {"node", node},
                       {"lods", lods},
                       {"position", kit.point(origin)}});
  }
  if (!entries.empty()) {
    out.write("rock.glb", file.glb().bytes());
    out.write_png("textures/finish_rock.png", rock_grain(out.recipe.layers));
  }
  kit.manifest["rock"] = std::move(entries);
  kit.manifest["rock_type"] = rock_type_names[int(out.recipe.rock.type)];
}

}  // namespace comarca
