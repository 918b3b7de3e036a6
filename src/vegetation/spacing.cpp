#include "vegetation/spacing.h"

#include <numeric>

#include "core/parallel.h"

namespace comarca {
namespace {

std::vector<Tree> joined(const std::vector<std::vector<Tree>>& parts) {
  std::vector<Tree> trees;
  trees.reserve(std::transform_reduce(parts.begin(), parts.end(), std::size_t(0), std::plus<>(),
                                      [](const auto& part) { return part.size(); }));
  for (const std::vector<Tree>& part : parts) trees.insert(trees.end(), part.begin(), part.end());
  return trees;
}

}  // namespace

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
