#include "io/gis/tiles/mosaic.h"

#include <fmt/format.h>
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/gdal.h"
#include "io/gis/tiles/located_tiles.h"
#include "io/gis/tiles/named_tiles.h"

namespace comarca {

namespace {

/// Whether the heights jump much more across the column or the row of `seam` than they do three
/// samples earlier, which suggests that tiles are misplaced.
bool has_discontinuity_at(const Grid<float>& heights, glm::ivec2 seam) {
  constexpr float least_step_ratio = 3;
  const glm::ivec2 size(heights.cols(), heights.rows());
  for (int axis = 0; axis < 2; ++axis) {
    if (seam[axis] < 4 || seam[axis] + 1 >= size[axis]) continue;
    const auto step = [&](int line) {
      float sum = 0;
      for (int i = 0; i < size[1 - axis]; ++i)
        sum += std::abs(axis == 0 ? heights(line + 1, i) - heights(line - 1, i)
                                  : heights(i, line + 1) - heights(i, line - 1));
      return sum;
    };
    if (step(seam[axis]) > least_step_ratio * step(seam[axis] - 3)) return true;
  }
  return false;
}

}  // namespace

Mosaic::Mosaic(ImportParams import) : import_(std::move(import)) {
  std::vector<SourceFile> files{import_.file};
  std::ranges::copy_if(import_.tiles, std::back_inserter(files), std::not_fn(&SourceFile::empty));
  std::set<fs::path> seen;
  for (const SourceFile& file : files) {
    if (seen.insert(file.path).second) tiles_.push_back(open_tile(file.path, import_));
  }
  grid_ = north_up_place(tiles_.front());
  if (tiles_.size() > 1 && has_coordinates()) {
    grid_ = place_by_coordinates(tiles_, placing_);
  } else if (tiles_.size() > 1) {
    place_by_names(tiles_, import_, placing_);
    grid_.crs.clear();
  }
  std::stable_partition(tiles_.begin(), tiles_.end(), std::mem_fn(&SourceTile::is_resampled));
  glm::ivec2 least = tiles_.front().corner;
  for (const SourceTile& tile : tiles_) least = glm::min(least, tile.corner);
  grid_.first += grid_.step * glm::dvec2(least);
  for (SourceTile& tile : tiles_) {
    tile.corner -= least;
    whole_size_ = glm::max(whole_size_, tile.corner + tile.extent);
    const auto covers_the_same = [&](const SourceTile& other) {
      return other.corner == tile.corner && other.extent == tile.extent;
    };
    if (const SourceTile* same = std::find_if(tiles_.data(), &tile, covers_the_same); same != &tile)
      placing_.note(fmt::format("{} covers the same ground as {}, which only fills its voids.",
                                utf8_of(tile.file.filename()), utf8_of(same->file.filename())));
  }
}

/// Some programs give every tile the same coordinates, in no real system. Those say nothing.
bool Mosaic::has_coordinates() const {
  const auto has_place = [](const SourceTile& tile) { return tile.layout.place.has_value(); };
  const auto is_apart = [first = north_up_place(tiles_.front())](const SourceTile& tile) {
    const Georeference place = north_up_place(tile);
    return place.first != first.first || place.latitude;
  };
  return std::ranges::all_of(tiles_, has_place) && std::ranges::any_of(tiles_, is_apart);
}

Mosaic Mosaic::framed_by(const ImportParams& import) const {
  Mosaic framed = *this;
  framed.import_.crop_x = import.crop_x;
  framed.import_.crop_z = import.crop_z;
  framed.import_.reduce = import.reduce;
  framed.import_.cell_size = import.cell_size;
  return framed;
}

/// The first sample inside the crop, and the one past the last.
std::pair<glm::ivec2, glm::ivec2> Mosaic::crop() const {
  const glm::dvec2 cells = whole_size_ - 1;
  return {glm::round(glm::dvec2(import_.crop_x.low, import_.crop_z.low) * cells),
          glm::round(glm::dvec2(import_.crop_x.high, import_.crop_z.high) * cells) + 1.0};
}

glm::ivec2 Mosaic::size() const { return (crop().second - crop().first) / import_.reduce; }

Georeference Mosaic::cropped_place() const {
  const auto [first, end] = crop();
  if (grid_.crs.empty() || (tiles_.size() == 1 && end - first == whole_size_)) return grid_;
  Georeference place = grid_;
  place.first += place.step * glm::dvec2(first);
  return gdal().measured(place, end - first);
}

glm::dvec2 Mosaic::cell() const {
  return (import_.cell_size > 0 ? glm::dvec2(import_.cell_size) : cropped_place().cell) *
         double(import_.reduce);
}

Grid<float> Mosaic::read(Findings& findings) const {
  const glm::ivec2 kept = size();
  if (std::min(kept.x, kept.y) < 2)
    throw InputError(
        "import.crop_x, import.crop_z and import.reduce leave fewer than 2 x 2 samples");
  if (std::max(kept.x, kept.y) > longest_import) {
    throw InputError(
        fmt::format("{} is {} x {} samples, and an import holds {} a side. Set import.reduce to "
                    "{}, or keep a part with import.crop_x and import.crop_z",
                    tiles_.size() > 1 ? "The land that the tiles span, with any gaps between them,"
                                      : utf8_of(import_.file.path),
                    kept.x, kept.y, longest_import,
                    (std::max(kept.x, kept.y) * import_.reduce - 1) / longest_import + 1));
  }
  Grid<float> means(kept.x, kept.y, std::numeric_limits<float>::quiet_NaN());
  Grid<float> counts = import_.reduce > 1 ? Grid<float>(kept.x, kept.y) : Grid<float>();
  findings = placing_;
  for (const SourceTile& tile : tiles_) read_tile(tile, means, counts, findings);
  const auto has_discontinuity = [&](const SourceTile& tile) {
    return !tile.is_resampled &&
           has_discontinuity_at(means, (tile.corner - crop().first) / import_.reduce);
  };
  if (tiles_.size() > 1 && std::ranges::any_of(tiles_, has_discontinuity))
    findings.note(fmt::format(
        "The tiles do not meet at their edges. {}",
        has_coordinates() ? "Check that they come from one survey."
                          : "Check that the numbers in their names are their columns and rows."));
  return means;
}

void Mosaic::read_tile(const SourceTile& tile, Grid<float>& means, Grid<float>& counts,
                       Findings& findings) const {
  const int reduce = import_.reduce;
  const glm::ivec2 origin = crop().first;
  // A resampled tile reaches half of one of its own cells beyond its outermost samples.
  const glm::ivec2 margin = tile.is_resampled ? tile.extent / tile.size() + 1 : glm::ivec2(0);
  const glm::ivec2 first = glm::max(tile.corner - margin, origin);
  const glm::ivec2 end = glm::min(tile.corner + tile.extent + margin, origin + size() * reduce);
  const auto add_row = [&, left = first.x - origin.x](int row, std::span<const float> heights) {
    const std::span<float> line = means.row((row - origin.y) / reduce);
    if (reduce == 1) {
      std::ranges::transform(
          heights, line.subspan(left), line.begin() + left,
          [](float height, float old) { return std::isnan(height) ? old : height; });
      return;
    }
    for (int i = 0; i < std::ssize(heights); ++i) {
      if (std::isnan(heights[i])) continue;
      float& mean = line[(left + i) / reduce];
      const float count = ++counts((left + i) / reduce, (row - origin.y) / reduce);
      mean = count == 1 ? heights[i] : mean + (heights[i] - mean) / count;
    }
  };
  if (tile.is_resampled) return resample_rows(tile, import_, grid_, first, end, findings, add_row);
  read_rows(
      tile, import_, first - tile.corner, end - tile.corner, findings,
      [&](int row, std::span<const float> heights) { add_row(tile.corner.y + row, heights); });
}

}  // namespace comarca
