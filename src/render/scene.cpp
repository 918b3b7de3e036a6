#include "render/scene.h"

#include "render/sunlight.h"

namespace comarca {

Scene::Scene() { texture(Unit::noise).fill(noise_picture(), gl::Sampling::tiled); }

void Scene::show(std::shared_ptr<const SceneData> data) {
  using gl::Sampling;
  const std::shared_ptr<const SceneData> old = data_ ? data_ : std::make_shared<SceneData>();
  data_ = std::move(data);
  upload_sheets(*old);
  const auto upload_pairs = [&](const auto& pairs, Unit colours, Unit normals, Sampling sampling) {
    const int count = int(pairs.size());
    texture(colours).fill_array(
        count, [&](int i) -> auto& { return pairs[i].colour; }, gl::rgba8, sampling);
    texture(normals).fill_array(
        count, [&](int i) -> auto& { return pairs[i].normal; }, gl::rgba8, sampling);
  };
  if (data_->layers != old->layers) {
    upload_pairs(data_->layers->textures, Unit::layer_colours, Unit::layer_normals,
                 Sampling::tiled);
  }
  if (data_->sprites != old->sprites) {
    upload_pairs(*data_->sprites, Unit::sprite_colours, Unit::sprite_normals, Sampling::mipmapped);
  }
  if (data_->trees != old->trees) {
    tree_buffer_.fill(GL_TEXTURE_BUFFER, data_->trees->texels);
    texture(Unit::trees).view(tree_buffer_);
  }
  if (data_->buildings != old->buildings) upload_buildings();
  if (data_->trees != old->trees || data_->buildings != old->buildings ||
      data_->sprites != old->sprites) {
    shadows_.drawn = {};
  }
}

void Scene::upload_sheets(const SceneData& old) {
  using gl::Sampling;
  const std::vector<Sheet>& sheets = data_->sheets;
  const auto upload = [&](Unit unit, gl::Format format, Sampling sampling, auto part) {
    texture(unit).fill_array(
        int(sheets.size()), [&](int i) -> auto& { return part(sheets[i]); }, format, sampling);
  };
  if (!std::ranges::equal(sheets, old.sheets, {}, &Sheet::shape, &Sheet::shape)) {
    upload(
        Unit::surface, gl::r32f, Sampling::linear,
        [](const Sheet& s) -> auto& { return s.shape->surface; });
    upload(
        Unit::features, gl::rgba16, Sampling::linear,
        [](const Sheet& s) -> auto& { return s.shape->features; });
    upload(
        Unit::lighting, gl::rgba8, Sampling::mipmapped,
        [](const Sheet& s) -> auto& { return s.shape->lighting; });
    upload(
        Unit::traits, gl::rgba8, Sampling::linear,
        [](const Sheet& s) -> auto& { return s.shape->traits; });
    shadowed_for_ = glm::vec3(0);
  }
  if (!std::ranges::equal(sheets, old.sheets, {}, &Sheet::paint, &Sheet::paint)) {
    upload(
        Unit::weights_a, gl::rgba8, Sampling::mipmapped,
        [](const Sheet& s) -> auto& { return s.paint->weights[0]; });
    upload(
        Unit::weights_b, gl::rgba8, Sampling::mipmapped,
        [](const Sheet& s) -> auto& { return s.paint->weights[1]; });
    upload(
        Unit::cover, gl::rgba8, Sampling::linear,
        [](const Sheet& s) -> auto& { return s.paint->cover; });
  }
}

void Scene::upload_buildings() {
  std::vector<Vertex> vertices;
  buildings_.clear();
  for (const Mesh& mesh : *data_->buildings) {
    buildings_.push_back({int(vertices.size()), int(mesh.vertices.size()), mesh.origin});
    vertices.insert(vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
  }
  glBindVertexArray(building_layout_.id());
  building_buffer_.fill(GL_ARRAY_BUFFER, vertices);
  gl::float_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position), false);
  gl::float_attribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal), false);
  gl::float_attribute(2, 4, sizeof(Vertex), offsetof(Vertex, colour), false);  // with the finish
}

void Scene::bind(glm::vec3 sun) {
  if (std::exchange(shadowed_for_, sun) != sun) {
    std::vector<Grid<float>> shadows;
    for (const Sheet& sheet : data_->sheets) {
      // Shadows are soft, so a large map's are found on fewer samples.
      constexpr int most_samples = 1025;
      const Lattice& fine = sheet.shape->lattice;
      const Lattice lattice =
          lattice_over(fine.box(), std::min(std::max(fine.cols, fine.rows), most_samples));
      shadows.push_back(shadow_heights(
          resample(sheet.shape->surface, fine, lattice, Filter::linear), lattice.spacing, sun));
    }
    texture(Unit::land_shadow)
        .fill_array(
            int(shadows.size()), [&](int i) -> auto& { return shadows[i]; }, gl::r32f,
            gl::Sampling::linear);
  }
  for (int i = 0; i < std::ssize(textures_); ++i) textures_[i].bind(i + 1);
  shadows_.depths.bind(int(Unit::object_shadow));
}

}  // namespace comarca
