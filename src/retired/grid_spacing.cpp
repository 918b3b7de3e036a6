#include "retired/grid_spacing.h"

namespace comarca {

std::vector<Tree> plant_on_grid(int count, glm::dvec2 tile, const Box& area, Hash seed,
                                const Attempt& attempt) {
  constexpr double row_pitch = 0.866;  // of the distance between trees in a row
  constexpr double jitter_x = 0.249;   // of the pitch, either way
  constexpr double jitter_z = 0.3;
  const int cols =
      int(std::clamp(std::sqrt(count * row_pitch * tile.x / tile.y), 1.0, double(count)));
  const int rows = count / cols;
  const glm::dvec2 pitch = tile / glm::dvec2(cols, rows);
  const glm::dvec2 first = glm::floor(area.low / pitch);
  const glm::ivec2 tried = glm::ceil(area.high / pitch) - first;
  std::vector<std::vector<Tree>> lines(tried.y);
  parallel_cells(tried.x, tried.y, [&](int col, int row) {
    const glm::i64vec2 point = first + glm::dvec2(col, row);
    Random random(mix(seed, point.x, point.y));
    const glm::dvec2 jitter{random.between(-jitter_x, jitter_x),
                            random.between(-jitter_z, jitter_z)};
    const glm::dvec2 place =
        pitch * (glm::dvec2(point) + glm::dvec2(point.y % 2 == 0 ? 0.25 : 0.75, 0.5) + jitter);
    if (area.contains(place)) attempt(place, random, lines[row]);
  });
  return joined(lines);
}

}  // namespace comarca
