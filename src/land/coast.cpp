#include "land/coast.h"

#include "core/parallel.h"
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double bays_across = 3.5;  // the map's shorter side

/// `off_centre` runs from -1 to 1 over the map, and `bay` is noise that bends the shore.
float tilted(float share, glm::vec2 off_centre, float bay) {
  constexpr float open_sea = 1.25F;  // how far south of the middle the land has sunk wholly
  constexpr float inland = -0.9F;    // and where it is whole
  return smoothstep(open_sea, inland, off_centre.y + 0.7F * bay) * (0.3F + 0.7F * share);
}

float ringed(float share, glm::vec2 off_centre, float bay) {
  constexpr float open_sea = 1.25F;  // how far from the middle the land has sunk wholly
  constexpr float border_zone = 0.7F;
  const float offshore = glm::length(off_centre) * (1 + 0.8F * bay);
  const float border = std::max(std::abs(off_centre.x), std::abs(off_centre.y));
  return smoothstep(open_sea, -0.1F, offshore) * smoothstep(1.0F, border_zone, border) *
         (0.15F + 0.85F * share);
}

}  // namespace

Coastline map_coastline(Hash seed, glm::dvec2 size, double coast, double island) {
  return {[=](Grid<float>& shares, const Lattice& lattice) -> std::optional<Grid<float>> {
    if (coast == 0 && island == 0) return {};
    const Grid<float> bays =
        sample_fbm(std::min(size.x, size.y) / bays_across, 4, mix(seed, "bays"), lattice);
    parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
      const glm::vec2 off_centre = lattice.at(col, row) / size * 2.0 - 1.0;
      float& share = shares(col, row);
      share = blend(share, tilted(share, off_centre, bays(col, row)), float(coast));
      share = blend(share, ringed(share, off_centre, bays(col, row)), float(island));
    });
    return {};
  }};
}

}  // namespace comarca
