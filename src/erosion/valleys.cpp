#include "erosion/valleys.h"

#include "core/math.h"
#include "core/parallel.h"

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

Grid<Bank> nearest_banks(const Trunks& trunks, const Lattice& lattice, double reach) {
  Grid<Bank> banks(lattice.cols, lattice.rows, {float(reach), no_water, 0});
  for (const River& whole : trunks.rivers) {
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

Grid<float> valley_depths(const Trunks& trunks, const Lattice& lattice, const Grid<float>& base,
                          double reach) {
  Grid<float> depths(lattice.cols, lattice.rows);
  for (const River& whole : trunks.rivers) {
    const River river = thinned(whole, 2 * lattice.spacing);
    sweep(
        river.points, lattice, [&](int /*segment*/) { return reach; },
        [&](int col, int row, const Projection& nearest) {
          const double inward = saturate((reach - nearest.distance) / (0.92 * reach));
          const double depth =
              (base(col, row) - surface_at(river, nearest)) * inward * blend(inward, 1.0, 0.35);
          depths(col, row) = std::max(depths(col, row), float(depth));
        });
  }
  return depths;
}

Floors::Floors(const Trunks* trunks, const Lattice& lattice) {
  constexpr float freeboard = 0.3F;  // metres from the water up to the floor
  constexpr float camber = 0.015F;
  if (trunks == nullptr) return;
  const double reach = std::max(0.75 * lattice.spacing, std::min(2 * lattice.spacing, 16.0));
  const Grid<Bank> banks = nearest_banks(*trunks, lattice, reach);
  for (int i = 0; i < banks.size(); ++i) {
    const Bank bank = banks[i];
    if (bank.surface == no_water) continue;
    cells_.push_back({i, bank.surface,
                      bank.surface + freeboard + camber * std::max(bank.distance, 0.0F),
                      float(square(1000 * bank.width / trunks->unit_width / lattice.spacing)),
                      bank.surface <= float(trunks->sea_level)});
  }
}

void Floors::pin(Grid<float>& height) const {
  for (const Cell& cell : cells_) {
    height[cell.index] = cell.tidal ? std::min(height[cell.index], cell.height) : cell.height;
  }
}

void Floors::mark(Mask& outlets, const Grid<float>& height) const {
  for (const Cell& cell : cells_) {
    if (height[cell.index] >= cell.surface || cell.tidal) outlets[cell.index] = 1;
  }
}

void Floors::water(Grid<float>& area) const {
  for (const Cell& cell : cells_) area[cell.index] = cell.area;
}

}  // namespace comarca
