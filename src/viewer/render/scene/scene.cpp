#include "viewer/render/scene/scene.h"

#include <fmt/format.h>
#include <bit>

namespace comarca {

Scene::Scene() {
  constexpr int units_in_a_shader = 16;  // the most that any shader uses, and OpenGL 3.3's minimum
  const gl::Limits& limits = gl::limits();
  if (limits.stage_units < units_in_a_shader || limits.texture_units <= std::ssize(sampler_names)) {
    throw gl::ResourceError(fmt::format(
        "drawing needs {} texture units, and {} in one shader. The graphics driver has {} and {}",
        sampler_names.size() + 1, units_in_a_shader, limits.texture_units, limits.stage_units));
  }
  texture(TextureUnit::noise).fill(noise_picture(), gl::Sampling::tiled);
}

void Scene::upload_pairs(const auto& pairs, TextureUnit colours, TextureUnit normals,
                         gl::Sampling sampling) {
  const int count = int(pairs.size());
  texture(colours).fill_array(
      count, [&](int i) -> auto& { return pairs[i].colour; }, gl::rgba8, sampling);
  texture(normals).fill_array(
      count, [&](int i) -> auto& { return pairs[i].normal; }, gl::rgba8, sampling);
}

void Scene::show(std::shared_ptr<const SceneData> data) {
  const std::shared_ptr<const SceneData> old =
      data_ ? std::move(data_) : std::make_shared<SceneData>();
  land.show(data->levels);
  surroundings.show(data->surroundings);
  shown_field_ = nullptr;
  if (data->layers != old->layers)
    upload_pairs(data->layers->textures, TextureUnit::layer_colours, TextureUnit::layer_normals,
                 gl::Sampling::tiled);
  if (data->plants != old->plants) upload_plant_assets(*data->plants);
  const bool has_new_trees = data->trees != old->trees || data->outer_trees != old->outer_trees;
  if (has_new_trees) upload_trees(*data);
  if (data->buildings != old->buildings) upload_buildings(data->buildings);
  upload_object_models(data->objects);
  upload_rock(data->world.rock);
  const auto shown = [](const ObjectBatch& batch) { return key_of(batch.model, batch.instances); };
  if (has_new_trees || data->buildings != old->buildings || data->plants != old->plants ||
      key_of(data->world.rock) != key_of(old->world.rock) ||
      !std::ranges::equal(data->objects, old->objects, {}, shown, shown))
    shadows.drawn = {};
  if (data->levels.front().morph && old->trees && old->trees->trees.empty()) tree_growth_ = 0;
  data_ = std::move(data);
}

void Scene::upload_plant_assets(const PlantAssets& assets) {
  upload_pairs(assets.sprites, TextureUnit::sprite_colours, TextureUnit::sprite_normals,
               gl::Sampling::mipmapped);
  plant_buffers_.clear();
  for (const Model& model : assets.models) plant_buffers_.emplace_back(model);
}

void Scene::upload_object_models(const std::vector<ObjectBatch>& batches) {
  std::erase_if(object_buffers_, [&](const auto& entry) {
    return std::ranges::none_of(
        batches, [&](const ObjectBatch& batch) { return batch.model.key == entry.first; });
  });
  for (const ObjectBatch& batch : batches)
    object_buffers_.try_emplace(batch.model.key, *batch.model);
}

void Scene::upload_rock(const RockPieces& pieces) {
  std::map<Hash, RockBuffers> earlier = std::exchange(rock_buffers_, {});
  for (const Keyed<RockPiece>& piece : pieces) {
    rock_buffers_.insert(earlier.extract(piece.key));
    rock_buffers_.try_emplace(piece.key, *piece);
  }
}

/// Stores each tree as two texels of a 2D texture, since a buffer texture may be limited to 65,536
/// texels. Those of the surroundings come last.
void Scene::upload_trees(const SceneData& data) {
  const int width = int(std::bit_floor(unsigned(gl::limits().texture_size)));
  const int per_row = width / 2;
  std::vector<Placement> padded = data.trees->trees;
  std::ranges::copy(data.outer_trees->trees, std::back_inserter(padded));
  const int rows = int(padded.size()) / per_row + 1;
  padded.resize(std::size_t(rows) * per_row);
  texture(TextureUnit::trees)
      .fill({width, rows}, gl::rgba32f, padded.data(), gl::Sampling::nearest);
}

void Scene::upload_buildings(const BuildingBatches& batches) {
  std::vector<Buildings> earlier = std::exchange(buildings_, {});
  for (const auto& batch : batches) {
    if (const auto same = std::ranges::find(earlier, batch, &Buildings::batch);
        same != earlier.end()) {
      buildings_.push_back(std::move(*same));
      continue;
    }
    buildings_.push_back({batch});
    glBindVertexArray(buildings_.back().layout.id());
    buildings_.back().buffer.fill(GL_ARRAY_BUFFER, batch->vertices);
    gl::float_attribute(0, 3, sizeof(BuildingVertex), offsetof(BuildingVertex, position), false);
    gl::byte_attribute(1, sizeof(BuildingVertex), offsetof(BuildingVertex, normal));
    gl::byte_attribute(2, sizeof(BuildingVertex), offsetof(BuildingVertex, colour));
  }
}

void Scene::show_field(const FieldInfo& field) {
  if (std::exchange(shown_field_, &field) == &field) return;
  std::vector<Grid<std::uint8_t>> grids;
  for (const World* view : views_of(data_->world))
    grids.push_back(sample_field(*view->patch.ground, field.id));
  land.show_field(grids, field.cyclic);
}

bool Scene::settle(double seconds) {
  constexpr double growing_time = 2;  // seconds
  const bool growing = tree_growth_ < 1;
  tree_growth_ = std::min(tree_growth_ + float(seconds / growing_time), 1.0F);
  return land.settle(seconds) || growing;
}

void Scene::bind() const {
  for (int i = 0; i < std::ssize(textures_); ++i) textures_[i].bind(first_unit + i);
  land.texture(TextureUnit::surface).bind(int(TextureUnit::map_surface));
  land.texture(TextureUnit::features).bind(int(TextureUnit::map_features));
  shadows.depths.bind(int(TextureUnit::object_shadow));
}

}  // namespace comarca
