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

/// An island of a few overlapping, elongated land masses. `drift` is noise that bends them.
class Archipelago {
 public:
  explicit Archipelago(Hash seed) {
    Random random(mix(seed, "archipelago"));
    for (std::size_t i = 0; i < masses_.size(); ++i) {
      const double bearing = random.between(0, 1);
      const double away = i == 0 ? random.between(0, 0.2) : random.between(0.35, 0.72);
      masses_[i] = {direction(bearing) * away, direction(random.between(0, 1)),
                    i == 0 ? random.range(0.62F, 0.75F) : random.range(0.2F, 0.48F),
                    random.range(1.1F, 1.6F)};
    }
  }

  float height(float share, glm::vec2 off_centre, glm::vec2 drift) const {
    constexpr float border_zone = 0.72F;
    float land = 0;
    for (const Mass& mass : masses_) {
      const glm::vec2 away = off_centre + 0.45F * drift - mass.centre;
      const float distance =
          glm::length(glm::vec2(glm::dot(away, mass.axis) / mass.elongation,
                                glm::dot(away, perpendicular(mass.axis)) * mass.elongation));
      land += square(smoothstep(1.35F * mass.radius, -0.2F * mass.radius, distance) *
                     std::sqrt(mass.radius));
    }
    const float border = std::max(std::abs(off_centre.x), std::abs(off_centre.y));
    return std::sqrt(land) * smoothstep(1.0F, border_zone, border) * (0.15F + 0.85F * share);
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
    if (coast == 0 && island == 0) return {};
    const Grid<float> bays =
        sample_fbm(std::min(size.x, size.y) / bays_across, 4, mix(seed, "bays"), lattice);
    const Archipelago archipelago(seed);
    const Grid<float> gulfs =
        ragged > 0 && island > 0
            ? sample_fbm(std::min(size.x, size.y) / bays_across, 4, mix(seed, "gulfs"), lattice)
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
