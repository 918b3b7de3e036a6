// Short, straight pieces of channel, and how deeply they cut any lattice.
#pragma once

#include <array>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/field.h"

namespace comarca {

/// The cross-section of a channel: a level bed between two sides. All lengths are metres.
struct CrossSection {
  float depth;
  float bed;    ///< half the width of the bed
  float reach;  ///< half the width between the tops of the sides
};

struct Reach {
  glm::dvec2 from;
  glm::dvec2 to;
  CrossSection upper;  ///< at `from`
  CrossSection lower;  ///< at `to`
  float rounding;  ///< 0 for straight sides with a sharp brink, and 1 for sides that ease into the
                   ///< land
};

/// A displacement of each sample of a lattice, which bends all reaches alike. Straight reaches then
/// look like curves of any small size, and still join.
struct Warp {
  Grid<float> east;   ///< metres
  Grid<float> south;  ///< metres
  float greatest;     ///< metres that no component exceeds
};

/// Reaches, indexed by the row of a lattice that each begins near.
class Reaches {
 public:
  Reaches() = default;
  explicit Reaches(const Lattice& rows);

  /// Adds a reach to the list of a row. Threads may add to different rows at once.
  void add(int row, const Reach& reach);
  /// Adds a reach to the list of the row nearest to it.
  void add(const Reach& reach) { add(lattice_.nearest(reach.from).y, reach); }

  /// Frees the room that its lists have kept for more reaches.
  void shrink_to_fit();

  /// The deepest cut, in metres, that any reach makes at each sample.
  Grid<float> cut(const Lattice& lattice, const Warp& warp) const;

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Row& row : rows_) {
      for (const Packed& reach : row.reaches) visit(unpacked(reach));
    }
  }

  friend std::size_t memory_use(const Reaches& reaches);

 private:
  /// A reach in half the memory, which is most of what a solved region takes.
  struct Packed {
    glm::ivec2 from;                        ///< in `unit_` from `origin_`
    glm::i16vec2 step;                      ///< in `unit_`
    std::array<std::uint16_t, 6> sections;  ///< both cross-sections, as small floats of `unit_`
    float rounding;
    std::int32_t radius;  ///< in `unit_`: the cut lies within this of `from` on both axes
  };

  struct Row {
    std::vector<Packed> reaches;
    double north = 0;  ///< the extent of their cuts, if there are any
    double south = 0;
  };

  Reach unpacked(const Packed& packed) const;

  Lattice lattice_;
  /// Metres, a power of 2. The origin is a multiple of it, so a reach is rounded alike on every
  /// lattice of one spacing.
  double unit_ = 1;
  glm::dvec2 origin_{0};
  std::vector<Row> rows_;
};

}  // namespace comarca
