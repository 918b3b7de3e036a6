// Rules out most moves from a cell at once, before their costs are worked out one by one.
#pragma once

#include <array>
#include <cstdint>

#include "core/geometry/grid.h"
#include "populate/settlement/roads/moves.h"

namespace comarca {

/// Most moves are too steep or cannot better a cell's cost, in no order that a processor could
/// predict. So the square of cells within reach is tested row by row, in a loop that vectorises.
class MoveFilter {
 public:
  /// Adds a move that may climb or fall `greatest_climb` metres. It gets the next bit, of 32.
  void add(const Move& move, float greatest_climb) {
    constexpr float rounding = 1.001F;
    const glm::ivec2 at = move.step + longest_move;
    lengths_[at.y][at.x] = move.length;
    climbs_[at.y][at.x] = rounding * greatest_climb;
    bits_[at.y][at.x] = all_ + 1;
    all_ |= all_ + 1;
  }

  /// The bits of all moves from `cell` that are at most `leeway` metres too steep, and whose length
  /// added to `cost` is less than the cost of the cell that they reach. Some others may be set too,
  /// such as those of moves that leave the grid.
  std::uint32_t promising(const Grid<float>& height, const Grid<float>& costs, int cell, float cost,
                          float leeway) const {
    const int cols = height.cols();
    const int corner = cell - longest_move * (cols + 1);
    if (corner < 0 || corner + (rows - 1) * cols + lanes > height.size()) return all_;
    const float start = height[cell];
    const float* heights_near = &height[corner];
    const float* costs_near = &costs[corner];
    std::uint32_t found = 0;
    for (int x = 0; x < lanes; ++x) {
      for (int z = 0; z < rows; ++z) {
        const int i = z * cols + x;
        const bool is_cheaper = cost + lengths_[z][x] < costs_near[i];
        const bool is_gentle = std::abs(heights_near[i] - start) <= climbs_[z][x] + leeway;
        found |= bits_[z][x] & (0U - (std::uint32_t(is_cheaper) & std::uint32_t(is_gentle)));
      }
    }
    return found;
  }

 private:
  static constexpr int rows = 2 * longest_move + 1;
  static constexpr int lanes = rows + 1;  // a whole vector
  template <class T>
  using Square = std::array<std::array<T, lanes>, rows>;

  Square<float> lengths_{};
  Square<float> climbs_{};
  Square<std::uint32_t> bits_{};
  std::uint32_t all_ = 0;
};

}  // namespace comarca
