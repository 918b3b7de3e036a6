// The sample counts and cell shapes that each engine's terrain accepts.
#pragma once

#include "export/export.h"

namespace comarca {

/// The lattice over `area`, for all tiles together, that is nearest to `asked` among those that the
/// target engine accepts. Adds a note if it differs from `asked`.
Lattice engine_lattice(const ExportRequest& request, const Box& area, const Lattice& asked,
                       std::vector<std::string>& notes);

/// An Unreal landscape is a grid of square components, each of 1 x 1 or 2 x 2 sections.
struct LandscapeComponent {
  int section_cells;  ///< along a side
  int sections;       ///< along a side

  int cells() const { return section_cells * sections; }
};

/// Chooses the component size for a heightmap or tile with `samples` along its longer side.
LandscapeComponent landscape_component(int samples);

}  // namespace comarca
