#include <fmt/format.h>

#include "bench/bench.h"
#include "io/files.h"
#include "io/recipe/recipe_file.h"
#include "io/recipe/sources.h"
#include "models/glb.h"
#include "models/materials.h"
#include "models/plants/plant_meshes.h"
#include "viewer/render/canvas.h"
#include "viewer/render/gl/headless.h"
#include "viewer/render/viewpoints.h"
#include "world/furnish.h"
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

/// About 200,000 trees of one species. As a model, it is the built-in one by way of a glTF file.
Recipe forest(bool has_models) {
  Recipe recipe = preset("default");
  recipe.trees.species.resize(1);
  recipe.trees.species[0].habitat = {};
  if (!has_models) return recipe;
  const std::vector<SpriteView> views = load_sprites(recipe.trees.species[0].look, 2, sprite_size);
  const Model tree = tree_meshes(recipe.trees.species[0].look, views.front(), views.back());
  Glb glb;
  glb.add("tree", tree.lods.front(), glm::dvec3(0), glb.textured(tree.atlas, true));
  recipe.trees.species[0].look.model.path = fs::temp_directory_path() / "comarca_bench_tree.glb";
  write_file(recipe.trees.species[0].look.model.path, glb.bytes());
  prepare(recipe);
  return recipe;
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
       {std::pair("default@2", 1025), {"default", 1025}, {"default", 4097}}) {
    Recipe recipe = preset(name);
    recipe.map.resolution = samples;
    World world = Generator().generate(recipe, Effort::full, samples, job);
    world.surroundings = Horizon().solve(world, job);
    Furnisher().furnish(world, world.box().centre(), job);
    scene.show(std::make_shared<SceneData>(pack_scene(std::move(world), nullptr)));
    if (samples == 1025) orbit(renderer, scene, name, usual, count);
    orbit(renderer, scene, name, other, count);
  }
  for (const bool has_models : {false, true}) {
    World world = Generator().generate(forest(has_models), Effort::full, 1025, job);
    const std::string name =
        fmt::format("{} {} trees", world.patch.trees->size(), has_models ? "glTF" : "built-in");
    scene.show(std::make_shared<SceneData>(pack_scene(std::move(world), nullptr)));
    orbit(renderer, scene, name.c_str(), usual, count);
    if (software)
      orbit(renderer, scene, name.c_str(), {"medium", Quality::medium, {640, 360}}, count / 4);
  }
}

}  // namespace comarca::bench
