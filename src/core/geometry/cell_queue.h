// The priority queue of grid algorithms such as priority flood and Dijkstra's search.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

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
    entries_.push_back(0);
    sift_up(entries_.size() - 1, rank << 32U | std::uint32_t(cell));
  }

  /// Removes and returns the cell with the lowest priority. The queue must not be empty.
  int pop() {
    const auto cell = int(std::uint32_t(entries_.front()));
    const std::size_t last = entries_.size() - 1;
    // The hole sinks to a leaf without a branch. `std::priority_queue` mispredicts one on half of
    // the levels.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += std::size_t(entries_[child + 1] < entries_[child]);
      entries_[hole] = entries_[child];
      hole = child;
    }
    sift_up(hole, entries_[last]);
    entries_.pop_back();
    return cell;
  }

 private:
  void sift_up(std::size_t hole, std::uint64_t entry) {
    for (; hole > 0 && entry < entries_[(hole - 1) / 2]; hole = (hole - 1) / 2)
      entries_[hole] = entries_[(hole - 1) / 2];
    entries_[hole] = entry;
  }

  std::vector<std::uint64_t> entries_;  ///< a binary heap
};

}  // namespace comarca
