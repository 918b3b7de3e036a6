// The textures and buffers that hold a world on the GPU.
#pragma once

#include "viewer/render/scene/land.h"
#include "viewer/render/scene/model_buffers.h"
#include "viewer/render/scene/rock_buffers.h"
#include "viewer/render/scene/scene_data.h"

namespace comarca {

/// The most samples along a side of a bounded map that the driver's textures can show.
inline int showable_samples() {
  const int limit = gl::limits().texture_size;
  return limit >= most_shown_samples ? most_shown_samples
                                     : int(std::bit_floor(unsigned(limit - 1))) + 1;
}

/// The GPU copy of a `SceneData`, with the shadow maps that were drawn of it.
class Scene {
 public:
  /// One building batch and its vertex buffer.
  struct Buildings {
    std::shared_ptr<const BuildingBatch> batch;
    gl::Buffer buffer{};
    gl::VertexArray layout{};
  };

  /// The shadow maps of trees and buildings, indexed by `wide_shadow` and `near_shadow`.
  struct Shadows {
    gl::Texture depths;
    std::array<Hash, 2> drawn{};  ///< the key of each map's contents; 0 forces a redraw
  };

  /// Throws `gl::ResourceError` if the driver has too few texture units.
  Scene();

  /// Uploads the parts of `data` that differ from those already on the GPU. If an upload throws,
  /// the scene is left empty.
  void show(std::shared_ptr<const SceneData> data);
  bool empty() const { return !data_; }
  const SceneData& data() const { return *data_; }

  /// Uploads a field for its overlay view mode, unless it is on the GPU already.
  void show_field(const FieldInfo& field);

  /// Advances by `seconds` the transitions that blend in newly arrived land and trees. Returns
  /// whether any was running.
  bool settle(double seconds);
  /// The share of their full range out to which an endless world's trees are drawn. It grows from 0
  /// to 1 after they first arrive.
  float tree_growth() const { return tree_growth_; }

  /// Binds the scene's textures. `LandTextures::bind` binds those of a land.
  void bind() const;

  const std::vector<Buildings>& buildings() const { return buildings_; }
  const std::vector<ModelBuffers>& plant_buffers() const { return plant_buffers_; }
  const ModelBuffers& object_buffers(Hash model) const { return object_buffers_.at(model); }
  const RockBuffers& rock_buffers(Hash piece) const { return rock_buffers_.at(piece); }

  LandTextures land;
  LandTextures surroundings;
  Shadows shadows;

 private:
  static constexpr int first_unit = int(TextureUnit::layer_colours);

  gl::Texture& texture(TextureUnit unit) { return textures_[int(unit) - first_unit]; }
  void upload_pairs(const auto& pairs, TextureUnit colours, TextureUnit normals,
                    gl::Sampling sampling);
  void upload_plant_assets(const PlantAssets& assets);
  void upload_trees(const SceneData& data);
  void upload_object_models(const std::vector<ObjectBatch>& batches);
  void upload_rock(const RockPieces& pieces);
  void upload_buildings(const BuildingBatches& batches);

  std::shared_ptr<const SceneData> data_;
  std::array<gl::Texture, int(TextureUnit::noise) - first_unit + 1> textures_;
  std::vector<Buildings> buildings_;
  std::vector<ModelBuffers> plant_buffers_;
  std::map<Hash, ModelBuffers> object_buffers_;  ///< by the key of the model
  std::map<Hash, RockBuffers> rock_buffers_;     ///< by the key of the piece
  const FieldInfo* shown_field_ = nullptr;
  float tree_growth_ = 1;
};

}  // namespace comarca
