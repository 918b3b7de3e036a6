#include "viewer/render/scene/object_data.h"

#include <map>

#include "viewer/render/scene/plant_data.h"

namespace comarca {
namespace {

ObjectChunks chunked(const std::vector<Object>& objects, glm::dvec2 origin) {
  constexpr float chunk_side = 96;  // metres
  std::map<std::pair<int, int>, ObjectChunks::Chunk> squares;
  ObjectChunks packed{origin};
  for (const Object& object : objects) {
    const glm::vec3 foot = object.position - at_height(origin, 0.0);
    ObjectChunks::Chunk& chunk =
        squares[{floor_to_int(foot.x / chunk_side), floor_to_int(foot.z / chunk_side)}];
    chunk.low = chunk.instances.empty() ? foot : glm::min(chunk.low, foot);
    chunk.high = chunk.instances.empty() ? foot : glm::max(chunk.high, foot);
    chunk.instances.push_back(
        {foot, object.height, object.lean, object.rotation / 360, object.draw});
    packed.tallest = std::max(packed.tallest, object.height);
  }
  for (auto& [square, chunk] : squares) packed.chunks.push_back(std::move(chunk));
  return packed;
}

/// The member of a batch of `earlier` that has this key, or else a new one.
template <class T, class Make>
Keyed<T> reuse_or_make(const std::vector<ObjectBatch>& earlier, Keyed<T> ObjectBatch::*member,
                       Hash key, Make make) {
  for (const ObjectBatch& batch : earlier) {
    if ((batch.*member).key == key) return batch.*member;
  }
  return keyed(make(), key);
}

}  // namespace

std::vector<ObjectBatch> pack_objects(const World& world, const std::vector<ObjectBatch>& earlier) {
  const World& view = world.detailed();
  const Region& region = view.region;
  const Recipe& recipe = region.recipe;
  const SampledGround& ground = *view.patch.ground;
  std::vector<ObjectBatch> batches;
  for (const ModelSlot& slot : model_slots(recipe)) {
    if (slot.use != ModelSlot::Use::scatter || world.objects.size() == recipe.scatter.size())
      batches.push_back({slot, {}, 0, {}});
  }
  parallel_for(int(batches.size()), [&](int i) {
    ObjectBatch& batch = batches[i];
    const ModelSlot& slot = batch.slot;
    batch.model = reuse_or_make(earlier, &ObjectBatch::model, slot.model_key(),
                                [&] { return for_drawing(slot.load()); });
    const glm::vec2 reach = batch.model->reach();
    batch.radius = glm::length(at_height(reach, 1.0F));
    const glm::dvec2 origin = ground.lattice.box().low;
    if (slot.use != ModelSlot::Use::scatter) {
      const std::vector<Object> sited =
          sited_instances(slot, reach, recipe, region.settlement, region.markers, ground);
      Hash key = key_of(origin);
      for (const Object& one : sited) key = key_of(key, one.position, one.height, one.rotation);
      batch.instances = keyed(chunked(sited, origin), key);
      return;
    }
    const Keyed<std::vector<Object>>& objects = world.objects[slot.index];
    batch.instances = reuse_or_make(
        earlier, &ObjectBatch::instances,
        key_of(objects, slot.variant, slot.variants, ground.lattice), [&] {
          return chunked(
              stand_objects(recipe.scatter[slot.index].scattering, share_of(slot, objects), ground),
              origin);
        });
  });
  return batches;
}

}  // namespace comarca
