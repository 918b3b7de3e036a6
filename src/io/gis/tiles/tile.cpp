#include "io/gis/tiles/tile.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/sidecars.h"
#include "io/gis/tiles/decoder.h"

namespace comarca {

void Findings::note(const std::string& message) {
  if (std::ranges::count(notes, message) == 0) notes.push_back(message);
}

SourceTile open_tile(const fs::path& file, const ImportParams& import) {
  SourceTile tile{file, open_heights(file, import)->layout(), {false, false}};
  const std::optional<Georeference>& place = tile.layout.place;
  if (place && !(place->cell.x * place->cell.y > 0 &&
                 std::isfinite(glm::length(place->cell + place->first))))
    reject_file(file, "gives its cells no size");
  if (!place && std::ranges::any_of(sidecars_of(file), is_world_file)) {
    tile.layout.notes.emplace_back(
        "The world file beside it cannot be read, so its cells have no size. Give "
        "import.cell_size.");
  }
  const bool uses_georeference =
      import.values != SampleValues::simple || extension_of(file) == ".ter";
  tile.mirrored = place && uses_georeference
                      ? glm::lessThan(place->step * glm::dvec2(1, -1), glm::dvec2(0))
                      : glm::bvec2(false, tile.layout.south_first);
  if (import.first_row != FirstRow::automatic)
    tile.mirrored.y = import.first_row == FirstRow::south;
  return tile;
}

void read_rows(const SourceTile& tile, const ImportParams& import, glm::ivec2 first, glm::ivec2 end,
               Findings& findings, const TakeRow& take) {
  const SourceLayout& layout = tile.layout;
  if ((import.values == SampleValues::terrain_rgb || import.values == SampleValues::terrarium) &&
      (!layout.is_colour || layout.full_scale == 0))
    throw InputError(fmt::format("import.values: {} has no colours to decode", utf8_of(tile.file)));
  if (first.x >= end.x || first.y >= end.y) return;
  const Source source = open_heights(tile.file, import);
  if (source->layout().cols != layout.cols || source->layout().rows != layout.rows)
    reject_file(tile.file, "changed while it was read");
  HeightDecoder decoder(layout, import);
  std::vector<glm::vec4> samples(layout.cols, glm::vec4(1));
  std::vector<float> heights(end.x - first.x);
  for (int stored = 0; stored < layout.rows; ++stored) {
    const int row = tile.mirrored.y ? layout.rows - 1 - stored : stored;
    if (row < first.y || row >= end.y) continue;
    source->read(stored, samples);
    decoder.decode(
        std::span(samples).subspan(tile.mirrored.x ? layout.cols - end.x : first.x, heights.size()),
        heights);
    if (tile.mirrored.x) std::ranges::reverse(heights);
    take(row, heights);
  }
  std::vector<std::string> notes = decoder.notes();
  decoder.check_colours(tile.file, notes);
  notes.insert(notes.end(), layout.notes.begin(), layout.notes.end());
  for (const std::string& note : notes) findings.note(note);
  findings.is_coloured_map |= decoder.is_coloured_map();
}

}  // namespace comarca
