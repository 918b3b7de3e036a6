#include "render/scene.h"

#include "render/sunlight.h"

#include <bit>

namespace comarca {

namespace {

/// The shadow heights of each sheet. They are found from the widest sheet inward, so that mountains
/// beyond a sheet still shade it.
std::vector<Grid<float>> land_shadows(const std::vector<Sheet>& sheets, glm::vec3 sun) {
  const int most_samples = sheets.size() > 1 ? 385 : 1025;  // shadows are soft, so few will do
  std::vector<Grid<float>> shadows(sheets.size());
  Lattice wider;
  for (auto i = std::ssize(sheets) - 1; i >= 0; --i) {
    const Lattice& fine = sheets[i].shape->lattice;
    const Lattice lattice =
        lattice_over(fine.box(), std::min(std::max(fine.cols, fine.rows), most_samples));
    Grid<float> height = resample(sheets[i].shape->surface, fine, lattice, Filter::linear);
    for (int along = 0; wider.cols > 0 && along < lattice.cols; ++along) {
      for (const glm::ivec2 cell : {glm::ivec2(along, sun.z > 0 ? lattice.rows - 1 : 0),
                                    glm::ivec2(sun.x > 0 ? lattice.cols - 1 : 0, along)}) {
        float& edge = height(cell.x, cell.y);
        edge = std::max(edge, bilinear(shadows[i + 1], wider.cell_of(lattice.at(cell.x, cell.y))));
      }
    }
    shadows[i] = shadow_heights(height, lattice.spacing, sun);
    wider = lattice;
  }
  return shadows;
}

}  // namespace

Scene::Scene() {
  texture(Unit::noise).fill(noise_picture(), gl::Sampling::tiled);
  texture(Unit::field).allocate_array({1, 1}, 1, gl::r8);
}

void Scene::show(std::shared_ptr<const SceneData> data) {
  using gl::Sampling;
  const std::shared_ptr<const SceneData> old = data_ ? data_ : std::make_shared<SceneData>();
  data_ = std::move(data);
  upload_sheets(*old);
  shown_field_ = nullptr;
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
  using enum gl::Sampling;
  const std::vector<Sheet>& sheets = data_->sheets;
  const int count = int(sheets.size());
  const auto upload = [&](auto group, Unit unit, gl::Format format, gl::Sampling sampling,
                          auto part) {
    unsigned unchanged = 0;
    for (int i = 0; i < count && count == std::ssize(old.sheets); ++i) {
      unchanged |= unsigned(sheets[i].*group == old.sheets[i].*group) << unsigned(i);
    }
    if (std::popcount(unchanged) == count) return;
    texture(unit).fill_array(
        count, [&](int i) -> auto& { return *(sheets[i].*group).*part; }, format, sampling,
        unchanged);
  };
  upload(&Sheet::shape, Unit::surface, gl::r32f, linear, &ShapeTexels::surface);
  upload(&Sheet::shape, Unit::features, gl::rgba16, linear, &ShapeTexels::features);
  upload(&Sheet::shape, Unit::ways, gl::rgba8, linear, &ShapeTexels::ways);
  upload(&Sheet::shape, Unit::crops, gl::rgba8, nearest, &ShapeTexels::crops);
  upload(&Sheet::shape, Unit::lighting, gl::rgba8, mipmapped, &ShapeTexels::lighting);
  upload(&Sheet::paint, Unit::weights_a, gl::rgba8, mipmapped, &PaintTexels::weights_a);
  upload(&Sheet::paint, Unit::weights_b, gl::rgba8, mipmapped, &PaintTexels::weights_b);
  upload(&Sheet::paint, Unit::cover, gl::rgba8, linear, &PaintTexels::cover);
  if (!std::ranges::equal(sheets, old.sheets, {}, &Sheet::shape, &Sheet::shape))
    shadowed_for_ = glm::vec3(0);
}

void Scene::upload_buildings() {
  std::vector<Buildings> earlier = std::exchange(buildings_, {});
  for (const auto& batch : data_->buildings) {
    if (const auto same = std::ranges::find(earlier, batch, &Buildings::batch);
        same != earlier.end()) {
      buildings_.push_back(std::move(*same));
      continue;
    }
    buildings_.push_back({batch});
    glBindVertexArray(buildings_.back().layout.id());
    buildings_.back().buffer.fill(GL_ARRAY_BUFFER, batch->mesh.vertices);
    gl::float_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position), false);
    gl::float_attribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal), false);
    gl::float_attribute(2, 3, sizeof(Vertex), offsetof(Vertex, colour), false);
    gl::float_attribute(3, 1, sizeof(Vertex), offsetof(Vertex, finish), false);
  }
}

void Scene::show_field(const FieldInfo& field) {
  if (std::exchange(shown_field_, &field) == &field) return;
  std::vector<Grid<std::uint8_t>> grids;
  for (const World* view : views_of(data_->world)) {
    grids.push_back(sample_field(*view->patch.ground, field.name));
  }
  // Interpolating a cyclic field would draw a line wherever its ends meet.
  texture(Unit::field)
      .fill_array(
          int(grids.size()), [&](int i) -> auto& { return grids[i]; }, gl::r8,
          field.cyclic ? gl::Sampling::nearest : gl::Sampling::linear);
}

void Scene::bind(glm::vec3 sun) {
  if (std::exchange(shadowed_for_, sun) != sun) {
    const std::vector<Grid<float>> shadows = land_shadows(data_->sheets, sun);
    texture(Unit::land_shadow)
        .fill_array(
            int(shadows.size()), [&](int i) -> auto& { return shadows[i]; }, gl::r32f,
            gl::Sampling::linear);
  }
  for (int i = 0; i < std::ssize(textures_); ++i) textures_[i].bind(i + 1);
  shadows_.depths.bind(int(Unit::object_shadow));
}

}  // namespace comarca
