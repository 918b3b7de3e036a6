#include "erosion/strata.h"

#include <array>

#include "core/math.h"

namespace comarca {

void expose_strata(Grid<float>& height, const Grid<float>& hardness, float relief, Hash seed) {
  constexpr int beds = 11;
  const float thickness = relief / beds;
  std::array<float, beds> cliffs{};  // how far up its bed each stands
  std::array<float, beds> strengths{};
  for (int bed = 0; bed < beds; ++bed) {
    const Hash hash = mix(seed, bed);
    cliffs[bed] = 0.3F + 0.4F * unit(hash);
    strengths[bed] = thickness * (0.35F + 0.4F * unit(hash << 24U));
  }
  for (int i = 0; i < height.size(); ++i) {
    const float level = std::min(std::max(height[i] / thickness, 0.0F), beds - 1e-5F);
    const int bed = int(level);
    const float up = level - float(bed);
    height[i] += (smoothstep(-0.16F, 0.16F, up - cliffs[bed]) - up) * strengths[bed] * hardness[i];
  }
}

}  // namespace comarca
