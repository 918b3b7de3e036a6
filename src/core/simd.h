// The program is built for the oldest x86-64 processors. These use what a newer one has.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>

namespace comarca {

/// Whether Highway has chosen AVX2 or better, as `--simd` may forbid.
bool uses_avx2();

/// Copies a rectangle of `size` columns and rows, turned over its diagonal. The strides are in
/// values from row to row.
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

/// Calls `work()`, whose plain loops the compiler has vectorised once more for wide registers. No
/// multiply is fused with an add, so both give the same bits.
template <class Work>
void vectorised(const Work& work) {
  uses_avx2() ? with_avx2(work) : work();
}

}  // namespace comarca
