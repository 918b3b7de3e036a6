// GDAL says where each sample goes, and the heights are interpolated here. GDAL's own warping would
// smear the voids that a file does not declare, and its last bits differ between versions.
#include "io/gis/tiles/located_tiles.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/geometry/curve.h"
#include "core/geometry/polygon.h"
#include "io/gis/gdal.h"
#include "io/gis/tiles/named_tiles.h"

namespace comarca {
namespace {

/// Converts positions, counted in samples, from one grid to another. Of the longitudes that mean
/// the same, it takes the one nearest to the column `near`.
void convert_positions(const Georeference& from, const Georeference& to, double near,
                       std::span<glm::dvec2> positions) {
  constexpr double steps_per_sample = 1024;  // the last digits differ between platforms
  for (glm::dvec2& position : positions) position = from.first + position * from.step;
  if (from.crs != to.crs && !from.crs.empty() && !to.crs.empty())
    gdal().transform(from.crs, to.crs, positions);
  for (glm::dvec2& position : positions) {
    if (to.full_turn > 0)
      position.x -=
          to.full_turn * std::round((position.x - to.first.x - near * to.step.x) / to.full_turn);
    position = glm::round((position - to.first) / to.step * steps_per_sample) / steps_per_sample;
  }
}

/// Points along the rim of a raster, counted in samples. The first is its north-west sample.
Path rim_of(glm::ivec2 size) {
  constexpr int steps = 16;
  Path rim;
  for (int i = 0; i <= steps; ++i) {
    const double along = double(i) / steps;
    for (const glm::dvec2 share : {glm::dvec2(along, 0), {along, 1}, {0, along}, {1, along}})
      rim.push_back(share * glm::dvec2(size - 1));
  }
  return rim;
}

/// The finest tile. Of equally fine ones, it is the first by coordinates, whatever the files'
/// order.
const SourceTile& finest_of(const std::vector<SourceTile>& tiles) {
  return *std::ranges::min_element(tiles, {}, [](const SourceTile& tile) {
    const Georeference place = north_up_place(tile);
    constexpr double mean_degree = 111195;  // metres
    const double unit = place.full_turn > 0 ? mean_degree * 360 / place.full_turn : place.unit;
    return std::tuple(float(place.step.x * -place.step.y * unit * unit), place.crs, -place.first.y,
                      place.first.x);
  });
}

/// Whether a tile's `rim`, in samples of `grid`, lies on that grid but for a shift. Near neighbours
/// among datums, such as NAD83 and WGS 84, count as one.
bool lies_on(const Georeference& grid, const Georeference& place, const Path& rim) {
  constexpr double step_tolerance = 1e-4;
  constexpr double datum_tolerance = 2;  // metres
  if (glm::length(place.step / grid.step - 1.0) > step_tolerance) return false;
  if (place.crs == grid.crs || place.crs.empty() || grid.crs.empty()) return true;
  const glm::dvec2 shift = rim.front() - (place.first - grid.first) / grid.step;
  return glm::length(shift * grid.cell) < datum_tolerance;
}

/// Catmull-Rom interpolation. It falls back on fewer samples beside a void, and gives NaN more than
/// half a sample outside the grid.
float interpolate(const Grid<float>& heights, glm::dvec2 position) {
  const glm::dvec2 last(heights.cols() - 1, heights.rows() - 1);
  const glm::dvec2 inside = glm::clamp(position, glm::dvec2(0), last);
  if (!(std::abs(position.x - inside.x) <= 0.5 && std::abs(position.y - inside.y) <= 0.5))
    return std::numeric_limits<float>::quiet_NaN();
  const glm::ivec2 cell = inside;
  const glm::vec2 along = inside - glm::dvec2(cell);
  const auto spline = [](const auto& sample, float t) {
    const std::array<float, 4> at{sample(-1), sample(0), sample(1), sample(2)};
    if (std::isnan(at[1] + at[2])) return t < 0.5F ? at[1] : at[2];
    const float rise = at[2] - at[1];
    const float first = std::isnan(at[0]) ? rise : (at[2] - at[0]) / 2;
    const float second = std::isnan(at[3]) ? rise : (at[3] - at[1]) / 2;
    const float height =
        at[1] + t * (first + t * (3 * rise - 2 * first - second + t * (first + second - 2 * rise)));
    // Level water stays level up to its shore.
    return rise == 0 ? at[1] : height;
  };
  return spline(
      [&](int down) {
        return spline(
            [&](int right) {
              return heights.contains(cell.x + right, cell.y + down)
                         ? heights(cell.x + right, cell.y + down)
                         : std::numeric_limits<float>::quiet_NaN();
            },
            along.x);
      },
      along.y);
}

}  // namespace

Georeference north_up_place(const SourceTile& tile) {
  Georeference place = tile.layout.place.value_or(Georeference());
  const glm::dvec2 last = place.first + place.step * glm::dvec2(tile.size() - 1);
  place.first = {std::min(place.first.x, last.x), std::max(place.first.y, last.y)};
  place.step = glm::abs(place.step) * glm::dvec2(1, -1);
  return place;
}

Georeference place_by_coordinates(std::vector<SourceTile>& tiles, Findings& findings) {
  const SourceTile& finest = finest_of(tiles);
  Georeference grid = north_up_place(finest);
  // Longitudes are taken across 180 degrees only if the tiles then span less than half the globe.
  const auto span_across = [&](double turn) {
    double most = 0;
    for (const SourceTile& tile : tiles) {
      const Georeference place = north_up_place(tile);
      if (place.full_turn > 0)
        most = std::max(most, std::abs(std::remainder(place.first.x - grid.first.x, turn)) +
                                  place.step.x * tile.layout.cols);
    }
    return most;
  };
  if (grid.full_turn > 0 && span_across(grid.full_turn) > grid.full_turn / 2) grid.full_turn = 0;
  for (SourceTile& tile : tiles) {
    Georeference place = north_up_place(tile);
    Path rim = rim_of(tile.size());
    convert_positions(place, grid, 0, rim);
    if (!std::ranges::all_of(rim,
                             [](glm::dvec2 point) { return glm::length(point) < farthest_tile; }))
      throw InputError(fmt::format("import.tiles: {} lies nowhere near {}", utf8_of(tile.file),
                                   utf8_of(finest.file)));
    tile.is_resampled = !lies_on(grid, place, rim);
    if (tile.is_resampled) {
      const Box bounds = bounds_of(rim);
      tile.corner = glm::round(bounds.low);
      tile.extent = glm::ivec2(glm::round(bounds.high)) - tile.corner + 1;
      findings.note(fmt::format(
          "The tiles differ in projection or cell size, and are resampled to the grid of {}.",
          utf8_of(finest.file.filename())));
    } else {
      place.crs = grid.crs;
      rim = {{0, 0}};
      convert_positions(place, grid, 0, rim);
      tile.corner = glm::floor(rim.front() + 0.5);
    }
  }
  return grid;
}

void resample_rows(const SourceTile& tile, const ImportParams& import, const Georeference& grid,
                   glm::ivec2 first, glm::ivec2 end, Findings& findings, const TakeRow& take) {
  constexpr int node_samples = 16;  // between the positions that are converted exactly
  constexpr int support = 2;        // samples round a position that interpolation reads
  if (first.x >= end.x || first.y >= end.y) return;
  const glm::ivec2 count = (end - first) / node_samples + 2;
  Grid<glm::dvec2> nodes = make_grid(count.x, count.y, [&](int col, int row) {
    return glm::dvec2(first + node_samples * glm::ivec2(col, row));
  });
  convert_positions(grid, north_up_place(tile), tile.layout.cols / 2.0,
                    {nodes.data(), std::size_t(nodes.size())});
  Path known;
  std::ranges::copy_if(nodes, std::back_inserter(known),
                       [](glm::dvec2 node) { return std::isfinite(node.x + node.y); });
  if (known.empty()) return;
  const Box needed = bounds_of(known).grown(support + 1);
  const glm::ivec2 low = glm::clamp(needed.low, glm::dvec2(0), glm::dvec2(tile.size()));
  const glm::ivec2 high = glm::clamp(needed.high, glm::dvec2(0), glm::dvec2(tile.size()));
  if (low.x >= high.x || low.y >= high.y) return;
  Grid<float> heights(Unfilled(), high.x - low.x, high.y - low.y);
  read_rows(tile, import, low, high, findings, [&](int row, std::span<const float> line) {
    std::ranges::copy(line, heights.row(row - low.y).begin());
  });

  constexpr int band_rows = 64;
  for (int top = 0; top < end.y - first.y; top += band_rows) {
    const Grid<float> band = make_grid(
        end.x - first.x, std::min(band_rows, end.y - first.y - top), [&](int col, int row) {
          const glm::ivec2 sample(col, top + row);
          const glm::ivec2 node = sample / node_samples;
          const glm::dvec2 along = glm::dvec2(sample % node_samples) / double(node_samples);
          const auto line = [&](int down) {
            return glm::mix(nodes(node.x, node.y + down), nodes(node.x + 1, node.y + down),
                            along.x);
          };
          return interpolate(heights, glm::mix(line(0), line(1), along.y) - glm::dvec2(low));
        });
    for (int row = 0; row < band.rows(); ++row) take(first.y + top + row, band.row(row));
  }
}

}  // namespace comarca
