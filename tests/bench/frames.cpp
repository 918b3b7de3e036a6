#include <fmt/format.h>

#include "bench/bench.h"
#include "io/recipe/recipe_file.h"
#include "viewer/render/canvas.h"
#include "viewer/render/gl/headless.h"
#include "viewer/render/viewpoints.h"
#include "world/surroundings/horizon.h"

namespace comarca::bench {
namespace {

struct Setting {
  const char* name;
  Quality quality;
  glm::ivec2 size;
};

/// Once round the map, sinking to a tenth of the distance at which it fills the picture.
void orbit(Renderer& renderer, Scene& scene, const char* name, const Setting& setting, int frames) {
  constexpr double fills_picture = 1.150;  // map widths
  const World& world = scene.data().world;
  const Camera start = frame_place(world, Viewpoint::overview, world.box().centre(),
                                   fills_picture * world.box().size().x);
  Canvas canvas;
  std::vector<double> times;
  FrameStats most;
  for (int frame = -1; frame < frames; ++frame) {  // the first compiles shaders and casts shadows
    const double along = double(frame) / frames;
    Camera camera = start;
    camera.yaw += 6.28 * along;
    camera.distance *= 1 - 0.9 * along;
    camera.stay_above(surface_of(world), 30);
    FrameStats stats;
    const double time = time_of([&] {
      stats = canvas.draw(renderer, scene, {camera, {.quality = setting.quality}, setting.size});
      glFinish();
    });
    if (frame < 0) continue;
    times.push_back(time);
    most = {std::max(most.triangles, stats.triangles), std::max(most.draw_calls, stats.draw_calls)};
  }
  gl::check_errors("benchmarking");
  std::ranges::sort(times);
  fmt::print("| `{}` | {} | {} x {} | {} | {:.1f} | {:.1f} | {} | {} |\n", name, setting.name,
             setting.size.x, setting.size.y, world.patch.ground->lattice.cols, times[frames / 2],
             times[frames * 19 / 20], most.triangles, most.draw_calls);
  std::fflush(stdout);
}

}  // namespace

void frames() {
  const gl::HeadlessContext context;
  const bool software = gl::limits().software;
  const Setting usual = software ? Setting{"low", Quality::low, {1280, 720}}
                                 : Setting{"high", Quality::high, {1920, 1080}};
  const Setting other = software ? Setting{"low", Quality::low, {640, 360}}
                                 : Setting{"ultra", Quality::ultra, {1920, 1080}};
  const int count = software ? 40 : 400;
  fmt::print(
      "{}\n\n| World | Quality | Pixels | Samples | Median ms | 95th percentile | Most triangles | "
      "Most draw calls |\n|---|---|---|--:|--:|--:|--:|--:|\n",
      reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  Renderer renderer;
  Scene scene;
  Job job;
  for (const auto& [name, samples] :
       {std::pair("default@1", 1025), {"default", 1025}, {"default", 4097}}) {
    Recipe recipe = preset(name);
    recipe.map.resolution = samples;
    World world = Generator().generate(recipe, Effort::full, samples, job);
    world.surroundings = Horizon().solve(world.region, job);
    scene.show(std::make_shared<SceneData>(pack_scene(std::move(world), nullptr)));
    if (samples == 1025) orbit(renderer, scene, name, usual, count);
    orbit(renderer, scene, name, other, count);
  }
}

}  // namespace comarca::bench
