// Annotations over the 3D view.
#pragma once

#include "recipe/recipe.h"
#include "viewer/render/camera.h"
#include "viewer/render/gl/objects.h"
#include "viewer/ui/widgets/imgui_compat.h"

namespace comarca {

/// Projects lines, labels and images onto the terrain, and draws them into the current window.
struct Overlay {
  const Camera& camera;
  HeightAt surface;
  glm::vec2 corner;  ///< the viewport's top left, in window coordinates
  glm::vec2 size;

  /// Projects a point to window coordinates; nothing if it is behind the camera.
  std::optional<glm::vec2> on_screen(glm::dvec3 point) const;
  std::optional<glm::vec2> on_screen(glm::dvec2 place) const {
    return on_screen(at_height(place, surface(place)));
  }
  /// The metres that one pixel covers at a place on the ground.
  double pixel_size(glm::dvec2 place) const;

  /// Draws a polyline that follows the ground. `thickness` is in pixels.
  void line(Path path, bool closed, ImU32 colour, float thickness) const;
  void ring(glm::dvec2 centre, double radius, ImU32 colour) const;
  void label(glm::dvec2 place, const std::string& words) const;
  /// A label that begins at a position in the window.
  static void caption(glm::vec2 start, const std::string& words);
  /// Drapes an image over `area` of the terrain.
  void drape(const gl::Texture& picture, const Box& area, float opacity) const;
};

}  // namespace comarca
