#include "world/horizon.h"

namespace comarca {
namespace {

/// A view that is `widths` maps wide and `cells` cells.
World surrounding_view(Generator& generator, const Region& map, double widths, int cells,
                       bool eroded, Job& job) {
  const MapParams& params = map.recipe.map;
  const double spacing = widths * params.side() / cells;
  const glm::dvec2 corner = glm::round(params.box().centre() / spacing) - cells / 2.0;
  const Lattice lattice{spacing, cells + 1, cells + 1, std::int64_t(corner.x),
                        std::int64_t(corner.y)};
  Region region = generator.surround(map, lattice.box(), spacing, eroded, job);
  Patch patch = generator.sample(region, lattice, job);
  return {std::move(region), std::move(patch), Effort::preview};
}

constexpr double horizon_widths = 10;  // of the map

}  // namespace

std::vector<World> Horizon::sketch(const Region& map, Job& job) {
  return {surrounding_view(generators_[0], map, horizon_widths, 120, false, job)};
}

std::vector<World> Horizon::solve(const Region& map, Job& job) {
  std::vector<World> views{
      surrounding_view(generators_[1], map, horizon_widths / 4, 320, true, job),
      surrounding_view(generators_[2], map, horizon_widths, 320, true, job)};
  solved_ = map.terrain.key;
  return views;
}

}  // namespace comarca
