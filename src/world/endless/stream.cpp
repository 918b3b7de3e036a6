#include "world/endless/stream.h"

#include "world/endless/endless_world.h"

namespace comarca {
namespace {

// In cells of a view.
constexpr int half_cells = 384;
constexpr int centre_step = 64;  // between the places that a view may be centred on
constexpr int drift = 56;        // off centre by more, a view moves
constexpr int strayed = 320;     // by more than this, it starts anew

constexpr int true_views = 2;     // these are cut from whole regions, and have castles and trees
constexpr int distant_views = 4;  // the others of these are joined from summaries of regions
constexpr int summaries_at_once = 2;
constexpr int summaries_to_show = 12;  // the distant views are made again after this many

double spacing_of(int view, const MapParams& map) { return map.side() / 1024 * (1 << view); }

Lattice view_lattice(int view, const MapParams& map, glm::dvec2 focus) {
  const double spacing = spacing_of(view, map);
  const glm::dvec2 centre = glm::round(focus / (centre_step * spacing)) * (centre_step * spacing);
  return lattice_around(Box{centre, centre}.grown(half_cells * spacing), spacing);
}

}  // namespace

double Stream::slack(const MapParams& map) { return spacing_of(0, map) * centre_step / 4; }

void Stream::make(int index, const Recipe& recipe, glm::dvec2 centre, bool fine, Job& job) {
  const Lattice lattice = view_lattice(index, recipe.map, centre);
  const Box area = lattice.box();
  View& view = views_[index];
  const bool exact = fine && index < true_views;
  const bool is_distant = index >= true_views && index < distant_views;
  const EndlessWorld world(recipe, *cache_, job);
  const Effort effort = exact ? Effort::full : Effort::preview;
  const auto plan = [&] {
    if (exact) return world.plan_window(world.area_needed_for(area), effort);
    if (is_distant) return world.plan_distance(area, lattice.spacing);
    return world.plan_approximation(area, (fine ? 1 : 2) * lattice.spacing);
  };
  if (exact) world.hold_regions_for(world.area_needed_for(area), effort, view.regions);
  Region region = view.incremental.solve(recipe, plan(), effort, *cache_, job);
  Patch patch = view.incremental.sample(region, lattice, *cache_, job);
  view.world = World{std::move(region), std::move(patch), effort, {}, {}, {}, true};
  view.centre = lattice.box().centre();
  view.fine = fine || is_distant;
}

/// New land starts again from the coarsest view. Any other edit is made in place.
bool Stream::follow_recipe(const Recipe& recipe, Job& job) {
  bool changed = false;
  for (int i = 0; i < stream_views; ++i) {
    View& view = views_[i];
    if (!view.world || recipe_key(view.world->region.recipe) == recipe_key(recipe)) continue;
    if (terrain_key(view.world->region.recipe) != terrain_key(recipe)) {
      view.clear();
      continue;
    }
    make(i, recipe, view.centre, view.fine, job);
    changed = true;
  }
  return changed;
}

bool Stream::advance(const Recipe& recipe, glm::dvec2 focus, Job& job) {
  std::array<double, stream_views> off_centre{};
  for (int i = 0; i < stream_views; ++i) {
    const glm::dvec2 off = glm::abs(focus - views_[i].centre) / spacing_of(i, recipe.map);
    if (std::max(off.x, off.y) > strayed) views_[i].clear();
    off_centre[i] = views_[i].world ? std::max(off.x, off.y) : 0;
  }
  if (follow_recipe(recipe, job) && views_.back().world) return true;

  const auto work = [&](int i, bool fine) {
    make(i, recipe, focus, fine, job);
    return true;
  };
  for (int i = stream_views - 1; i > 0; --i) {
    if (!views_[i].world) return work(i, false);
  }
  const int farthest = int(std::ranges::max_element(off_centre) - off_centre.begin());
  if (off_centre[farthest] > drift) return work(farthest, views_[farthest].fine);
  for (int i = 0; i < stream_views; ++i) {
    if (!views_[i].world || !views_[i].fine) return work(i, true);
  }
  return false;
}

bool Stream::refine_distance(const Recipe& recipe, Job& job) {
  const std::optional<World>& widest = views_[distant_views - 1].world;
  if (!widest) return false;
  const Box area = widest->patch.ground->lattice.box();
  const int made =
      EndlessWorld(recipe, *cache_, job)
          .summarise_nearest(
              area, summaries_at_once, [](const Box& /*region*/) { return true; }, summaries_);
  unshown_summaries_ += made;
  if (unshown_summaries_ < (made > 0 ? summaries_to_show : 1)) return made > 0;
  for (int i = true_views; i < distant_views; ++i) make(i, recipe, views_[i].centre, true, job);
  unshown_summaries_ = 0;
  return true;
}

World Stream::finish(const Recipe& recipe, glm::dvec2 focus,
                     const std::function<bool(const Box&)>& in_sight, Job& job) {
  for (int i = 0; i < true_views; ++i) make(i, recipe, focus, true, job);
  const Box distance = view_lattice(distant_views - 1, recipe.map, focus).box();
  const EndlessWorld endless(recipe, *cache_, job);
  while (endless.summarise_nearest(distance, 2 * summaries_at_once, in_sight, summaries_) > 0) {
  }
  for (int i = true_views; i < stream_views; ++i) make(i, recipe, focus, true, job);
  return world();
}

World Stream::world() const {
  std::optional<World> finest;
  for (const View& view : views_) {
    if (view.world && finest) finest->around.push_back(*view.world);
    if (view.world && !finest) finest = view.world;
  }
  return finest.value_or(World());
}

}  // namespace comarca
