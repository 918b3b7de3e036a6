#include "world/surroundings/horizon.h"

#include "world/surroundings/surroundings.h"

namespace comarca {
namespace {

constexpr double horizon_widths = 10;  // of the map

}  // namespace

World Horizon::make(IncrementalView& view, const Region& map, double widths, int cells, bool eroded,
                    Job& job) {
  const MapParams& params = map.recipe.map;
  const double spacing = widths * params.side() / cells;
  const glm::dvec2 corner = glm::round(params.box().centre() / spacing) - cells / 2.0;
  const Lattice lattice{spacing, cells + 1, cells + 1, std::int64_t(corner.x),
                        std::int64_t(corner.y)};
  Recipe recipe = map.recipe;
  recipe.revisions = recipe.edits = {};
  for (Layer& layer : recipe.layers) {
    if (layer.rule.mask.shares) layer.rule.opacity = 0;  // a mask ends with the map
  }
  const Pipeline pipeline(*cache_, job, Retention::while_used);
  Region region =
      view.solve(recipe, plan_surroundings(map, lattice.box(), spacing, eroded, pipeline),
                 Effort::preview, *cache_, job);
  Patch patch = view.sample(region, lattice, *cache_, job);
  return {std::move(region), std::move(patch), Effort::preview};
}

std::vector<World> Horizon::sketch(const Region& map, Job& job) {
  return {make(quick_, map, horizon_widths, 120, false, job)};
}

std::vector<World> Horizon::solve(const Region& map, Job& job) {
  std::vector<World> views{make(inner_, map, horizon_widths / 4, 320, true, job),
                           make(outer_, map, horizon_widths, 320, true, job)};
  solved_ = map.unrevised_terrain().key;
  return views;
}

}  // namespace comarca
