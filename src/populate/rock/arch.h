// A natural arch: a fin of rock with a window through it. It stands on the ground, and cuts none.
#pragma once

#include <string>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"

namespace comarca {

/// Lengths are metres.
struct Arch {
  Path line;
  double width;
  std::array<float, 2> ends;  ///< the ground's height at each
  float spring;               ///< the height from which the window's sides curve in
  float crown;                ///< the height of the window's top
  std::string name{};         ///< the user's

  float length() const { return float(distances_along(line).back()); }
  /// The height of its top, at a share of its length.
  float top_at(float share) const;
  /// Points along its top.
  std::vector<glm::dvec3> span() const;
  /// Holds all its rock.
  Box box() const;

  /// One vertical line through the arch.
  struct Slice {
    float aside;       ///< from the line
    float off_middle;  ///< along the line, as a share of the window's half length
    float half_window;
    float top;
  };
  Slice slice_at(glm::dvec2 place) const;
  /// About the distance from a point to the smooth rock; negative inside it.
  float distance(const Slice& slice, float y) const;
};

inline auto members_of(const Arch& arch) {
  const auto& [line, width, ends, spring, crown, name] = arch;
  return std::tie(line, width, ends, spring, crown, name);
}

/// An arch between the ends of a line, over `ground` and any water on it, whose level is `water`.
Arch arch_along(const Path& line, double width, const Field& ground, float water);

}  // namespace comarca
