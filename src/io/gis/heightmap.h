// Reading an import's files into one normalised heightmap.
#pragma once

#include "io/gis/source.h"

namespace comarca {

/// The heights of an import, after mosaicking and void filling, with their metadata.
struct Heightmap {
  Grid<float> shares;                ///< heights normalised to the range 0 to 1
  std::optional<Range> metres{};     ///< the altitudes of 0 and 1, if the files hold metres
  glm::dvec2 cell{0};                ///< the sample spacing in metres; 0 if unknown
  std::optional<double> latitude{};  ///< degrees, at the centre of the first file
  KnownWater water{};
  bool has_sea = false;
  std::vector<std::string> notes{};  ///< messages for the user on what was assumed
};

/// Reads all files of `import`. If a file is ambiguous or contradicts the import's keys, throws an
/// InputError that names the key to set.
Heightmap read_heightmap(const ImportParams& import);

}  // namespace comarca
