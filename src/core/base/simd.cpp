#include "core/base/simd.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace comarca::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

bool is_avx2_or_better() { return HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2; }

void transpose_squares(glm::ivec2 size, const float* from, std::ptrdiff_t from_stride, float* to,
                       std::ptrdiff_t to_stride) {
  glm::ivec2 done(0);
#if HWY_TARGET != HWY_SCALAR
  constexpr int side = 4;
  constexpr std::ptrdiff_t floats_per_line = 16;  // in a 64-byte cache line
  constexpr hn::FixedTag<float, side> quads;
  done = size / side * side;
  for (int row = 0; row < done.y; row += side) {
    // Source and destination both stride through more cache lines than the hardware prefetcher
    // tracks.
    for (int col = 0; col < done.x && row % floats_per_line == 0; ++col)
      hwy::Prefetch(to + col * to_stride + row + 2 * floats_per_line);
    for (int col = 0; col < done.x; col += side) {
      const float* in = from + row * from_stride + col;
      hwy::Prefetch(in + (floats_per_line + col / side % side) * from_stride);
      const auto first = hn::LoadU(quads, in);
      const auto second = hn::LoadU(quads, in + from_stride);
      const auto third = hn::LoadU(quads, in + 2 * from_stride);
      const auto fourth = hn::LoadU(quads, in + 3 * from_stride);
      const auto west_even = hn::InterleaveLower(quads, first, third);
      const auto west_odd = hn::InterleaveLower(quads, second, fourth);
      const auto east_even = hn::InterleaveUpper(quads, first, third);
      const auto east_odd = hn::InterleaveUpper(quads, second, fourth);
      float* out = to + col * to_stride + row;
      hn::StoreU(hn::InterleaveLower(quads, west_even, west_odd), quads, out);
      hn::StoreU(hn::InterleaveUpper(quads, west_even, west_odd), quads, out + to_stride);
      hn::StoreU(hn::InterleaveLower(quads, east_even, east_odd), quads, out + 2 * to_stride);
      hn::StoreU(hn::InterleaveUpper(quads, east_even, east_odd), quads, out + 3 * to_stride);
    }
  }
#endif
  for (int col = 0; col < size.x; ++col) {
    for (int row = col < done.x ? done.y : 0; row < size.y; ++row)
      to[col * to_stride + row] = from[row * from_stride + col];
  }
}

void blend_along_line(const float* line, const LineTaps& taps, float* result) {
  constexpr hn::CappedTag<float, LineTaps::padding> floats;
  constexpr hn::RebindToSigned<decltype(floats)> ints;
  const std::size_t lanes = hn::Lanes(floats);
  for (std::size_t col = 0; col < taps.index[0].size(); col += lanes) {
    // When a line is enlarged, all the taps of a vector lie in one vector of the source.
    const std::int32_t first = taps.index[0][col];
    const bool is_close = std::size_t(taps.index[3][col + lanes - 1] - first) < lanes;
    const auto window = hn::LoadU(floats, line + first);
    const auto tap = [&](int which) {
      const auto index = hn::LoadU(ints, &taps.index[which][col]);
      return is_close
                 ? hn::TableLookupLanes(
                       window, hn::IndicesFromVec(floats, hn::Sub(index, hn::Set(ints, first))))
                 : hn::GatherIndex(floats, line, index);
    };
    const auto weight = [&](int which) { return hn::LoadU(floats, &taps.weight[which][col]); };
    const auto second = tap(1);
    const auto part = [&](int which) {
      return hn::Mul(weight(which), hn::Sub(tap(which), second));
    };
    auto rise = part(2);
    const auto is_linear =
        hn::And(hn::Eq(weight(0), hn::Zero(floats)), hn::Eq(weight(3), hn::Zero(floats)));
    if (!hn::AllTrue(floats, is_linear))
      rise = hn::IfThenElse(is_linear, rise, hn::Add(hn::Add(part(0), rise), part(3)));
    hn::StoreU(hn::Add(second, rise), floats, result + col);
  }
}

}  // namespace comarca::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace comarca {

HWY_EXPORT(is_avx2_or_better);
HWY_EXPORT(transpose_squares);
HWY_EXPORT(blend_along_line);

bool uses_avx2() { return HWY_DYNAMIC_DISPATCH(is_avx2_or_better)(); }

void blend_along(const float* line, const LineTaps& taps, float* result) {
  HWY_DYNAMIC_DISPATCH(blend_along_line)(line, taps, result);
}

void transpose(glm::ivec2 size, const float* from, std::ptrdiff_t from_stride, float* to,
               std::ptrdiff_t to_stride) {
  HWY_DYNAMIC_DISPATCH(transpose_squares)(size, from, from_stride, to, to_stride);
}

}  // namespace comarca
#endif
