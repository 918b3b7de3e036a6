// Each cell has one point at a hashed place, which drains to the steepest of its neighbours' (as in
// Dendry, Gaillard et al. 2019). Paths on an even slope then merge by chance, as in Scheidegger's
// model, and paths in a hollow converge. Drainage area is counted only a few steps upstream, which
// keeps a rill independent of all that is far away.
#include "terrain/refine/rills.h"

#include "noise/patches.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {
namespace {

constexpr int counted_steps = 10;

/// The points of a lattice, and the way that each drains.
struct Points {
  Grid<float> east;  ///< the offset from its sample, in cells
  Grid<float> south;
  Grid<float> height;
  Grid<float> grade;
  Grid<std::uint16_t> direction{};  ///< an index in `neighbours`, or their number in a pit
};

Points scatter_points(const Field& surface, Seed seed) {
  constexpr float jitter = 0.9F;  // cells
  constexpr float bumps = 0.25F;  // of the drop over one cell
  const Lattice& lattice = surface.lattice;
  const Grid<float>& height = surface.values;
  const Grid<float> zeros(lattice.cols, lattice.rows);
  Points points{zeros, zeros, height, zeros};
  const Grid<std::uint32_t> bits = make_flow_bias(lattice, seed);
  const auto scatter = [cols = lattice.cols, cell = float(lattice.spacing)](
                           const float* here, const std::uint32_t* random, float* __restrict east,
                           float* __restrict south, float* __restrict level,
                           float* __restrict grade) {
    for (int col = 1; col + 1 < cols; ++col) {
      const auto draw = [&](unsigned byte) {
        return float(int(random[col] >> (8U * byte) & 255U)) / 255 - 0.5F;
      };
      const float rise_east = (here[col + 1] - here[col - 1]) / 2;
      const float rise_south = (here[col + cols] - here[col - cols]) / 2;
      const float drop = std::sqrt(square(rise_east) + square(rise_south));
      east[col] = jitter * draw(0);
      south[col] = jitter * draw(1);
      level[col] =
          here[col] + (rise_east * east[col] + rise_south * south[col] + bumps * drop * draw(2));
      grade[col] = drop / cell;
    }
  };
  vectorised_blocks(lattice.rows - 2, rows_per_block, [&](int begin, int end) {
    for (int row = begin + 1; row <= end; ++row)
      scatter(&height(0, row), &bits(0, row), &points.east(0, row), &points.south(0, row),
              &points.height(0, row), &points.grade(0, row));
  });
  return points;
}

void choose_directions(Points& points) {
  const int cols = points.height.cols();
  const std::array<int, 8> steps = neighbour_steps(cols);
  points.direction = {cols, points.height.rows(), std::uint16_t(steps.size())};
  const auto choose = [&](const float* east, const float* south, const float* level,
                          std::uint16_t* __restrict direction) {
    for (int col = 1; col + 1 < cols; ++col) {
      // A positive float orders as its bits do, so the direction rides in the score's lowest bits.
      int best = 0;
      for (int k = 0; k < 8; ++k) {
        const int other = col + steps[k];
        const float drop = level[col] - level[other];
        const float run_squared = square(float(neighbours[k].x) + east[other] - east[col]) +
                                  square(float(neighbours[k].y) + south[other] - south[col]);
        best = std::max(best, (std::bit_cast<int>(drop * std::abs(drop) / run_squared) & ~7) | k);
      }
      direction[col] = std::uint16_t(best > 7 ? best & 7 : 8);
    }
  };
  vectorised_blocks(points.height.rows() - 2, rows_per_block, [&](int begin, int end) {
    for (int row = begin + 1; row <= end; ++row)
      choose(&points.east(0, row), &points.south(0, row), &points.height(0, row),
             &points.direction(0, row));
  });
}

/// The number of points that reach each point within `counted_steps`.
Grid<std::uint16_t> count_upstream(const Grid<std::uint16_t>& direction) {
  const int cols = direction.cols();
  const std::array<int, 8> steps = neighbour_steps(cols);
  Grid<std::uint16_t> counts(cols, direction.rows(), 1);
  Grid<std::uint16_t> more = counts;
  const auto gather_row = [cols, steps](const std::uint16_t* way, const std::uint16_t* count,
                                        std::uint16_t* __restrict sum) {
    for (int col = 1; col + 1 < cols; ++col) {
      std::uint16_t total = 1;
      for (int k = 0; k < 8; ++k)
        total = std::uint16_t(total + (count[col - steps[k]] & -int(way[col - steps[k]] == k)));
      sum[col] = total;
    }
  };
  for (int step = 0; step < counted_steps; ++step) {
    vectorised_blocks(direction.rows() - 2, 4 * rows_per_block, [&](int begin, int end) {
      for (int row = begin + 1; row <= end; ++row)
        gather_row(&direction(0, row), &counts(0, row), &more(0, row));
    });
    std::swap(counts, more);
  }
  return counts;
}

/// The depth of the rill at each point, in cells.
Grid<float> rill_depths(const Points& points, const Grid<float>& weakness, const Lattice& lattice,
                        Seed seed) {
  constexpr float deepest = 0.12F;
  constexpr float weak_head = 5;  // points that a rill drains at its head
  constexpr float strong_head = 26;
  constexpr float grown_count = 22;     // half grown when it drains this many more
  constexpr float strong_share = 0.4F;  // of the depth, in the strongest rock
  constexpr float plain_share = 0.22F;  // and on level ground
  constexpr float steep_grade = 0.5F;
  constexpr double patch_cells = 22;  // rills come in patches of this size
  constexpr float patch_contrast = 0.7F;
  return map_grids(
      [](std::uint16_t count, float grade, float weak, float patch) {
        const float steep = saturate(grade / steep_grade);
        const float eroded = saturate(weak * blend(0.5F, 1.0F, steep) + patch_contrast * patch);
        const float beyond = std::max(float(count) - blend(strong_head, weak_head, eroded), 0.0F);
        return deepest * beyond / (beyond + grown_count) * blend(strong_share, 1.0F, eroded) *
               blend(plain_share, 1.0F, steep);
      },
      count_upstream(points.direction), points.grade, weakness,
      sample_patches(patch_cells * lattice.spacing, seed, lattice));
}

}  // namespace

Reaches find_rills(const Field& surface, const Grid<float>& weakness, Seed seed) {
  constexpr float least_depth = 0.004F;  // cells
  constexpr float narrowest = 0.6F;      // cells from the middle to the brink
  constexpr float side_grade = 0.16F;
  constexpr float widest = 1.6F;
  constexpr float rounding = 0.6F;
  constexpr int rim = counted_steps + 2;
  const Lattice& lattice = surface.lattice;
  const auto cell = float(lattice.spacing);
  Points points = scatter_points(surface, seed);
  choose_directions(points);
  const Grid<float> depths = rill_depths(points, weakness, lattice, seed);
  const auto section = [&](float depth) {
    return CrossSection{depth * cell, 0, std::min(narrowest + depth / side_grade, widest) * cell};
  };
  const auto below = [&](glm::ivec2 at) {
    const int way = points.direction(at.x, at.y);
    return way < std::ssize(neighbours) ? at + neighbours[way] : at;
  };
  const auto place = [&](glm::ivec2 at) {
    return lattice.at(at) +
           glm::dvec2(points.east(at.x, at.y), points.south(at.x, at.y)) * lattice.spacing;
  };
  Reaches rills(lattice);
  parallel_cells(lattice.cols - 2 * rim, lattice.rows - 2 * rim, [&](int col, int row) {
    const glm::ivec2 first(col + rim, row + rim);
    const glm::ivec2 second = below(first);
    const float upper = depths(first.x, first.y);
    // A tributary keeps about its own size up to the confluence.
    const float lower = std::min(depths(second.x, second.y), 2 * upper + least_depth);
    if (upper < least_depth) return;
    const glm::ivec2 third = below(second);
    // Averaging each point with the next two rounds the steps, and makes confluences acute.
    const glm::dvec2 middle = place(second) + place(third);
    rills.add(first.y, {(place(first) + place(second) + middle) / 4.0,
                        (middle + place(third) + place(below(third))) / 4.0, section(upper),
                        section(lower), rounding});
  });
  return rills;
}

}  // namespace comarca
