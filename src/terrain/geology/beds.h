// Hard beds of rock, which stand out as cliffs with a bench above and talus below.
#pragma once

#include "core/base/hash.h"
#include "core/base/math.h"
#include "core/geometry/grid.h"

namespace comarca {

/// A column of rock, divided into members of one thickness. Each member has one hard bed, at a
/// height and of a strength of its own. Most are weak, so that few cliffs are seen together.
struct Column {
  Hash seed;
  float thickness;  ///< metres
  float weakest;    ///< from 0 to 1: the strength of its weakest beds, beside that of its strongest
};

/// The columns whose hard beds make the small ledges of bare rock. The thicker also sets the tiers
/// of crags.
constexpr std::array<float, 2> ledge_thicknesses{19, 5.3F};  // metres
inline Column ledge_column(Hash seed, float thickness) {
  return {mix(seed, Hash(thickness)), thickness, 0};
}

/// The hard bed of one member. Heights are shares of the member's thickness.
struct HardBed {
  static constexpr float highest_cliff = 0.45F;  ///< at 0.5, the bench above would be level
  float middle;
  float strength;  ///< from 0 to 1

  float cliff() const { return highest_cliff * strength; }
  float top() const { return middle + cliff() * (1 - middle); }
};

inline HardBed hard_bed(const Column& column, int member) {
  // A 32-bit hash, which vectorises.
  std::uint32_t bits = (std::uint32_t(member) + std::uint32_t(column.seed)) * 0x9E3779B1U;
  bits = (bits ^ bits >> 15U) * 0x85EBCA77U;
  const float luck = float(int(bits >> 24U)) / 255;
  return {0.3F + 0.4F * float(int(bits >> 12U & 255U)) / 255,
          blend(column.weakest, 1.0F, luck * luck * luck)};
}

struct Outcrops {
  Grid<float> rise;   ///< metres by which the beds raise or lower the slope
  Grid<float> talus;  ///< 1 just under a high cliff
};

/// How `column` shapes a slope. `level` is each sample's height in the column, and `blur` the
/// metres of height over which a cliff must rise there for the lattice to resolve it.
Outcrops crop_out(const Column& column, const Grid<float>& level, const Grid<float>& blur);

}  // namespace comarca
