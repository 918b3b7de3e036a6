#pragma once

#include "render/gl/objects.h"
#include "render/scene/sheets.h"
#include "render/scene/units.h"

namespace comarca {

/// A set of nested sheets on the GPU.
class LandTextures {
 public:
  LandTextures();

  /// Uploads the sheets that differ from those it holds.
  void show(const std::vector<Sheet>& sheets);
  /// Uploads one grid for each sheet, for the overlay that shows a field.
  void show_field(const std::vector<Grid<std::uint8_t>>& grids, bool cyclic);
  /// Casts the land's own shadow, unless it is there already.
  void light(glm::vec3 sun);

  /// Lets time pass for the sheets that are taking their form. Returns whether there are any.
  bool settle(double seconds);
  /// The share of a sheet's shift that still shows.
  float unsettled(int sheet) const { return smoothstep(0.0F, 1.0F, unsettled_[sheet]); }

  void bind() const;
  const std::vector<Sheet>& sheets() const { return sheets_; }
  const gl::Texture& texture(Unit unit) const { return textures_[int(unit) - 1]; }
  gl::Texture& texture(Unit unit) { return textures_[int(unit) - 1]; }

  Hash baked_for = 0;  ///< the key of the light in the baked texture, or 0

 private:
  void start_shifts(const std::vector<Sheet>& old);

  std::vector<Sheet> sheets_;
  std::vector<float> unsettled_;
  std::array<gl::Texture, std::size_t(Unit::baked)> textures_;
  glm::vec3 shadowed_for_{0};
};

}  // namespace comarca
