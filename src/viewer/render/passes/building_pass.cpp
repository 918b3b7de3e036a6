#include "viewer/render/passes/building_pass.h"

namespace comarca {

void draw_buildings(const Pass& pass) {
  constexpr float fine_range = 260;  // metres to the last fine mesh, per unit of focal length
  if (pass.scene.buildings().empty()) return;
  const gl::Program& program = pass.use(
      "buildings/building.vert", pass.depth_only ? "common/depth.frag" : "buildings/building.frag");
  for (const Scene::Buildings& buildings : pass.scene.buildings()) {
    const BuildingBatch& batch = *buildings.batch;
    const glm::vec3 origin = batch.origin - pass.anchor;
    const glm::vec3 low = origin + batch.low;
    const glm::vec3 high = origin + batch.high;
    if (!pass.frustum.intersects(low, high)) continue;
    const float distance = glm::distance(glm::clamp(pass.eye, low, high), pass.eye);
    const bool fine = !pass.depth_only && batch.coarse_count < std::ssize(batch.vertices) &&
                      distance < fine_range * pass.focal_length;
    const int skipped = pass.depth_only || pass.shows_meshes_at(distance) ? 0 : batch.wall_count;
    const int first = fine ? batch.coarse_count : skipped;
    const int count = (fine ? int(batch.vertices.size()) : batch.coarse_count) - first;
    if (count == 0) continue;
    program.set("u_origin", origin);
    glBindVertexArray(buildings.layout.id());
    glDrawArrays(GL_TRIANGLES, first, count);
    pass.stats.triangles += count / 3;
    ++pass.stats.draw_calls;
  }
}

}  // namespace comarca
