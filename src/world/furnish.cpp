#include "world/furnish.h"

namespace comarca {

bool Furnisher::furnish(World& world, glm::dvec2 focus, Job& job) {
  constexpr double fine_range =
      700;  // metres from the focus, within which cliffs have their finest meshes
  constexpr double focus_step = 256;
  if (world.detailed().effort != Effort::full) return false;
  const Region& region = world.detailed().region;
  const Box area = world.scattered_area(focus);
  const Hash before = key_of(world.objects, world.rock, world.rock_layout);
  world.objects = scatterer_.scatter(region, area, job);
  world.rock_layout = scatterer_.surveyor.rock(region, area, job);

  const Hash key = key_of(world.rock_layout, region.recipe.layers, region.recipe.edits);
  if (!crags_ || crags_.key != key) {
    Crags crags;
    if (has_rock(region.recipe))
      crags.add(region, scatterer_.surveyor.survey(region, area, job), world.rock_layout, area);
    crags_ = keyed(std::move(crags), key);
  }
  const glm::dvec2 centre = glm::round(focus / focus_step) * focus_step;
  const PieceRequest request{
      [&](const Box& box) { return box.overlaps(area); },
      [&](const Box& box) { return int(glm::distance(box.centre(), centre) > fine_range); },
      {},
      world.rock};
  world.rock = job.timed("rock", [&] { return mesh_rock(region, crags_, request, job); });
  return key_of(world.objects, world.rock, world.rock_layout) != before;
}

}  // namespace comarca
