// A world packed for the GPU. Packing needs no OpenGL, so it runs on a worker thread. Unchanged
// parts are shared with the previous packing, and are not uploaded again.
#pragma once

#include "models/materials.h"
#include "viewer/render/scene/building_data.h"
#include "viewer/render/scene/clipmap.h"
#include "viewer/render/scene/object_data.h"
#include "viewer/render/scene/plant_data.h"

namespace comarca {

/// The most samples along a side that the viewer shows. A finer map is still exported in full.
constexpr int most_shown_samples = 4097;

/// The texture of each ground layer.
struct LayerTextures {
  std::vector<GroundTexture> textures;
  std::vector<glm::vec3> means;  ///< each texture's mean colour: linear, and untinted
  std::vector<double> aspects;   ///< the height of each as it was read, over its width
  bool is_glossy = false;        ///< whether any has a roughness map
};

/// Everything that `Scene` uploads. Parts are immutable, so equal pointers mean equal contents.
struct SceneData {
  World world;
  /// The clipmap, finest level first; all levels have equally many samples.
  std::vector<ClipmapLevel> levels;
  /// The clipmap of the land beyond a bounded map. It may be empty.
  std::vector<ClipmapLevel> surroundings;
  std::shared_ptr<const TreeData> trees;
  BuildingBatches buildings;
  std::shared_ptr<const LayerTextures> layers;
  std::shared_ptr<const PlantAssets> plants;
  std::vector<ObjectBatch> objects{};
  std::shared_ptr<const TreeData> outer_trees{};  ///< those of the surroundings

  /// The level that covers the world's own patch.
  const ClipmapLevel& own_level() const {
    return world.is_streamed ? levels[world.closer.size()] : levels.back();
  }
};

/// Packs `world`, reusing the unchanged parts of `previous`, which may be null.
SceneData pack_scene(World world, const SceneData* previous);

}  // namespace comarca
