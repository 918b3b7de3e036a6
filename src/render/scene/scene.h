#pragma once

#include "render/scene/land.h"
#include "render/scene/scene_data.h"

namespace comarca {

/// The most samples a side that the driver can show of a bounded map.
inline int showable_samples() {
  const int limit = gl::limits().texture_size;
  return limit >= most_shown_samples ? most_shown_samples
                                     : int(std::bit_floor(unsigned(limit - 1))) + 1;
}

/// A world on the GPU.
class Scene {
 public:
  struct Buildings {
    std::shared_ptr<const BuildingBatch> batch;
    gl::Buffer buffer{};
    gl::VertexArray layout{};
  };

  /// Its layout leaves the attributes of instances, 4 and 5, to whoever draws it.
  struct PlantMesh {
    gl::Buffer vertices;
    gl::Buffer indices;
    gl::VertexArray layout;
    int index_count = 0;
  };

  /// The shadows of trees and buildings: one map of all the land, and one of what is near.
  struct Shadows {
    gl::Texture depths;
    std::array<Hash, 2> drawn{};  ///< the key of what each map shows
  };

  /// Throws `gl::Exhausted` if the driver has too few texture units.
  Scene();

  /// Uploads the parts that differ from those it holds. If that throws, it is left empty.
  void show(std::shared_ptr<const SceneData> data);
  bool empty() const { return !data_; }
  const SceneData& data() const { return *data_; }

  /// Uploads a field for the overlay that shows it, unless it is there already.
  void show_field(const FieldInfo& field);

  /// Lets time pass for land and trees that have just arrived. Returns whether any moved.
  bool settle(double seconds);
  /// The share of their range out to which an endless world's trees have grown.
  float tree_growth() const { return tree_growth_; }

  /// Binds all textures but those of the land.
  void bind() const;

  const std::vector<Buildings>& buildings() const { return buildings_; }
  const std::vector<PlantMesh>& plant_meshes() const { return plant_meshes_; }

  LandTextures land;
  LandTextures surroundings;
  Shadows shadows;

 private:
  static constexpr int first_unit = int(Unit::layer_colours);

  gl::Texture& texture(Unit unit) { return textures_[int(unit) - first_unit]; }
  void upload_pairs(const auto& pairs, Unit colours, Unit normals, gl::Sampling sampling);
  void upload_plant_looks(const PlantLooks& looks);
  void upload_trees(const TreeData& trees);
  void upload_buildings(const BuildingBatches& batches);

  std::shared_ptr<const SceneData> data_;
  std::array<gl::Texture, int(Unit::noise) - first_unit + 1> textures_;
  std::vector<Buildings> buildings_;
  std::vector<PlantMesh> plant_meshes_;
  const FieldInfo* shown_field_ = nullptr;
  float tree_growth_ = 1;
};

}  // namespace comarca
