// The two-dimensional array that holds heights, masks and pictures.
#pragma once

#include <algorithm>
#include <cstddef>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/base/parallel.h"

namespace comarca {

/// A constructor tag that leaves a grid's values uninitialised, for callers that set them all.
struct Unfilled {};

/// A 2D array, stored row by row from the north-west corner.
template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(int cols, int rows, T value = T{})
      : cols_(cols), rows_(rows), values_(std::size_t(cols) * rows, value) {}
  Grid(Unfilled /*tag*/, int cols, int rows)
      : cols_(cols), rows_(rows), values_(std::size_t(cols) * rows) {}

  int cols() const { return cols_; }
  int rows() const { return rows_; }
  int size() const { return int(values_.size()); }
  bool empty() const { return values_.empty(); }
  int index(int col, int row) const { return row * cols_ + col; }
  /// The column and row of an index.
  glm::ivec2 cell(int index) const { return {index % cols_, index / cols_}; }
  /// Whether a cell lies in the first or last row or column.
  bool is_on_rim(glm::ivec2 at) const {
    return at.x == 0 || at.y == 0 || at.x == cols_ - 1 || at.y == rows_ - 1;
  }
  bool contains(int col, int row) const {
    return col >= 0 && row >= 0 && col < cols_ && row < rows_;
  }

  T& operator[](int index) { return values_[index]; }
  const T& operator[](int index) const { return values_[index]; }
  T& operator()(int col, int row) { return values_[std::size_t(row) * cols_ + col]; }
  const T& operator()(int col, int row) const { return values_[std::size_t(row) * cols_ + col]; }

  /// The value at a cell, with the column and row clamped to the grid.
  const T& clamped(int col, int row) const {
    return (*this)(std::clamp(col, 0, cols_ - 1), std::clamp(row, 0, rows_ - 1));
  }

  std::span<T> row(int row) { return {&(*this)(0, row), std::size_t(cols_)}; }
  std::span<const T> row(int row) const { return {&(*this)(0, row), std::size_t(cols_)}; }
  T* data() { return values_.data(); }
  const T* data() const { return values_.data(); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

  /// A copy of a rectangle of cells, which must lie inside the grid.
  Grid crop(int left, int top, int cols, int rows) const {
    Grid part(Unfilled(), cols, rows);
    for (int r = 0; r < rows; ++r) std::copy_n(&(*this)(left, top + r), cols, &part(0, r));
    return part;
  }

  /// Overwrites a rectangle of cells with `part`, which must fit inside the grid.
  void paste(const Grid& part, int left, int top) {
    for (int r = 0; r < part.rows(); ++r) std::ranges::copy(part.row(r), &(*this)(left, top + r));
  }

  bool operator==(const Grid&) const = default;

 private:
  /// Default-initialises elements, so that a vector of numbers is not zeroed on construction.
  template <class Value>
  struct Allocator : std::allocator<Value> {
    Allocator() = default;
    template <class Other>
    explicit Allocator(const Allocator<Other>& /*other*/) {}
    static void construct(Value* place) { ::new (place) Value; }
  };

  int cols_ = 0;
  int rows_ = 0;
  std::vector<T, Allocator<T>> values_;
};

/// The total size in bytes of the elements of some grids or vectors, not counting memory that the
/// elements point to.
template <class... Arrays>
std::size_t bytes_in(const Arrays&... arrays) {
  return ((std::size_t(arrays.size()) * sizeof(*arrays.begin())) + ...);
}

/// Builds a grid from `value(col, row)`, in parallel.
template <class Value>
auto make_grid(int cols, int rows, Value value) {
  Grid<decltype(value(0, 0))> grid(Unfilled(), cols, rows);
  parallel_cells(cols, rows, [&](int col, int row) { grid(col, row) = value(col, row); });
  return grid;
}

/// Builds a grid from `value(first[i], rest[i]...)`, in parallel. All grids must have one size.
template <class Value, class First, class... Rest>
auto map_grids(Value value, const Grid<First>& first, const Grid<Rest>&... rest) {
  using Result = decltype(value(first[0], rest[0]...));
  Grid<Result> grid(Unfilled(), first.cols(), first.rows());
  const auto fill = [value](int count, Result* __restrict out, const auto*... in) {
    for (int i = 0; i < count; ++i) out[i] = value(in[i]...);
  };
  constexpr int cells_per_block = 1 << 14;
  vectorised_blocks(grid.size(), cells_per_block, [&](int begin, int end) {
    fill(end - begin, &grid[begin], &first[begin], &rest[begin]...);
  });
  return grid;
}

}  // namespace comarca
