// A world packed for the GPU. Packing needs no OpenGL, so it runs on a worker; parts that did not
// change are shared with the packing before, and are not uploaded again.
#pragma once

#include "formats/materials.h"
#include "mesh/mesh.h"
#include "render/building_data.h"
#include "world/generator.h"

namespace comarca {

/// A finer map is shown at this resolution, and exported at its own.
constexpr int most_shown_samples = 4097;

/// Lengths in a `Features` texel span this many metres either side of zero.
constexpr float feature_span = 64;

/// The offset to the nearest road, the distance to it, and the water's depth.
using Features = glm::vec<4, std::uint16_t>;

struct ShapeTexels {
  Lattice lattice;
  Grid<float> surface;  ///< the ground, or the water on it
  Grid<Features> features;
  Grid<Way> ways;
  Grid<CropSample> crops;
  Picture lighting;  ///< the normal's x and z, and the share of the sky that is seen
  /// The lowest and highest surface in blocks of `bounds_block` cells, then of twice that, and on.
  std::vector<Grid<glm::vec2>> bounds;
  bool ringed_by_sea;
};

constexpr int bounds_block = 16;

struct PaintTexels {
  Picture weights_a;  ///< of the first four layers
  Picture weights_b;
  Picture cover;  ///< grass, flowers, rocks and canopy
};

/// One patch as textures. An endless world has several, nested like the levels of a clipmap.
struct Sheet {
  std::shared_ptr<const ShapeTexels> shape;
  std::shared_ptr<const PaintTexels> paint;
};

/// Trees by square plots. Inside a plot their order is random, so any first part is a fair sample.
struct TreeData {
  struct Plot {
    int first;
    int count;
    glm::vec3 low;  ///< of the trunks' feet
    glm::vec3 high;
  };

  Box area;  ///< positions are from its north-west corner

  /// Two for each tree, as `fetch_tree` in shaders/plants/tree.vert reads them.
  std::vector<glm::vec4> texels;
  std::vector<Plot> plots;
};

struct LayerTextures {
  std::vector<GroundTexture> textures;
  std::vector<glm::vec3> means;  ///< linear, without tints
};

struct SceneData {
  World world;
  std::vector<Sheet> sheets;  ///< from the finest; each lies inside the next, and all have one size
  std::shared_ptr<const TreeData> trees;
  BuildingBatches buildings;
  std::shared_ptr<const LayerTextures> layers;
  /// Premultiplied. The kinds of ground cover, then each species' views.
  std::shared_ptr<const std::vector<SpriteView>> sprites;
};

/// The world's views, from the finest: one for each sheet.
std::vector<const World*> views_of(const World& world);

/// `previous` may be null.
SceneData pack_scene(World world, const SceneData* previous);

}  // namespace comarca
