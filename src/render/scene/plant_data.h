#pragma once

#include "mesh/plants/plant_meshes.h"

namespace comarca {

/// A tree, boulder or fallen trunk, as `Plant` in shaders/plants/plant.glsl reads it.
struct Placement {
  glm::vec3 foot;
  float kind;  ///< the number of its mesh: a species, or one of the `Debris` after them
  float width_scale;
  float height_scale;
  float rotation;  ///< turns
  float random;    ///< 0 to 1
};

enum class Debris : std::uint8_t { boulder, log };

/// Trees by square plots. Inside a plot their order is random, so any first part is a fair sample.
struct TreeData {
  struct Plot {
    int first;
    int count;
    glm::vec3 low;  ///< of the trunks' feet
    glm::vec3 high;
  };

  Box area;  ///< positions are from its north-west corner

  std::vector<Placement> trees;
  std::vector<Plot> plots;
};

TreeData pack_trees(const std::vector<Tree>& trees, const Box& area);

/// All pictures are premultiplied.
struct PlantLooks {
  /// The kinds of ground cover, the herbs, and then each species' views.
  std::vector<SpriteView> sprites;
  /// Of each species, 1 m high, and then the debris. A species with the user's picture has none.
  std::vector<Surface> meshes;
  std::vector<Picture> atlases;  ///< one for each mesh
  /// For each species, the share of its sprites' width outside which they are empty.
  std::vector<float> sprite_widths{};
};

PlantLooks pack_plant_looks(const std::vector<Species>& species);

}  // namespace comarca
