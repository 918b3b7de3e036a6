#include "terrain/water/river_mouths.h"

#include <map>
#include <set>

#include "core/geometry/cell_queue.h"
#include "core/geometry/flood.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {
namespace {

/// Whether the water at `cell` is more than a puddle, or leaves the lattice.
bool is_open_sea(int cell, const Field& ground, float sea_level) {
  constexpr double largest_puddle = 4000;  // square metres
  const Grid<float>& height = ground.values;
  std::set<int> cells;
  bool is_open = false;
  const auto enter = [&](int next) {
    if (is_open || height[next] >= sea_level || !cells.insert(next).second) return false;
    is_open = height.is_on_rim(height.cell(next)) ||
              double(cells.size()) * square(ground.lattice.spacing) > largest_puddle;
    return true;
  };
  if (enter(cell)) flood(height.cols(), height.rows(), {cell}, enter);
  return is_open;
}

/// The least-cost path from `mouth` to the open sea, without its start. Empty if none is near.
Path path_to_open_sea(int mouth, const Field& ground, float sea_level) {
  constexpr float max_cost = 1200;     // in metres of level path
  constexpr float cost_of_height = 2;  // added to a metre's cost, for each metre over the sea
  struct Visit {
    float cost;
    int from;
  };
  const Grid<float>& height = ground.values;
  std::map<int, Visit> visits{{mouth, {0, mouth}}};
  CellQueue queue;
  for (queue.push(0, mouth); !queue.empty();) {
    const int cell = queue.pop();
    if (is_open_sea(cell, ground, sea_level)) {
      Path path;
      for (int back = cell; back != mouth; back = visits.at(back).from)
        path.push_back(ground.lattice.at(height.cell(back)));
      std::ranges::reverse(path);
      return path;
    }
    for (const glm::ivec2 step : neighbours) {
      const glm::ivec2 next = height.cell(cell) + step;
      if (!height.contains(next.x, next.y)) continue;
      const int index = height.index(next.x, next.y);
      const float run = glm::length(glm::vec2(step)) * float(ground.lattice.spacing);
      const float cost = visits.at(cell).cost +
                         run * (1 + cost_of_height * std::max(height[index] - sea_level, 0.0F));
      if (cost > max_cost || (visits.contains(index) && visits.at(index).cost <= cost)) continue;
      visits[index] = {cost, cell};
      queue.push(cost, index);
    }
  }
  return {};
}

}  // namespace

bool ends_in_the_sea(const River& river, const Field& ground, float sea_level) {
  const glm::ivec2 cell = ground.lattice.nearest(on_map(river.points.back()));
  return river.points.back().y == sea_level && ground.values(cell.x, cell.y) < sea_level;
}

void extend_to_open_sea(River& river, const Field& ground, float sea_level) {
  constexpr int smoothing_passes = 6;
  const glm::dvec3 mouth = river.points.back();
  const glm::ivec2 cell = ground.lattice.nearest(on_map(mouth));
  Path path = path_to_open_sea(ground.values.index(cell.x, cell.y), ground, sea_level);
  if (path.empty()) return;
  path.insert(path.begin(), on_map(mouth));
  path = respaced(path, ground.lattice.spacing / 2);
  relax(path, smoothing_passes);
  for (std::size_t i = 1; i < path.size(); ++i) river.points.push_back(at_height(path[i], mouth.y));
  river.widths.resize(river.points.size(), double(river.widths.back()));
}

}  // namespace comarca
