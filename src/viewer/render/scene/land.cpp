#include "viewer/render/scene/land.h"

#include <bit>

#include "viewer/render/light/sunlight.h"

namespace comarca {
namespace {

/// The `shadow_heights` of each level. Levels are swept from the widest inward, and each starts
/// from the wider level's shadow on its sunward edges, so that mountains outside a level still
/// shade it.
std::vector<Grid<float>> land_shadows(const std::vector<ClipmapLevel>& levels, glm::vec3 sun) {
  // Shadows are soft, so a coarse grid will do.
  const int max_samples = levels.size() > 1 ? 385 : 1025;
  std::vector<Grid<float>> shadows(levels.size());
  Lattice wider;
  for (auto i = std::ssize(levels) - 1; i >= 0; --i) {
    const Lattice& fine = levels[i].shape->lattice;
    const Lattice lattice =
        lattice_over(fine.box(), std::min(std::max(fine.cols, fine.rows), max_samples));
    Grid<float> height = resample(levels[i].shape->surface, fine, lattice, Filter::linear);
    for (int along = 0; wider.cols > 0 && along < lattice.cols; ++along) {
      for (const glm::ivec2 cell : {glm::ivec2(along, sun.z > 0 ? lattice.rows - 1 : 0),
                                    glm::ivec2(sun.x > 0 ? lattice.cols - 1 : 0, along)}) {
        float& edge = height(cell.x, cell.y);
        edge = std::max(edge, bilinear(shadows[i + 1], wider.cell_of(lattice.at(cell.x, cell.y))));
      }
    }
    if (const Period period = levels[i].shape->period; period.any()) {
      // The copies next to a wrapped map cast their shadows on it.
      const Lattice padded = lattice.grown(std::max(lattice.cols, lattice.rows) / 4);
      shadows[i] = Field{padded, shadow_heights(repeated(height, lattice, padded, period),
                                                lattice.spacing, sun)}
                       .crop(lattice);
    } else {
      shadows[i] = shadow_heights(height, lattice.spacing, sun);
    }
    wider = lattice;
  }
  return shadows;
}

}  // namespace

LandTextures::LandTextures() {
  for (gl::Texture& one : textures_) one.allocate_array({1, 1}, 1, gl::r8, gl::Sampling::linear);
}

void LandTextures::show(const std::vector<ClipmapLevel>& levels) {
  using enum gl::Sampling;
  const std::vector<ClipmapLevel> old =
      std::exchange(levels_, {});  // stays empty if an upload throws
  const int count = int(levels.size());
  const auto upload = [&](auto group, TextureUnit unit, gl::Format format, gl::Sampling sampling,
                          auto part) {
    unsigned unchanged = 0;
    for (int i = 0; i < count && count == std::ssize(old); ++i) {
      unchanged |= unsigned(levels[i].*group == old[i].*group) << unsigned(i);
    }
    if (std::popcount(unchanged) == count) return;
    texture(unit).fill_array(
        count, [&](int i) -> auto& { return *(levels[i].*group).*part; }, format, sampling,
        unchanged);
  };
  upload(&ClipmapLevel::shape, TextureUnit::surface, gl::r32f, linear, &ShapeTexels::surface);
  upload(&ClipmapLevel::shape, TextureUnit::features, gl::rgba16, linear, &ShapeTexels::features);
  upload(&ClipmapLevel::shape, TextureUnit::ways, gl::rgba8, linear, &ShapeTexels::ways);
  upload(&ClipmapLevel::shape, TextureUnit::crops, gl::rgba8, nearest, &ShapeTexels::crops);
  upload(&ClipmapLevel::shape, TextureUnit::lighting, gl::rgba8, mipmapped, &ShapeTexels::lighting);
  upload_weights(levels, old);

  upload(&ClipmapLevel::paint, TextureUnit::cover, gl::rgba8, linear, &PaintTexels::cover);
  upload(&ClipmapLevel::shape, TextureUnit::flow, gl::rgba8, linear, &ShapeTexels::flow);
  if (!std::ranges::equal(levels, old, {}, &ClipmapLevel::shape, &ClipmapLevel::shape))
    shadowed_for_ = glm::vec3(0);
  if (!std::ranges::equal(levels, old, {}, &ClipmapLevel::paint, &ClipmapLevel::paint))
    baked_for = 0;
  levels_ = levels;
  start_morphs(old);
}

/// No shader has a sampler to spare, so layers 8 to 15 follow the levels of layers 0 to 7 in the
/// same two textures.
void LandTextures::upload_weights(const std::vector<ClipmapLevel>& levels,
                                  const std::vector<ClipmapLevel>& old) {
  if (std::ranges::equal(levels, old, {}, &ClipmapLevel::paint, &ClipmapLevel::paint) ||
      levels.empty())
    return;
  const int count = int(levels.size());
  const int slices = count * int(levels.front().paint->weights.size()) / 2;
  unsigned unchanged = 0;
  for (int i = 0; i < slices && count == std::ssize(old); ++i)
    unchanged |= unsigned(levels[i % count].paint == old[i % count].paint) << unsigned(i);
  for (const int half : {0, 1}) {
    const auto slice = [&](int i) -> const Picture& {
      const std::vector<Picture>& weights = levels[i % count].paint->weights;
      return weights[(2 * (i / count) + half) % weights.size()];
    };
    texture(half == 0 ? TextureUnit::weights_a : TextureUnit::weights_b)
        .fill_array(slices, slice, gl::rgba8, gl::Sampling::mipmapped, unchanged);
  }
}

/// Starts the morph of each new level that has one, carries over those of levels kept from `old`,
/// and uploads the offsets.
void LandTextures::start_morphs(const std::vector<ClipmapLevel>& old) {
  const std::vector<float> before =
      std::exchange(morph_remaining_, std::vector<float>(levels_.size()));
  // A bit for each layer of the offsets' texture that needs no upload.
  unsigned kept = 0;
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    const auto same = std::ranges::find(old, levels_[i].shape, &ClipmapLevel::shape);
    if (same != old.end()) levels_[i].morph = same->morph;
    morph_remaining_[i] = same != old.end() ? before[same - old.begin()] : levels_[i].morph ? 1 : 0;
    if (morph_remaining_[i] == 0) levels_[i].morph.reset();
    if (morph_remaining_[i] == 0 || (same != old.end() && old.size() == levels_.size()))
      kept |= 1U << i;
  }
  const auto morphing =
      std::ranges::find_if(levels_, [](const ClipmapLevel& level) { return bool(level.morph); });
  if (morphing == levels_.end()) return;
  texture(TextureUnit::shift)
      .fill_array(
          int(levels_.size()),
          [&](int i) -> auto& { return *(levels_[i].morph ? levels_[i] : *morphing).morph; },
          gl::rgba16f, gl::Sampling::linear, kept);
}

void LandTextures::show_field(const std::vector<Grid<std::uint8_t>>& grids, bool cyclic) {
  // Interpolating a cyclic field would draw a line wherever its ends meet.
  texture(TextureUnit::field)
      .fill_array(
          int(grids.size()), [&](int i) -> auto& { return grids[i]; }, gl::r8,
          cyclic ? gl::Sampling::nearest : gl::Sampling::linear);
}

void LandTextures::update_shadows(glm::vec3 sun) {
  if (levels_.empty() || std::exchange(shadowed_for_, sun) == sun) return;
  const std::vector<Grid<float>> shadows = land_shadows(levels_, sun);
  texture(TextureUnit::land_shadow)
      .fill_array(
          int(shadows.size()), [&](int i) -> auto& { return shadows[i]; }, gl::r32f,
          gl::Sampling::linear);
  baked_for = 0;
}

bool LandTextures::settle(double seconds) {
  constexpr double morph_duration = 1.6;  // seconds
  bool moved = false;
  for (float& share : morph_remaining_) {
    moved = moved || share > 0;
    share = std::max(share - float(seconds / morph_duration), 0.0F);
  }
  return moved;
}

void LandTextures::bind() const {
  for (int i = 0; i < std::ssize(textures_); ++i) textures_[i].bind(i + 1);
}

}  // namespace comarca
