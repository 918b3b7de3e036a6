// Ridges are the streams of the land turned upside down.
#include "terrain/refine/crests.h"

#include "terrain/hydrology/stream_tree.h"

namespace comarca {

void add_crests(Streams& streams) {
  // A ridge's bulge is its height over the ground round it, in cells.
  constexpr float rounded_bulge = 0.14F;  // soil covers ridges that bulge less
  constexpr float crest_gain = 0.9F;      // on the rest of the bulge
  constexpr float flank_cells = 1.3F;
  constexpr float never = 1e9F;  // cells of drainage area
  const Field& height = streams.height;
  const Lattice& lattice = height.lattice;
  const auto cell = float(lattice.spacing);
  const Grid<float> crests = map_grids(
      [=](float here, float around) {
        return crest_gain * std::max(here - around - rounded_bulge * cell, 0.0F);
      },
      height.values, smoothed(height.values, 1));
  Drainage uphill;
  drain(map_grids(std::negate<>(), height.values), find_outlets(height.values, no_water),
        Grid<std::uint32_t>(lattice.cols, lattice.rows), uphill);
  const StreamTree nodes =
      trace_streams(uphill, map_grids([=](float crest) { return crest > 0 ? 2 : never; }, crests));
  const auto place_of = [&](const StreamNode& node) {
    return lattice.at(0, 0) + glm::dvec2(node.place) * lattice.spacing;
  };
  const auto section_at = [&](const StreamNode& node) {
    return CrossSection{(crests[node.cell] + crests[nodes[node.next].cell]) / 2, 0,
                        flank_cells * cell};
  };
  for (const StreamNode& node : nodes) {
    const StreamNode& next = nodes[node.next];
    if (section_at(node).depth > 0)
      streams.crests.add({place_of(node), place_of(next), section_at(node), section_at(next), 1});
  }
}

}  // namespace comarca
