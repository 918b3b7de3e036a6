#include "viewer/editor/live_scene.h"

#include "core/base/platform.h"

namespace comarca {
namespace {

/// Whether two worlds have the same ground, layer weights, forests and recipe in every view.
bool shows_the_same(const World& a, const World& b) {
  const auto parts = [](const World* view) {
    return std::tuple(view->patch.ground, view->patch.weights, view->region.woods.key,
                      recipe_key(view->region.recipe));
  };
  return std::ranges::equal(views_of(a), views_of(b), {}, parts, parts);
}

bool has_same_terrain(const World& a, const World& b) {
  return a.region.unrevised_terrain().key == b.region.unrevised_terrain().key;
}

}  // namespace

void LiveScene::request(const SharedRecipe& recipe) {
  if (previewed_.exchange(false)) worker_.cancel();
  if (!recipe_ || !recipe_->map.endless) focus_ = recipe->map.box().centre();
  recipe_ = recipe;
  close_plan_.clear();
  cache_->set_budget(cache_budget_for(recipe, Stream::true_extent(recipe->map)));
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
  std::vector<Lattice> wanted = CloseViews::plan(shown, focus);
  // A request that is under way is not repeated.
  if (wanted == close_lattices(shown) || (worker_.busy() && !close_plan_.empty())) return;
  if (std::exchange(close_plan_, wanted) != wanted) submit();
}

void LiveScene::carry_over(World& world, Focus focus, Job& job) {
  if (!last_ || (!world.is_streamed && !has_same_terrain(world, last_->world))) return;
  const World& old = last_->world;
  std::tie(world.closer, world.objects, world.rock_layout, world.rock) =
      std::tie(old.closer, old.objects, old.rock_layout, old.rock);
  if (!world.closer.empty()) close_views_.add(world, CloseViews::plan(world, focus), job);
}

void LiveScene::submit() {
  worker_.submit(
      [this, recipe = recipe_, focus = focus_, close = close_focus_, scope = scope_](Job& job) {
        const auto start = std::chrono::steady_clock::now();
        const auto post = [&](World world) {
          last_ = std::make_shared<SceneData>(
              job.timed("packing", [&] { return pack_scene(std::move(world), last_.get()); }));
          updates_.post({last_, job.timings(), milliseconds_since(start)});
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
        if (const std::vector<Lattice> plan = CloseViews::plan(last_->world, close);
            !worker_.has_waiting() && plan != close_lattices(last_->world)) {
          previewed_ = true;
          World world = last_->world;
          close_views_.add(world, plan, job);
          post(std::move(world));
        }
        if (!is_quick) previewed_ = true;
        if (World world = last_->world; furnisher_.furnish(world, close.place, job))
          post(std::move(world));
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
    return_free_memory();  // give the view's temporary memory back to the system
    publish(stream_->world());
    previewed_ = true;
  }
}

void LiveScene::generate(const Recipe& recipe, Scope scope, Job& job, const Publish& publish) {
  stream_.reset();
  previewed_ = false;
  scope.surrounded = scope.surrounded && !recipe.map.wraps();  // its neighbours are itself
  const auto publish_with = [&](World world, bool in_full) {
    if (scope.surrounded) {
      world.surroundings =
          in_full ? horizon_.solve(world.region, job) : horizon_.sketch(world.region, job);
    }
    publish(std::move(world));
  };
  const bool slow =
      std::max(recipe.map.resolution, recipe.map.grid) > preview_samples || recipe.erosion.enabled;
  if (slow && !generator_.has_terrain_of(recipe)) {
    publish_with(previews_.generate(recipe, Effort::preview, preview_samples, job), false);
    previewed_ = true;
    if (worker_.has_waiting()) return;
  }
  const World world = generator_.generate(recipe, Effort::full, scope.most_samples, job);
  // Publish the map with preview surroundings first, since solving the full ones is slow.
  if (scope.surrounded && !horizon_.has_solved(world.region)) {
    publish_with(world, false);
    previewed_ = true;
    if (worker_.has_waiting()) return;
  }
  publish_with(world, true);
  previewed_ = false;
}

}  // namespace comarca
