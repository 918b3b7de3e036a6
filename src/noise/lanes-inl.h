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

#include "noise/kernels.h"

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

/// The gradients of an octave that never repeats. A lattice point's keys are its column and row
/// times the steps.
class EndlessGradients {
 public:
  static constexpr std::uint32_t col_step = col_prime;
  static constexpr std::uint32_t row_step = row_prime;

  explicit EndlessGradients(const OctaveTable& octave) : seed_(all(octave.seed)) {}
  HWY_INLINE Pair at(Words col, Words row) const { return gradient(col, row, seed_); }

 private:
  Words seed_;
};

/// The gradients of an octave that has an `OctaveTable::period`.
template <NoiseType Type>
class PeriodicGradients {
 public:
  static constexpr std::uint32_t col_step = 1;
  static constexpr std::uint32_t row_step = 1;

  explicit PeriodicGradients(const OctaveTable& octave)
      : seed_(all(octave.seed)), cols_(octave.period.x), rows_(octave.period.y) {}

  HWY_INLINE Pair at(Words col, Words row) const {
    constexpr bool is_turned = Type == NoiseType::simplex;
    return gradient(cols_.wrapped(is_turned ? col - row : col) * all(col_prime),
                    rows_.wrapped(is_turned ? col + row : row) * all(row_prime), seed_);
  }

 private:
  /// The remainder of a division by `count`, for which vectors have no instruction.
  struct Modulus {
    explicit Modulus(int cells)
        : count(all(float(cells))), inverse(all(cells > 0 ? 1 / float(cells) : 0)) {}

    HWY_INLINE Words wrapped(Words cell) const {
      const Floats turns =
          hn::Floor((hn::ConvertTo(floats, hn::BitCast(ints, cell)) + all(0.5F)) * inverse);
      return cell - hn::BitCast(words, hn::ConvertTo(ints, turns * count));
    }

    Floats count;
    Floats inverse;
  };

  Words seed_;
  Modulus cols_;
  Modulus rows_;
};

}  // namespace comarca::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
