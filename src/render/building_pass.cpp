#include "render/building_pass.h"

namespace comarca {

void draw_buildings(const Pass& pass) {
  constexpr float max_radius = 160;  // metres from a building's origin
  if (pass.scene.buildings().empty()) return;
  const gl::Program& program = pass.use(
      "buildings/building.vert", pass.depth_only ? "common/depth.frag" : "buildings/building.frag");
  glBindVertexArray(pass.scene.building_vertices().id());
  for (const Scene::Building& building : pass.scene.buildings()) {
    const glm::vec3 origin = building.origin - pass.anchor;
    if (!pass.frustum.sees(origin - max_radius, origin + max_radius)) continue;
    program.set("u_origin", origin);
    glDrawArrays(GL_TRIANGLES, building.first, building.count);
    pass.stats.triangles += building.count / 3;
    ++pass.stats.draw_calls;
  }
}

}  // namespace comarca
