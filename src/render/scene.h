#pragma once

#include "render/gl/objects.h"
#include "render/scene_data.h"

namespace comarca {

/// The texture units, in the order of `sampler_names`. Unit 0 stays free.
enum class Unit : std::uint8_t {
  surface = 1,
  features,
  ways,
  crops,
  lighting,
  field,
  weights_a,
  weights_b,
  cover,
  land_shadow,
  layer_colours,
  layer_normals,
  sprite_colours,
  sprite_normals,
  trees,
  noise,
  object_shadow,
};

constexpr std::array sampler_names{
    "u_surface",       "u_features",      "u_ways",           "u_crops",          "u_lighting",
    "u_field",         "u_weights_a",     "u_weights_b",      "u_cover",          "u_land_shadow",
    "u_layer_colours", "u_layer_normals", "u_sprite_colours", "u_sprite_normals", "u_trees",
    "u_noise",         "u_object_shadow"};

/// A world on the GPU.
class Scene {
 public:
  struct Buildings {
    std::shared_ptr<const BuildingBatch> batch;
    gl::Buffer buffer{};
    gl::VertexArray layout{};
  };

  /// The shadows of trees and buildings: one map of all the land, and one of what is near.
  struct Shadows {
    gl::Texture depths;
    std::array<Hash, 2> drawn{};  ///< the key of what each map shows
  };

  Scene();

  /// Uploads the parts that differ from those it holds.
  void show(std::shared_ptr<const SceneData> data);
  bool empty() const { return !data_; }
  const SceneData& data() const { return *data_; }

  /// Binds all textures, with the land's shadow for a sun in this direction.
  void bind(glm::vec3 sun);

  /// Uploads a field for the overlay that shows it, unless it is there already.
  void show_field(const FieldInfo& field);

  const std::vector<Buildings>& buildings() const { return buildings_; }
  Shadows& shadows() { return shadows_; }

 private:
  gl::Texture& texture(Unit unit) { return textures_[int(unit) - 1]; }
  void upload_sheets(const SceneData& old);
  void upload_buildings();

  std::shared_ptr<const SceneData> data_;
  std::array<gl::Texture, sampler_names.size() - 1> textures_;
  gl::Buffer tree_buffer_;
  std::vector<Buildings> buildings_;
  glm::vec3 shadowed_for_{0};
  const FieldInfo* shown_field_ = nullptr;
  Shadows shadows_;
};

}  // namespace comarca
