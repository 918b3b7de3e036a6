// Scattered objects, the user's buildings and the models of markers, packed for drawing.
#pragma once

#include "models/objects/slots.h"
#include "world/generator.h"

namespace comarca {

/// One instance. The attributes of shaders/objects/object.vert have the same layout.
struct ObjectInstance {
  glm::vec3 foot;
  float height;  ///< metres
  glm::vec2 lean;
  float rotation;  ///< turns
  float random;    ///< 0 to 1
};

/// The instances of one model, grouped into square chunks for culling.
struct ObjectChunks {
  struct Chunk {
    std::vector<ObjectInstance> instances;
    glm::vec3 low;  ///< the bounding box of their feet
    glm::vec3 high;
  };

  glm::dvec2 origin;  ///< what the positions are relative to
  std::vector<Chunk> chunks{};
  float tallest = 0;  ///< metres
};

struct ObjectBatch {
  ModelSlot slot;
  Keyed<Model> model;  ///< with premultiplied alpha
  float radius;        ///< of a sphere round the foot that holds the model, in its heights
  Keyed<ObjectChunks> instances;
};

/// One batch for each of the recipe's slots. Unchanged models and instances of `earlier` are
/// reused.
std::vector<ObjectBatch> pack_objects(const World& world, const std::vector<ObjectBatch>& earlier);

}  // namespace comarca
