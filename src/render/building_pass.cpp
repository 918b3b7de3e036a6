#include "render/building_pass.h"

namespace comarca {

void draw_buildings(const Pass& pass) {
  constexpr float largest = 160;  // metres from a building's origin
  if (pass.scene.buildings().empty()) return;
  const gl::Program& program =
      pass.use("building.vert", pass.depth_only ? "depth.frag" : "building.frag");
  glBindVertexArray(pass.scene.building_vertices().id());
  for (const Scene::Building& building : pass.scene.buildings()) {
    const glm::vec3 origin = building.origin - pass.anchor;
    if (!pass.frustum.sees(origin - largest, origin + largest)) continue;
    program.set("u_origin", glm::vec4(origin, 0));
    glDrawArrays(GL_TRIANGLES, building.first, building.count);
    pass.stats.triangles += building.count / 3;
    ++pass.stats.draw_calls;
  }
}

}  // namespace comarca
