#include <fmt/format.h>

#include "bench/bench.h"
#include "formats/recipe/recipe_file.h"
#include "render/canvas.h"
#include "render/gl/headless.h"
#include "render/viewpoints.h"

namespace comarca::bench {
namespace {

struct Setting {
  const char* name;
  Quality quality;
  glm::ivec2 size;
};

/// Once round the map, sinking from the overview to a tenth of its distance.
void orbit(Renderer& renderer, Scene& scene, const Setting& setting, int frames) {
  const World& world = scene.data().world;
  const Camera start = frame_view(world, Viewpoint::overview, 16.0 / 9);
  Canvas canvas;
  std::vector<double> times;
  FrameStats most;
  for (int frame = -1; frame < frames; ++frame) {  // the first compiles shaders and casts shadows
    const double along = double(frame) / frames;
    Camera camera = start;
    camera.target.y = surface_of(world)(on_map(camera.target));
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
  fmt::print("| {} | {} x {} | {} | {:.2f} | {:.2f} | {} | {} |\n", setting.name, setting.size.x,
             setting.size.y, world.patch.ground->lattice.cols, times[frames / 2],
             times[frames * 19 / 20], most.triangles, most.draw_calls);
  std::fflush(stdout);
}

}  // namespace

void frames() {
  const gl::HeadlessContext context;
  const bool software = gl::limits().software;
  const Setting usual = software ? Setting{"low", Quality::low, {640, 360}}
                                 : Setting{"ultra", Quality::ultra, {1920, 1080}};
  const Setting other = software ? Setting{"low", Quality::low, {1280, 720}}
                                 : Setting{"high", Quality::high, {1920, 1080}};
  Renderer renderer;
  Scene scene;
  Recipe recipe = preset("default");
  Generator generator;
  Job job;
  if (!software) recipe.trees.count *= 2;
  for (const int samples : {1025, 4097}) {
    recipe.map.resolution = samples;
    scene.show(std::make_shared<SceneData>(
        pack_scene(generator.generate(recipe, Effort::full, samples, job), nullptr)));
    if (samples == 1025) {
      fmt::print("{}, {} trees\n\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                 scene.data().world.patch.trees->size());
      fmt::print(
          "| Quality | Pixels | Samples | Median ms | 95th percentile | Most triangles | Most draw "
          "calls |\n|---|---|--:|--:|--:|--:|--:|\n");
      orbit(renderer, scene, other, software ? 40 : 400);
    }
    orbit(renderer, scene, usual, software ? 40 : 400);
  }
}

}  // namespace comarca::bench
