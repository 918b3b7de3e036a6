#include <gtest/gtest.h>

#include "core/base/hash.h"
#include "core/geometry/cell_queue.h"
#include "populate/settlement/roads/move_filter.h"

namespace comarca {
namespace {

TEST(Routes, TheQueueGivesCellsByPriorityAndThenByIndex) {
  Random random(1);
  CellQueue queue;
  std::multiset<std::pair<float, int>> sorted;
  for (int step = 0; step < 4000 || !sorted.empty(); ++step) {
    if (step < 4000 && (sorted.empty() || random.chance(0.6F))) {
      const auto priority = float(random.below(41)) - 20.5F;
      const int cell = random.below(50);
      queue.push(priority, cell);
      sorted.emplace(priority, cell);
    } else {
      ASSERT_EQ(queue.pop(), sorted.extract(sorted.begin()).value().second);
    }
    ASSERT_EQ(queue.empty(), sorted.empty());
  }
}

TEST(Routes, TheFilterKeepsEveryUsefulMoveAndInsideTheGridNoOther) {
  constexpr float climb_per_cell = 2;
  constexpr float cost = 5;
  Random random(2);
  Grid<float> height(19, 15);
  Grid<float> costs(19, 15);
  for (float& metres : height) metres = float(random.below(12)) + 0.25F;
  for (float& known : costs) known = random.range(4, 12);
  MoveFilter filter;
  for (const Move& move : moves()) filter.add(move, climb_per_cell * move.length);
  for (int cell = 0; cell < height.size(); ++cell) {
    const glm::ivec2 from = height.cell(cell);
    const bool is_inside = from.y > longest_move && from.y < height.rows() - 1 - longest_move;
    std::uint32_t bits = filter.promising(height, costs, cell, cost, 0);
    for (const Move& move : moves()) {
      const bool is_kept = (std::exchange(bits, bits >> 1U) & 1U) != 0;
      const glm::ivec2 to = from + move.step;
      if (!height.contains(to.x, to.y)) continue;
      const bool is_useful =
          cost + move.length < costs(to.x, to.y) &&
          std::abs(height(to.x, to.y) - height[cell]) <= climb_per_cell * move.length;
      ASSERT_TRUE(is_inside ? is_kept == is_useful : is_kept || !is_useful) << cell;
    }
  }
}

}  // namespace
}  // namespace comarca
