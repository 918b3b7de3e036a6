#include "io/gis/flat_water.h"

#include "core/geometry/flood.h"

namespace comarca {

namespace {

/// The class of a sample during the search for water.
enum SampleClass : std::uint8_t { unseen_ground, seen_ground, lake_surface, sea_surface };

bool has_flat_neighbourhood(const Grid<float>& metres, int col, int row) {
  for (int i = 0; i < 9; ++i) {
    if (metres(col + i % 3 - 1, row + i / 3 - 1) != metres(col, row)) return false;
  }
  return true;
}

/// Flood-fills the flat area at `start`, and marks it as a lake if it is large enough and nearly
/// all of its rim is higher. Heights in whole metres also give flat terraces on a gentle plain, but
/// half of a terrace's rim is lower.
void mark_if_lake(const Grid<float>& metres, int start, Grid<std::uint8_t>& surfaces) {
  constexpr int fewest_samples = 25;
  // A smaller part of the map is lost on the solver's grid.
  constexpr int least_area_divisor = 20000;
  constexpr int rim_per_outlet = 8;  // higher samples of the rim needed for each lower one
  const float level = metres[start];
  std::int64_t area = 1;
  std::int64_t higher = 0;
  std::int64_t lower = 0;
  surfaces[start] = seen_ground;
  flood(metres.cols(), metres.rows(), {start}, [&](int cell) {
    if (metres[cell] != level) ++(metres[cell] > level ? higher : lower);
    if (metres[cell] != level || surfaces[cell] != unseen_ground) return false;
    surfaces[cell] = seen_ground;
    ++area;
    return true;
  });
  if (area < std::max(fewest_samples, metres.size() / least_area_divisor) ||
      higher <= rim_per_outlet * lower)
    return;
  surfaces[start] = lake_surface;
  flood(metres.cols(), metres.rows(), {start}, [&](int cell) {
    return metres[cell] == level && std::exchange(surfaces[cell], lake_surface) != lake_surface;
  });
}

/// One connected area at or under 0 m that reaches the edge of the map.
struct LowArea {
  int start;
  std::int64_t samples = 0;
  std::int64_t at_zero = 0;
  float lowest = 0;

  bool is_water_surface() const { return 2 * at_zero > samples; }
};

/// Marks the ground at or under 0 m that is open to the edge as sea, and returns its areas.
std::vector<LowArea> mark_sea(const Grid<float>& metres, Grid<std::uint8_t>& surfaces) {
  std::vector<LowArea> areas;
  const auto is_new = [&](int cell) { return metres[cell] <= 0 && surfaces[cell] != sea_surface; };
  const auto enter = [&](int cell) {
    if (!is_new(cell)) return false;
    surfaces[cell] = sea_surface;
    LowArea& area = areas.back();
    ++area.samples;
    area.at_zero += int(metres[cell] == 0);
    area.lowest = std::min(area.lowest, metres[cell]);
    return true;
  };
  flood_from_rim(metres.cols(), metres.rows(), [&](int start) {
    if (is_new(start)) {
      areas.push_back({start});
      enter(start);
      flood(metres.cols(), metres.rows(), {start}, enter);
    }
    return false;
  });
  return areas;
}

/// Unmarks the polders: wide areas, a little under 0 m, that are cut off from a true sea. A sea is
/// a surface at 0 m, or is deeper than any polder. Returns the samples that they have.
std::int64_t unmark_polders(const std::vector<LowArea>& areas, std::int64_t least_sea,
                            Grid<std::uint8_t>& surfaces) {
  constexpr float deepest_polder = -10;  // metres
  // Where the sea's floor is measured, a small shallow area is more likely a bay.
  constexpr int least_divisor_beside_floor = 20;
  const auto has_sea = [&](const auto& is_of_kind) {
    return std::ranges::any_of(
        areas, [&](const LowArea& area) { return area.samples > least_sea && is_of_kind(area); });
  };
  const bool has_surface = has_sea([](const LowArea& area) { return area.is_water_surface(); });
  if (!has_surface && !has_sea([](const LowArea& area) { return area.lowest < deepest_polder; }))
    return 0;
  const std::int64_t least = has_surface ? least_sea : surfaces.size() / least_divisor_beside_floor;
  std::int64_t samples = 0;
  for (const LowArea& area : areas) {
    if (area.samples <= least || area.is_water_surface() || area.lowest < deepest_polder) continue;
    samples += area.samples;
    surfaces[area.start] = unseen_ground;
    flood(surfaces.cols(), surfaces.rows(), {area.start},
          [&](int cell) { return std::exchange(surfaces[cell], unseen_ground) == sea_surface; });
  }
  return samples;
}

/// Downsamples the lake levels, and the mask of ground at or below 0 m that is not sea.
KnownWater summarise(const Grid<float>& metres, const Grid<std::uint8_t>& surfaces, bool has_sea) {
  constexpr int longest = 1025;
  const glm::ivec2 full(metres.cols(), metres.rows());
  const glm::ivec2 size = glm::min(full, longest);
  const auto at = [&](int col, int row) {
    const glm::ivec2 cell =
        glm::round(glm::dvec2(col, row) * glm::dvec2(full - 1) / glm::dvec2(size - 1));
    return metres.index(cell.x, cell.y);
  };
  return {make_grid(size.x, size.y,
                    [&](int col, int row) {
                      return surfaces[at(col, row)] == lake_surface
                                 ? metres[at(col, row)]
                                 : std::numeric_limits<float>::quiet_NaN();
                    }),
          make_grid(size.x, size.y, [&](int col, int row) {
            return std::uint8_t(has_sea && metres[at(col, row)] <= 0 &&
                                surfaces[at(col, row)] != sea_surface);
          })};
}

/// Overwrites `surfaces` with each sample's distance from land, in half samples: a two-pass 2-3
/// chamfer distance transform.
void measure_from_shore(Grid<std::uint8_t>& surfaces) {
  constexpr int far_from_land = 250;  // leaves room in a byte for one more step
  for (std::uint8_t& surface : surfaces) surface = surface >= lake_surface ? far_from_land : 0;
  for (const int sweep_direction : {1, -1}) {
    for (int i = 0; i < surfaces.size(); ++i) {
      const int cell = sweep_direction > 0 ? i : surfaces.size() - 1 - i;
      if (surfaces[cell] == 0) continue;
      const int col = cell % surfaces.cols();
      const int row = cell / surfaces.cols();
      surfaces[cell] = std::uint8_t(
          std::min({int(surfaces[cell]), surfaces.clamped(col - sweep_direction, row) + 2,
                    surfaces.clamped(col, row - sweep_direction) + 2,
                    surfaces.clamped(col - 1, row - sweep_direction) + 3,
                    surfaces.clamped(col + 1, row - sweep_direction) + 3}));
    }
  }
}

}  // namespace

FlatWater dig_flat_water(Grid<float>& metres, float depth) {
  Grid<std::uint8_t> surfaces(metres.cols(), metres.rows(), unseen_ground);
  const std::vector<LowArea> areas = mark_sea(metres, surfaces);
  // A map whose lowest height is 0 m touches that level at a point or along one edge, which is no
  // sea. A sea must cover more than an edge, and more than 1/200 of the map.
  constexpr int least_sea_divisor = 200;
  const int least_sea = std::max({metres.size() / least_sea_divisor, metres.cols(), metres.rows()});
  const bool has_polders = unmark_polders(areas, least_sea, surfaces) > 0;
  const bool has_sea = !areas.empty() && std::ranges::count(surfaces, sea_surface) > least_sea;
  if (!has_sea) std::ranges::fill(surfaces, unseen_ground);
  for (int row = 1; row + 1 < metres.rows(); ++row) {
    for (int col = 1; col + 1 < metres.cols(); ++col) {
      // A polder's fields are level too, and lower than all round them.
      const bool may_be_polder = has_polders && metres(col, row) < 0;
      if (surfaces(col, row) == unseen_ground && !may_be_polder &&
          has_flat_neighbourhood(metres, col, row))
        mark_if_lake(metres, metres.index(col, row), surfaces);
    }
  }
  FlatWater water{summarise(metres, surfaces, has_sea), has_sea, has_polders};

  // Keep the sea floor where it was measured.
  for (int cell = 0; cell < metres.size(); ++cell) {
    if (surfaces[cell] == sea_surface && metres[cell] < 0) surfaces[cell] = seen_ground;
  }
  measure_from_shore(surfaces);
  // The distance from the shore, in half samples, at which the bed has half its depth.
  const float shelf = 4 + float(std::max(metres.cols(), metres.rows())) / 200;
  for (int cell = 0; cell < metres.size(); ++cell) {
    const auto shore_distance = float(surfaces[cell]);
    metres[cell] -= depth * shore_distance / (shore_distance + shelf);
  }
  return water;
}

}  // namespace comarca
