#include "terrain/base/coast.h"

#include "core/base/parallel.h"
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double bays_across = 3.5;  // the number of bays along the map's shorter side
// An island's height is a base, which keeps its interior above the sea, plus scaled noise.
constexpr float island_base_height = 0.15F;
constexpr float island_noise_height = 0.85F;

/// Lowers `share`, a height as a fraction of the relief, toward a sea in the south. `off_centre`
/// runs from -1 to 1 over the map, and `bay` is noise that bends the shore.
float tilted(float share, glm::vec2 off_centre, float bay) {
  constexpr float open_sea = 1.25F;  // south of this `off_centre.y`, the height is 0
  constexpr float inland = -0.9F;    // north of this, the land is not lowered
  constexpr float bay_depth = 0.7F;
  constexpr float base_height = 0.3F;  // keeps the interior above the sea
  constexpr float noise_height = 0.7F;
  return smoothstep(open_sea, inland, off_centre.y + bay_depth * bay) *
         (base_height + noise_height * share);
}

/// Lowers `share` toward every edge, leaving a round island. The arguments are those of `tilted`.
float ringed(float share, glm::vec2 off_centre, float bay) {
  constexpr float open_sea = 1.25F;    // beyond this distance from the middle, the height is 0
  constexpr float border_zone = 0.7F;  // from here to the map's edge, the land fades to 0
  constexpr float bay_amplitude = 0.8F;
  constexpr float interior = -0.1F;  // the land would reach full height at this distance
  const float offshore = glm::length(off_centre) * (1 + bay_amplitude * bay);
  const float border = std::max(std::abs(off_centre.x), std::abs(off_centre.y));
  return smoothstep(open_sea, interior, offshore) * smoothstep(1.0F, border_zone, border) *
         (island_base_height + island_noise_height * share);
}

/// An island made of a few overlapping ellipses of land.
class Archipelago {
 public:
  explicit Archipelago(Hash seed) {
    Random random(mix(seed, "archipelago"));
    // The first mass is large and near the middle, and the others are smaller and lie around it.
    // Lengths are in half widths of the map.
    for (std::size_t i = 0; i < masses_.size(); ++i) {
      const double bearing = random.between(0, 1);
      const double away = i == 0 ? random.between(0, 0.2) : random.between(0.35, 0.72);
      masses_[i] = {direction(bearing) * away, direction(random.between(0, 1)),
                    i == 0 ? random.range(0.62F, 0.75F) : random.range(0.2F, 0.48F),
                    random.range(1.1F, 1.6F)};
    }
  }

  /// The ragged counterpart of `ringed`. `drift` is noise that warps the ellipses.
  float height(float share, glm::vec2 off_centre, glm::vec2 drift) const {
    constexpr float border_zone = 0.72F;
    constexpr float drift_amplitude = 0.45F;
    constexpr float outer_radii = 1.35F;  // a mass fades to 0 at this distance
    constexpr float inner_radii = -0.2F;  // a mass would reach full height at this distance
    float land = 0;
    for (const Mass& mass : masses_) {
      const glm::vec2 away = off_centre + drift_amplitude * drift - mass.centre;
      const float distance =
          glm::length(glm::vec2(glm::dot(away, mass.axis) / mass.elongation,
                                glm::dot(away, perpendicular(mass.axis)) * mass.elongation));
      land += square(smoothstep(outer_radii * mass.radius, inner_radii * mass.radius, distance) *
                     std::sqrt(mass.radius));
    }
    const float border = std::max(std::abs(off_centre.x), std::abs(off_centre.y));
    return std::sqrt(land) * smoothstep(1.0F, border_zone, border) *
           (island_base_height + island_noise_height * share);
  }

 private:
  struct Mass {
    glm::vec2 centre;
    glm::vec2 axis;
    float radius;
    float elongation;
  };
  std::array<Mass, 6> masses_{};
};

}  // namespace

Coastline map_coastline(Hash seed, glm::dvec2 size, double coast, double island, double ragged) {
  return {[=](Grid<float>& shares, const Lattice& lattice) -> std::optional<Grid<float>> {
    constexpr int bay_octaves = 4;
    if (coast == 0 && island == 0) return {};
    const Grid<float> bays =
        sample_fbm(std::min(size.x, size.y) / bays_across, bay_octaves, mix(seed, "bays"), lattice);
    const Archipelago archipelago(seed);
    const Grid<float> gulfs = ragged > 0 && island > 0
                                  ? sample_fbm(std::min(size.x, size.y) / bays_across, bay_octaves,
                                               mix(seed, "gulfs"), lattice)
                                  : bays;
    parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
      const glm::vec2 off_centre = lattice.at(col, row) / size * 2.0 - 1.0;
      float& share = shares(col, row);
      share = blend(share, tilted(share, off_centre, bays(col, row)), float(coast));
      if (island == 0) return;
      float isle = ringed(share, off_centre, bays(col, row));
      if (ragged > 0)
        isle = blend(isle, archipelago.height(share, off_centre, {bays(col, row), gulfs(col, row)}),
                     float(ragged));
      share = blend(share, isle, float(island));
    });
    return {};
  }};
}

}  // namespace comarca
