// A stack of beds between joints: the unit that cliffs, tors and fallen blocks are made of. Each is
// a solid whose foot and back lie well under the ground, so it meets ground of any resolution.
#pragma once

#include <array>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"
#include "populate/rock/bedding.h"
#include "populate/rock/rock_mesh.h"

namespace comarca {

/// Lengths are metres.
struct RockStack {
  enum class Form : std::uint8_t { cliff, tower, fallen_block, waterfall_ledge };
  static constexpr int corners = 8;

  Form form;
  Hash seed;
  glm::dvec2 place;
  glm::vec2 out;  ///< the unit vector that its face looks along
  float half_width;
  float front;  ///< from `place` to its face
  float back;
  float top;                            ///< the height at `place`
  float lift = 0;                       ///< of the beds at `place`
  glm::vec2 dip{0};                     ///< the gradient of the beds
  std::array<float, corners> ground{};  ///< the height under each corner
  float burial = 0;  ///< how far under those heights it may still show, on coarser or finer ground
  RockLayers layers{};
  bool is_closed_below = false;  ///< for one that juts out over a drop

  /// A corner of its plan, as metres across and out. They run clockwise, from the left of its face.
  glm::vec2 corner(int index) const;
  glm::vec2 offset_of(glm::vec2 across_and_out) const {
    return perpendicular(out) * across_and_out.x + out * across_and_out.y;
  }
  Path outline() const;
  float foot() const { return std::ranges::min(ground) - burial; }
  /// Sets `ground` and `burial`.
  void stand_on(const Field& height);
};

inline auto members_of(const RockStack& stack) {
  const auto& [form, seed, place, out, half_width, front, back, top, lift, dip, ground, burial,
               layers, is_closed_below] = stack;
  return std::tie(form, seed, place, out, half_width, front, back, top, lift, dip, ground, burial,
                  layers.face, layers.top, is_closed_below);
}

/// The mesh of a stack at a level of detail, with positions relative to `origin`.
RockMesh stack_mesh(const RockStack& stack, const Bedding& bedding, int lod, glm::dvec2 origin);

}  // namespace comarca
