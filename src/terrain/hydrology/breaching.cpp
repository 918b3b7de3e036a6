#include "terrain/hydrology/breaching.h"

#include "core/geometry/cell_queue.h"
#include "core/geometry/flood.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {

namespace {

/// Returns the lowest cell of each depression that is too wide and deep to be a sampling artefact.
std::vector<int> find_closed_basins(const Field& height, const Mask& outlets) {
  constexpr int fewest_cells = 300;
  const double least_depth = 3 + 0.2 * height.lattice.spacing;  // metres, on average
  Grid<float> brim = height.values;
  fill_hollows(brim, outlets);
  Mask open = map_grids([](float ground, float top) { return std::uint8_t(ground < top); },
                        height.values, brim);
  std::vector<int> floors;
  for (int first = 0; first < open.size(); ++first) {
    if (std::exchange(open[first], 0) == 0) continue;
    int cells = 1;
    int lowest = first;
    double volume = 0;
    flood(open.cols(), open.rows(), {first}, [&](int cell) {
      if (std::exchange(open[cell], 0) == 0) return false;
      ++cells;
      volume += brim[cell] - height.values[cell];
      if (std::pair(height.values[cell], cell) < std::pair(height.values[lowest], lowest))
        lowest = cell;
      return true;
    });
    if (cells >= fewest_cells && volume > least_depth * cells) floors.push_back(lowest);
  }
  return floors;
}

/// Least-cost breaching by priority flood (Lindsay 2016): the path from each cell to its outlet is
/// lowered until it never rises, but not below `lowest`.
void cut_through(Grid<float>& height, const Mask& outlets, const Grid<float>& lowest) {
  CellQueue front;
  Grid<int> receiver(height.cols(), height.rows(), -1);
  for (int cell = 0; cell < height.size(); ++cell) {
    if (outlets[cell] == 0) continue;
    receiver[cell] = cell;
    front.push(height[cell], cell);
  }
  std::vector<int> order;
  while (!front.empty()) {
    const int cell = front.pop();
    order.push_back(cell);
    for (const glm::ivec2 step : neighbours) {
      const glm::ivec2 next = height.cell(cell) + step;
      if (!height.contains(next.x, next.y) || receiver(next.x, next.y) >= 0) continue;
      receiver(next.x, next.y) = cell;
      front.push(height(next.x, next.y), height.index(next.x, next.y));
    }
  }
  std::ranges::reverse(order);
  for (const int cell : order) {
    const int below = receiver[cell];
    height[below] = std::max(std::min(height[below], height[cell]), lowest[below]);
  }
}

/// Morphological dilation: the maximum over each cell's 3 x 3 neighbourhood.
template <class T>
Grid<T> dilated(const Grid<T>& grid) {
  return make_grid(grid.cols(), grid.rows(), [&](int col, int row) {
    T most = grid(col, row);
    for (const glm::ivec2 step : neighbours)
      most = std::max(most, grid.clamped(col + step.x, row + step.y));
    return most;
  });
}

}  // namespace

ErodedHeights breach_dams(const Keyed<KnownWater>& water, const Box& map, float relief,
                          float sea_level, ErodedHeights land) {
  const Lattice& lattice = land.height.lattice;
  Grid<float>& height = land.height.values;
  Grid<float> lakes(lattice.cols, lattice.rows, no_water);
  Mask dry(lattice.cols, lattice.rows);
  if (water && !water->dry.empty()) {
    const Lattice known = lattice_filling(map, {water->dry.cols(), water->dry.rows()});
    parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
      const glm::ivec2 cell = known.nearest(lattice.at(col, row));
      const float level = water->lake_level(cell.x, cell.y);
      if (level >= 0) lakes(col, row) = level * relief;
      dry(col, row) = water->dry(cell.x, cell.y);
    });
  }
  land.dry = dilated(dry);

  // Flatten each lake to its level, and raise its shore to that level so that it cannot leak.
  const Grid<float> shores = dilated(lakes);
  for (int cell = 0; cell < height.size(); ++cell)
    height[cell] = lakes[cell] > no_water ? lakes[cell] : std::max(height[cell], shores[cell]);
  Mask outlets = find_outlets(height, sea_level);
  for (const int cell : find_closed_basins(land.height, outlets)) {
    outlets[cell] = 1;
    land.sinks.push_back(lattice.at_index(cell));
  }
  cut_through(height, outlets, shores);
  const auto lake_depth = float(1 + 0.1 * lattice.spacing);  // metres
  for (int cell = 0; cell < height.size(); ++cell) {
    if (lakes[cell] > no_water && outlets[cell] == 0) height[cell] -= lake_depth;
  }
  return land;
}

}  // namespace comarca
