// All randomness is a hash of seed, stage and position, so no result depends on the order of work.
#pragma once

#include <cstdint>
#include <string_view>

namespace comarca {

using Hash = std::uint64_t;

/// Folds `value` into `state` with the SplitMix64 finaliser.
constexpr Hash mix(Hash state, std::uint64_t value) {
  Hash x = state + (value + 1) * 0x9E3779B97F4A7C15U;
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31U);
}

/// Folds a string into `state`. Stages derive their own seeds this way, as in `mix(seed,
/// "rivers")`.
constexpr Hash mix(Hash state, std::string_view text) {
  for (const char letter : text) state = mix(state, static_cast<unsigned char>(letter));
  return mix(state, text.size());
}

/// The hash of one cell of an unbounded grid.
constexpr Hash mix(Hash state, std::int64_t col, std::int64_t row) {
  return mix(state ^ (Hash(row) * 0xD1B54A32D192ED03U), Hash(col));
}

/// Maps a hash to a uniform number in [0, 1).
constexpr float unit(Hash hash) { return float(int(hash >> 40U)) * 0x1p-24F; }

/// A counter-based random number generator: each draw is a hash of the seed and the draw's number.
class Random {
 public:
  explicit constexpr Random(Hash seed) : seed_(seed) {}

  constexpr Hash next() { return mix(seed_, draws_++); }
  /// A uniform double from `low` to `high`.
  constexpr double between(double low, double high) {
    return low + (high - low) * (double(next() >> 11U) * 0x1p-53);
  }
  /// A uniform float from `low` to `high`.
  constexpr float range(float low, float high) { return low + (high - low) * unit(next()); }
  /// A uniform integer in [0, count).
  constexpr int below(int count) { return int(next() % Hash(count)); }
  constexpr bool chance(float probability) { return unit(next()) < probability; }

 private:
  Hash seed_;
  std::uint64_t draws_ = 0;
};

}  // namespace comarca
