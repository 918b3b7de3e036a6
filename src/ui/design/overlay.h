#pragma once

#include "render/camera.h"
#include "render/gl/objects.h"
#include "ui/widgets/imgui_compat.h"
#include "world/recipe.h"

namespace comarca {

/// Draws lines that lie on the land over the 3D picture, into the current window.
struct Overlay {
  const Camera& camera;
  HeightAt surface;
  glm::vec2 corner;  ///< of the picture
  glm::vec2 size;

  /// None for a point behind the camera.
  std::optional<glm::vec2> on_screen(glm::dvec3 point) const;
  std::optional<glm::vec2> on_screen(glm::dvec2 place) const {
    return on_screen(at_height(place, surface(place)));
  }
  /// Metres that a pixel covers at a place.
  double pixel_size(glm::dvec2 place) const;

  void line(Path path, bool closed, ImU32 colour, float thickness) const;
  void ring(glm::dvec2 centre, double radius, ImU32 colour) const;
  void label(glm::dvec2 place, const std::string& words) const;
  void drape(const gl::Texture& picture, const Box& area, float opacity) const;
};

}  // namespace comarca
