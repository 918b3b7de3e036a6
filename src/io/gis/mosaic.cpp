#include "io/gis/mosaic.h"

#include <fmt/format.h>
#include <regex>
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/decoder.h"

namespace comarca {

namespace {

constexpr double farthest_tile = 1e7;  // samples from the first tile

/// Parses the last two numbers in a path as a tile's column and row: `tile_x3_y1.png`, `r1_c3.tif`,
/// `12/2137/1452.png`.
std::optional<glm::dvec2> tile_index_in(const fs::path& file) {
  static const std::regex last_two(R"(([a-z]*)(\d{1,7})\D+(\d{1,7})\D*$)", std::regex::icase);
  const std::string name = fs::path(file).replace_extension().generic_string();
  std::smatch found;
  if (!std::regex_search(name, found, last_two)) return {};
  const glm::dvec2 numbers(std::stoi(found[2]), std::stoi(found[3]));
  const bool row_first = std::regex_match(found[1].str(), std::regex("y|r|row", std::regex::icase));
  return row_first ? glm::dvec2(numbers.y, numbers.x) : numbers;
}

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
  for (const SourceFile& file : files) {
    Tile tile{file.path, open_heights(file.path, import_)->layout(), {false, false}};
    const std::optional<Georeference>& place = tile.layout.place;
    if (place && !(place->cell.x * place->cell.y > 0 &&
                   std::isfinite(glm::length(place->cell + place->first))))
      throw InputError(utf8_of(file.path) + " gives its cells no size");
    const bool uses_georeference =
        import_.values != SampleValues::simple || extension_of(file.path) == ".ter";
    tile.mirrored = place && uses_georeference ? glm::bvec2(place->step.x<0, place->step.y> 0)
                                               : glm::bvec2(false, tile.layout.south_first);
    if (import_.first_row != FirstRow::automatic)
      tile.mirrored.y = import_.first_row == FirstRow::south;
    tiles_.push_back(std::move(tile));
  }
  if (tiles_.size() > 1) layout().place ? place_by_coordinates() : place_by_names();
  glm::ivec2 least(0);
  for (const Tile& tile : tiles_) least = glm::min(least, tile.corner);
  for (Tile& tile : tiles_) {
    tile.corner -= least;
    whole_size_ =
        glm::max(whole_size_, tile.corner + glm::ivec2(tile.layout.cols, tile.layout.rows));
  }
}

void Mosaic::place_by_coordinates() {
  const auto north_west = [](const Tile& tile, const Georeference& place) {
    const glm::dvec2 last =
        place.first + place.step * glm::dvec2(tile.layout.cols - 1, tile.layout.rows - 1);
    return glm::dvec2(std::min(place.first.x, last.x), -std::max(place.first.y, last.y));
  };
  const Georeference first = layout().place.value_or(Georeference());
  for (Tile& tile : tiles_) {
    const Georeference place = tile.layout.place.value_or(Georeference());
    const glm::dvec2 corner =
        (north_west(tile, place) - north_west(tiles_.front(), first)) / glm::abs(first.step);
    if (glm::length(glm::abs(place.step / first.step) - 1.0) > 1e-4 ||
        glm::length(corner) > farthest_tile) {
      throw InputError(fmt::format("import.tiles: {} does not lie on the grid of {}",
                                   utf8_of(tile.file), utf8_of(tiles_.front().file)));
    }
    tile.corner = glm::round(corner);
  }
}

/// Places the tiles by the numbers in their names. Game engines' tiles have an odd size and share
/// their edge samples; web maps' tiles have an even size and do not.
void Mosaic::place_by_names() {
  const glm::ivec2 size(layout().cols, layout().rows);
  glm::ivec2 pitch = size.x % 2 == 1 || size.y % 2 == 1 ? size - 1 : size;
  if (import_.first_row == FirstRow::south) pitch.y = -pitch.y;
  const glm::dvec2 first = tile_index_in(tiles_.front().file).value_or(glm::dvec2(0));
  for (Tile& tile : tiles_) {
    const std::optional<glm::dvec2> numbers = tile_index_in(tile.file);
    const glm::dvec2 corner = (numbers.value_or(first) - first) * glm::dvec2(pitch);
    if (!numbers || glm::length(corner) > farthest_tile ||
        size != glm::ivec2(tile.layout.cols, tile.layout.rows)) {
      throw InputError(
          fmt::format("import.tiles: {} has no place. Tiles without coordinates need one size, and "
                      "names that end in their column and row, as in land_x0_y1",
                      utf8_of(tile.file)));
    }
    tile.corner = corner;
  }
}

/// The first sample inside the crop, and the one past the last.
std::pair<glm::ivec2, glm::ivec2> Mosaic::crop() const {
  const glm::dvec2 cells = whole_size_ - 1;
  return {glm::round(glm::dvec2(import_.crop_x.low, import_.crop_z.low) * cells),
          glm::round(glm::dvec2(import_.crop_x.high, import_.crop_z.high) * cells) + 1.0};
}

glm::ivec2 Mosaic::size() const { return (crop().second - crop().first) / import_.reduce; }

glm::dvec2 Mosaic::cell() const {
  const glm::dvec2 own = layout().place.value_or(Georeference()).cell;
  return (import_.cell_size > 0 ? glm::dvec2(import_.cell_size) : own) * double(import_.reduce);
}

Grid<float> Mosaic::read(std::vector<std::string>& notes) const {
  const glm::ivec2 kept = size();
  if (std::min(kept.x, kept.y) < 2)
    throw InputError(
        "import.crop_x, import.crop_z and import.reduce leave fewer than 2 x 2 samples");
  if (std::max(kept.x, kept.y) > longest_import) {
    throw InputError(
        fmt::format("{} is {} x {} samples, and an import holds {} a side. Set import.reduce to "
                    "{}, or keep a part with import.crop_x and import.crop_z",
                    utf8_of(import_.file.path), kept.x, kept.y, longest_import,
                    (std::max(kept.x, kept.y) * import_.reduce - 1) / longest_import + 1));
  }
  Grid<float> means(kept.x, kept.y, std::numeric_limits<float>::quiet_NaN());
  Grid<float> counts = import_.reduce > 1 ? Grid<float>(kept.x, kept.y) : Grid<float>();
  for (const Tile& tile : tiles_) read_tile(tile, means, counts, notes);
  const auto has_discontinuity = [&](const Tile& tile) {
    return has_discontinuity_at(means, (tile.corner - crop().first) / import_.reduce);
  };
  if (std::ranges::any_of(tiles_, has_discontinuity) && tiles_.size() > 1)
    notes.push_back(fmt::format(
        "The tiles do not meet at their edges. {}",
        layout().place
            ? "Check that they come from one survey."
            : "Their names must end in the column and then the row, from the north-west."));
  return means;
}

void Mosaic::read_tile(const Tile& tile, Grid<float>& means, Grid<float>& counts,
                       std::vector<std::string>& notes) const {
  const SourceLayout& layout = tile.layout;
  if ((import_.values == SampleValues::terrain_rgb || import_.values == SampleValues::terrarium) &&
      (!layout.is_colour || layout.full_scale == 0))
    throw InputError(fmt::format("import.values: {} has no colours to decode", utf8_of(tile.file)));
  const Source source = open_heights(tile.file, import_);
  if (source->layout().cols != layout.cols || source->layout().rows != layout.rows)
    throw InputError(utf8_of(tile.file) + " changed while it was read");
  HeightDecoder decoder(layout, import_);
  const glm::ivec2 corner = tile.corner - crop().first;
  const int reduce = import_.reduce;
  std::vector<glm::vec4> samples(layout.cols, glm::vec4(1));
  for (int row = 0; row < layout.rows; ++row) {
    const int z = corner.y + (tile.mirrored.y ? layout.rows - 1 - row : row);
    if (z < 0 || z >= means.rows() * reduce) continue;
    source->read(row, samples);
    for (int col = 0; col < layout.cols; ++col) {
      const int x = corner.x + (tile.mirrored.x ? layout.cols - 1 - col : col);
      if (x < 0 || x >= means.cols() * reduce) continue;
      const float height = decoder.height_of(samples[col]);
      if (std::isnan(height)) continue;
      if (reduce == 1) {
        means(x, z) = height;
        continue;
      }
      float& mean = means(x / reduce, z / reduce);
      const float count = ++counts(x / reduce, z / reduce);
      mean = count == 1 ? height : mean + (height - mean) / count;
    }
  }
  std::vector<std::string> own = decoder.notes();
  decoder.check_colours(tile.file, own);
  own.insert(own.end(), layout.notes.begin(), layout.notes.end());
  std::ranges::copy_if(own, std::back_inserter(notes), [&](const std::string& note) {
    return std::ranges::count(notes, note) == 0;
  });
}

}  // namespace comarca
