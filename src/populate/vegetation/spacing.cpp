#include "populate/vegetation/spacing.h"

#include <numeric>

#include "core/base/parallel.h"

namespace comarca {

std::vector<Tree> joined(const std::vector<std::vector<Tree>>& parts) {
  std::vector<Tree> trees;
  trees.reserve(std::transform_reduce(parts.begin(), parts.end(), std::size_t(0), std::plus<>(),
                                      [](const auto& part) { return part.size(); }));
  for (const std::vector<Tree>& part : parts) trees.insert(trees.end(), part.begin(), part.end());
  return trees;
}

std::vector<Tree> plant_in_sequence(int count, glm::dvec2 tile, const Box& area, Hash seed,
                                    const Attempt& attempt) {
  // The R2 sequence (Roberts 2018) is toroidal, so it stays even where squares meet. Small squares
  // keep the work in the cache, and the jitter hides their repetition.
  constexpr glm::dvec2 r2_step{0.7548776662466927, 0.5698402909980532};
  constexpr double squares_per_tile = 1024;
  // In squares, either way: a fifth of the usual distance between trees.
  constexpr double jitter = 0.011;
  const double side = std::sqrt(tile.x * tile.y / squares_per_tile);
  const glm::dvec2 first = glm::floor(area.low / side - jitter);
  const glm::ivec2 squares = glm::ceil(area.high / side + jitter) - first;
  std::vector<std::vector<Tree>> lines(squares.y);
  parallel_for(squares.y, [&](int row) {
    for (int col = 0; col < squares.x; ++col) {
      const glm::dvec2 corner = first + glm::dvec2(col, row);
      const Hash own = mix(seed, std::int64_t(corner.x), std::int64_t(corner.y));
      const auto points = int(count / squares_per_tile + unit(own));
      for (int i = 0; i < points; ++i) {
        Random random(mix(own, i));
        const glm::dvec2 shift{random.between(-jitter, jitter), random.between(-jitter, jitter)};
        const glm::dvec2 place = side * (corner + glm::fract(0.5 + r2_step * double(i)) + shift);
        if (area.contains(place)) attempt(place, random, lines[row]);
      }
    }
  });
  return joined(lines);
}

}  // namespace comarca
