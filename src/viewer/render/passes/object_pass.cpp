#include "viewer/render/passes/object_pass.h"

namespace comarca {
namespace {

/// Calls `visit` with each instance in the frustum, relative to the anchor, and the radius that
/// holds it. A chunk is skipped unless `is_wanted(distance, radius)` for its nearest corner and its
/// tallest.
template <class IsWanted, class Visit>
void for_each_instance(const Pass& pass, const ObjectBatch& batch, IsWanted is_wanted,
                       Visit visit) {
  const glm::vec3 origin = at_height(batch.instances->origin, 0.0) - pass.anchor;
  const float widest = batch.radius * batch.instances->tallest;
  for (const ObjectChunks::Chunk& chunk : batch.instances->chunks) {
    const glm::vec3 low = origin + chunk.low - widest;
    const glm::vec3 high = origin + chunk.high + widest;
    if (!is_wanted(glm::distance(glm::clamp(pass.eye, low, high), pass.eye), widest) ||
        !pass.frustum.intersects(low, high))
      continue;
    for (ObjectInstance instance : chunk.instances) {
      instance.foot += origin;
      const float radius = batch.radius * instance.height;
      // The ground under it may have been refined since it was packed.
      const float margin = radius + 1;
      if (is_wanted(glm::distance(instance.foot, pass.eye), radius) &&
          pass.frustum.intersects(instance.foot - margin, instance.foot + margin))
        visit(instance, radius);
    }
  }
}

}  // namespace

void ObjectPass::draw(const Pass& pass) {
  // In multiples of the least size that is drawn.
  constexpr std::array<float, model_lods - 1> lod_sizes{9, 3};
  constexpr float full_size = 1.25F;
  constexpr float landmark_gain = 8;  // buildings and markers are drawn this many times as far
  for (const ObjectBatch& batch : pass.scene.data().objects) {
    const float gain = batch.slot.use == ModelSlot::Use::scatter ? 1 : landmark_gain;
    const auto size_of = [&](float distance, float radius) {
      return radius * pass.focal_length / (std::max(distance, 1.0F) * pass.budget.min_object_size);
    };
    Selection selection;
    for_each_instance(
        pass, batch,
        [&](float distance, float radius) { return gain * size_of(distance, radius) > 1; },
        [&](ObjectInstance instance, float radius) {
          const float size = size_of(glm::distance(instance.foot, pass.eye), radius);
          instance.height *= smoothstep(1.0F, full_size, gain * size);
          selection[int(size < lod_sizes[0]) + int(size < lod_sizes[1])].push_back(instance);
        });
    draw_batch(pass, batch, selection);
  }
}

void ObjectPass::cast_shadows(const Pass& pass, float least_size) {
  constexpr float finer_size = 12;  // in multiples of the least
  for (const ObjectBatch& batch : pass.scene.data().objects) {
    Selection selection;
    for_each_instance(
        pass, batch, [&](float /*distance*/, float radius) { return radius > least_size; },
        [&](const ObjectInstance& instance, float radius) {
          selection[radius > finer_size * least_size ? 1 : 2].push_back(instance);
        });
    draw_batch(pass, batch, selection);
  }
}

void ObjectPass::draw_batch(const Pass& pass, const ObjectBatch& batch,
                            const Selection& selection) {
  if (std::ranges::all_of(selection, &std::vector<ObjectInstance>::empty)) return;
  const ModelBuffers& buffers = pass.scene.object_buffers(batch.model.key);
  const gl::Program& program = pass.use(
      "objects/object.vert", pass.depth_only ? "objects/object_depth.frag" : "plants/mesh.frag");
  const bool is_scattered = batch.slot.use == ModelSlot::Use::scatter;
  const Scattering how =
      is_scattered
          ? pass.scene.data().world.detailed().region.recipe.scatter[batch.slot.index].scattering
          : Scattering();
  program.set("u_tint", batch.slot.tint);
  program.set("u_is_scattered", int(is_scattered));
  program.set("u_is_foliage", int(is_scattered && buffers.is_foliage()));
  program.set("u_floats", int(how.on == Footing::water));
  program.set("u_sink", float(how.sink));
  buffers.bind();
  for (int lod = 0; lod < model_lods; ++lod) {
    if (selection[lod].empty()) continue;
    instances_.fill(GL_ARRAY_BUFFER, selection[lod], GL_STREAM_DRAW);
    gl::float_attribute(4, 4, sizeof(ObjectInstance), offsetof(ObjectInstance, foot), true);
    gl::float_attribute(5, 4, sizeof(ObjectInstance), offsetof(ObjectInstance, lean), true);
    pass.stats.triangles += buffers.draw(lod, int(selection[lod].size()));
    ++pass.stats.draw_calls;
  }
}

}  // namespace comarca
