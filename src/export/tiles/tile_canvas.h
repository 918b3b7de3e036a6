// A small picture that is painted with smooth-edged shapes.
#pragma once

#include "core/geometry/picture.h"
#include "core/geometry/polygon.h"

namespace comarca {

/// An sRGB colour from 0 to 255, with an opacity from 0 to 1.
using Paint = glm::vec4;

constexpr Paint paint_of(unsigned rgb, float opacity = 1) {
  return {float(rgb >> 16U), float(rgb >> 8U & 255U), float(rgb & 255U), opacity};
}

/// Its coordinates run right and down from its middle, in units of its width.
class TileCanvas {
 public:
  explicit TileCanvas(glm::ivec2 size) : pixels_(size.x, size.y, glm::vec4(0)) {}

  double pixel_size() const { return 1.0 / pixels_.cols(); }

  /// Paints all where `distance(point)` is negative.
  template <class Distance>
  void fill(Paint paint, Distance distance) {
    for (int i = 0; i < pixels_.size(); ++i) {
      const float opacity = paint.a * saturate(0.5F - float(distance(point_of(i)) / pixel_size()));
      pixels_[i] = blend(pixels_[i], glm::vec4(glm::vec3(paint), 1), opacity);
    }
  }

  /// `outline` is the width of a border of the same paint.
  void polygon(Paint paint, const Path& corners, double outline = 0) {
    const Box near = bounds_of(corners).grown(outline + pixel_size());
    fill(paint, [&](glm::dvec2 point) {
      return near.contains(point) ? signed_distance(corners, point) - outline : 1;
    });
  }

  void box(Paint paint, glm::dvec2 low, glm::dvec2 high, double outline = 0) {
    polygon(paint, {low, {high.x, low.y}, high, {low.x, high.y}}, outline);
  }

  void ellipse(Paint paint, glm::dvec2 centre, glm::dvec2 radii) {
    fill(paint, [&](glm::dvec2 point) {
      return (glm::length((point - centre) / radii) - 1) * std::min(radii.x, radii.y);
    });
  }

  /// The picture, with nothing where `is_shown(point)` is false.
  template <class IsShown>
  Picture picture(IsShown is_shown) const {
    Picture result(pixels_.cols(), pixels_.rows(), Rgba(0));
    for (int i = 0; i < result.size(); ++i) {
      const glm::vec4 pixel = pixels_[i];
      if (pixel.a > 0 && is_shown(point_of(i)))
        result[i] = Rgba(glm::vec3(pixel) / pixel.a + 0.5F, to_byte(pixel.a));
    }
    return result;
  }

 private:
  glm::dvec2 point_of(int index) const {
    return (glm::dvec2(pixels_.cell(index)) + 0.5 -
            glm::dvec2(pixels_.cols(), pixels_.rows()) / 2.0) *
           pixel_size();
  }

  Grid<glm::vec4> pixels_;  ///< multiplied by their opacity
};

}  // namespace comarca
