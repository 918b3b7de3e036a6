#include "terrain/water/lakes.h"

namespace comarca {
namespace {

constexpr int least_lake_cells = 8;
constexpr double least_depth = 0.04;  // on average, in cell widths

/// A connected depression.
struct Hollow {
  std::vector<int> cells;  ///< the first is the northernmost
  double volume = 0;       ///< the sum of the cells' depths
};

std::vector<Hollow> find_hollows(const Grid<float>& height, const Grid<float>& filled) {
  const std::array<int, 8> steps = neighbour_steps(height.cols());
  Mask open = map_grids([](float ground, float brim) { return std::uint8_t(ground < brim); },
                        height, filled);
  std::vector<Hollow> hollows;
  for (int first = 0; first < open.size(); ++first) {
    if (std::exchange(open[first], 0) == 0) continue;
    Hollow hollow{{first}};
    for (std::size_t i = 0; i < hollow.cells.size(); ++i) {
      const int cell = hollow.cells[i];
      hollow.volume += filled[cell] - height[cell];
      for (const int step : steps) {
        if (std::exchange(open[cell + step], 0) != 0) hollow.cells.push_back(cell + step);
      }
    }
    hollows.push_back(std::move(hollow));
  }
  return hollows;
}

/// Traces a lake's shore by boundary following, with points where the ground meets `level`.
Path trace_outline(const Field& height, const Grid<int>& lake_of, int first, float level) {
  const glm::ivec2 start = lake_of.cell(first);
  const glm::ivec2 north(0, -1);
  const auto wet = [&](glm::ivec2 cell) { return lake_of(cell.x, cell.y) == lake_of[first]; };
  Path outline;
  glm::ivec2 cell = start;
  glm::ivec2 shore = north;
  do {
    const float bed = height.values(cell.x, cell.y);
    const float bank = height.values(cell.x + shore.x, cell.y + shore.y);
    outline.push_back(height.lattice.at(cell.x, cell.y) +
                      glm::dvec2(shore) * (height.lattice.spacing * (level - bed) / (bank - bed)));
    const glm::ivec2 ahead = perpendicular(shore);
    if (wet(cell + ahead + shore)) {
      cell += ahead + shore;
      shore = -ahead;
    } else if (wet(cell + ahead)) {
      cell += ahead;
    } else {
      shore = ahead;
    }
  } while (cell != start || shore != north);
  return outline;
}

}  // namespace

Hollows find_lakes(const Field& height, const Mask& outlets, double share,
                   const std::vector<std::shared_ptr<const Area>>& areas) {
  Hollows found{{}, Grid<int>(outlets.cols(), outlets.rows(), -1), height.values};
  fill_hollows(found.filled, outlets);

  const double spacing = height.lattice.spacing;
  std::vector<Hollow> hollows = find_hollows(height.values, found.filled);
  std::erase_if(hollows, [&](const Hollow& hollow) {
    return hollow.cells.size() < least_lake_cells ||
           hollow.volume < least_depth * spacing * double(hollow.cells.size());
  });
  std::ranges::stable_sort(hollows, std::greater<>(), &Hollow::volume);
  const auto lies_on = [&](const Hollow& hollow, StrokeKind kind) {
    return std::ranges::any_of(areas, [&](const auto& area) {
      return area->kind == kind && std::ranges::any_of(hollow.cells, [&](int cell) {
               return area->distance_at(height.lattice.at_index(cell)) < 0;
             });
    });
  };
  std::erase_if(hollows, [&](const Hollow& one) {
    return lies_on(one, StrokeKind::plain) && !lies_on(one, StrokeKind::lake);
  });
  const auto others = std::stable_partition(hollows.begin(), hollows.end(), [&](const Hollow& one) {
    return lies_on(one, StrokeKind::lake);
  });
  hollows.erase(others + std::ptrdiff_t(std::ceil(share * double(hollows.end() - others))),
                hollows.end());
  for (const Hollow& hollow : hollows) {
    for (const int cell : hollow.cells) found.lake_of[cell] = int(found.lakes.size());
    const float level = found.filled[hollow.cells.front()];
    found.lakes.push_back({level, double(hollow.cells.size()) * spacing * spacing,
                           trace_outline(height, found.lake_of, hollow.cells.front(), level)});
  }
  return found;
}

Grid<float> lake_levels(const Hollows& hollows) {
  const Grid<int>& lake_of = hollows.lake_of;
  const std::array<int, 8> steps = neighbour_steps(lake_of.cols());
  Grid<float> levels(lake_of.cols(), lake_of.rows(), no_water);
  for (int cell = 0; cell < lake_of.size(); ++cell) {
    if (lake_of[cell] < 0) continue;
    levels[cell] = hollows.filled[cell];
    for (const int step : steps) {
      if (lake_of[cell + step] < 0) levels[cell + step] = hollows.filled[cell];
    }
  }
  return levels;
}

}  // namespace comarca
