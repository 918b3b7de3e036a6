#include "terrain/base/coast.h"

#include "core/base/parallel.h"
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double bays_across = 3.5;  // the number of bays along the map's shorter side
// An island's height is a base, which keeps its interior above the sea, plus scaled noise.
constexpr float island_base_height = 0.15F;
constexpr float island_noise_height = 0.85F;

/// The slope of the whole country toward its sea. Lengths are in half widths of the map.
class Tilt {
 public:
  Tilt(Seed seed, CoastSide side, float gulfs) {
    constexpr std::array<glm::vec2, 4> sides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    Random random(mix(mix(seed, "tilt"), 1));  // this draw puts the sea of seed 1 toward the camera
    const glm::vec2 any = direction(random.between(0, 1));
    seaward_ = side == CoastSide::any ? any / std::sqrt(std::abs(any.x) + std::abs(any.y))
                                      : sides[int(side) - 1];
    const float form = gulfs * random.range(-1, 1);
    peninsula_ = std::max(form, 0.0F);
    gulf_ = std::max(-form, 0.0F);
    shift_ = 0.14F * gulfs;
    axis_ = random.range(-0.35F, 0.35F);
    skew_ = random.range(-0.5F, 0.5F);
    // The plain behind the coast may be narrow, which leaves the noise to place the mountains.
    inland_ += gulfs * random.range(0, 1.1F);
  }

  /// Lowers `share`, a height as a fraction of the relief. `off_centre` runs from -1 to 1 over the
  /// map, and `bay` is noise that bends the shore.
  float lowered(float share, glm::vec2 off_centre, float bay) const {
    constexpr float open_sea = 1.25F;  // from this far seaward, the height is 0
    constexpr float bay_depth = 0.7F;
    constexpr float base_height = 0.3F;  // keeps the interior above the sea
    constexpr float noise_height = 0.7F;
    constexpr float peninsula_bend = 1.5F;
    constexpr float gulf_width = 0.55F;
    constexpr float gulf_length = 0.6F;
    constexpr float valley_depth = 0.6F;  // of the height
    const float seaward = glm::dot(off_centre, seaward_);
    const float aside = glm::dot(off_centre, perpendicular(seaward_)) - axis_ - skew_ * seaward;
    const float in_valley = 1 / (1 + square(square((aside + bay / 2) / gulf_width)));
    const float bend = shift_ +
                       peninsula_ * (peninsula_bend * std::min(aside * aside, 1.0F) - 0.25F) +
                       gulf_ * gulf_length * (in_valley - 0.6F);
    return smoothstep(open_sea, inland_, seaward + bend + bay_depth * bay) *
           (base_height + noise_height * share * (1 - valley_depth * gulf_ * in_valley));
  }

 private:
  glm::vec2 seaward_;
  float peninsula_;       ///< from 0 to 1
  float gulf_;            ///< from 0 to 1
  float shift_;           ///< of the whole shore inland, for the sea that a narrow plain takes away
  float axis_;            ///< of either, from the map's middle
  float skew_;            ///< of that axis, for each unit seaward
  float inland_ = -0.9F;  ///< less far seaward than this, the land is not lowered
};

/// For each column (`axis` 0) or row of `lattice`, its place on the map from -1 to 1.
std::vector<float> off_centre_along(int axis, const Lattice& lattice, glm::dvec2 size,
                                    Period period) {
  std::vector<float> places(axis == 0 ? lattice.cols : lattice.rows);
  for (int i = 0; i < std::ssize(places); ++i)
    places[i] = float(period.wrapped(lattice.at(i, i))[axis] / size[axis] * 2 - 1);
  return places;
}

/// Lowers `shares` toward the sea, by `strength` from 0 to 1. Along a wrapped axis the tilt is a
/// sine wave, so the land falls to a sea and rises again beyond it.
void tilt_seaward(const Tilt& tilt, float strength, std::array<std::vector<float>, 2> off_centre,
                  Period period, const Grid<float>& bays, Grid<float>& shares) {
  for (const int axis : {0, 1}) {
    if (!period.wraps(axis)) continue;
    for (float& place : off_centre[axis]) place = float(sin_turns(place / 2));
  }
  const auto lower = [tilt, strength](int count, const float* east, float south, const float* bay,
                                      float* __restrict share) {
    for (int i = 0; i < count; ++i)
      share[i] = blend(share[i], tilt.lowered(share[i], {east[i], south}, bay[i]), strength);
  };
  vectorised_blocks(shares.rows(), rows_per_block, [&](int begin, int end) {
    for (int row = begin; row < end; ++row)
      lower(shares.cols(), off_centre[0].data(), off_centre[1][row], &bays(0, row),
            &shares(0, row));
  });
}

/// Lowers `share` toward every edge, leaving a round island. The arguments are those of
/// `Tilt::lowered`.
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
  explicit Archipelago(Seed seed) {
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

Coastline map_coastline(Seed seed, glm::dvec2 size, const ShapeParams& shape) {
  const Tilt tilt(seed, shape.coast_side, float(shape.gulfs));
  return {[=, coast = shape.coast, island = shape.island, ragged = shape.ragged](
              Grid<float>& shares, const Lattice& lattice) -> std::optional<Grid<float>> {
    constexpr int bay_octaves = 4;
    if (coast == 0 && island == 0) return {};
    const Grid<float> bays =
        sample_fbm(std::min(size.x, size.y) / bays_across, bay_octaves, mix(seed, "bays"), lattice);
    const std::array places{off_centre_along(0, lattice, size, seed.period),
                            off_centre_along(1, lattice, size, seed.period)};
    tilt_seaward(tilt, float(coast), places, seed.period, bays, shares);
    if (island == 0) return {};
    const Archipelago archipelago(seed);
    const Grid<float> gulfs = ragged > 0 ? sample_fbm(std::min(size.x, size.y) / bays_across,
                                                      bay_octaves, mix(seed, "gulfs"), lattice)
                                         : bays;
    parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
      const glm::vec2 off_centre(places[0][col], places[1][row]);
      float& share = shares(col, row);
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
