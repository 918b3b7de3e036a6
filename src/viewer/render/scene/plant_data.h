// Tree instances, sprites and plant meshes, packed for the GPU.
#pragma once

#include "models/plants/plant_meshes.h"

namespace comarca {

/// One instance of a tree, boulder or fallen trunk. `Plant` in shaders/plants/plant.glsl has the
/// same layout.
struct Placement {
  glm::vec3 foot;
  float kind;  ///< the mesh index: the species come first, and then the `Debris`
  float width_scale;
  float height_scale;
  float rotation;  ///< turns
  float random;    ///< 0 to 1
};

enum class Debris : std::uint8_t { boulder, log };

/// Tree instances, grouped into square chunks for culling. Their order within a chunk is random, so
/// any prefix of a chunk is an even thinning of it.
struct TreeData {
  struct Chunk {
    int first;  ///< index into `trees`
    int count;
    glm::vec3 low;  ///< the bounding box of the trunks' feet
    glm::vec3 high;
  };

  Box area;  ///< positions are relative to this area's north-west corner

  std::vector<Placement> trees;
  std::vector<Chunk> chunks;
};

TreeData pack_trees(const std::vector<Tree>& trees, const Box& area);

/// The sprites, meshes and texture atlases of all plants. All pictures have premultiplied alpha.
struct PlantAssets {
  /// In order: the kinds of ground cover, the herbs, and `sprite_views` views of each species.
  std::vector<SpriteView> sprites;
  /// One model for each species, 1 m high, followed by one for each `Debris`. It has no mesh for a
  /// species that uses a picture, and a second, coarser one for a user's model.
  std::vector<Model> models;
  /// For each species, the central share of its sprites' width that holds all visible pixels.
  std::vector<float> sprite_widths{};
  std::vector<float> sprite_spreads{};
};

/// Premultiplies a model's atlas, and fits it to the driver's textures.
Model for_drawing(Model model);

PlantAssets pack_plant_assets(const std::vector<Species>& species);

}  // namespace comarca
