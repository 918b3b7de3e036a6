// Draws the hills, mountains, trees and buildings of the tileset.
#pragma once

#include "export/tiles/tile_canvas.h"
#include "export/tiles/tileset.h"

namespace comarca {

void draw_figure(TileFigure figure, unsigned variant, TileCanvas& canvas);

}  // namespace comarca
