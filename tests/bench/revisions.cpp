#include "bench/bench.h"
#include "recipe/versions.h"
#include "viewer/render/scene/scene_data.h"

namespace comarca::bench {
namespace {

/// A knoll or a pond 300 m wide, by turns, somewhere on the land of `world`.
Stroke next_revision(const World& world, Random& random) {
  constexpr double width = 300;
  const glm::dvec2 place{random.between(400, 3700), random.between(400, 2800)};
  const double ground = world.patch.ground->height_at(place);
  Stroke revision{.kind = StrokeKind::ridge,
                  .points = {place},
                  .heights = {std::min(ground + 40, world.region.recipe.map.relief)},
                  .width = width,
                  .is_revision = true};
  if (world.region.recipe.revisions.size() % 2 == 0) return revision;
  revision = {.kind = StrokeKind::lake, .heights = {ground}, .is_revision = true};
  for (int i = 0; i < 8; ++i) revision.points.push_back(place + direction(i / 8.0) * (width / 2));
  return revision;
}

}  // namespace

void revisions() {
  constexpr int timed = 15;
  print_heading();
  Recipe recipe = preset("default");
  Job job;
  Generator generator;
  Random random(1);
  World world = generator.generate(recipe, Effort::full, 1025, job);
  SceneData scene = pack_scene(world, nullptr);
  const auto revise = [&] {
    recipe.revisions.push_back(next_revision(world, random));
    world = generator.generate(share(recipe), Effort::full, 1025, job);
    scene = pack_scene(world, &scene);
  };
  in_stb("A revision 300 m wide, to the full scene", race(timed, revise));
  while (recipe.revisions.size() < 100) revise();
  in_stb("The same, after 100 others", race(timed, revise));
}

}  // namespace comarca::bench
