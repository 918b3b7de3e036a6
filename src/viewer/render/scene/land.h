// The GPU textures of one land: the world's own, or the surroundings of a bounded map.
#pragma once

#include "viewer/render/gl/objects.h"
#include "viewer/render/scene/clipmap.h"
#include "viewer/render/scene/units.h"

namespace comarca {

/// A clipmap on the GPU. Each level is one layer of every array texture.
class LandTextures {
 public:
  LandTextures();

  /// Uploads the levels that differ from those already on the GPU.
  void show(const std::vector<ClipmapLevel>& levels);
  /// Uploads a field for its overlay view mode, as one grid for each level. A `cyclic` field, such
  /// as an angle, is not interpolated.
  void show_field(const std::vector<Grid<std::uint8_t>>& grids, bool cyclic);
  /// Recomputes the terrain's self-shadowing if the sun or the heights have changed.
  void update_shadows(glm::vec3 sun);

  /// Advances the morphs of newly arrived levels by `seconds`. Returns whether any was morphing.
  bool settle(double seconds);
  /// How much of a level's morph offset still applies: 1 when the level arrives, and 0 at the end.
  float morph_weight(int level) const { return smoothstep(0.0F, 1.0F, morph_remaining_[level]); }

  void bind() const;
  const std::vector<ClipmapLevel>& levels() const { return levels_; }
  const gl::Texture& texture(TextureUnit unit) const { return textures_[int(unit) - 1]; }
  gl::Texture& texture(TextureUnit unit) { return textures_[int(unit) - 1]; }

  Hash baked_for = 0;  ///< the key of the lighting in the baked texture; 0 if out of date

 private:
  void upload_weights(const std::vector<ClipmapLevel>& levels,
                      const std::vector<ClipmapLevel>& old);
  void start_morphs(const std::vector<ClipmapLevel>& old);

  std::vector<ClipmapLevel> levels_;
  std::vector<float> morph_remaining_;  ///< for each level, the share of its morph still to run
  std::array<gl::Texture, std::size_t(TextureUnit::baked)> textures_;
  glm::vec3 shadowed_for_{0};  ///< the sun direction of the shadow texture; 0 if out of date
};

}  // namespace comarca
