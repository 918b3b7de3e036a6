// Run-time SIMD dispatch. The program is built for baseline x86-64, and these functions use newer
// instructions where the processor has them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace comarca {

/// Whether Highway has chosen AVX2 or better. `--simd` can forbid it.
bool uses_avx2();

/// Transposes a rectangle of `size` columns and rows from `from` into `to`. Each stride is the
/// number of floats from one row to the next.
void transpose(glm::ivec2 size, const float* from, std::ptrdiff_t from_stride, float* to,
               std::ptrdiff_t to_stride);

#if defined(__x86_64__) && !defined(_MSC_VER)
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(const Work& work) {
  work();
}
#else
template <class Work>
void with_avx2(const Work& work) {
  work();
}
#endif

/// Calls `work()`, using a copy compiled for AVX2 if that is available. No multiply is fused with
/// an add, so both copies give the same bits.
template <class Work>
void vectorised(const Work& work) {
  uses_avx2() ? with_avx2(work) : work();
}

/// For each output sample of a line, its four source samples and their weights. The second weight
/// is implied, since weights apply to differences from the second sample.
struct LineTaps {
  /// Every array is padded to a multiple of this, and a source line can be read this far past its
  /// end.
  static constexpr int padding = 16;

  std::array<std::vector<std::int32_t>, 4>
      index;  ///< never falling, along a line or among the four
  std::array<std::vector<float>, 4> weight;
};

/// Resamples `line` into `result`, which has room for the padded taps.
void blend_along(const float* line, const LineTaps& taps, float* result);

}  // namespace comarca
