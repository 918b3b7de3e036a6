#include "world/close_views.h"

namespace comarca {
namespace {

/// The lattice that the close views subdivide. A clipmap's levels all have its number of samples.
Lattice widest_lattice(const World& world) {
  constexpr int map_samples = 1025;
  return world.is_streamed ? world.patch.ground->lattice
                           : lattice_over(world.region.recipe.map.box(), map_samples);
}

/// The view of this spacing round `place`: the one that `world` has, if that is near enough.
Lattice view_round(glm::dvec2 place, double spacing, const Lattice& widest, const World& world) {
  constexpr double drift = 0.2;        // of the view's size
  constexpr double centre_cells = 64;  // between the places that a view may be centred on
  for (const Lattice& old : close_lattices(world)) {
    const glm::dvec2 off_centre = glm::abs(place - old.box().centre()) / old.box().size();
    if (old.spacing == spacing && old.cols == widest.cols && old.rows == widest.rows &&
        std::max(off_centre.x, off_centre.y) < drift)
      return old;
  }
  const glm::dvec2 step =
      glm::min(glm::floor(glm::dvec2(widest.cols, widest.rows) / 8.0) + 1.0, centre_cells);
  // Only a margin of a wrapped map's neighbours can be sampled.
  const MapParams& map = world.region.recipe.map;
  const glm::dvec2 half = (glm::dvec2(widest.cols, widest.rows) + step) * spacing / 2.0;
  for (const int axis : {0, 1}) {
    if (map.period().wraps(axis))
      place[axis] = std::clamp(place[axis], map.with_margin().low[axis] + half[axis],
                               map.with_margin().high[axis] - half[axis]);
  }
  const glm::dvec2 middle = glm::round(place / spacing / step) * step;
  return {spacing, widest.cols, widest.rows, std::int64_t(middle.x) - widest.cols / 2,
          std::int64_t(middle.y) - widest.rows / 2};
}

}  // namespace

std::vector<Lattice> close_lattices(const World& world) {
  std::vector<Lattice> lattices;
  for (const World& view : world.closer) lattices.push_back(view.patch.ground->lattice);
  return lattices;
}

std::vector<Lattice> CloseViews::plan(const World& world, Focus focus) {
  constexpr double finest_spacing = 0.7;  // metres: the finest view is the first under this
  constexpr double seen_cells = 500;      // a view is wanted from this many of its cells away
  constexpr std::size_t most_views = 4;
  const Recipe& recipe = world.region.recipe;
  if (world.effort != Effort::full || !recipe.erosion.enabled ||
      recipe.detail.method != RefinementMethod::streams)
    return {};
  const Lattice widest = widest_lattice(world);
  double spacing = widest.spacing;
  while (spacing > finest_spacing) spacing /= 2;
  std::vector<Lattice> lattices;
  for (; spacing < widest.spacing; spacing *= 4) {
    if (focus.distance < seen_cells * spacing && lattices.size() < most_views &&
        world.box().contains(focus.place))
      lattices.push_back(view_round(focus.place, spacing, widest, world));
  }
  if (world.is_streamed) return lattices;
  const double finest = lattices.empty() ? widest.spacing : lattices.front().spacing;
  if (finest >= world.patch.ground->lattice.spacing ||
      (lattices.empty() && focus.distance > seen_cells * widest.spacing))
    return {};
  lattices.push_back(widest);
  return lattices;
}

void CloseViews::add(World& world, const std::vector<Lattice>& lattices, Job& job) {
  std::erase_if(views_, [&](const auto& view) {
    return std::ranges::count(lattices, view.first, &Lattice::spacing) == 0;
  });
  world.closer.clear();
  for (const Lattice& lattice : lattices) {
    Patch patch = lattice == world.patch.ground->lattice
                      ? world.patch
                      : views_[lattice.spacing].sample(world.region, lattice, *cache_, job);
    world.closer.push_back({world.region, std::move(patch), world.effort});
  }
}

}  // namespace comarca
