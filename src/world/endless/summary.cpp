#include "world/endless/summary.h"

#include "world/coarse.h"
#include "world/endless/stitch.h"

namespace comarca {
namespace {

// Cells across a region.
constexpr double field_cells = 64;
constexpr double height_cells = 256;

}  // namespace

Summary summarise(const DrainedTerrain& terrain, const Settlement& settlement, double side) {
  const Box kept = terrain.lattice.box();
  DrainedTerrain coarse = resampled(terrain, lattice_around(kept, side / field_cells));
  const Lattice finer = lattice_around(kept, side / height_cells);
  coarse.height = {finer,
                   resample(terrain.height.values, terrain.height.lattice, finer, Filter::linear)};
  std::erase_if(coarse.rivers,
                [](const River& river) { return !river.outfall; });  // keep only the trunk rivers
  Settlement built = settlement;
  built.boundaries = std::vector<Boundary>();
  return {std::move(coarse), keyed(std::move(built), 0)};
}

DrainedTerrain join_summaries(const Waterways& trunks, const WaterParams& water,
                              const std::vector<Box>& known,
                              const std::vector<Keyed<Summary>>& summaries,
                              const std::vector<Box>& unknown,
                              const std::vector<Keyed<DrainedTerrain>>& guess,
                              const Lattice& lattice, double blend) {
  std::vector<Box> cores = known;
  cores.insert(cores.end(), unknown.begin(), unknown.end());
  std::vector<Keyed<DrainedTerrain>> parts(cores.size());
  parallel_for(int(cores.size()), [&](int i) {
    const DrainedTerrain& source = i < std::ssize(known) ? summaries[i]->terrain : *guess.front();
    const Box part = cores[i].grown(blend).clipped(lattice.box());
    parts[i] = keyed(resampled(source, lattice_around(part, lattice.spacing)), 0);
  });
  DrainedTerrain whole = join_terrains(trunks, water, cores, parts, lattice, blend);
  // The fields hold no finer detail than the summaries', and would take most of the memory.
  const double field_spacing = std::max(cores.front().size().x / field_cells, lattice.spacing);
  whole.fields = whole.fields.resampled(lattice_around(lattice.box(), field_spacing));
  return whole;
}

Settlement join_summarised_settlements(const std::vector<Keyed<Summary>>& summaries,
                                       const DrainedTerrain& terrain, const RoadParams& roads) {
  std::vector<Keyed<Settlement>> parts(summaries.size());
  std::ranges::transform(summaries, parts.begin(), &Summary::settlement);
  return join_settlements(parts, terrain, roads);
}

}  // namespace comarca
