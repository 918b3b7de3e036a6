#pragma once

#include "formats/heights/source.h"

namespace comarca {

/// All that an import's files hold.
struct Heightmap {
  Grid<float> shares;
  std::optional<Range> metres{};  ///< what 0 and 1 stand for, if the files say
  glm::dvec2 cell{0};             ///< metres; 0 if they do not
  std::optional<double> latitude{};
  KnownWater water{};
  bool has_sea = false;
  std::vector<std::string> notes{};  ///< what was assumed
};

/// Throws an InputError that names the key to set if a file is not what the keys assume.
Heightmap read_heightmap(const ImportParams& import);

}  // namespace comarca
