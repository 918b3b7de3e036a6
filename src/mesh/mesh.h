// Flat-shaded geometry for buildings, for drawing and for export alike.
#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <vector>

#include "core/math.h"

namespace comarca {

/// The pattern that the shader gives a surface. shaders/buildings/ has the same numbers.
enum class Finish : std::uint8_t {
  stone,
  roof,
  plain,
  paving,
  rubble,
  plaster,
  thatch,
  planks,
  logs,
  glass,
  gravel
};
inline constexpr std::array finish_names{"stone",  "roof",   "plain", "paving", "rubble", "plaster",
                                         "thatch", "planks", "logs",  "glass",  "gravel"};

struct Material {
  glm::vec3 colour;  ///< linear
  Finish finish;
};

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec3 colour;
  float finish;
};

/// A polygon on the map, with its corners in order from east toward south.
using Outline = std::vector<glm::vec2>;

Outline circle(glm::vec2 centre, float radius, int sides, glm::vec2 facing);
Outline rectangle(glm::vec2 centre, glm::vec2 half_size, glm::vec2 facing);
/// The outline moved outward by about `distance` at every corner.
Outline inflated(Outline outline, float distance);

struct Mesh {
  glm::dvec3 origin{0};
  std::vector<Vertex> vertices;  ///< from `origin`; three to a counter-clockwise triangle

  /// A convex face, counter-clockwise as seen from outside.
  void face(std::span<const glm::vec3> corners, const Material& material);
  void face(std::initializer_list<glm::vec3> corners, const Material& material) {
    face(std::span(corners), material);
  }

  /// The sides between two outlines with as many corners, and a lid on the upper one.
  void loft(const Outline& lower, float bottom, const Outline& upper, float top,
            const Material& material);

  void prism(const Outline& outline, float bottom, float top, const Material& material) {
    loft(outline, bottom, outline, top, material);
  }
  /// A square beam between any two points.
  void beam(glm::vec3 from, glm::vec3 to, float thickness, const Material& material);
  /// Adds another mesh at its own origin, scaled, and turned so that its east faces `facing`.
  void append(const Mesh& other, glm::vec2 facing = {1, 0}, float scale = 1);
};

}  // namespace comarca
