#include "world/surroundings/horizon.h"

#include "world/surroundings/surroundings.h"

namespace comarca {
namespace {

constexpr double horizon_widths = 10;  // of the map

struct HorizonView {
  double widths;  // of the map
  int cells;      // of the solver, to one width
  int samples;
  Likeness likeness;
};

World make_view(const HorizonView& wanted, const Region& map, IncrementalView& view,
                TileCache& cache, Job& job) {
  const MapParams& extent = map.recipe.map;
  const double spacing = wanted.widths * extent.side() / (wanted.samples - 1);
  const glm::dvec2 corner =
      glm::round(extent.box().centre() / spacing - (wanted.samples - 1) / 2.0);
  const Lattice lattice{spacing, wanted.samples, wanted.samples, std::int64_t(corner.x),
                        std::int64_t(corner.y)};
  const Pipeline pipeline(cache, job, Retention::while_used);
  // A preview has no markers, and no openings for rock.
  Region region =
      view.solve(recipe_of_surroundings(map.recipe),
                 plan_surroundings(map, lattice.box(), wanted.cells, wanted.likeness, pipeline),
                 Effort::preview, cache, job);
  Patch patch = view.sample(region, lattice, cache, job);
  return {std::move(region), std::move(patch),
          wanted.likeness == Likeness::planted ? Effort::full : Effort::preview};
}

}  // namespace

std::vector<World> Horizon::sketch(const World& map, Job& job) {
  return {
      make_view({horizon_widths, 12, 121, Likeness::uneroded}, map.region, quick_, *cache_, job)};
}

std::vector<World> Horizon::solve(const World& map, Job& job) {
  constexpr int most_samples = 1025;
  constexpr int most_cells = 512;
  constexpr int fewest_cells = 16;
  const Recipe& recipe = map.region.recipe;
  const Lattice& shown = map.patch.ground->lattice;
  const int samples = std::clamp(std::max(shown.cols, shown.rows), preview_samples, most_samples);
  const Hash key = key_of(map.region.unrevised_terrain().key,
                          recipe_key(recipe_of_surroundings(recipe)), samples);
  if (key == solved_for_) return solved_;
  const int cells = std::min(recipe.map.grid - 1, most_cells);
  const std::array<HorizonView, 3> wanted{
      {{2, cells, samples, Likeness::planted},
       {4, std::max(cells / 4, fewest_cells), samples, Likeness::eroded},
       {horizon_widths, std::max(cells / 16, fewest_cells), samples, Likeness::eroded}}};
  std::vector<World> views;
  for (std::size_t i = 0; i < wanted.size(); ++i)
    views.push_back(make_view(wanted[i], map.region, views_[i], *cache_, job));
  solved_for_ = key;
  return solved_ = views;
}

}  // namespace comarca
