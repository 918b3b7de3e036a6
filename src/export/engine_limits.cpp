#include "export/engine_limits.h"

#include <fmt/format.h>

namespace comarca {

std::vector<std::string> engine_limit_notes(const ExportFolder& out) {
  // In metres, except for the two counts.
  constexpr double hterrain_highest = 2000;
  constexpr Range terrain3d_spacing{0.25, 100};
  constexpr int terrain3d_least_region = 64;
  constexpr double unity_highest = 10000;
  constexpr double unity_widest = 100000;
  constexpr std::size_t hdrp_layers = 8;
  constexpr double furthest_in_floats = 16384;  // beyond, a 32-bit position steps by 2 mm or more

  std::vector<std::string> notes;
  const auto note_if = [&](bool exceeded, const std::string& note) {
    if (exceeded) notes.push_back(note);
  };
  const Target target = out.request.target;
  const Box box = out.lattice.box();
  const glm::dvec2 tile_size = box.size() / glm::dvec2(out.request.tiles);
  const double top = out.lowest_altitude() + out.height_span();
  if (target == Target::godot) {
    const double spacing = std::max(out.lattice.cell_size().x, out.lattice.cell_size().y);
    const glm::dvec2 regions = box.low / spacing / double(terrain3d_least_region);
    note_if(top > hterrain_highest || out.lowest_altitude() < -hterrain_highest,
            fmt::format(
                "HTerrain imports heights only from -{0} to {0} m, and these run from {1:g} to "
                "{2:g}. Import them with a smaller range and scale the node, or use world.tscn.",
                hterrain_highest, out.lowest_altitude(), top));
    note_if(spacing < terrain3d_spacing.low || spacing > terrain3d_spacing.high,
            fmt::format("Terrain3D takes a vertex spacing of {} to {} m, and this is {:g}. Change "
                        "--resolution, or use world.tscn.",
                        terrain3d_spacing.low, terrain3d_spacing.high, spacing));
    note_if(glm::length(regions - glm::round(regions)) > 1e-6,
            fmt::format("The Terrain3D plug-in, if you use it, will move this window to the corner "
                        "of a region. To keep it "
                        "with its trees, start it at a multiple of {:g} m.",
                        terrain3d_least_region * spacing));
  }
  if (target == Target::unity) {
    note_if(out.height_span() > unity_highest,
            fmt::format("A Unity Terrain is at most {} m high, and this is {:g}.", unity_highest,
                        out.height_span()));
    note_if(std::max(tile_size.x, tile_size.y) > unity_widest,
            fmt::format("A Unity Terrain is at most {} m wide. Use --tiles.", unity_widest));
    note_if(out.wants("kit") && out.recipe.layers.size() >= hdrp_layers,
            fmt::format("HDRP draws at most {} terrain layers, which leaves none for the paint of "
                        "fields and roads.",
                        hdrp_layers));
  }
  const glm::dvec2 furthest = glm::max(glm::abs(box.low), glm::abs(box.high));
  note_if(out.wants("kit") && std::max(furthest.x, furthest.y) > furthest_in_floats,
          fmt::format("The land reaches over {} m from the origin, where an engine's 32-bit "
                      "positions are coarse and walkers may stick. The scripts for Godot, Unity "
                      "and Blender move a window that begins that far out to the origin.",
                      furthest_in_floats));
  return notes;
}

}  // namespace comarca
