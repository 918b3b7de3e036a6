#include "terrain/refine/reaches.h"

namespace comarca {
namespace {

/// Rows are cut in runs of this many samples, so that the loop needs no scalar end. A reach cuts
/// nothing beyond its sides, so the extra samples are unharmed.
constexpr int run_samples = 8;
constexpr double least_side_samples = 1.3;

constexpr int unit_bits = 9;            // a `Reaches::unit_` is about a 512th of a cell
constexpr double longest_step = 32767;  // units: at least 32 cells
constexpr int dropped_bits = 12;        // of a float's 23 of fraction
constexpr std::uint32_t small_float_zero = 0x3C000000U;  // the bits of 1 / 128

/// A number from 1 / 128 to 2^25, rounded down to 5 bits of exponent and 11 of fraction.
std::uint16_t to_small_float(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(std::clamp(value, 0x1p-7F, 0x1.ffp24F));
  return std::uint16_t((bits - small_float_zero) >> dropped_bits);
}

float from_small_float(std::uint16_t bits) {
  return bits == 0 ? 0
                   : std::bit_cast<float>((std::uint32_t(bits) << dropped_bits) + small_float_zero);
}

Box extent_of(const Reach& reach) {
  return Box{glm::min(reach.from, reach.to), glm::max(reach.from, reach.to)}.grown(
      std::max(reach.upper.reach, reach.lower.reach));
}

/// Some rows of a lattice, padded to the east by one run.
class CutBlock {
 public:
  CutBlock(const Lattice& whole, int begin, int end, const Warp& warp)
      : lattice_(whole.part(0, begin, whole.cols, end - begin)),
        margin_(warp.greatest),
        least_side_(float(least_side_samples * whole.spacing)),
        x_(whole.cols + run_samples),
        from_east_(x_.size()),
        east_(int(x_.size()), end - begin),
        south_(east_),
        depth_(east_) {
    for (int col = 0; col < std::ssize(x_); ++col) x_[col] = whole.x(col);
    for (int row = begin; row < end; ++row) {
      std::ranges::copy(warp.east.row(row), &east_(0, row - begin));
      std::ranges::copy(warp.south.row(row), &south_(0, row - begin));
    }
  }

  /// A reach may cut the block if its bounds overlap this.
  Box box() const { return lattice_.box().grown(margin_ + least_side_); }

  void cut(Reach reach) {
    reach.upper = resolved(reach.upper);
    reach.lower = resolved(reach.lower);
    const auto [begin, end] = lattice_.span_of(extent_of(reach).grown(margin_));
    const int count = (end.x - begin.x + run_samples - 1) / run_samples * run_samples;
    float* __restrict from_east = from_east_.data();
    for (int i = 0; i < count; ++i) from_east[i] = float(x_[begin.x + i] - reach.from.x);
    for (int row = begin.y; row < end.y; ++row) {
      cut_run(reach, count, from_east, float(lattice_.z(row) - reach.from.y), &east_(begin.x, row),
              &south_(begin.x, row), &depth_(begin.x, row));
    }
  }

  Grid<float> depths() const { return depth_.crop(0, 0, lattice_.cols, lattice_.rows); }

 private:
  /// A section whose sides are too narrow for the samples would break into dots, so it is made
  /// wider and shallower.
  CrossSection resolved(CrossSection section) const {
    const float reach = std::max(section.reach, section.bed + least_side_);
    return {section.depth * (section.bed + section.reach) / (section.bed + reach), section.bed,
            reach};
  }

  static void cut_run(const Reach& reach, int count, const float* from_east, float from_south,
                      const float* east, const float* south, float* __restrict depth) {
    constexpr float least = 1e-6F;  // avoids dividing by 0
    const glm::vec2 step(reach.to - reach.from);
    const glm::vec2 projector = step / (glm::dot(step, step) + least);
    const CrossSection upper = reach.upper;
    const CrossSection lower = reach.lower;
    const float rounding = reach.rounding;
    for (int i = 0; i < count; ++i) {
      const float x = from_east[i] + east[i];
      const float z = from_south + south[i];
      const float along = saturate(x * projector.x + z * projector.y);
      const float distance = std::sqrt(square(x - along * step.x) + square(z - along * step.y));
      const float brink = blend(upper.reach, lower.reach, along);
      const float down =
          saturate((brink - distance) / (brink - blend(upper.bed, lower.bed, along) + least));
      depth[i] = std::max(
          depth[i], blend(upper.depth, lower.depth, along) * down * blend(1.0F, down, rounding));
    }
  }

  Lattice lattice_;
  double margin_;
  float least_side_;  ///< metres
  std::vector<double> x_;
  std::vector<float> from_east_;  ///< of each sample of a run, from the reach's start
  Grid<float> east_;
  Grid<float> south_;
  Grid<float> depth_;
};

}  // namespace

Reaches::Reaches(const Lattice& rows)
    : lattice_(rows),
      unit_(std::ldexp(1.0, std::ilogb(rows.spacing) - unit_bits)),
      origin_(glm::round(rows.box().centre() / unit_) * unit_),
      rows_(rows.rows) {}

Reach Reaches::unpacked(const Packed& packed) const {
  const auto section = [&, unit = float(unit_)](int first) {
    return CrossSection{unit * from_small_float(packed.sections[first]),
                        unit * from_small_float(packed.sections[first + 1]),
                        unit * from_small_float(packed.sections[first + 2])};
  };
  const glm::dvec2 from = origin_ + glm::dvec2(packed.from) * unit_;
  return {from, from + glm::dvec2(packed.step) * unit_, section(0), section(3), packed.rounding};
}

void Reaches::add(int row, const Reach& reach) {
  Row& list = rows_[row];
  const Box bounds = extent_of(reach).grown(unit_);
  list.north = list.reaches.empty() ? bounds.low.y : std::min(list.north, bounds.low.y);
  list.south = list.reaches.empty() ? bounds.high.y : std::max(list.south, bounds.high.y);
  const glm::dvec2 from = glm::floor(reach.from / unit_ + 0.5);
  const glm::dvec2 step =
      glm::clamp(glm::floor(reach.to / unit_ + 0.5) - from, -longest_step, longest_step);
  const auto small = [&](float metres) { return to_small_float(metres / float(unit_)); };
  const auto& [upper, lower] = std::tie(reach.upper, reach.lower);
  list.reaches.push_back({from - origin_ / unit_,
                          step,
                          {small(upper.depth), small(upper.bed), small(upper.reach),
                           small(lower.depth), small(lower.bed), small(lower.reach)},
                          reach.rounding,
                          int(std::max(std::abs(step.x), std::abs(step.y)) +
                              std::max(upper.reach, lower.reach) / unit_) +
                              1});
}

Grid<float> Reaches::cut(const Lattice& lattice, const Warp& warp) const {
  constexpr int rows_at_once = 96;  // so that one of `sample_source`'s bands is not split
  Grid<float> depths(Unfilled(), lattice.cols, lattice.rows);
  vectorised_blocks(lattice.rows, rows_at_once, [&](int begin, int end) {
    CutBlock block(lattice, begin, end, warp);
    const Box box = block.box();
    for (const Row& row : rows_) {
      if (row.south < box.low.y || row.north > box.high.y) continue;
      for (const Packed& packed : row.reaches) {
        const glm::dvec2 from = origin_ + glm::dvec2(packed.from) * unit_;
        if (!box.grown(packed.radius * unit_).contains(from)) continue;
        if (const Reach reach = unpacked(packed); extent_of(reach).overlaps(box)) block.cut(reach);
      }
    }
    depths.paste(block.depths(), 0, begin);
  });
  return depths;
}

void Reaches::shrink_to_fit() {
  for (Row& row : rows_) row.reaches.shrink_to_fit();
}

std::size_t memory_use(const Reaches& reaches) {
  std::size_t bytes = bytes_in(reaches.rows_);
  for (const Reaches::Row& row : reaches.rows_)
    bytes += row.reaches.capacity() * sizeof(Reaches::Packed);
  return bytes;
}

}  // namespace comarca
