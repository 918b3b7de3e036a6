#include "terrain/base/valleys.h"

#include "core/base/math.h"

namespace comarca {
namespace {

/// The river with fewer points, about `step` apart, for what a coarse lattice needs of it.
River thinned(const River& river, double step) {
  const std::size_t count = river.points.size();
  const double gap = glm::distance(on_map(river.points[0]), on_map(river.points[1]));
  const auto stride = std::size_t(std::clamp(step / std::max(gap, 1e-6), 1.0, 64.0));
  River thin;
  for (std::size_t i = 0; i < count - 1 + stride; i += stride) {
    thin.points.push_back(river.points[std::min(i, count - 1)]);
    thin.widths.push_back(river.widths[std::min(i, count - 1)]);
  }
  return thin;
}

double surface_at(const River& river, const Projection& nearest) {
  return blend(river.points[nearest.segment].y, river.points[nearest.segment + 1].y, nearest.along);
}

}  // namespace

bool is_torrent(const River& river) {
  constexpr double slack = 1.1;
  if (river.role == River::Role::trunk) return false;
  const auto is_steep = [&](std::size_t i) {
    return river.points[i - 1].y - river.points[i].y >
           slack * steepest_river_grade *
               glm::distance(on_map(river.points[i - 1]), on_map(river.points[i]));
  };
  for (std::size_t i = 2; i < river.points.size(); ++i) {
    if (is_steep(i - 1) && is_steep(i)) return true;
  }
  return false;
}

Grid<Bank> nearest_banks(const std::vector<River>& rivers, const Lattice& lattice, double reach) {
  Grid<Bank> banks(lattice.cols, lattice.rows, {float(reach), no_water, 0});
  for (const River& whole : rivers) {
    const River river = thinned(whole, lattice.spacing);
    sweep(
        river.points, lattice, [&](int segment) { return river.widths[segment] / 2 + reach; },
        [&](int col, int row, const Projection& nearest) {
          const double width = river.widths[nearest.segment];
          const auto distance = float(nearest.distance - width / 2);
          if (distance >= banks(col, row).distance) return;
          banks(col, row) = {distance, float(surface_at(river, nearest)), float(width)};
        });
  }
  return banks;
}

Grid<float> valley_depths(const std::vector<River>& rivers, const Lattice& lattice,
                          const Grid<float>& base, double reach) {
  constexpr double flank_share = 0.92;    // of the reach; the rest is the level floor
  constexpr double rim_steepness = 0.35;  // against a straight flank's
  Grid<float> depths(lattice.cols, lattice.rows);
  for (const River& whole : rivers) {
    const River river = thinned(whole, 2 * lattice.spacing);
    sweep(
        river.points, lattice, [&](int /*segment*/) { return reach; },
        [&](int col, int row, const Projection& nearest) {
          const double inward = saturate((reach - nearest.distance) / (flank_share * reach));
          const double depth = (base(col, row) - surface_at(river, nearest)) * inward *
                               blend(inward, 1.0, rim_steepness);
          depths(col, row) = std::max(depths(col, row), float(depth));
        });
  }
  return depths;
}

}  // namespace comarca
