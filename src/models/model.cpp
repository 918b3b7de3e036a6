#include "models/model.h"

namespace comarca {

glm::vec2 Model::reach() const {
  glm::vec2 most(0);
  for (const glm::vec3 position : lods.front().positions)
    most = glm::max(most, glm::abs(on_map(position)));
  return most;
}

Model scaled(Model model, float scale) {
  for (Surface& surface : model.lods) {
    for (glm::vec3& position : surface.positions) position *= scale;
  }
  model.trunk_radius *= scale;
  return model;
}

}  // namespace comarca
