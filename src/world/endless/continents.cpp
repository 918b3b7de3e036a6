#include "world/endless/continents.h"

#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double regions_per_province = 8;
constexpr double island_weight = 1.4;  // against `coast`

// In province widths.
constexpr glm::dvec2 first_centre{0.06, 0.3};  // puts the first region on land, north of a sea
constexpr double centre_jitter = 0.2;
constexpr double border_bend = 0.06;
constexpr double farthest_border = 0.9;
constexpr double bay_size = 0.16;
constexpr double land_mass_size = 0.75;
constexpr float certain_sea = 0.02F;  // this near a centre, the land is at height 0
constexpr float uncertain_sea = 0.08F;
constexpr float sea_floor_reach = 0.14F;
constexpr float lowland_reach = 0.3F;

/// How far inland a place lies, from 0 in the open sea to 1 in the mountains.
float inland_share(float centre_distance, float land_mass, double lowness) {
  constexpr float distance_weight = 1.3F;
  constexpr float land_mass_weight = 0.95F;
  constexpr float base_rise = 0.62F;
  constexpr float lowness_weight = 0.6F;
  const float rise = distance_weight * std::min(centre_distance, lowland_reach) +
                     land_mass_weight * land_mass + base_rise - lowness_weight * float(lowness);
  return smoothstep(0.0F, 1.0F, rise) * smoothstep(0.0F, sea_floor_reach, centre_distance);
}

}  // namespace

Provinces::Provinces(Hash seed, double region)
    : seed_(mix(seed, "continents")), width_(regions_per_province * region) {}

Provinces::Nearest Provinces::nearest(glm::dvec2 place) const {
  glm::dvec2 p = place / width_ - first_centre;
  // Each step is a shear, which bends the borders but can never fold one over itself.
  for (const double waves : {1.7, 4.3, 9.1}) {
    p.x += sin_turns(waves * p.y + unit(seed_)) * border_bend / waves;
    p.y += sin_turns(waves * p.x + unit(seed_ << 24U)) * border_bend / waves;
  }
  const glm::ivec2 corner = glm::floor(p);
  Nearest nearest{corner, std::numeric_limits<double>::max()};
  for (int i = 0; i < 4; ++i) {
    const glm::ivec2 province = corner + glm::ivec2(i % 2, i / 2);
    const Hash hash = mix(seed_, province.x, province.y);
    const glm::dvec2 jitter =
        glm::dvec2(unit(hash), unit(hash << 24U)) * (2 * centre_jitter) - centre_jitter;
    const glm::dvec2 centre =
        province == glm::ivec2(0) ? glm::dvec2(0) : glm::dvec2(province) + jitter;
    const double distance = glm::distance(p, centre);
    if (distance < nearest.distance) nearest = {province, distance};
  }
  return nearest;
}

Box Provinces::bounds_of(glm::ivec2 province) const {
  const glm::dvec2 middle = (glm::dvec2(province) + first_centre) * width_;
  return Box{middle, middle}.grown(farthest_border * width_);
}

Coastline continent_coastline(Hash seed, double region, double coast, double island) {
  constexpr double samples_per_province = 128;
  constexpr float plinth = 0.15F;  // of the relief: under the noise, so that inland is never sea
  constexpr float bay_strength = 1.3F;  // how much noise scales the distance to the sea
  constexpr float least_distance_scale = 0.3F;
  const Provinces provinces(seed, region);
  const double lowness = std::max(coast, island_weight * island);
  return {[=](Grid<float>& shares, const Lattice& lattice) -> std::optional<Grid<float>> {
    const double width = provinces.width();
    const Lattice coarse = lattice_around(lattice.box(), width / samples_per_province).grown(2);
    const Grid<float> bays = sample_fbm(bay_size * width, 3, mix(provinces.seed(), "bays"), coarse);
    const Grid<float> distances = make_grid(coarse.cols, coarse.rows, [&](int col, int row) {
      return float(provinces.nearest(coarse.at(col, row)).distance) *
             std::max(1 + bay_strength * bays(col, row), least_distance_scale);
    });
    const Grid<float> inland = map_grids(
        [&](float distance, float land_mass) { return inland_share(distance, land_mass, lowness); },
        distances, sample_fbm(land_mass_size * width, 5, provinces.seed(), coarse));
    shares = map_grids([](float share, float height) { return height * (plinth + share); }, shares,
                       resample(inland, coarse, lattice, Filter::smooth));
    const Grid<float> land_mask = map_grids(
        [](float distance) { return smoothstep(certain_sea, uncertain_sea, distance); }, distances);
    return resample(land_mask, coarse, lattice, Filter::linear);
  }};
}

}  // namespace comarca
