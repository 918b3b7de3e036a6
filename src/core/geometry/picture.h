// 8-bit RGBA images, and conversions to and from their pixels.
#pragma once

#include "core/base/math.h"
#include "core/geometry/grid.h"

namespace comarca {

using Rgba = glm::vec<4, std::uint8_t>;

/// sRGB colour with straight alpha, the top row first.
using Picture = Grid<Rgba>;

/// Decodes sRGB to linear light with a gamma of 2, which is close and the same on every machine.
inline glm::vec3 to_linear(glm::vec<3, std::uint8_t> colour) {
  return square(glm::vec3(colour) / 255.0F);
}

/// Encodes linear light as a pixel: the inverse of `to_linear`.
inline Rgba to_pixel(glm::vec3 linear, float alpha = 1) {
  const glm::vec3 encoded = glm::sqrt(glm::max(linear, 0.0F));
  return {to_byte(encoded.r), to_byte(encoded.g), to_byte(encoded.b), to_byte(alpha)};
}

/// Encodes a unit vector as a normal map's pixel, with -1 to 1 mapped to 0 to 255.
inline Rgba to_normal_pixel(glm::vec3 normal, float alpha = 1) {
  const glm::vec3 encoded = normal * 0.5F + 0.5F;
  return {to_byte(encoded.x), to_byte(encoded.y), to_byte(encoded.z), to_byte(alpha)};
}

}  // namespace comarca
