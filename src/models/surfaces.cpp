#include "models/surfaces.h"

#include "core/geometry/shape_index.h"
#include "models/plants/sprites.h"
#include "terrain/water/rivers.h"

namespace comarca {
namespace {

/// A right-triangulated irregular network (RTIN, Evans et al. 2001). A triangle is bisected across
/// its hypotenuse while any sample under it is more than `error` from its plane. The triangle that
/// shares the hypotenuse is bisected too, which leaves no cracks. Unlike a quadric simplifier's,
/// the error is a true bound in metres.
class Rtin {
 public:
  Rtin(const Grid<float>& height, float error)
      : height_(height),
        last_(height.cols() - 1, height.rows() - 1),
        error_(error),
        side_(int(std::bit_ceil(unsigned(std::max(last_.x, last_.y))))),
        split_(side_ + 1, side_ + 1) {
    for (int depth = 2 * std::countr_zero(unsigned(side_)) - 1; depth >= 0; --depth) {
      for_each_root([&](Triangle root) { mark(root, depth); });
    }
  }

  /// Calls `emit(a, b, c)` with the corners of each triangle.
  template <class Emit>
  void triangulate(Emit emit) const {
    for_each_root([&](Triangle root) { descend(root, emit); });
  }

 private:
  /// A right triangle whose hypotenuse runs from a to b.
  struct Triangle {
    glm::ivec2 a, b, c;

    glm::ivec2 middle() const { return (a + b) / 2; }
    bool is_smallest() const { return std::abs(a.x - c.x) + std::abs(a.y - c.y) == 1; }
    std::array<Triangle, 2> halves() const { return {{{c, a, middle()}, {b, c, middle()}}}; }
    glm::ivec2 low() const { return glm::min(a, glm::min(b, c)); }
    glm::ivec2 high() const { return glm::max(a, glm::max(b, c)); }
  };

  template <class Visit>
  void for_each_root(Visit visit) const {
    visit(Triangle{{0, 0}, {side_, side_}, {side_, 0}});
    visit(Triangle{{side_, side_}, {0, 0}, {0, side_}});
  }

  bool is_outside(const Triangle& t) const { return t.low().x >= last_.x || t.low().y >= last_.y; }
  bool is_split(const Triangle& t) const {
    return !t.is_smallest() && split_(t.middle().x, t.middle().y) != 0;
  }

  bool exceeds_error(const Triangle& t) const {
    const glm::vec2 u = t.a - t.c;
    const glm::vec2 v = t.b - t.c;
    const float corner = height_(t.c.x, t.c.y);
    const glm::vec2 rise(height_(t.a.x, t.a.y) - corner, height_(t.b.x, t.b.y) - corner);
    for (int row = t.low().y; row <= t.high().y; ++row) {
      for (int col = t.low().x; col <= t.high().x; ++col) {
        const glm::vec2 off = glm::ivec2(col, row) - t.c;
        const glm::vec2 share = glm::vec2(glm::dot(off, u), glm::dot(off, v)) / glm::dot(u, u);
        if (std::min(share.x, share.y) < 0 || share.x + share.y > 1) continue;
        if (std::abs(corner + glm::dot(share, rise) - height_(col, row)) > error_) return true;
      }
    }
    return false;
  }

  /// Decides whether to split each triangle `depth` bisections below `t`. All deeper triangles must
  /// have been decided.
  void mark(const Triangle& t, int depth) {
    if (is_outside(t)) return;
    const auto [first, second] = t.halves();
    if (depth > 0) {
      mark(first, depth - 1);
      mark(second, depth - 1);
      return;
    }
    const bool on_border =
        std::min(t.low().x, t.low().y) == 0 || t.high().x >= last_.x || t.high().y >= last_.y;
    if (on_border || is_split(first) || is_split(second) || exceeds_error(t))
      split_(t.middle().x, t.middle().y) = 1;
  }

  template <class Emit>
  void descend(const Triangle& t, Emit& emit) const {
    if (is_outside(t)) return;
    if (!is_split(t)) return emit(t.a, t.b, t.c);
    for (const Triangle& half : t.halves()) descend(half, emit);
  }

  const Grid<float>& height_;
  glm::ivec2 last_;
  float error_;
  int side_;
  Grid<std::uint8_t> split_;  ///< whether to split, indexed by the hypotenuse's midpoint
};

/// The simplified mesh of `height`, without the triangles that have no corner where `keep(cell)`
/// holds. `decorate(surface, cell)` adds the other attributes of each new vertex.
template <class Keep, class AddAttributes>
Surface simplify(const Grid<float>& height, const Lattice& lattice, float error, Keep keep,
                 AddAttributes add_attributes) {
  Surface surface;
  Grid<int> vertex_of(height.cols(), height.rows(), -1);
  Rtin(height, error).triangulate([&](glm::ivec2 a, glm::ivec2 b, glm::ivec2 c) {
    if (!keep(a) && !keep(b) && !keep(c)) return;
    for (const glm::ivec2 corner : {a, b, c}) {
      int& vertex = vertex_of(corner.x, corner.y);
      if (vertex < 0) {
        vertex = int(surface.positions.size());
        surface.positions.push_back(at_height(glm::vec2(glm::dvec2(corner) * lattice.cell_size()),
                                              height(corner.x, corner.y)));
        add_attributes(surface, corner);
      }
      surface.indices.push_back(vertex);
    }
  });
  return surface;
}

}  // namespace

Surface terrain_surface(const SampledGround& ground, float error) {
  const glm::vec2 size(ground.lattice.cols, ground.lattice.rows);
  return simplify(
      ground.height, ground.lattice, error, [](glm::ivec2 /*corner*/) { return true; },
      [&](Surface& surface, glm::ivec2 corner) {
        surface.normals.push_back(normal_of(ground.gradient(corner.x, corner.y)));
        surface.uvs.push_back((glm::vec2(corner) + 0.5F) / size);
      });
}

Surface water_surface(const SampledGround& ground) {
  constexpr float error = 0.1F;  // metres
  return simplify(
      map_grids(std::plus<>(), ground.height, ground.water_depth), ground.lattice, error,
      [&](glm::ivec2 corner) { return ground.water_depth(corner.x, corner.y) > 0; },
      [](Surface& surface, glm::ivec2 /*corner*/) { surface.normals.emplace_back(0, 1, 0); });
}

Surface flowing_water(const SampledGround& ground, const std::vector<River>& rivers) {
  ShapeIndex streams;
  std::vector<double> speeds;
  for (const River& river : rivers) {
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      const glm::dvec3 step = river.points[i] - river.points[i - 1];
      streams.add_line(std::span(river.points).subspan(i - 1, 2), river.widths[i] / 2,
                       int(speeds.size()));
      speeds.push_back(river_speed(std::abs(step.y) / (glm::length(step) + 1e-9)));
    }
  }
  Surface surface = water_surface(ground);
  for (const glm::vec3 position : surface.positions) {
    const auto stream = streams.nearest(glm::dvec2(on_map(position)) + ground.lattice.box().low,
                                        std::min(3 * ground.lattice.spacing, 64.0));
    surface.flows.emplace_back(stream ? stream->heading * speeds[stream->tag] : glm::dvec2(0));
    surface.uvs.push_back(on_map(position));
  }
  return surface;
}

Surface tree_cards(float height) {
  const float half = height * sprite_span / 2;
  Surface cards;
  const auto add = [&](glm::vec3 right, glm::vec3 top, float left) {
    for (const unsigned corner : {0, 1, 2, 2, 1, 3})
      cards.indices.push_back(unsigned(cards.positions.size()) + corner);
    for (const glm::vec2 at : {glm::vec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
      cards.positions.push_back(glm::vec3(0, height / 2, 0) + (right * at.x + top * at.y) * half);
      cards.normals.push_back(glm::cross(right, top));
      cards.uvs.emplace_back(left + 0.25F + 0.25F * at.x, 0.5F - 0.5F * at.y);
    }
  };
  add({1, 0, 0}, {0, 1, 0}, 0);
  add({0, 0, 1}, {0, 1, 0}, 0);
  add({1, 0, 0}, {0, 0, -1}, 0.5F);
  return cards;
}

}  // namespace comarca
