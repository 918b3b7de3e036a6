// Perlin (2002) and simplex noise, compiled by Highway once for each instruction set.
#include "noise/kernels.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/kernels.cpp"
#include <hwy/foreach_target.h>

#include "noise/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace comarca::HWY_NAMESPACE {
namespace {

/// Perlin's quintic fade curve.
HWY_INLINE Floats fade(Floats t) {
  return t * t * t * (t * (t * all(6.0F) - all(15.0F)) + all(10.0F));
}

/// One noise coordinate: its cell multiplied by the gradients' step, and the fraction within the
/// cell.
struct Coordinate {
  Words key;
  Floats fraction;
};

HWY_INLINE Coordinate locate(Words cell, Floats beyond, std::uint32_t step) {
  const Floats whole = hn::Floor(beyond);
  return {(cell + hn::BitCast(words, hn::ConvertTo(ints, whole))) * all(step), beyond - whole};
}

/// One lattice row of Perlin noise, blended along x: its value on the row, and its slope in y.
template <class Gradients>
HWY_INLINE Pair perlin_row(Coordinate u, Words row, const Gradients& gradients) {
  const Pair west = gradients.at(u.key, row);
  const Pair east = gradients.at(u.key + all(Gradients::col_step), row);
  const Floats share = fade(u.fraction);
  const Floats from_west = west.x * u.fraction;
  const Floats from_east = east.x * (u.fraction - all(1.0F));
  return {from_west + (from_east - from_west) * share, west.y + (east.y - west.y) * share};
}

/// The interpolation weights of the value (x) and slope (y) of the lattice rows on each side of a
/// sample.
struct RowWeights {
  Pair north;
  Pair south;
};

HWY_INLINE RowWeights perlin_weights(Floats fraction, Floats gain) {
  const Floats south = fade(fraction) * gain;
  const Floats north = gain - south;
  return {{north, north * fraction}, {south, south * (fraction - all(1.0F))}};
}

HWY_INLINE Floats perlin_blend(Pair north, Pair south, const RowWeights& weights) {
  return (north.x * weights.north.x + north.y * weights.north.y) +
         (south.x * weights.south.x + south.y * weights.south.y);
}

template <class Gradients>
HWY_INLINE Floats perlin(Coordinate u, Coordinate v, const Gradients& gradients, Floats gain) {
  return perlin_blend(perlin_row(u, v.key, gradients),
                      perlin_row(u, v.key + all(Gradients::row_step), gradients),
                      perlin_weights(v.fraction, gain));
}

HWY_INLINE Floats simplex_corner(Pair slope, Floats x, Floats y) {
  const Floats near = hn::ZeroIfNegative(all(0.5F) - (x * x + y * y));
  const Floats squared = near * near;
  return squared * squared * (slope.x * x + slope.y * y);
}

template <class Gradients>
HWY_INLINE Floats simplex(Coordinate u, Coordinate v, const Gradients& gradients, Floats gain) {
  const Floats unskew = (u.fraction + v.fraction) * all(simplex_unskew);
  const Floats x = u.fraction - unskew;
  const Floats y = v.fraction - unskew;
  const Words east = u.key + all(Gradients::col_step);
  const Words south = v.key + all(Gradients::row_step);
  const auto upper = u.fraction > v.fraction;
  const auto upper_key = hn::RebindMask(words, upper);
  const Floats stay = all(simplex_unskew);
  const Floats step = all(simplex_unskew - 1);
  const Floats across = all(2 * simplex_unskew - 1);
  const Pair middle =
      gradients.at(hn::IfThenElse(upper_key, east, u.key), hn::IfThenElse(upper_key, v.key, south));
  return (simplex_corner(gradients.at(u.key, v.key), x, y) +
          simplex_corner(middle, x + hn::IfThenElse(upper, step, stay),
                         y + hn::IfThenElse(upper, stay, step)) +
          simplex_corner(gradients.at(east, south), x + across, y + across)) *
         gain;
}

/// Accumulates the octaves of a fractal for one row of a strip.
template <Fractal Kind>
struct Sum {
  Line total;
  Line ridge;  ///< ridged noise puts fine octaves only where the coarser ones are high

  void clear() {
    total.fill(0);
    if constexpr (Kind == Fractal::ridged) ridge.fill(1);
  }

  /// The factor that a kernel applies to its noise. For fBm it includes the octave's amplitude,
  /// which saves a multiply for every sample.
  static Floats gain(float unit, float amplitude) {
    return all(Kind == Fractal::fbm ? unit * amplitude : unit);
  }

  HWY_INLINE void add(int i, Floats noise, Floats amplitude) {
    if constexpr (Kind == Fractal::billow) {
      constexpr float billow_mean = 0.6F;  // subtracted to centre the octave near 0
      noise = (hn::Abs(noise) * all(2.0F) - all(billow_mean)) * amplitude;
    } else if constexpr (Kind == Fractal::ridged) {
      constexpr float ridge_gain = 1.5F;
      constexpr float ridge_mean = 0.75F;  // subtracted to centre the octave near 0
      const Floats crest = all(1.0F) - hn::Abs(noise);
      const Floats signal = crest * crest * load(ridge[i]);
      store(hn::Min(signal * all(2.0F), all(1.0F)), ridge[i]);
      noise = (signal * all(ridge_gain) - all(ridge_mean)) * amplitude;
    }
    store(load(total[i]) + noise, total[i]);
  }
};

/// Perlin noise on an unwarped grid. Between two lattice rows, all that depends on x is the same
/// for every row of samples, so a sample costs four multiplies and no hashing.
class GridPerlin {
 public:
  template <Fractal Kind>
  void add(const OctaveTable& octave, Strip strip, int row, Sum<Kind>& sum) {
    advance(octave, strip, octave.v_by_row.cell[row]);
    const Blended& north = rows_[cell_ & 1U];
    const Blended& south = rows_[~cell_ & 1U];
    const RowWeights weights = perlin_weights(all(octave.v_by_row.fraction[row]),
                                              Sum<Kind>::gain(perlin_gain, octave.amplitude));
    const Floats amplitude = all(octave.amplitude);
    for (int i = 0; i < strip.width; i += lanes) {
      sum.add(i,
              perlin_blend({load(north.value[i]), load(north.slope[i])},
                           {load(south.value[i]), load(south.slope[i])}, weights),
              amplitude);
    }
  }

  void reset() { filled_ = false; }

 private:
  struct Blended {
    Line value;
    Line slope;
  };

  void advance(const OctaveTable& octave, Strip strip, std::uint32_t cell) {
    if (filled_ && cell == cell_) return;
    if (!filled_ || cell != cell_ + 1) blend_row(octave, strip, cell);
    blend_row(octave, strip, cell + 1);
    cell_ = cell;
    filled_ = true;
  }

  void blend_row(const OctaveTable& octave, Strip strip, std::uint32_t cell) {
    octave.repeats() ? blend_row<PeriodicGradients<NoiseType::perlin>>(octave, strip, cell)
                     : blend_row<EndlessGradients>(octave, strip, cell);
  }

  template <class Gradients>
  void blend_row(const OctaveTable& octave, Strip strip, std::uint32_t cell) {
    Blended& row = rows_[cell & 1U];
    const std::uint32_t* cells = &octave.u_by_col.cell[strip.left];
    const float* fractions = &octave.u_by_col.fraction[strip.left];
    const Gradients gradients(octave);
    for (int i = 0; i < strip.width; i += lanes) {
      const Coordinate u{load(cells[i]) * all(Gradients::col_step), load(fractions[i])};
      const Pair blended = perlin_row(u, all(cell * Gradients::row_step), gradients);
      store(blended.x, row.value[i]);
      store(blended.y, row.slope[i]);
    }
  }

  std::array<Blended, 2> rows_;  ///< by the parity of their lattice row
  std::uint32_t cell_ = 0;
  bool filled_ = false;
};

struct Warp {
  Line east;
  Line south;
};

/// Adds one octave to `sum` with the general kernel, which hashes gradients at every sample.
template <NoiseType Type, bool Warped, class Gradients = EndlessGradients, Fractal Kind>
void add_anywhere(const OctaveTable& octave, Strip strip, int row, const Warp& warp,
                  Sum<Kind>& sum) {
  constexpr bool skewed = Type == NoiseType::simplex;
  const Floats gain = Sum<Kind>::gain(skewed ? simplex_gain : perlin_gain, octave.amplitude);
  const Floats amplitude = all(octave.amplitude);
  const Gradients gradients(octave);
  for (int i = 0; i < strip.width; i += lanes) {
    const int col = strip.left + i;
    Words u_cell = load(octave.u_by_col.cell[col]);
    Words v_cell = all(octave.v_by_row.cell[row]);
    Floats u = load(octave.u_by_col.fraction[col]);
    Floats v = all(octave.v_by_row.fraction[row]);
    if constexpr (skewed) {
      u_cell = u_cell + all(octave.u_by_row.cell[row]);
      v_cell = v_cell + load(octave.v_by_col.cell[col]);
      u = u + all(octave.u_by_row.fraction[row]);
      v = v + load(octave.v_by_col.fraction[col]);
    }
    if constexpr (Warped) {
      u = u + load(warp.east[i]) * all(octave.warp);
      v = v + load(warp.south[i]) * all(octave.warp);
    }
    const Coordinate at_u = locate(u_cell, u, Gradients::col_step);
    const Coordinate at_v = locate(v_cell, v, Gradients::row_step);
    sum.add(i, skewed ? simplex(at_u, at_v, gradients, gain) : perlin(at_u, at_v, gradients, gain),
            amplitude);
  }
}

template <Fractal Kind>
void fill_fractal(const NoiseTask& task, int begin, int end, Grid<float>& noise) {
  using enum NoiseType;
  const bool warped = !task.warp_east.empty();
  std::vector<GridPerlin> on_grid(task.type == perlin && !warped ? task.octaves.size() : 0);
  Sum<Kind> sum{};
  Warp warp{};
  for (int left = 0; left < noise.cols(); left += strip_width) {
    const Strip strip{left, std::min(strip_width, noise.cols() - left)};
    for (GridPerlin& octave : on_grid) octave.reset();
    for (int row = begin; row < end; ++row) {
      sum.clear();
      // A strip strides through the result in a way that the hardware prefetcher does not predict.
      for (int i = 0; i < strip.width; i += 16)
        hwy::Prefetch(&noise(left + i, std::min(row + 2, end - 1)));
      if (warped) {
        std::copy_n(&task.warp_east(left, row), strip.width, warp.east.begin());
        std::copy_n(&task.warp_south(left, row), strip.width, warp.south.begin());
      }
      for (std::size_t i = 0; i < task.octaves.size(); ++i) {
        const OctaveTable& octave = task.octaves[i];
        if (!on_grid.empty()) {
          on_grid[i].add(octave, strip, row, sum);
        } else if (octave.repeats() && task.type == perlin) {
          add_anywhere<perlin, true, PeriodicGradients<perlin>>(octave, strip, row, warp, sum);
        } else if (octave.repeats()) {
          add_anywhere<simplex, true, PeriodicGradients<simplex>>(octave, strip, row, warp, sum);
        } else if (task.type == perlin) {
          add_anywhere<perlin, true>(octave, strip, row, warp, sum);
        } else if (warped) {
          add_anywhere<simplex, true>(octave, strip, row, warp, sum);
        } else {
          add_anywhere<simplex, false>(octave, strip, row, warp, sum);
        }
      }
      std::copy_n(sum.total.begin(), strip.width, &noise(left, row));
    }
  }
}

}  // namespace

void fill_band(const NoiseTask& task, int begin, int end, Grid<float>& noise) {
  switch (task.fractal) {
    case Fractal::fbm: return fill_fractal<Fractal::fbm>(task, begin, end, noise);
    case Fractal::ridged: return fill_fractal<Fractal::ridged>(task, begin, end, noise);
    case Fractal::billow: return fill_fractal<Fractal::billow>(task, begin, end, noise);
  }
}

}  // namespace comarca::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace comarca {

HWY_EXPORT(fill_band);

void fill_rows(const NoiseTask& task, int begin, int end, Grid<float>& noise) {
  HWY_DYNAMIC_DISPATCH(fill_band)(task, begin, end, noise);
}

}  // namespace comarca
#endif
