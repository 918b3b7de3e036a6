#include "models/plants/sprites.h"

namespace comarca {
namespace {

/// Rasterises a model's splats with a depth buffer, in an orthographic view from `elevation_turns`
/// above the horizon (0.25 is overhead).
SpriteView bake(const PlantModel& plant, double elevation_turns) {
  const glm::vec2 tilt = direction(elevation_turns);
  const auto to_view = [&](glm::vec3 v) {
    return glm::vec3(v.x, v.y * tilt.x - v.z * tilt.y, v.y * tilt.y + v.z * tilt.x);
  };
  SpriteView view{{sprite_size, sprite_size, Rgba(0)},
                  {sprite_size, sprite_size, to_normal_pixel({0, 0.3F, 0.95F})}};
  Grid<float> depth_buffer(sprite_size, sprite_size, -9);
  const Lattice pixels{sprite_span / sprite_size, sprite_size,      sprite_size,
                       -sprite_size / 2,          -sprite_size / 2, glm::dvec2(0.5)};
  for (const Splat& splat : plant.splats) {
    const glm::vec3 centre = to_view(splat.centre - glm::vec3(0, 0.5F, 0));
    const glm::dvec2 spot(centre.x, -centre.y);
    pixels.for_each_in(Box{spot, spot}.grown(splat.radius), [&](int col, int row) {
      const glm::vec2 off = (pixels.at(col, row) - spot) / double(splat.radius);
      if (glm::dot(off, off) > 1 || centre.z <= depth_buffer(col, row)) return;
      depth_buffer(col, row) = centre.z;
      view.colour(col, row) = to_pixel(splat.colour);
      const bool round = splat.normal == glm::vec3(0);
      view.normal(col, row) = to_normal_pixel(round ? glm::normalize(glm::vec3(off.x, 0.3F, 0.7F))
                                                    : to_view(splat.normal));
    });
  }
  bleed_colour(view.colour);
  return view;
}

}  // namespace

void bleed_colour(Picture& picture) {
  glm::vec3 sum(0);
  float count = 1e-6F;
  for (const Rgba pixel : picture) {
    sum += to_linear(pixel) * from_byte(pixel.a);
    count += from_byte(pixel.a);
  }
  std::ranges::replace_if(
      picture, [](Rgba pixel) { return pixel.a == 0; }, to_pixel(sum / count, 0));
}

SpriteView bake_tree(Sprite kind, int view) {
  return bake(model_tree(kind), 0.25 * view / (sprite_views - 1));
}

SpriteView bake_cover(int kind) { return bake(model_cover(kind), 0); }

SpriteView bake_herb(Herb kind) { return bake(model_herb(kind), 0); }

SpriteView frame_picture(const Picture& fitted, int side) {
  SpriteView view{{side, side, Rgba(0)}, make_grid(side, side, [&](int col, int row) {
                    const glm::vec2 off = glm::vec2(col, row) / (0.5F * float(side)) - 1.0F;
                    return to_normal_pixel(glm::normalize(glm::vec3(off.x, 0.4F - off.y, 0.8F)));
                  })};
  const int foot = int(float(side) * (0.5F + 0.5F / sprite_span));
  view.colour.paste(fitted, (side - fitted.cols()) / 2, foot - fitted.rows());
  bleed_colour(view.colour);
  return view;
}

Picture bake_spray(Sprite kind) {
  const glm::vec3 green = 1.12F * model_tree(kind).leaf_colour;
  const glm::vec3 twig = to_linear({74, 62, 48});
  Random random(mix(13, Hash(kind)));
  PlantModel spray;
  // The picture spans -0.6 to 0.6 across, and -0.1 to 1.1 upward. `stroke` paints a leaf or twig,
  // which is widest a third of the way along.
  const auto stroke = [&](glm::vec2 from, glm::vec2 to, float radius, glm::vec3 colour) {
    const float depth = random.range(0, 1);
    const int steps = int(glm::distance(from, to) * 2 * sprite_size) + 1;
    for (int i = 0; i <= steps; ++i) {
      const float t = float(i) / float(steps);
      const glm::vec2 place = blend(from, to, t);
      spray.splats.push_back({{place, depth},
                              0.004F + radius * 2.6F * std::sqrt(t) * (1 - t),
                              {0, 0, 1},
                              colour * (0.6F + 0.55F * depth + 0.15F * t)});
    }
  };
  if (kind == Sprite::conifer || kind == Sprite::palm) {
    const int pairs = kind == Sprite::palm ? 26 : 19;
    stroke({0, -0.1F}, {0, 1.05F}, 0.008F, kind == Sprite::palm ? green : twig);
    for (int i = 0; i < 2 * pairs; ++i) {
      const float along = float(i) / float(2 * pairs);
      const glm::vec2 root(0, along - 0.05F);
      const glm::vec2 tip =
          root + glm::vec2(i % 2 == 0 ? 1 : -1, 0.45F) *
                     (1.3F * std::sqrt(along + 0.02F) * (1.08F - along) * random.range(0.8F, 1));
      stroke(root, tip, kind == Sprite::palm ? 0.012F : 0.006F, green);
      for (int needle = 0; needle < 70 && kind == Sprite::conifer; ++needle) {
        const glm::vec2 foot = blend(root, tip, random.range(0, 1));
        stroke(foot, foot + glm::vec2(direction(random.between(-0.1, 0.6))) * 0.05F, 0.001F,
               green * (0.7F + 0.8F * std::abs(foot.x)));
      }
    }
  } else {
    const float leaf = kind == Sprite::shrub ? 0.085F : 0.07F;
    constexpr double shoot_angle = 0.382;  // turns; the golden angle
    for (int shoot = 0; shoot < 26; ++shoot) {
      const glm::vec2 tip = glm::vec2(0, 0.5F) + glm::vec2(direction(shoot_angle * shoot)) *
                                                     (0.5F * std::sqrt((float(shoot) + 1) / 26));
      const glm::vec2 root = blend(tip, glm::vec2(0, 0.3F), 0.6F);
      stroke(root, tip, 0, twig);
      for (int i = 0; i < (kind == Sprite::birch ? 11 : 17); ++i) {
        const glm::vec2 foot = blend(root, tip, std::sqrt(random.range(0, 1)));
        const glm::vec2 blade = glm::vec2(direction(random.between(0, 1))) * leaf;
        stroke(foot, foot + blade, 0.24F * leaf,
               green * glm::vec3(random.range(0.85F, 1.2F), 1, 1));
      }
    }
  }
  return bake(spray, 0).colour;
}

}  // namespace comarca
