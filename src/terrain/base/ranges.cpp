// Each range is a tilted block, with a steep front and a long back slope. The blocks are bands of
// one coordinate, which runs across the strike and is bent by noise.
#include "terrain/base/ranges.h"

namespace comarca {

void fold_into_ranges(double amount, const NoiseParams& noise, Seed seed, const Lattice& lattice,
                      Grid<float>& shares) {
  // In scales of the noise.
  constexpr double closest = 0.75;
  constexpr double farthest = 1.4;
  constexpr double bend_length = 1.9;
  constexpr double range_length = 1.3;

  constexpr float bend = 0.55F;  // spacings
  constexpr float front = 0.3F;  // the share of a block that is its steep side
  constexpr float range_height = 0.6F;
  constexpr float height_contrast = 0.9F;
  constexpr float kept_noise = 0.55F;
  Random random(mix(seed, "ranges"));
  const glm::dvec2 strike = direction(random.between(0, 1));
  const glm::dvec2 across =
      seed.period.fitted(perpendicular(strike) / (noise.scale * random.between(closest, farthest)));
  const double first = random.between(0, 1);
  const auto broad = [&](double length, int octaves) {
    return sample_noise({.scale = length * noise.scale,
                         .octaves = octaves,
                         .persistence = 0.3,
                         .offset = noise.offset},
                        {random.next(), seed.period}, lattice);
  };
  const Grid<float> bends = broad(bend_length, 3);
  const Grid<float> heights = broad(range_length, 1);
  vectorised_blocks(lattice.rows, rows_per_block, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) {
      for (int col = 0; col < lattice.cols; ++col) {
        const double blocks =
            first + glm::dot(lattice.at(col, row) + noise.offset, across) + bend * bends(col, row);
        const auto into = float(blocks - std::floor(blocks));
        const float up = smoothstep(0.0F, 1.0F, std::min(into / front, (1 - into) / (1 - front)));
        const float range = range_height * (up * (1 + height_contrast * heights(col, row)) - 0.5F);
        float& share = shares(col, row);
        share = blend(share, 0.5F + kept_noise * (share - 0.5F) + range, float(amount));
      }
    }
  });
}

}  // namespace comarca
