#include "export/rock_files.h"

#include <fmt/format.h>

#include "models/materials.h"

namespace comarca {

std::shared_ptr<const Crags> gather_crags(RasterPass& pass) {
  const auto crags = std::make_shared<Crags>();
  if (!has_rock(pass.out.recipe)) return crags;
  pass.watch_rock(Needs::ground, [crags](const Band& band) {
    crags->add(band.region, band.survey, band.rock, band.ground.lattice.box());
  });
  return crags;
}

RockPieces rock_of_folder(const ExportFolder& out, const Crags& crags, int finest) {
  if (!has_rock(out.recipe)) return {};
  const Box whole = out.whole.box().grown(-out.lattice.spacing / 2);
  const Box area = out.lattice.box();
  const auto wants = [&](const Box& box) {
    return box.overlaps(whole) && area.owns(glm::clamp(box.centre(), whole.low, whole.high));
  };
  const Region region = out.solve(area, Effort::bare);
  return out.job.timed("rock", [&] {
    return mesh_rock(region, crags,
                     {wants, [=](const Box& /*box*/) { return finest; }, out.lattice}, out.job);
  });
}

RockGlb::RockGlb(const Recipe& recipe)
    : rock_material_(glb_.plain(glm::dvec4(1), 1, "rock")),
      water_material_(glb_.plain({1, 1, 1, 0.95}, 0.3, "waterfall")) {
  for (const Layer& layer : recipe.layers) layer_colours_.push_back(mean_colour(layer.look));
}

Rgba RockGlb::colour_of(const RockVertex& vertex, bool is_water) const {
  constexpr glm::vec3 pool(0.02F, 0.06F, 0.06F);
  constexpr glm::vec3 foam(0.8F, 0.84F, 0.86F);
  constexpr float darkest = 0.12F;  // deep in a cave, so that a lamp still shows something
  const float sky = from_byte(vertex.sky);
  const float covered =
      smoothstep(0.75F, 0.95F, vertex.unit_normal().y) * smoothstep(0.35F, 0.7F, sky);
  const glm::vec3 colour =
      is_water ? blend(pool, foam, from_byte(vertex.tone))
               : blend(layer_colours_[vertex.layers.face] * (2 * from_byte(vertex.tone)),
                       layer_colours_[vertex.layers.top], covered) *
                     blend(darkest, 1.0F, sky);
  return {to_byte(colour.r), to_byte(colour.g), to_byte(colour.b), vertex.sky};
}

void RockGlb::add(const std::string& node, const RockPiece& piece, int lod, glm::dvec3 origin,
                  bool has_layers) {
  const bool is_water = piece.kind == RockPiece::Kind::waterfall;
  Surface surface;
  surface.indices = piece.levels[lod].indices;
  std::vector<Rgba> colours;
  for (const RockVertex& vertex : piece.levels[lod].vertices) {
    surface.positions.push_back(vertex.position);
    surface.normals.push_back(vertex.unit_normal());
    colours.push_back(colour_of(vertex, is_water));
    if (has_layers)
      surface.uvs.emplace_back(is_water
                                   ? float(vertex.normal.w) / 8
                                   : float(vertex.layers.face + max_layers * vertex.layers.top),
                               from_byte(vertex.tone));
  }
  glb_.add_compact(node, surface, colours, origin, is_water ? water_material_ : rock_material_);
}

std::string node_name_of(const RockPiece& piece) {
  // Two drawn passages may begin in one place.
  const bool is_square =
      piece.kind == RockPiece::Kind::cliff || piece.kind == RockPiece::Kind::waterfall;
  return fmt::format(
      "{}_{:.0f}_{:.0f}{}", rock_kind_names[int(piece.kind)], piece.origin.x + 0.0,
      piece.origin.y + 0.0,
      is_square ? "" : fmt::format("_{:04x}", key_of(piece.low, piece.high) & 0xFFFFU));
}

void add_rock_glb(RasterPass& pass) {
  const ExportFolder& out = pass.out;
  pass.then([&out, crags = gather_crags(pass)] {
    RockGlb file(out.recipe);
    for (const RockPiece& piece : rock_of_folder(out, *crags)) {
      if (piece.kind != RockPiece::Kind::waterfall)
        file.add(node_name_of(piece), piece, 0, at_height(piece.origin, out.recipe.map.floor),
                 false);
    }
    if (!file.glb().empty()) out.write("rock.glb", file.glb().bytes());
  });
}

}  // namespace comarca
