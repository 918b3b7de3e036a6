// The Tile map page.
#pragma once

#include "analysis/tile_map.h"
#include "viewer/render/gl/objects.h"
#include "world/generator.h"

namespace comarca {

/// Shows the world as the tiles that `comarca print` prints, with a legend.
class TilePage {
 public:
  /// Fills the current window.
  void draw(const World& world);

 private:
  void follow(const World& world);
  void draw_legend() const;

  Hash key_ = 0;
  gl::Texture picture_;
  gl::Texture tileset_;
  std::array<int, tile_names.size()> counts_{};
};

}  // namespace comarca
