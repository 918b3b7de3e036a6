// Maths that gives the same bits everywhere. libm's transcendental functions differ between
// platforms, so whatever decides a height or a position uses these instead.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace comarca {

template <class T>
constexpr T square(T x) {
  return x * x;
}

/// Clamps to the range 0 to 1.
template <class T>
constexpr T saturate(T x) {
  return std::min(std::max(x, T(0)), T(1));
}

/// Linear interpolation (lerp): `from` at a `share` of 0, and `to` at 1.
template <class V, class T>
constexpr V blend(V from, V to, T share) {
  return from + (to - from) * share;
}

/// Eases from 0 at `from` to 1 at `to`. Unlike in GLSL, `from` may be greater than `to`.
template <class T>
constexpr T smoothstep(T from, T to, T x) {
  const T t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// `std::floor` without the library call that x86 needs before SSE4.
template <class T>
constexpr int floor_to_int(T x) {
  const int truncated = int(x);
  return truncated - (x < T(truncated) ? 1 : 0);
}

/// Rounds to the nearest integer; halves round up.
template <class T>
constexpr int round_to_int(T x) {
  return floor_to_int(x + T(0.5));
}

/// Quantises 0 to 1 as 0 to 255, clamping values outside that range.
constexpr std::uint8_t to_byte(float share) {
  return std::uint8_t(round_to_int(saturate(share) * 255));
}
constexpr float from_byte(std::uint8_t byte) { return float(byte) * (1.0F / 255); }

/// The sine of an angle in turns (1 turn is 360 degrees), by a Taylor series, within 4e-6.
inline double sin_turns(double turns) {
  double t = turns - std::floor(turns + 0.5);
  if (std::abs(t) > 0.25) t = std::copysign(0.5, t) - t;
  const double x = t * 6.283185307179586;
  const double x2 = x * x;
  return x * (1 - x2 / 6 * (1 - x2 / 20 * (1 - x2 / 42 * (1 - x2 / 72))));
}

/// The unit vector at an angle in turns from east toward south.
inline glm::dvec2 direction(double turns) { return {sin_turns(turns + 0.25), sin_turns(turns)}; }

/// The grade (rise over run) of a slope angle in degrees, which must be below 90.
inline float grade_of(double degrees) {
  const glm::dvec2 along = direction(degrees / 360);
  return float(along.y / along.x);
}

/// The slope angle in degrees of a grade (rise over run), within 0.1 degrees.
inline float degrees_of(float grade) {
  const float t = std::min(grade, 1.0F) / std::max(grade, 1.0F);
  const float angle = 45 * t + t * (1 - t) * (14.02F + 3.8F * t);
  return grade > 1 ? 90 - angle : angle;
}

/// The angle of a vector from east toward south, from 0 to 1 turn and within 0.1 degrees.
inline float turns_of(glm::vec2 v) {
  constexpr float least = 1e-12F;
  const float off_axis = degrees_of(std::abs(v.y) / std::max(std::abs(v.x), least));
  const float from_east = v.x < 0 ? 180 - off_axis : off_axis;
  return (v.y < 0 ? 360 - from_east : from_east) / 360;
}

/// The base-2 logarithm of a positive number, within 0.01.
inline float rough_log2(float x) {
  const auto bits = std::bit_cast<std::uint32_t>(x);
  const float fraction = float(bits & 0x7FFFFFU) * 0x1p-23F;
  return float(int(bits >> 23U) - 127) + fraction + 0.3466F * fraction * (1 - fraction);
}

/// `v` rotated by a quarter turn, from east toward south.
template <class T>
constexpr glm::vec<2, T> perpendicular(glm::vec<2, T> v) {
  return {-v.y, v.x};
}

/// Projects a 3D point onto the map: returns its x and z.
template <class T>
constexpr glm::vec<2, T> on_map(glm::vec<3, T> point) {
  return {point.x, point.z};
}

/// Lifts a map position to a 3D point whose y is `height`.
template <class T>
constexpr glm::vec<3, T> at_height(glm::vec<2, T> place, T height) {
  return {place.x, height, place.y};
}

}  // namespace comarca
