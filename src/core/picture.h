#pragma once

#include "core/grid.h"
#include "core/math.h"

namespace comarca {

using Rgba = glm::vec<4, std::uint8_t>;

/// sRGB colour with straight alpha, the top row first.
using Picture = Grid<Rgba>;

/// Linear light from sRGB, with a gamma of 2: close, and the same on every machine.
inline glm::vec3 to_linear(glm::vec<3, std::uint8_t> colour) {
  return square(glm::vec3(colour) / 255.0F);
}

inline Rgba to_pixel(glm::vec3 linear, float alpha = 1) {
  const glm::vec3 encoded = glm::sqrt(glm::max(linear, 0.0F));
  return {to_byte(encoded.r), to_byte(encoded.g), to_byte(encoded.b), to_byte(alpha)};
}

/// A unit vector in a pixel's first three channels.
inline Rgba to_normal_pixel(glm::vec3 normal, float alpha = 1) {
  const glm::vec3 encoded = normal * 0.5F + 0.5F;
  return {to_byte(encoded.x), to_byte(encoded.y), to_byte(encoded.z), to_byte(alpha)};
}

}  // namespace comarca
