// A world packed for the GPU. Packing needs no OpenGL, so it runs on a worker; parts that did not
// change are shared with the packing before, and are not uploaded again.
#pragma once

#include "formats/materials.h"
#include "render/scene/building_data.h"
#include "render/scene/plant_data.h"
#include "render/scene/sheets.h"

namespace comarca {

/// A finer map is shown at this resolution, and exported at its own.
constexpr int most_shown_samples = 4097;

struct LayerTextures {
  std::vector<GroundTexture> textures;
  std::vector<glm::vec3> means;  ///< linear, without tints
};

struct SceneData {
  World world;
  std::vector<Sheet> sheets;  ///< from the finest; each lies inside the next, and all have one size
  std::vector<Sheet> surroundings;  ///< likewise
  std::shared_ptr<const TreeData> trees;
  BuildingBatches buildings;
  std::shared_ptr<const LayerTextures> layers;
  std::shared_ptr<const PlantLooks> plants;
};

/// `previous` may be null.
SceneData pack_scene(World world, const SceneData* previous);

}  // namespace comarca
