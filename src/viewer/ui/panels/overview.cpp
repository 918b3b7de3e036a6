#include "viewer/ui/panels/overview.h"

#include "analysis/notes.h"
#include "export/map_picture.h"
#include "world/endless/stream.h"

namespace comarca {
namespace {

/// An endless world is measured over its widest view with trees, which is solved after the nearest.
bool has_final_figures(const World& world) {
  return world.effort == Effort::full &&
         (!world.is_streamed ||
          (std::ssize(world.around) + 1 == stream_views && &world.detailed() != &world));
}

}  // namespace

void Overview::follow(const World& world) {
  const bool was_busy = worker_.busy();
  for (Drawn& drawn : drawn_.collect()) {
    map.fill(drawn.map, gl::Sampling::linear);
    heights.fill(drawn.heights, gl::Sampling::linear);
    area = drawn.area;
    places = std::move(drawn.places);
    figures = drawn.figures;
    notes = std::move(drawn.notes);
  }
  stale_ = was_busy;
  const World& wide = world.around.empty() ? world : world.around.back();
  const World& detailed = world.detailed();
  const Hash key =
      key_of(wide.region.woods.key, detailed.region.woods.key, world.region.settlement.key,
             world.region.recipe.names, world.region.recipe.layers, world.region.recipe.markers,
             world.region.rock_sites, world.region.recipe.starts, world.effort == Effort::full);
  if (key == key_ && weights_.lock() == wide.patch.weights) return;
  key_ = key;
  weights_ = wide.patch.weights;
  stale_ = true;
  worker_.submit([this, near = world.region, wooded = World{detailed.region, detailed.patch},
                  small = World{wide.region, wide.patch, world.effort},
                  is_measured = has_final_figures(world)](Job& job) mutable {
    const MapParams& extent = near.recipe.map;
    if (!extent.endless && small.effort == Effort::full)
      small.patch = Generator().sample(near, lattice_over(extent.box(), thumbnail_samples), job);
    const SampledGround& ground = *small.patch.ground;
    std::vector<ShownNote> shown;
    if (small.effort == Effort::full) {
      for (const std::string& note : notes_on(near, job))
        shown.push_back(with_controls(note, near.recipe));
    }
    drawn_.post(
        {paint_map(small), paint_heights(ground, extent.relief, thumbnail_samples),
         ground.lattice.box(),
         small.effort == Effort::full ? name_places(near).places : std::vector<PlaceName>(),
         is_measured ? std::optional(measure(extent.endless ? wooded : small)) : std::nullopt,
         std::move(shown)});
  });
}

}  // namespace comarca
