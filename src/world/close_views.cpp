#include "world/close_views.h"

namespace comarca {
namespace {

std::vector<Lattice> close_lattices(const World& world) {
  std::vector<Lattice> lattices;
  for (const World& view : world.closer) lattices.push_back(view.patch.ground->lattice);
  return lattices;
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

/// The views that subdivide `widest`. A clipmap's levels all have its number of samples.
std::vector<Lattice> plan_views(const World& world, const Lattice& widest, Focus focus) {
  constexpr double finest_spacing = 0.7;  // metres: the finest view is the first under this
  constexpr double seen_cells = 500;      // a view is wanted from this many of its cells away
  constexpr std::size_t most_views = 4;
  const Recipe& recipe = world.region.recipe;
  if (world.effort != Effort::full || !recipe.erosion.enabled ||
      recipe.detail.method != RefinementMethod::streams)
    return {};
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

}  // namespace

ClosePlan close_plan_of(const World& world) {
  return {close_lattices(world), world.surroundings.empty()
                                     ? std::vector<Lattice>()
                                     : close_lattices(world.surroundings.front())};
}

ClosePlan CloseViews::plan(const World& world, Focus focus) {
  constexpr int map_samples = 1025;
  const Box box = world.box();
  const glm::dvec2 inside = glm::clamp(focus.place, box.low, box.high);
  ClosePlan wanted;
  wanted.own =
      plan_views(world,
                 world.is_streamed ? world.patch.ground->lattice
                                   : lattice_over(world.region.recipe.map.box(), map_samples),
                 {inside, focus.distance});
  if (world.surroundings.empty()) return wanted;
  const World& beyond = world.surroundings.front();
  const glm::dvec2 to_edge = glm::min(inside - box.low, box.high - inside);
  wanted.beyond =
      plan_views(beyond, beyond.patch.ground->lattice,
                 {focus.place, std::hypot(focus.distance, std::min(to_edge.x, to_edge.y))});
  return wanted;
}

void CloseViews::add(World& world, const ClosePlan& wanted, Job& job) {
  sample(world, wanted.own, own_, job);
  // Surroundings are never edited, so the views that they have are up to date.
  if (wanted.beyond != close_plan_of(world).beyond)
    sample(world.surroundings.front(), wanted.beyond, beyond_, job);
}

void CloseViews::sample(World& world, const std::vector<Lattice>& lattices, Views& views,
                        Job& job) {
  std::erase_if(views, [&](const auto& view) {
    return std::ranges::count(lattices, view.first, &Lattice::spacing) == 0;
  });
  world.closer.clear();
  for (const Lattice& lattice : lattices) {
    Patch patch = lattice == world.patch.ground->lattice
                      ? world.patch
                      : views[lattice.spacing].sample(world.region, lattice, *cache_, job);
    world.closer.push_back({world.region, std::move(patch), world.effort});
  }
}

}  // namespace comarca
