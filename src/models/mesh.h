// Flat-shaded triangle meshes for buildings, used for both drawing and export.
#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <vector>

#include "core/base/math.h"

namespace comarca {

/// The procedural pattern of a surface. The constants in shaders/buildings/building.frag must
/// match, up to `glass`; only exported roads use `gravel`.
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
  Finish finish;
};

/// A horizontal polygon. Its corners run from east toward south, which is clockwise from above.
using Outline = std::vector<glm::vec2>;

/// A regular polygon of that circumradius, with one side facing the unit vector `facing`.
Outline circle(glm::vec2 centre, float radius, int sides, glm::vec2 facing);
/// A rectangle whose `half_size.x` lies along the unit vector `facing`.
Outline rectangle(glm::vec2 centre, glm::vec2 half_size, glm::vec2 facing);
/// The outline with each corner moved `distance` away from the mean of the corners. A negative
/// distance shrinks it.
Outline inflated(Outline outline, float distance);

/// An unindexed triangle list, with functions that add simple solids to it.
struct Mesh {
  glm::dvec3 origin{0};
  std::vector<Vertex> vertices;  ///< relative to `origin`; three per counter-clockwise triangle

  /// Adds a convex polygon, whose corners run counter-clockwise as seen from outside.
  void face(std::span<const glm::vec3> corners, const Material& material);
  void face(std::initializer_list<glm::vec3> corners, const Material& material) {
    face(std::span(corners), material);
  }

  /// Adds the side faces that join two outlines, at the heights `bottom` and `top`, and a cap on
  /// the upper one. The outlines must have equally many corners.
  void loft(const Outline& lower, float bottom, const Outline& upper, float top,
            const Material& material);

  /// Adds a vertical extrusion of `outline`, capped at the top.
  void prism(const Outline& outline, float bottom, float top, const Material& material) {
    loft(outline, bottom, outline, top, material);
  }
  /// Adds a beam of square section between two points. Only the end at `to` is capped.
  void beam(glm::vec3 from, glm::vec3 to, float thickness, const Material& material);
  /// Adds `other` at its own origin, scaled, and rotated so that its x axis points along `facing`.
  void append(const Mesh& other, glm::vec2 facing = {1, 0}, float scale = 1);
};

}  // namespace comarca
