#include "io/gis/heightmap.h"

#include <fmt/format.h>
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/flat_water.h"
#include "io/gis/voids.h"

namespace comarca {

namespace {

/// Decides whether the samples are normalised heights or metres. Returns the sample values that
/// stand for 0 and 1 of the relief, or nothing for metres. `found` is the samples' actual range.
/// Throws InputError if they could be either.
std::optional<Range> normalised_range(const ImportParams& import, const SourceLayout& layout,
                                      Range found, std::vector<std::string>& notes) {
  constexpr double overshoot = 0.1;        // how far normalised samples may stray outside 0 to 1
  constexpr double lowest_hill = 4;        // metres
  constexpr double highest_summit = 9000;  // metres
  const Range of_format = layout.full_scale > 0 && layout.scale == 1
                              ? Range{0, layout.full_scale}
                              : Range{std::min(found.low, 0.0), std::max(found.high, 1.0)};
  if (import.values == SampleValues::shares) return of_format;
  if (import.values > SampleValues::automatic) return {};
  const auto reject_as_ambiguous = [&] {
    throw InputError(
        fmt::format("{} runs from {:.5g} to {:.5g}, which may be shares of the relief or metres. "
                    "Set import.values to shares or to metres",
                    utf8_of(import.file.path), found.low, found.high));
  };
  const bool guesses = import.values == SampleValues::automatic;
  if (layout.is_picture && guesses && layout.full_scale > highest_summit &&
      found.high < highest_summit)
    notes.emplace_back("It is nearly black. If its samples are metres, set import.values=metres.");
  if (layout.is_picture) return of_format;
  const double top = layout.full_scale > 0 ? layout.full_scale : 1;
  // A georeferenced file that spans its type's whole range was probably contrast-stretched.
  const bool is_stretched = std::abs(found.low) < top / 50 && std::abs(found.high / top - 1) < 0.02;
  if (layout.place && !layout.unit && guesses && is_stretched && layout.scale == 1)
    reject_as_ambiguous();
  if (layout.place || layout.unit) return {};
  if (import.values == SampleValues::simple)
    return found.low >= 0 && found.high <= 1 ? std::optional(Range{0, 1}) : std::nullopt;
  if (layout.scale != 1) return {};
  if (layout.full_scale > 0) {
    if (layout.full_scale < highest_summit) return of_format;
    if (found.high > highest_summit) {
      notes.emplace_back(
          "Its samples pass 9000, and are taken as shares of the relief. import.values=metres says "
          "otherwise.");
      return of_format;
    }
    notes.emplace_back(
        "Its samples are too small for their type's range, and are taken as metres. "
        "import.values=shares says otherwise.");
    return {};
  }
  if (found.low >= -overshoot && found.high <= 1 + overshoot) {
    if (found.low < 0 || found.high > 1)
      notes.push_back(
          fmt::format("Its samples run from {:.3g} to {:.3g}, and are taken as shares of the "
                      "relief. import.values=metres says otherwise.",
                      found.low, found.high));
    return of_format;
  }
  if (found.low > -lowest_hill && found.high < lowest_hill) reject_as_ambiguous();
  return {};
}

/// The range of the heights, ignoring voids.
Range range_of(const Grid<float>& heights) {
  std::vector<glm::vec2> rows(heights.rows());
  parallel_for(heights.rows(), [&](int row) {
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (const float height : heights.row(row)) {  // no comparison with NaN holds
      low = height < low ? height : low;
      high = height > high ? height : high;
    }
    rows[row] = {low, high};
  });
  return {std::ranges::min(rows, {}, [](glm::vec2 row) { return row.x; }).x,
          std::ranges::max(rows, {}, [](glm::vec2 row) { return row.y; }).y};
}

/// Fills the voids, after guessing at undeclared ones and at which of them are sea. `lowest` is the
/// least of the heights.
void repair_voids(const ImportParams& import, bool in_metres, double lowest, Heightmap& map) {
  const bool guesses = in_metres && import.values != SampleValues::simple;
  const float outlier = guesses && lowest <= 0 ? low_outlier(map.shares).value_or(1) : 1;
  if (outlier < 0)
    std::ranges::replace(map.shares, outlier, std::numeric_limits<float>::quiet_NaN());
  if (outlier == 0)
    map.notes.emplace_back(
        "Its samples of 0 lie far under all others. If they mark no data, set import.no_data=[0].");
  if (guesses && lowest < lowest_dry_land &&
      clear_blurred_voids(map.shares, std::max(map.cell.x, map.cell.y)))
    map.notes.emplace_back(
        "Some voids were blurred into the land round them, which is left out too.");
  const auto count_voids = [&] {
    return std::ranges::count_if(map.shares, [](float height) { return std::isnan(height); });
  };
  if (count_voids() == 0) return;
  if (guesses && flood_coastal_voids(map.shares))
    map.notes.emplace_back("Where it has no data beyond a coast, it is taken to be sea.");
  if (const auto voids = count_voids(); voids > 0) {
    map.notes.push_back(
        fmt::format("{} samples have no data, and are filled from the land round them.", voids));
    fill_voids(map.shares);
  }
}

/// Smooths the terraces of 8-bit heights. No sample moves by more than half a quantisation step.
void smooth_steps(Grid<float>& shares, int radius) {
  constexpr float half_step = 0.5F / 255;
  shares = map_grids(
      [&](float exact, float smooth) {
        return std::clamp(smooth, exact - half_step, exact + half_step);
      },
      shares, blurred(shares, radius));
}

Heightmap read_files(const Mosaic& mosaic) {
  const ImportParams& import = mosaic.import();
  Findings findings;
  Heightmap map{mosaic.read(findings)};
  map.notes = std::move(findings.notes);
  map.is_coloured_map = findings.is_coloured_map;
  map.cell = mosaic.cell();
  map.latitude = mosaic.latitude();
  const Range found = range_of(map.shares);
  if (!std::isfinite(float(found.high - found.low)))
    throw InputError(utf8_of(import.file.path) + " holds no heights");
  const std::optional<Range> full = normalised_range(import, mosaic.layout(), found, map.notes);
  repair_voids(import, !full, found.low, map);

  Range span = full ? *full : range_of(map.shares);
  if (!full && import.bed_depth > 0) {
    FlatWater water = dig_flat_water(map.shares, float(import.bed_depth * (span.high - span.low)));
    map.water = std::move(water.known);
    map.has_sea = water.has_sea;
    if (water.has_polders)
      map.notes.emplace_back(
          "Its shallow ground under 0 m is cut off from the sea, and is taken to be dry land "
          "behind a dyke.");
    span = range_of(map.shares);
  }
  const auto low = float(span.low);
  const float width = std::max(float(span.high) - low, 1.0F);
  if (!full) map.metres = {low, double(low) + width};
  parallel_for(map.shares.rows(), [&](int row) {
    for (float& share : map.shares.row(row)) share = (share - low) / width;
  });
  for (float& level : map.water.lake_level) level = std::isnan(level) ? -1 : (level - low) / width;
  if (import.smoothing > 0) smooth_steps(map.shares, import.smoothing);
  return map;
}

}  // namespace

void check_importable(const Heightmap& map, const fs::path& file) {
  if (map.is_coloured_map)
    reject_file(
        file,
        "is a map in colours, whose brightness is not its height. Import a grey heightmap, or set "
        "import.values to shares to read it by its brightness");
}

Heightmap read_heightmap(const Mosaic& mosaic) {
  try {
    return read_files(mosaic);
  } catch (const std::bad_alloc&) {
    throw InputError(utf8_of(mosaic.import().file.path) +
                     " is too large for the memory. Set import.reduce, or keep a part with "
                     "import.crop_x and import.crop_z");
  }
}

}  // namespace comarca
