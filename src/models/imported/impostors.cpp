#include "models/imported/impostors.h"

#include "io/pictures/pictures.h"

namespace comarca {
namespace {

constexpr int supersampling = 2;

/// An orthographic rasteriser with a depth buffer and an alpha test.
class ImpostorCanvas {
 public:
  ImpostorCanvas(const Model& model, double elevation_turns, float spread, int side)
      : model_(model),
        tilt_(direction(elevation_turns)),
        squeeze_(1 / spread, 1, 1 / spread),
        view_{{side, side, Rgba(0)}, {side, side, to_normal_pixel({0, 0.3F, 0.95F})}},
        depths_(side, side, -std::numeric_limits<float>::max()) {}

  SpriteView draw() && {
    const Surface& mesh = model_.lods.front();
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
      fill(mesh, {mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
    return std::move(view_);
  }

 private:
  glm::vec3 to_view(glm::vec3 v) const {
    return {v.x, v.y * tilt_.x - v.z * tilt_.y, v.y * tilt_.y + v.z * tilt_.x};
  }

  /// The column, the row and the nearness of a point.
  glm::vec3 project(glm::vec3 position) const {
    const glm::vec3 seen = to_view(position * squeeze_ - glm::vec3(0, 0.5F, 0));
    return {(glm::vec2(seen.x, -seen.y) / sprite_span + 0.5F) * float(depths_.cols()) - 0.5F,
            seen.z};
  }

  void fill(const Surface& mesh, glm::uvec3 corners) {
    const glm::vec3 a = project(mesh.positions[corners.x]);
    const glm::vec3 b = project(mesh.positions[corners.y]);
    const glm::vec3 c = project(mesh.positions[corners.z]);
    const auto twice_area = [](glm::vec2 p, glm::vec2 q, glm::vec2 r) {
      return glm::dot(perpendicular(q - p), r - p);
    };
    const float whole = twice_area(a, b, c);
    if (whole == 0) return;
    const glm::ivec2 first = glm::max(glm::ceil(glm::vec2(glm::min(glm::min(a, b), c))), 0.0F);
    const glm::ivec2 last =
        glm::min(glm::floor(glm::vec2(glm::max(glm::max(a, b), c))), float(depths_.cols() - 1));
    const glm::vec2 atlas_size(model_.atlas.cols(), model_.atlas.rows());
    for (int row = first.y; row <= last.y; ++row) {
      for (int col = first.x; col <= last.x; ++col) {
        const glm::vec2 pixel(col, row);
        const glm::vec3 shares =
            glm::vec3(twice_area(pixel, b, c), twice_area(a, pixel, c), twice_area(a, b, pixel)) /
            whole;
        const float depth = glm::dot(shares, {a.z, b.z, c.z});
        if (std::min({shares.x, shares.y, shares.z}) < 0 || depth <= depths_(col, row)) continue;
        const auto mixed = [&](const auto& values) {
          return values[corners.x] * shares.x + values[corners.y] * shares.y +
                 values[corners.z] * shares.z;
        };
        const glm::ivec2 at = mixed(mesh.uvs) * atlas_size;
        const Rgba texel = model_.atlas.clamped(at.x, at.y);
        if (texel.a < 128) continue;
        depths_(col, row) = depth;
        view_.colour(col, row) = to_pixel(to_linear(texel) * mixed(mesh.colours));
        const glm::vec3 normal = to_view(mixed(mesh.normals));
        view_.normal(col, row) = to_normal_pixel(
            glm::normalize(glm::vec3(normal.x, normal.y, std::abs(normal.z) + 1e-3F)));
      }
    }
  }

  const Model& model_;
  glm::vec2 tilt_;
  glm::vec3 squeeze_;
  SpriteView view_;
  Grid<float> depths_;
};

}  // namespace

SpriteView bake_impostor(const Model& model, int view, int side) {
  const glm::vec2 reach = model.reach();
  const float spread = std::max(2 * std::max(reach.x, reach.y), 1.0F);
  const SpriteView large =
      ImpostorCanvas(model, 0.25 * view / (sprite_views - 1), spread, supersampling * side).draw();
  SpriteView sprite{resized(large.colour, side, side),
                    resized_texture(large.normal, glm::ivec2(side), PictureUse::data), spread};
  bleed_colour(sprite.colour);
  return sprite;
}

}  // namespace comarca
