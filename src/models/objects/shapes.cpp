#include "models/objects/shapes.h"

#include "models/materials.h"
#include "models/plants/mesh_parts.h"
#include "noise/noise.h"

namespace comarca {
namespace {

/// A shape's level of detail, from 0 for the finest, and the draws that all its levels share.
struct Sculptor {
  int lod;
  Random random;
  Surface surface{};

  /// One of three values, by the level of detail.
  int by_lod(std::array<int, model_lods> values) const { return values[lod]; }
  glm::vec3 level_direction() {
    return at_height(glm::vec2(direction(random.between(0, 1))), 0.0F);
  }
  glm::vec3 jitter() { return {random.range(-1, 1), random.range(-1, 1), random.range(-1, 1)}; }

  /// Draws are made for every limb, but one thinner than its level shows is left out.
  void limb(glm::vec3 from, glm::vec3 to, float radius, float tip, int coarsest_lod = model_lods) {
    if (lod <= coarsest_lod)
      add_limb(surface, {from, to, radius, tip, 0, {}},
               radius > 0.1F ? by_lod({10, 6, 4}) : by_lod({5, 3, 3}));
  }
};

/// A sphere with slices cut off it at random.
void boulder(Sculptor& s) {
  constexpr int cuts = 22;
  std::vector<glm::vec3> facets;  // each is its plane's normal over its distance
  for (int i = 0; i < cuts; ++i) {
    const glm::vec3 normal = glm::normalize(s.jitter());
    facets.push_back(normal / s.random.range(0.62F, 0.95F));
  }
  const glm::vec3 radii{s.random.range(0.8F, 1.05F), 0.62F, s.random.range(0.6F, 0.8F)};
  const int rings = s.by_lod({13, 7, 4});
  const int sides = s.by_lod({22, 10, 5});
  for (int i = 0; i < rings * (sides + 1); ++i) {
    const glm::dvec2 share =
        glm::dvec2(i % (sides + 1), i / (sides + 1)) / glm::dvec2(sides, rings - 1);
    const glm::vec2 latitude = direction(blend(-0.25, 0.25, share.y));
    const glm::vec3 ray = at_height(glm::vec2(direction(-share.x)) * latitude.x, latitude.y);
    glm::vec3 facet =
        std::ranges::max(facets, {}, [&](glm::vec3 one) { return glm::dot(one, ray); });
    if (glm::dot(facet, ray) < 1) facet = ray;
    const glm::vec3 place = ray / glm::dot(facet, ray) * radii;
    // The texture is laid from above and from the side at once, so that it has no seam or pole.
    const glm::vec2 uv = 0.5F + 0.27F * (on_map(place) + place.y * glm::vec2(0.9F, -0.9F));
    add_vertex(s.surface, place + 0.45F * skyward, (glm::normalize(facet) + 0.35F * ray) / radii,
               uv, 0.85F + 0.3F * place.y);
  }
  join_rows(s.surface, rings, sides + 1);
}

void reeds(Sculptor& s) {
  for (int card = 0; card < s.by_lod({4, 3, 2}); ++card) {
    const glm::vec3 right = at_height(glm::vec2(direction(0.19 * card)), 0.0F);
    const glm::vec3 lean = 0.12F * s.level_direction();
    for (const glm::vec2 corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      add_vertex(s.surface,
                 (right * (corner.x - 0.5F) + (skyward + lean) * (corner.y - 0.5F)) * sprite_span +
                     0.5F * skyward,
                 skyward, {corner.x, 1 - corner.y}, 1);
    }
    join_rows(s.surface, 2, 2);
  }
}

/// A rosette of arching fronds, whose inner ones stand higher.
void fern(Sculptor& s) {
  constexpr double golden_angle = 0.382;  // turns
  for (int i = 0; i < s.by_lod({13, 8, 5}); ++i) {
    const glm::vec3 out = at_height(glm::vec2(direction(golden_angle * i)), 0.0F);
    const float inner = float(i % 3) / 2;
    const glm::vec3 tip = out * blend(1.3F, 0.7F, inner) * s.random.range(0.85F, 1.1F) +
                          skyward * blend(1.9F, 2.2F, inner);
    add_card(s.surface,
             {glm::vec3(0), tip, 0.3F, blend(1.45F, 1.2F, inner), 0.5F * out + skyward, 0.6F},
             glm::cross(out, skyward), s.by_lod({6, 4, 3}));
  }
}

/// A trunk that lies along x, with broken ends and the stubs of its branches.
void fallen_log(Sculptor& s) {
  const float half = s.random.range(2.6F, 3.8F);
  const glm::vec3 butt(-half, 0.36F, 0);
  const glm::vec3 top(half, 0.24F, 0.3F * s.random.range(-1, 1));
  s.limb(butt, top, 0.4F, 0.27F);
  s.limb(butt, butt + glm::vec3(-0.22F, 0.08F, 0), 0.4F, 0);
  s.limb(top, top + glm::vec3(0.6F, 0.1F, 0), 0.27F, 0);
  for (int i = 0; i < 6; ++i) {
    const glm::vec3 fork = blend(butt, top, s.random.range(0.3F, 0.95F));
    const glm::vec3 stub{s.random.range(0.1F, 0.5F), s.random.range(0.2F, 0.7F),
                         s.random.range(-0.8F, 0.8F)};
    s.limb(fork, fork + stub, 0.08F, 0.03F, 1);
  }
}

void stump(Sculptor& s) {
  const glm::vec3 top = 0.8F * skyward + 0.05F * s.level_direction();
  s.limb(-0.2F * skyward, top, 0.52F, 0.38F);
  s.limb(top, top + 0.02F * skyward, 0.38F, 0);
  for (int i = 0; i < 6; ++i) {
    const glm::vec3 out = at_height(glm::vec2(direction((i + s.random.between(0, 0.6)) / 6)), 0.0F);
    s.limb(0.25F * (out + skyward), out * s.random.range(0.8F, 1.15F) - 0.1F * skyward, 0.2F, 0.06F,
           1);
    s.limb(top + 0.27F * out - 0.1F * skyward,
           top + 0.3F * out + s.random.range(0, 0.25F) * skyward, 0.1F, 0, 0);
  }
}

/// A crooked, barkless bough.
void driftwood(Sculptor& s) {
  constexpr int joints = 5;
  glm::vec3 from(-2.6F, 0.25F, 0);
  s.limb(from, from - glm::vec3(0.3F, 0, 0), 0.26F, 0);
  for (int i = 0; i < joints; ++i) {
    const glm::vec3 to{from.x + 1.1F, s.random.range(0.1F, 0.45F),
                       from.z + s.random.range(-0.45F, 0.45F)};
    const float radius = 0.26F * float(joints - i) / joints;
    s.limb(from - 0.08F * (to - from), to, radius, radius - 0.26F / joints);
    const glm::vec3 twig = s.jitter() * glm::vec3(0.4F, 0.3F, 1) + glm::vec3(0.5F, 0.45F, 0);
    s.limb(from, from + twig, 0.5F * radius, 0.01F, 1);
    from = to;
  }
}

void cactus(Sculptor& s) {
  const auto column = [&](glm::vec3 foot, float top, float radius) {
    const glm::vec3 shoulder = at_height(on_map(foot), top - radius);
    const glm::vec3 neck = shoulder + 0.7F * radius * skyward;
    for (const Limb& part : {Limb{foot, shoulder, radius, radius, 0, {}},
                             {shoulder, neck, radius, 0.7F * radius, 0, {}},
                             {neck, shoulder + radius * skyward, 0.7F * radius, 0, 0, {}}})
      add_limb(s.surface, part, s.by_lod({10, 6, 3}));
  };
  column(-0.05F * skyward, 1, 0.06F);
  const double first = s.random.between(0, 1);
  for (int arm = 0, arms = 2 + s.random.below(2); arm < arms; ++arm) {
    const glm::vec3 out = at_height(glm::vec2(direction(first + double(arm) / arms)), 0.0F);
    const glm::vec3 fork = s.random.range(0.3F, 0.5F) * skyward;
    const glm::vec3 elbow = fork + 0.14F * out + 0.02F * skyward;
    const glm::vec3 wrist = elbow + 0.05F * out + 0.08F * skyward;
    s.limb(fork, elbow + 0.015F * out, 0.04F, 0.043F);
    s.limb(elbow - 0.01F * skyward, wrist + 0.015F * skyward, 0.043F, 0.043F);
    column(wrist, wrist.y + s.random.range(0.18F, 0.34F), 0.043F);
  }
}

/// Bare stems that fork twice. The coarser levels have fewer and thicker twigs.
void dry_bush(Sculptor& s) {
  const float thickness = 0.014F * float(1 + s.lod);
  for (int stem = 0; stem < 9; ++stem) {
    const glm::vec3 out = s.level_direction();
    const glm::vec3 fork = glm::normalize(out + s.random.range(0.5F, 2) * skyward) * 0.45F;
    s.limb(glm::vec3(0), fork, 1.4F * thickness, thickness);
    for (int branch = 0; branch < 3; ++branch) {
      const glm::vec3 tip = 1.7F * fork + 0.2F * s.jitter();
      s.limb(fork, tip, thickness, 0.6F * thickness, branch == 0 ? 2 : 1);
      for (int twig = 0; twig < 2; ++twig)
        s.limb(tip, 1.25F * tip + 0.16F * s.jitter(), 0.6F * thickness, 0, 0);
    }
  }
}

Picture stone_picture(Hash seed) {
  const Lattice pixels{1, sprite_size, sprite_size};
  return map_grids(
      [](float grain, float lichen) {
        const glm::vec3 bare = to_linear(boulder_grey) * (1 + 1.1F * grain);
        return to_pixel(blend(bare, to_linear({150, 152, 120}),
                              0.6F * smoothstep(0.15F, 0.3F, lichen + 0.6F * grain)));
      },
      sample_noise({.scale = 24, .octaves = 5, .persistence = 0.85}, seed, pixels),
      sample_fbm(40, 3, seed + 1, pixels));
}

Picture atlas_of(ObjectShape shape, int variant) {
  using enum ObjectShape;
  if (shape == boulder) return stone_picture(variant);
  if (shape == reeds) return bake_herb(Herb::reed).colour;
  Picture atlas(2 * sprite_size, 2 * sprite_size, Rgba(90, 100, 60, 255));
  if (shape == fern) {
    constexpr glm::vec3 shade_green(0.5F, 0.58F, 0.5F);  // ferns are darker than palms
    atlas.paste(tinted(bake_spray(Sprite::palm), shade_green), 0, sprite_size);
    return atlas;
  }
  const Colour bark = shape == driftwood  ? Colour(150, 142, 128)
                      : shape == cactus   ? Colour(98, 120, 88)
                      : shape == dry_bush ? Colour(158, 134, 104)
                                          : Colour(104, 90, 72);
  atlas.paste(bark_picture(to_linear(bark), false), sprite_size, sprite_size);
  return atlas;
}

}  // namespace

Model shape_model(ObjectShape shape, int variant) {
  constexpr std::array sculpt{boulder, reeds, fern, fallen_log, stump, driftwood, cactus, dry_bush};
  static_assert(sculpt.size() == object_shape_names.size());
  Model model{
      {}, atlas_of(shape, variant), 0, shape == ObjectShape::reeds || shape == ObjectShape::fern};
  for (int lod = 0; lod < model_lods; ++lod) {
    Sculptor sculptor{lod, Random(mix(41, Hash(shape), variant))};
    sculpt[int(shape)](sculptor);
    model.lods.push_back(std::move(sculptor.surface));
  }
  const float top =
      std::ranges::max(model.lods.front().positions, {}, [](glm::vec3 point) { return point.y; }).y;
  return scaled(std::move(model), 1 / top);
}

}  // namespace comarca
