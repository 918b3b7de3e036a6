// The Tile map page.
#pragma once

#include "analysis/tile_map.h"
#include "viewer/render/gl/objects.h"
#include "world/generator.h"

namespace comarca {

/// Shows the world as the tiles that an export for Tiled has, with a legend.
class TilePage {
 public:
  /// Fills the current window.
  void draw(const World& world, CellParams& cells);

 private:
  void follow(const World& world);
  void follow_board(const World& world);
  void draw_legend() const;
  void mark_castles(const World& world, glm::vec2 corner, glm::vec2 size) const;

  /// A kind of tile, and how many cells are of it.
  struct LegendEntry {
    const char* name;
    std::ptrdiff_t count;
  };

  Hash key_ = 0;
  gl::Texture picture_;
  gl::Texture tileset_;
  std::vector<LegendEntry> legend_;  ///< in the order of the pictures in `tileset_`
  float zoom_ = 1;
  glm::vec2 middle_{0.5F};  ///< the point of the picture that is in the middle of the page
};

}  // namespace comarca
