#include "render/scene/land.h"

#include <bit>

#include "render/light/sunlight.h"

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

LandTextures::LandTextures() {
  for (gl::Texture& one : textures_) one.allocate_array({1, 1}, 1, gl::r8, gl::Sampling::linear);
}

void LandTextures::show(const std::vector<Sheet>& sheets) {
  using enum gl::Sampling;
  const std::vector<Sheet> old = std::exchange(sheets_, {});  // empty until all is uploaded
  const int count = int(sheets.size());
  const auto upload = [&](auto group, Unit unit, gl::Format format, gl::Sampling sampling,
                          auto part) {
    unsigned unchanged = 0;
    for (int i = 0; i < count && count == std::ssize(old); ++i) {
      unchanged |= unsigned(sheets[i].*group == old[i].*group) << unsigned(i);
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
  upload(&Sheet::shape, Unit::flow, gl::rgba8, linear, &ShapeTexels::flow);
  if (!std::ranges::equal(sheets, old, {}, &Sheet::shape, &Sheet::shape))
    shadowed_for_ = glm::vec3(0);
  if (!std::ranges::equal(sheets, old, {}, &Sheet::paint, &Sheet::paint)) baked_for = 0;
  sheets_ = sheets;
  start_shifts(old);
}

void LandTextures::start_shifts(const std::vector<Sheet>& old) {
  const std::vector<float> before = std::exchange(unsettled_, std::vector<float>(sheets_.size()));
  unsigned kept = 0;
  for (std::size_t i = 0; i < sheets_.size(); ++i) {
    const auto same = std::ranges::find(old, sheets_[i].shape, &Sheet::shape);
    if (same != old.end()) sheets_[i].shift = same->shift;
    unsettled_[i] = same != old.end() ? before[same - old.begin()] : sheets_[i].shift ? 1 : 0;
    if (unsettled_[i] == 0) sheets_[i].shift.reset();
    if (unsettled_[i] == 0 || (same != old.end() && old.size() == sheets_.size())) kept |= 1U << i;
  }
  const auto shifting =
      std::ranges::find_if(sheets_, [](const Sheet& sheet) { return bool(sheet.shift); });
  if (shifting == sheets_.end()) return;
  texture(Unit::shift)
      .fill_array(
          int(sheets_.size()),
          [&](int i) -> auto& { return *(sheets_[i].shift ? sheets_[i] : *shifting).shift; },
          gl::rgba16f, gl::Sampling::linear, kept);
}

void LandTextures::show_field(const std::vector<Grid<std::uint8_t>>& grids, bool cyclic) {
  // Interpolating a cyclic field would draw a line wherever its ends meet.
  texture(Unit::field)
      .fill_array(
          int(grids.size()), [&](int i) -> auto& { return grids[i]; }, gl::r8,
          cyclic ? gl::Sampling::nearest : gl::Sampling::linear);
}

void LandTextures::light(glm::vec3 sun) {
  if (sheets_.empty() || std::exchange(shadowed_for_, sun) == sun) return;
  const std::vector<Grid<float>> shadows = land_shadows(sheets_, sun);
  texture(Unit::land_shadow)
      .fill_array(
          int(shadows.size()), [&](int i) -> auto& { return shadows[i]; }, gl::r32f,
          gl::Sampling::linear);
  baked_for = 0;
}

bool LandTextures::settle(double seconds) {
  constexpr double settling_time = 1.6;  // seconds
  bool moved = false;
  for (float& share : unsettled_) {
    moved = moved || share > 0;
    share = std::max(share - float(seconds / settling_time), 0.0F);
  }
  return moved;
}

void LandTextures::bind() const {
  for (int i = 0; i < std::ssize(textures_); ++i) textures_[i].bind(i + 1);
}

}  // namespace comarca
