// One file of an import, and reading its heights with north at the top.
#pragma once

#include "io/gis/readers/source.h"

namespace comarca {

struct SourceTile {
  fs::path file;
  SourceLayout layout;
  glm::bvec2 mirrored;  ///< whether its columns run west (x), and its rows north (y)
  /// The samples of the mosaic that it covers: the north-west one, and how many there are.
  glm::ivec2 corner{0};
  glm::ivec2 extent = size();
  bool is_resampled = false;  ///< whether it lies on another grid than the mosaic's

  glm::ivec2 size() const { return {layout.cols, layout.rows}; }
};

/// What reading has found out, to tell the user.
struct Findings {
  std::vector<std::string> notes;
  bool is_coloured_map = false;  ///< as `HeightDecoder::is_coloured_map`

  /// Adds a note, unless it is there already.
  void note(const std::string& message);
};

/// Reads a file's header.
SourceTile open_tile(const fs::path& file, const ImportParams& import);

/// Takes a row's number, from the north, and its heights from the west.
using TakeRow = std::function<void(int row, std::span<const float> heights)>;

/// Reads the samples from `first` to before `end`, in the units of `HeightDecoder`. Rows come in
/// the file's order.
void read_rows(const SourceTile& tile, const ImportParams& import, glm::ivec2 first, glm::ivec2 end,
               Findings& findings, const TakeRow& take);

}  // namespace comarca
