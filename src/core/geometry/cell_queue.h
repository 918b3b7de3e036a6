// The priority queue of grid algorithms such as priority flood and Dijkstra's search.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <queue>

namespace comarca {

/// A min-heap of cell indices. Ties go to the lower index, so the order is deterministic.
class CellQueue {
 public:
  bool empty() const { return entries_.empty(); }

  void push(float priority, int cell) {
    // Priority and index are packed into one integer that sorts as the pair does, so a comparison
    // is one instruction.
    constexpr std::uint32_t sign = 1U << 31U;
    const auto bits = std::bit_cast<std::uint32_t>(priority);
    const std::uint64_t rank = (bits & sign) != 0 ? ~bits : bits | sign;
    entries_.push(rank << 32U | std::uint32_t(cell));
  }

  /// Removes and returns the cell with the lowest priority. The queue must not be empty.
  int pop() {
    const auto cell = int(std::uint32_t(entries_.top()));
    entries_.pop();
    return cell;
  }

 private:
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> entries_;
};

}  // namespace comarca
