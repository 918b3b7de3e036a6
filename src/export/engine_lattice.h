// The sample counts and cell shapes that each engine's terrain accepts.
#pragma once

#include "export/export.h"

namespace comarca {

/// The samples of all tiles over `area` that are nearest to `asked` and that the request's engine
/// accepts. Adds a note if they are other than those.
Lattice engine_lattice(const ExportRequest& request, const Box& area, const Lattice& asked,
                       std::vector<std::string>& notes);

/// An Unreal landscape is a grid of square components, each of 1 x 1 or 2 x 2 sections.
struct LandscapeComponent {
  int section_cells;  ///< along a side
  int sections;       ///< along a side

  int cells() const { return section_cells * sections; }
};

/// The component for a heightmap, or a tile, with that many samples along its longer side.
LandscapeComponent landscape_component(int samples);

}  // namespace comarca
