// The cartographic map for players, as vector shapes and labels over shaded relief.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/gazetteer.h"
#include "core/geometry/picture.h"

namespace comarca {

/// An sRGB colour with an opacity.
struct Ink {
  glm::vec<3, std::uint8_t> colour;
  float opacity = 1;
};

/// A layer of polylines or polygons that share one style. Positions and lengths are in pixels.
struct MapLayer {
  std::string name;  ///< the layer's class in the SVG
  std::vector<Path> paths{};
  std::optional<Ink> fill{};  ///< if set, the paths are polygons, filled by the even-odd rule
  std::optional<Ink> line{};  ///< the stroke, if any
  double width = 1;           ///< of the stroke
  double dash = 0;            ///< the length of each dash; 0 for a solid line
};

struct Label {
  std::string text;
  glm::dvec2 centre;
  double size;  ///< pixels per em
  Colour colour;
  bool italic = false;
  glm::dvec2 along{1, 0};            ///< the unit direction of the baseline
  std::optional<PlaceName> place{};  ///< the place that is labelled; empty for text in the legend

  /// The label's oriented bounding box, in pixels.
  Path outline() const;
};

/// A map as shapes and text, which can be written as SVG or rasterised.
struct Chart {
  glm::ivec2 size;  ///< pixels
  Box area;         ///< the part of the world that is shown, in metres
  double scale;     ///< multiplies line widths and text sizes
  Picture relief;   ///< the hillshade with elevation tints, stretched over the whole map
  std::vector<MapLayer> marks{};  ///< in drawing order
  std::vector<Label> labels{};

  double pixels_per_metre() const { return size.x / area.size().x; }
  glm::dvec2 pixel_of(glm::dvec2 place) const { return (place - area.low) * pixels_per_metre(); }
  /// Pixels per point, which converts the style's line widths and text sizes to the pixels that
  /// layers and labels hold. It grows with the map, and is 1 on a map of 1600 pixels at scale 1.
  double point() const { return std::max(size.x, size.y) * scale / 1600; }
};

constexpr Colour paper_colour(244, 238, 219);
/// The distance from a label's centre down to its baseline, in ems.
constexpr double baseline_drop = 0.33;

/// Builds the map of `area`, with `longest_side` pixels along its longer side. The region's forests
/// must have been solved.
Chart draw_chart(const Region& region, const Box& area, int longest_side, Job& job,
                 double scale = 1);

/// Rasterises a map with anti-aliasing.
Picture paint_chart(const Chart& chart);
std::string chart_svg(const Chart& chart);

}  // namespace comarca
