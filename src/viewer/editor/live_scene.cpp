#include "viewer/editor/live_scene.h"

#include "core/base/platform.h"

namespace comarca {
namespace {

/// All that decides the look of one view.
auto shown_parts(const World& view) {
  return std::tuple(view.patch.ground, view.patch.weights, view.region.woods.key,
                    recipe_key(view.region.recipe));
}

bool shows_the_same(const World& a, const World& b) {
  const auto parts = [](const World* view) { return shown_parts(*view); };
  return std::ranges::equal(views_of(a), views_of(b), {}, parts, parts);
}

bool has_same_terrain(const World& a, const World& b) {
  // The views of an endless world hold only the terrain round the camera.
  if (a.is_streamed) return terrain_key(a.region.recipe) == terrain_key(b.region.recipe);
  return a.region.unrevised_terrain().key == b.region.unrevised_terrain().key;
}

}  // namespace

void LiveScene::request(const SharedRecipe& recipe) {
  if (previewed_.exchange(false)) worker_.cancel();
  if (!recipe_ || !recipe_->map.endless) focus_ = recipe->map.box().centre();
  recipe_ = recipe;
  close_plan_ = {};
  cache_->set_budget(cache_budget_for(recipe));
  submit();
}

void LiveScene::set_scope(Scope scope) {
  if (std::exchange(scope_, scope) != scope && recipe_) submit();
}

void LiveScene::move_to(glm::dvec2 focus) {
  if (!recipe_->map.endless || glm::distance(focus, focus_) < Stream::slack(recipe_->map)) return;
  focus_ = focus;
  submit();
}

void LiveScene::look_at(const World& shown, Focus focus) {
  close_focus_ = focus;
  const ClosePlan wanted = CloseViews::plan(shown, focus);
  // A request that is under way is not repeated.
  const bool is_under_way = worker_.busy() && !is_refining_distance_ && close_plan_ != ClosePlan();
  if (wanted == close_plan_of(shown) || is_under_way) return;
  if (std::exchange(close_plan_, wanted) != wanted) submit();
}

void LiveScene::carry_over(World& world, Focus focus, Job& job) {
  if (!last_ || !has_same_terrain(world, last_->world)) return;
  const World& old = last_->world;
  std::tie(world.closer, world.objects, world.rock_layout, world.rock) =
      std::tie(old.closer, old.objects, old.rock_layout, old.rock);
  if (!world.closer.empty()) close_views_.add(world, CloseViews::plan(world, focus), job);
}

void LiveScene::submit() {
  worker_.submit(
      [this, recipe = recipe_, focus = focus_, close = close_focus_, scope = scope_](Job& job) {
        const auto start = std::chrono::steady_clock::now();
        is_refining_distance_ = false;
        const auto post = [&](World world) {
          const bool is_new = !last_ || shown_parts(world) != shown_parts(last_->world);
          last_ = std::make_shared<SceneData>(
              job.timed("packing", [&] { return pack_scene(std::move(world), last_.get()); }));
          if (is_new) world_milliseconds_ = milliseconds_since(start);
          updates_.post({last_, job.timings(), world_milliseconds_});
          wake_();
        };
        const auto publish = [&](World world) {
          carry_over(world, close, job);
          if (!recipe->map.endless || !last_ || !shows_the_same(world, last_->world))
            post(std::move(world));
        };
        recipe->map.endless ? stream(recipe, focus, job, publish)
                            : generate(recipe, scope, job, publish);
        if (!last_) return;
        // While a slider of a scatter rule or of the rock is dragged, each of its results is
        // wanted. A new survey is slow, and is not.
        const bool is_quick = furnisher_.is_quick(last_->world, close.place);
        if (worker_.has_waiting() && !is_quick) return;
        const auto look_closer = [&] {
          const ClosePlan plan = CloseViews::plan(last_->world, close);
          if (worker_.has_waiting() || plan == close_plan_of(last_->world)) return;
          previewed_ = true;
          World world = last_->world;
          close_views_.add(world, plan, job);
          post(std::move(world));
        };
        look_closer();
        if (!is_quick) previewed_ = true;
        if (World world = last_->world; furnisher_.furnish(world, close.place, job))
          post(std::move(world));
        if (World world = last_->world; surround(world, job)) {
          post(std::move(world));
          look_closer();
        }
        if (recipe->map.endless) refine_distance(recipe, job, publish);
      });
}

std::optional<LiveScene::Update> LiveScene::poll() {
  std::vector<Update> updates = updates_.collect();
  if (updates.empty()) return {};
  return std::move(updates.back());
}

void LiveScene::stream(const Recipe& recipe, glm::dvec2 focus, Job& job, const Publish& publish) {
  if (!stream_) stream_ = std::make_unique<Stream>(cache_);
  for (bool first = true; (first || !worker_.has_waiting()) && stream_->advance(recipe, focus, job);
       first = false) {
    publish(stream_->world());
    return_free_memory();  // give the view's temporary memory back to the system
    previewed_ = true;
  }
}

void LiveScene::refine_distance(const Recipe& recipe, Job& job, const Publish& publish) {
  previewed_ = true;
  is_refining_distance_ = true;
  while (!worker_.has_waiting() && stream_->refine_distance(recipe, job)) {
    publish(stream_->world());
    return_free_memory();
  }
}

void LiveScene::generate(const Recipe& recipe, Scope scope, Job& job, const Publish& publish) {
  stream_.reset();
  previewed_ = false;
  scope.surrounded = scope.surrounded && !recipe.map.wraps();  // its neighbours are itself
  // Solving the surroundings is slow, so the map is first shown with those that are at hand.
  const auto publish_surrounded = [&](World world) {
    if (scope.surrounded) {
      const bool keeps =
          last_ && !last_->world.surroundings.empty() && has_same_terrain(world, last_->world);
      world.surroundings = keeps ? last_->world.surroundings : horizon_.sketch(world, job);
    }
    publish(std::move(world));
  };
  const bool slow =
      std::max(recipe.map.resolution, recipe.map.grid) > preview_samples || recipe.erosion.enabled;
  if (slow && !generator_.has_terrain_of(recipe)) {
    publish_surrounded(previews_.generate(recipe, Effort::preview, preview_samples, job));
    previewed_ = true;
    if (worker_.has_waiting()) return;
  }
  publish_surrounded(generator_.generate(recipe, Effort::full, scope.most_samples, job));
  previewed_ = false;
}

bool LiveScene::surround(World& world, Job& job) {
  if (world.surroundings.empty() || world.effort != Effort::full) return false;
  previewed_ = true;
  if (worker_.has_waiting()) return false;
  std::vector<World> solved = horizon_.solve(world, job);
  if (std::ranges::equal(solved, world.surroundings, {}, shown_parts, shown_parts)) return false;
  world.surroundings = std::move(solved);
  return true;
}

}  // namespace comarca
