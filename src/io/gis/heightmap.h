// Reading an import's files into one normalised heightmap.
#pragma once

#include "io/gis/tiles/mosaic.h"

namespace comarca {

/// The heights of an import, after mosaicking and void filling, with their metadata.
struct Heightmap {
  Grid<float> shares;                ///< heights normalised to the range 0 to 1
  std::optional<Range> metres{};     ///< the altitudes of 0 and 1, if the files hold metres
  glm::dvec2 cell{0};                ///< the sample spacing in metres; 0 if unknown
  std::optional<double> latitude{};  ///< degrees, at the centre
  KnownWater water{};
  bool has_sea = false;
  bool is_coloured_map = false;      ///< as `HeightDecoder::is_coloured_map`
  std::vector<std::string> notes{};  ///< messages for the user on what was assumed
};

/// Reads all files of a mosaic. If a file is ambiguous or contradicts the import's keys, throws an
/// InputError that names the key to set.
Heightmap read_heightmap(const Mosaic& mosaic);

/// Throws an InputError for a heightmap that should not be imported, though a saved recipe may
/// still use it.
void check_importable(const Heightmap& map, const fs::path& file);

}  // namespace comarca
