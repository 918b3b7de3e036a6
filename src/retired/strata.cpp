#include "retired/strata.h"

#include <array>

#include "core/base/math.h"
#include "noise/noise.h"

namespace comarca {

void expose_strata(Grid<float>& height, const Grid<float>& hardness, float relief, Seed seed) {
  constexpr int beds = 11;
  constexpr float riser = 0.16F;  // of a bed, either side of its cliff
  const float thickness = relief / beds;
  std::array<float, beds> cliffs{};  // the position of each bed's cliff, 0 to 1 of the bed
  std::array<float, beds> strengths{};
  for (int bed = 0; bed < beds; ++bed) {
    const Hash hash = mix(seed, bed);
    cliffs[bed] = 0.3F + 0.4F * unit(hash);
    strengths[bed] = thickness * (0.35F + 0.4F * unit(hash << 24U));
  }
  const auto exposed = [=](float here, float hard) {
    const float level = std::min(std::max(here / thickness, 0.0F), beds - 1e-5F);
    const int bed = int(level);
    const float up = level - float(bed);
    return here + (smoothstep(-riser, riser, up - cliffs[bed]) - up) * strengths[bed] * hard;
  };
  height = map_grids(exposed, height, hardness);
}

void cut_ledges(Grid<float>& height, const Grid<float>& hardness, const Lattice& lattice,
                Seed seed) {
  constexpr std::array<float, 2> thicknesses{17, 5.5F};  // metres
  constexpr double fold_length = 14;                     // thicknesses
  constexpr float fold_height = 2.2F;                    // thicknesses
  constexpr float riser = 0.22F;  // of a bed's horizontal extent, either side of its middle
  constexpr float weakest_bed = 0.25F;
  for (const float thickness : thicknesses) {
    const float shown = smoothstep(2.0F, 4.0F, thickness / float(lattice.spacing));
    if (shown == 0) continue;
    seed = mix(seed, "ledges");
    const Grid<float> folds = sample_noise(
        {.scale = fold_length * thickness, .octaves = 4, .persistence = 0.42}, seed, lattice);
    for (int i = 0; i < height.size(); ++i) {
      if (hardness[i] == 0) continue;
      const float level = height[i] / thickness + fold_height * folds[i];
      const int bed = floor_to_int(level);
      const float up = level - float(bed);
      const float strength = blend(weakest_bed, 1.0F, unit(mix(seed, bed)));
      height[i] +=
          (smoothstep(-riser, riser, up - 0.5F) - up) * thickness * strength * shown * hardness[i];
    }
  }
}

}  // namespace comarca
