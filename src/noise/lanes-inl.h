// Highway's vectors under short names, for kernels that are compiled once for each instruction set.
// They use only exactly rounded operations, in one order, so every target gives the same bits.
#if defined(COMARCA_NOISE_LANES) == defined(HWY_TARGET_TOGGLE)  // a guard that each target resets
#ifdef COMARCA_NOISE_LANES
#undef COMARCA_NOISE_LANES
#else
#define COMARCA_NOISE_LANES
#endif

#include <hwy/highway.h>

#include <array>

#include "noise/octaves.h"

HWY_BEFORE_NAMESPACE();
namespace comarca::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<std::int32_t> ints;
constexpr hn::ScalableTag<std::uint32_t> words;
using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;

constexpr int lanes = int(hn::MaxLanes(floats));
constexpr int strip_width = 128;  // columns; the buffers of 8 octaves fit the L1 cache

/// A range of columns. Kernels process one strip at a time, row by row.
struct Strip {
  int left;
  int width;
};

/// One row of a strip.
struct alignas(64) Line : std::array<float, strip_width> {};

/// `all` broadcasts a value to every lane.
HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Words all(std::uint32_t value) { return hn::Set(words, value); }
HWY_INLINE Floats load(const float& first) { return hn::LoadU(floats, &first); }
HWY_INLINE Words load(const std::uint32_t& first) { return hn::LoadU(words, &first); }
HWY_INLINE void store(Floats values, float& first) { hn::StoreU(values, floats, &first); }

struct Pair {
  Floats x;
  Floats y;
};

/// The pseudo-random gradient at a lattice point, with components in the range of a 32-bit integer.
/// `col` and `row` must already be multiplied by their primes.
HWY_INLINE Pair gradient(Words col, Words row, Words seed) {
  const Words key = col ^ row ^ seed;
  const Words hash = (key ^ hn::ShiftRight<15>(key)) * all(hash_multiplier);
  return {hn::ConvertTo(floats, hn::BitCast(ints, hash)),
          hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftLeft<gradient_shift>(hash)))};
}

}  // namespace comarca::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
