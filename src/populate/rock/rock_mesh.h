// The triangles of rock and of waterfalls.
#pragma once

#include <vector>

#include "core/base/math.h"

namespace comarca {

constexpr int rock_lods = 3;

/// The indices of the two texture layers that a piece of rock wears.
struct RockLayers {
  std::uint8_t face = 0;
  std::uint8_t top = 0;  ///< what lies on its ledges, such as turf or snow
};

/// The attributes of shaders/rock/rock.vert have the same layout.
struct RockVertex {
  glm::vec3 position;  ///< metres from the origin of its piece
  glm::vec<4, std::int8_t>
      normal;         ///< 127 is 1. For water, the fourth is eighths of a metre across it
  std::uint8_t sky;   ///< the share of the daylight that reaches it; for water, its opacity
  std::uint8_t tone;  ///< 128 leaves its colour as it is; for water, its share of foam
  RockLayers layers;

  glm::vec3 unit_normal() const { return glm::normalize(glm::vec3(normal)); }
  /// `toward` may have any length. With none, the normal points up.
  void set_normal(glm::vec3 toward) {
    const float length = glm::length(toward);
    normal = glm::vec4(
        glm::floor((length > 0 ? toward / length : glm::vec3(0, 1, 0)) * 127.0F + 0.5F), 0);
  }
};

struct RockMesh {
  std::vector<RockVertex> vertices;
  std::vector<unsigned> indices;  ///< counter-clockwise triangles

  void append(const RockMesh& other);
  /// Joins the last `rows` rows of `cols` vertices. Seen from the front, rows go up and columns to
  /// the left. With `is_closed`, each row is a ring.
  void join_rows(int rows, int cols, bool is_closed);
  /// Sets each normal to the mean of its triangles' normals, weighted by their areas. That keeps
  /// large faces flat, and rounds the bevels between them.
  void find_normals();
  /// Removes the triangles whose corners are all hidden, and the vertices that only they use.
  void remove_hidden(const std::vector<bool>& is_hidden);
};

}  // namespace comarca
