#include "app/render_command.h"

#include <fmt/format.h>

#include "analysis/notes.h"
#include "app/commands.h"
#include "core/base/error.h"
#include "io/pictures/pictures.h"
#include "io/raster/png.h"
#include "io/recipe/recipe_file.h"
#include "viewer/render/canvas.h"
#include "viewer/render/gl/headless.h"
#include "viewer/render/viewpoints.h"
#include "world/endless/stream.h"
#include "world/furnish.h"
#include "world/surroundings/horizon.h"

namespace comarca {
namespace {

/// The meaning of `--view`: a bookmark or, if that is null, a built-in viewpoint.
struct NamedView {
  const Bookmark* bookmark;
  Viewpoint viewpoint;
};

NamedView find_view(const Recipe& recipe, const std::string& name) {
  std::vector<std::string> names = viewpoint_names;
  for (const Bookmark& bookmark : recipe.bookmarks) names.push_back(bookmark.name);
  const auto index = std::size_t(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) reject_name("--view", name, names);
  if (index < viewpoint_names.size()) return {nullptr, Viewpoint(index)};
  return {&recipe.bookmarks[index - viewpoint_names.size()], Viewpoint::overview};
}

void check_flags(const Recipe& recipe, const RenderFlags& flags) {
  check_png_output(flags.output);
  if (glm::clamp(flags.size, 1, largest_picture) != flags.size)
    throw InputError(fmt::format("--size must be from 1x1 to {0}x{0}", largest_picture));
  if (flags.at &&
      (!recipe.map.limits().contains(*flags.at) || flags.at->z < 0 || flags.at->z > 1e7))
    throw InputError("--at must name a place in the world, and a distance from 0 to 10000000 m");
}

Camera choose_camera(const World& world, NamedView view, const RenderFlags& flags) {
  if (view.viewpoint == Viewpoint::village && world.region.settlement->villages.empty())
    tell({"There is no village, so this is the view from the ground. `villages.count` adds some."});
  if (view.viewpoint == Viewpoint::castle && world.region.settlement->castles.empty())
    tell({"There is no castle, so this is the view of the summit. `castles.count` adds some."});
  if (view.bookmark == nullptr) {
    return flags.at ? frame_place(world, view.viewpoint, *flags.at, flags.at->z)
                    : frame_view(world, view.viewpoint, double(flags.size.x) / flags.size.y);
  }
  Camera camera = camera_of(*view.bookmark, world.region.recipe.map.floor);
  if (flags.at) {
    camera.target = at_height(glm::dvec2(*flags.at), surface_of(world)(*flags.at));
    camera.distance = flags.at->z;
  }
  keep_in_the_open(camera, world);
  return camera;
}

/// A rough frustum test, by bearing alone: whether any of the cameras may see part of a region.
bool is_in_sight(const Box& region, const std::vector<Camera>& cameras, double aspect) {
  return std::ranges::any_of(cameras, [&](const Camera& camera) {
    const glm::dvec3 middle = at_height(region.centre(), 0.0) - camera.eye();
    const double spread = std::tan(camera.fov / 2) * std::max(aspect, 1.0);
    const double outside =
        std::abs(glm::dot(middle, camera.right())) - spread * glm::dot(middle, camera.forward());
    return outside < 0.75 * region.size().x * std::sqrt(1 + square(spread));
  });
}

/// What is drawn, and from where in each frame.
struct Subject {
  World world;
  std::vector<Camera> cameras;
};

/// All else that solving needs is freed on return, before the drawing takes its own memory.
Subject prepare_subject(const Recipe& recipe, const RenderFlags& flags, NamedView view,
                        const ViewSettings& look, Job& job) {
  const auto cache = std::make_shared<TileCache>(cache_budget_for(recipe));
  Stream stream(cache);
  const glm::dvec2 focus = flags.at                   ? glm::dvec2(*flags.at)
                           : view.bookmark != nullptr ? view.bookmark->at
                                                      : recipe.map.box().centre();
  World world = recipe.map.endless
                    ? stream.finish(
                          recipe, focus, [](const Box& /*region*/) { return false; }, job)
                    : Generator(cache).generate(recipe, Effort::full, showable_samples(), job);
  tell(notes_on(world.region, job));
  if (!recipe.map.endless && !recipe.map.wraps() && look.surroundings == Switch::on &&
      look.mode == ViewMode::shaded)
    world.surroundings = Horizon(cache).solve(world, job);
  std::vector<Camera> cameras =
      orbit_from(world, choose_camera(world, view, flags), std::max(flags.orbit, 1));
  if (recipe.map.endless) {
    const auto in_sight = [&](const Box& region) {
      return is_in_sight(region, cameras, double(flags.size.x) / flags.size.y);
    };
    world = stream.finish(recipe, on_map(cameras.front().target), in_sight, job);
  }

  CloseViews(cache).add(world, CloseViews::plan(world, focus_of(world, cameras.front())), job);
  for (Camera& camera : cameras) {
    if (!world.closer.empty()) keep_in_the_open(camera, world);
  }
  Furnisher().furnish(world, on_map(cameras.front().target), job);
  return {std::move(world), std::move(cameras)};
}

/// The file for a frame. In an orbit, `FILE.png` becomes `FILE_0000.png`.
fs::path frame_name(const RenderFlags& flags, int frame) {
  fs::path file = flags.output;
  if (flags.orbit == 0) return file;
  const fs::path extension = file.extension();
  return (file.replace_extension() += fmt::format("_{:04}", frame)) += extension;
}

}  // namespace

void run_render(const Recipe& recipe, const RenderFlags& flags, const InputFiles& inputs,
                Job& job) {
  constexpr double frames_per_second = 30;
  const int frames = std::max(flags.orbit, 1);
  for (int frame = 0; frame < frames; ++frame) inputs.protect_from(frame_name(flags, frame));
  check_flags(recipe, flags);
  const NamedView view = find_view(recipe, flags.view);
  Shot shot{{}, {}, flags.size};
  for (const std::string& setting : flags.look) apply_setting(describe(shot.view), setting);
  check_limits(as_group(describe(shot.view)), "");

  const gl::HeadlessContext context;
  Subject subject = prepare_subject(recipe, flags, view, shot.view, job);
  Renderer renderer;
  Scene scene;
  scene.show(job.timed("drawing", [&] {
    return std::make_shared<SceneData>(pack_scene(std::move(subject.world), nullptr));
  }));
  for (int frame = 0; const Camera& camera : subject.cameras) {
    shot.camera = camera;
    const Picture picture =
        job.timed("drawing", [&] { return render_picture(renderer, scene, shot); });
    job.check();
    write_file(frame_name(flags, frame++), encode_png(picture));
    shot.view.time += 1 / frames_per_second;
  }
}

}  // namespace comarca
