// A map to hand to players.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/picture.h"
#include "world/gazetteer.h"

namespace comarca {

struct Ink {
  glm::vec<3, std::uint8_t> colour;
  float opacity = 1;
};

/// Lines or outlines that are drawn alike. Positions and lengths are in pixels.
struct Marks {
  std::string name;
  std::vector<Path> paths{};
  std::optional<Ink> fill{};  ///< the paths are outlines, and one inside another is a hole
  std::optional<Ink> line{};
  double width = 1;
  double dash = 0;  ///< the length of each dash; 0 for an unbroken line
};

struct Label {
  std::string text;
  glm::dvec2 centre;
  double size;  ///< pixels to the em
  Colour colour;
  bool italic = false;
  glm::dvec2 along{1, 0};
  std::optional<PlaceName> place{};  ///< what it names

  /// The rectangle that holds its letters.
  Path outline() const;
};

/// A map as shapes and text, which can be written as SVG or painted.
struct Chart {
  glm::ivec2 size;
  Box area;                    ///< the land that it shows, in metres
  double scale;                ///< of lines and letters, against the usual
  Picture relief;              ///< tinted and shaded, from corner to corner
  std::vector<Marks> marks{};  ///< the first is drawn first
  std::vector<Label> labels{};

  double pixels_per_metre() const { return size.x / area.size().x; }
  glm::dvec2 pixel_of(glm::dvec2 place) const { return (place - area.low) * pixels_per_metre(); }
  /// Lines and letters grow with the map, in this many pixels.
  double point() const { return std::max(size.x, size.y) * scale / 1600; }
};

constexpr Colour paper_colour(244, 238, 219);
/// Ems from the middle of a label down to its baseline.
constexpr double baseline_drop = 0.33;

/// The `area` of a region with its woods, with `longest_side` pixels.
Chart draw_chart(const Region& region, const Box& area, int longest_side, Job& job,
                 double scale = 1);

Picture paint_chart(const Chart& chart);
std::string chart_svg(const Chart& chart);

}  // namespace comarca
