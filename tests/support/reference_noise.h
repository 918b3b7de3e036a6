// The noise one sample at a time, as plainly as it can be written. The kernels must match its bits.
#pragma once

#include "noise/octaves.h"

namespace comarca::reference {

inline glm::vec2 gradient(std::uint32_t col, std::uint32_t row, std::uint32_t seed) {
  const std::uint32_t key = (col * col_prime) ^ (row * row_prime) ^ seed;
  const std::uint32_t hash = (key ^ (key >> 15U)) * hash_multiplier;
  return {float(std::int32_t(hash)), float(std::int32_t(hash << gradient_shift))};
}

inline float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

inline float perlin(Split u, Split v, std::uint32_t seed, float gain) {
  const auto along_row = [&](std::uint32_t row, float dy, float weight) {
    const glm::vec2 west = gradient(u.cell, row, seed);
    const glm::vec2 east = gradient(u.cell + 1, row, seed);
    return blend(west.x * u.fraction, east.x * (u.fraction - 1), fade(u.fraction)) * weight +
           blend(west.y, east.y, fade(u.fraction)) * (weight * dy);
  };
  const float south = fade(v.fraction) * gain;
  return along_row(v.cell, v.fraction, gain - south) + along_row(v.cell + 1, v.fraction - 1, south);
}

inline float simplex(Split u, Split v, std::uint32_t seed, float gain) {
  const glm::vec2 inside =
      glm::vec2(u.fraction, v.fraction) - (u.fraction + v.fraction) * simplex_unskew;
  const auto corner = [&](int east, int south) {
    const glm::vec2 off = inside + (float(east + south) * simplex_unskew - glm::vec2(east, south));
    const glm::vec2 slope = gradient(u.cell + east, v.cell + south, seed);
    const float near = std::max(0.5F - (off.x * off.x + off.y * off.y), 0.0F);
    return square(square(near)) * (slope.x * off.x + slope.y * off.y);
  };
  return (corner(0, 0) + (u.fraction > v.fraction ? corner(1, 0) : corner(0, 1)) + corner(1, 1)) *
         gain;
}

/// The sum of two coordinates, moved by `warp` cells.
inline Split add(Split a, Split b, float warp) {
  const float beyond = a.fraction + b.fraction + warp;
  return {a.cell + b.cell + std::uint32_t(std::int32_t(std::floor(beyond))),
          beyond - std::floor(beyond)};
}

inline float noise(const NoiseParams& params, Hash seed, glm::dvec2 place) {
  glm::vec2 warp(0);
  if (params.warp > 0) {
    warp = {noise(warp_noise(params), mix(seed, "warp east"), place),
            noise(warp_noise(params), mix(seed, "warp south"), place)};
  }
  float total = 0;
  float ridge = 1;
  for (const Octave& octave : plan_octaves(params, seed)) {
    const glm::dvec2 p = (place + params.offset) * octave.frequency + octave.shift;
    const glm::vec2 moved = warp * float(params.warp * params.scale * octave.frequency);
    const float amplitude = params.fractal == Fractal::fbm ? octave.amplitude : 1;
    const float value =
        params.type == NoiseType::perlin
            ? perlin(add(split(p.x), {}, moved.x), add(split(p.y), {}, moved.y), octave.seed,
                     perlin_gain * amplitude)
            : simplex(add(split(p.x * (1 + simplex_skew)), split(p.y * simplex_skew), moved.x),
                      add(split(p.y * (1 + simplex_skew)), split(p.x * simplex_skew), moved.y),
                      octave.seed, simplex_gain * amplitude);
    const float signal = square(1 - std::abs(value)) * ridge;
    ridge = std::min(2 * signal, 1.0F);
    if (params.fractal == Fractal::fbm) total += value;
    if (params.fractal == Fractal::billow) total += (std::abs(value) * 2 - 0.6F) * octave.amplitude;
    if (params.fractal == Fractal::ridged) total += (signal * 1.5F - 0.75F) * octave.amplitude;
  }
  return total;
}

}  // namespace comarca::reference
