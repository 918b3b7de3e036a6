#include "models/plants/plant_meshes.h"

#include <algorithm>

#include "models/imported/imported.h"
#include "models/plants/mesh_parts.h"
#include "noise/noise.h"

namespace comarca {
namespace {

/// Adds the cards of one spray. A palm frond is one flat card, and a conifer bough a flat and an
/// upright one. A clump of broad leaves is five randomly tilted cards if `is_near`, and else one.
void add_spray(Surface& surface, Spray spray, Sprite kind, bool is_near, Random& random) {
  const glm::vec3 along = glm::normalize(spray.tip - spray.root);
  const glm::vec3 level = glm::normalize(glm::cross(along, skyward) + 1e-3F);
  if (kind == Sprite::conifer || kind == Sprite::palm) {
    const int rows = kind == Sprite::palm ? (is_near ? 6 : 3) : 2;
    spray.half_width *= is_near || kind == Sprite::palm ? 1.15F : 1.9F;
    add_card(surface, spray, glm::normalize(level + skyward * random.range(-0.5F, 0.5F)), rows);
    spray.half_width *= 0.6F;
    if (kind == Sprite::conifer) add_card(surface, spray, glm::cross(level, along), rows);
    return;
  }
  const glm::vec3 centre = (spray.root + spray.tip) / 2.0F;
  const float radius = spray.half_width * (is_near ? 1.0F : 1.4F);
  for (int card = 0; card < (is_near ? 5 : 1); ++card) {
    const glm::vec3 tilt{random.range(-1, 1), random.range(-0.6F, 1), random.range(-1, 1)};
    const glm::vec3 facing = glm::normalize(along + tilt * (is_near ? 1.6F : 0.4F));
    const glm::vec3 right = glm::normalize(glm::cross(facing, skyward) + 1e-3F);
    const glm::vec3 middle = centre + facing * (0.4F * spray.half_width);
    const glm::vec3 rise = glm::cross(right, facing) * radius;
    add_card(surface,
             {middle - rise, middle + rise, radius, 0,
              glm::normalize(spray.outward + 0.5F * facing), spray.light},
             right, 2);
  }
}

/// The mesh of a tree 1 unit high: its finest level of detail if `is_near`, and else the second.
Surface model_surface(const PlantModel& model, Sprite kind, bool is_near) {
  constexpr float thinnest_limb = 0.007F;  // radius, as a share of the tree's height
  Surface surface;
  Random random(mix(17, Hash(kind)));
  for (const Limb& limb : model.limbs) {
    const bool is_trunk = &limb == model.limbs.data() && kind != Sprite::shrub;
    if (is_trunk || (is_near && limb.radius > thinnest_limb))
      add_limb(surface, limb, is_trunk && is_near ? 8 : is_trunk ? 4 : 3);
  }
  const std::size_t stride = kind != Sprite::conifer ? 1 : is_near ? 1 : 4;
  for (std::size_t i = 0; i < model.sprays.size(); i += stride)
    add_spray(surface, model.sprays[i], kind, is_near, random);
  return surface;
}

/// The `tree_cards`, mapped to the atlas's top row, with rounded normals that light both sides
/// alike.
Surface billboards(float height) {
  Surface cards = tree_cards(height);
  for (std::size_t i = 0; i < cards.positions.size(); ++i) {
    cards.uvs[i].y /= 2;
    cards.normals[i] =
        glm::normalize(cards.positions[i] / height * glm::vec3(1, 0.6F, 1) + 0.5F * skyward);
  }
  cards.colours.assign(cards.positions.size(), glm::vec3(1));
  return cards;
}

Surface scaled(Surface surface, float scale) {
  for (glm::vec3& position : surface.positions) position *= scale;
  return surface;
}

/// A rock: the upper part of a sphere, with each vertex projected onto its nearest facet plane.
Surface rock_surface(const PlantModel& model, int rings, int sides) {
  Surface surface;
  for (int i = 0; i < rings * (sides + 1); ++i) {
    const glm::ivec2 cell(i % (sides + 1), i / (sides + 1));
    const glm::vec2 latitude = direction(blend(-0.1, 0.245, double(cell.y) / (rings - 1)));
    const glm::vec3 side =
        at_height(glm::vec2(direction(-double(cell.x) / sides)) * latitude.x, latitude.y);
    const glm::vec3 facet =
        std::ranges::max(model.facets, {}, [&](glm::vec3 one) { return glm::dot(one, side); });
    const glm::vec3 place = side / glm::dot(facet, side) * glm::vec3(0.4F, 0.3F, 0.4F);
    add_vertex(surface, place + 0.08F * skyward, facet + side, 0.5F + on_map(place),
               0.75F + place.y);
  }
  join_rows(surface, rings, sides + 1);
  return surface;
}

/// The radius of the trunk in a plant's sprite, in heights of the plant: half of the median width
/// of its lowest tenth. A plant that is wide at the ground is a bush, and gives 0.
float trunk_radius_in(const Picture& sprite) {
  constexpr float widest_trunk = 0.25F;  // heights
  const float pixels_in_height = float(sprite.rows()) / sprite_span;
  std::vector<std::int64_t> widths;
  for (int row = sprite.rows() - 1; row >= 0 && float(widths.size()) < pixels_in_height / 10;
       --row) {
    const auto width =
        std::ranges::count_if(sprite.row(row), [](Rgba pixel) { return pixel.a >= 128; });
    if (width > 0) widths.push_back(width);
  }
  if (widths.empty()) return 0;
  std::ranges::sort(widths);
  const float width = float(widths[widths.size() / 2]) / pixels_in_height;
  return width < widest_trunk ? width / 2 : 0;
}

/// A user's tree, whose coarsest level becomes billboards of sprites that are added to its atlas.
Model imported_tree(const SpeciesLook& look, const SpriteView& side, const SpriteView& top) {
  Model model = import_model(look.model.path, Pivot::trunk);
  const int pixels = side.colour.cols();
  const glm::vec2 old_size(model.atlas.cols(), model.atlas.rows());
  Picture atlas(std::max(model.atlas.cols(), 2 * pixels), model.atlas.rows() + pixels,
                Rgba(128, 128, 128, 0));
  const glm::vec2 size(atlas.cols(), atlas.rows());
  atlas.paste(side.colour, 0, 0);
  atlas.paste(top.colour, pixels, 0);
  atlas.paste(model.atlas, 0, pixels);
  model.atlas = std::move(atlas);
  for (Surface& surface : model.lods) {
    for (glm::vec2& uv : surface.uvs) uv = (uv * old_size + glm::vec2(0, pixels)) / size;
  }
  Surface& cards = model.lods.back() = billboards(1);
  for (glm::vec2& uv : cards.uvs) uv *= float(2 * pixels) / size;
  for (glm::vec3& position : cards.positions) position *= glm::vec3(side.spread, 1, side.spread);
  return scaled(std::move(model), float(look.height));
}

}  // namespace

Model tree_meshes(const SpeciesLook& look, const SpriteView& side_view,
                  const SpriteView& top_view) {
  if (!look.model.empty()) return imported_tree(look, side_view, top_view);
  const Picture& side = side_view.colour;
  const Picture& top = top_view.colour;
  const auto height = float(look.height);

  Model meshes{std::vector(model_lods, billboards(height)),
               {2 * side.cols(), 2 * side.cols(), Rgba(0)}};
  meshes.atlas.paste(side, 0, 0);
  meshes.atlas.paste(top, side.cols(), 0);
  if (!look.file.empty()) {
    meshes.trunk_radius = trunk_radius_in(side) * height;
    return meshes;
  }
  const PlantModel model = model_tree(look.sprite);
  meshes.atlas.paste(bake_spray(look.sprite), 0, sprite_size);
  meshes.atlas.paste(bark_picture(model.limbs[0].colour, look.sprite == Sprite::birch), sprite_size,
                     sprite_size);
  for (const int lod : {0, 1})
    meshes.lods[lod] = scaled(model_surface(model, look.sprite, lod == 0), height);
  if (look.sprite != Sprite::shrub) meshes.trunk_radius = model.limbs[0].radius * height;
  return meshes;
}

Model cover_meshes(int kind) {
  constexpr float tuft_height = 0.45F;  // metres
  const PlantModel model = model_cover(kind);
  if (!model.facets.empty()) {
    const Picture stone = map_grids(
        [](float grain) {
          return to_pixel(to_linear({132, 127, 118}) * (1 + 0.8F * grain));
        },
        sample_fbm(12, 4, 3, {1, 64, 64}));
    return {{rock_surface(model, 5, 8)}, stone};
  }
  Surface cards;
  for (int card = 0; card < 3; ++card) {
    const glm::vec3 right = at_height(glm::vec2(direction(card / 6.0)) * 1.4F, 0.0F);
    for (const glm::vec2 corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      add_vertex(
          cards,
          (right * (corner.x - 0.5F) + skyward * (corner.y - 0.5F)) * sprite_span + 0.5F * skyward,
          skyward, {corner.x, 1 - corner.y}, 1);
    }
    join_rows(cards, 2, 2);
  }
  return {{scaled(cards, tuft_height)}, bake_cover(kind).colour};
}

Model boulder_meshes() {
  const Lattice pixels{1, 2 * sprite_size, 2 * sprite_size};
  const Picture stone = map_grids(
      [](float grain, float growth) {
        const glm::vec3 bare = to_linear({138, 133, 124}) * (1 + 1.1F * grain);
        return to_pixel(blend(bare, to_linear({96, 106, 70}),
                              0.8F * smoothstep(0.05F, 0.3F, growth + 0.5F * grain)));
      },
      sample_noise({.scale = 40, .octaves = 5, .persistence = 0.8}, 3, pixels),
      sample_fbm(130, 4, 4, pixels));
  constexpr int rock = 2;  // index in `cover_names`
  return {{rock_surface(model_cover(rock), 9, 18)}, stone};
}

Model log_meshes() {
  Model meshes{{Surface()}, {2 * sprite_size, 2 * sprite_size, Rgba(255)}};
  meshes.atlas.paste(bark_picture(to_linear({98, 88, 72}), false), sprite_size, sprite_size);
  const auto add = [&](glm::vec3 from, glm::vec3 to, float radius, float tip, int sides) {
    add_limb(meshes.lods[0], {from, to, radius, tip, 0, {}}, sides);
  };
  // The trunk, its two pointed ends, and then the stubs of six branches.
  add({-0.5F, 0.02F, 0}, {0.5F, 0.015F, 0}, 0.04F, 0.022F, 7);
  add({-0.5F, 0.02F, 0}, {-0.53F, 0.03F, 0}, 0.04F, 0, 7);
  add({0.5F, 0.015F, 0}, {0.56F, 0.02F, 0}, 0.022F, 0, 7);
  Random random(23);
  for (int i = 0; i < 6; ++i) {
    const glm::vec3 fork(random.range(-0.2F, 0.45F), 0.02F, 0);
    const glm::vec3 stub{random.range(0.02F, 0.1F), random.range(0.03F, 0.14F),
                         random.range(-0.14F, 0.14F)};
    add(fork, fork + stub, 0.009F, 0.003F, 4);
  }
  return meshes;
}

}  // namespace comarca
