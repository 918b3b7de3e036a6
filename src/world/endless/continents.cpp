#include "world/endless/continents.h"

#include "core/field.h"
#include "core/math.h"
#include "core/parallel.h"
#include "noise/noise.h"

namespace comarca {
namespace {

/// In pitches. It puts the first region on land, with a sea to its south.
constexpr glm::dvec2 first_heart{0.06, 0.3};

}  // namespace

std::pair<glm::ivec2, double> Continents::nearest_heart(glm::dvec2 place) const {
  glm::dvec2 p = place / pitch_ - first_heart;
  for (const double waves : {1.7, 4.3, 9.1}) {  // shears, which bend borders and cannot fold them
    p.x += sin_turns(waves * p.y + unit(seed_)) * 0.06 / waves;
    p.y += sin_turns(waves * p.x + unit(seed_ << 24U)) * 0.06 / waves;
  }
  const glm::ivec2 corner = glm::floor(p);
  std::pair<glm::ivec2, double> nearest{corner, 9};
  for (int i = 0; i < 4; ++i) {
    const glm::ivec2 province = corner + glm::ivec2(i % 2, i / 2);
    const Hash hash = mix(seed_, province.x, province.y);
    const glm::dvec2 jitter = glm::dvec2(unit(hash), unit(hash << 24U)) * 0.4 - 0.2;
    const glm::dvec2 heart =
        province == glm::ivec2(0) ? glm::dvec2(0) : glm::dvec2(province) + jitter;
    const double distance = glm::distance(p, heart);
    if (distance < nearest.second) nearest = {province, distance};
  }
  return nearest;
}

Box Continents::bounds_of(glm::ivec2 province) const {
  const glm::dvec2 middle = (glm::dvec2(province) + first_heart) * pitch_;
  return Box{middle, middle}.grown(0.9 * pitch_);
}

Continents::Shape Continents::shape(const Lattice& lattice, double sea) const {
  const double spacing = pitch_ / 128;
  const Lattice coarse = lattice_around(lattice.box(), spacing).grown(2);
  const Grid<float> bays = sample_fbm(0.16 * pitch_, 3, mix(seed_, "bays"), coarse);
  const Grid<float> hearts = make_grid(coarse.cols, coarse.rows, [&](int col, int row) {
    return float(nearest_heart(coarse.at(col, row)).second) *
           std::max(1 + 1.3F * bays(col, row), 0.3F);
  });
  const Grid<float> lands = sample_fbm(0.75 * pitch_, 5, seed_, coarse);
  const Grid<float> inland = map_grids(
      [&](float heart, float land) {
        const float rise = 1.3F * std::min(heart, 0.3F) + 0.95F * land + 0.62F - 0.6F * float(sea);
        return smoothstep(0.0F, 1.0F, rise) * smoothstep(0.0F, 0.14F, heart);
      },
      hearts, lands);
  const Grid<float> afloat =
      map_grids([](float heart) { return smoothstep(0.02F, 0.08F, heart); }, hearts);
  return {resample(inland, coarse, lattice, Filter::smooth),
          resample(afloat, coarse, lattice, Filter::linear)};
}

}  // namespace comarca
