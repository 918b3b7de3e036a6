#include "analysis/tile_map.h"

#include "world/sample/patch.h"

namespace comarca {

Grid<Tile> make_tile_map(const Region& region, const Box& area, Job& job) {
  const Lattice& cells = region.woods->cells;
  const SampledGround ground = sample_ground(region, cells, job);
  Grid<Tile> tiles = map_grids(
      [](float depth, CropSample field, std::uint8_t forest) {
        if (depth > 0) return Tile::water;
        if (field.crop() != Crop::none) return Tile::field;
        return forest != 0 ? Tile::tree : Tile::soil;
      },
      ground.water_depth, ground.crops, region.woods->forest);
  const auto draw = [&](const Path& path, Tile tile) {
    for (const glm::ivec2 cell : cells_along(path, cells)) tiles(cell.x, cell.y) = tile;
  };
  for (const River& river : region.terrain->rivers) draw(on_map(river.points), Tile::water);
  for (const Lane& lane : region.settlement->lanes) draw(on_map(lane.points), Tile::path);
  for (const Village& village : region.settlement->villages) {
    for (const Building& building : village.buildings) {
      if (cells.box().grown(cells.spacing / 2).contains(on_map(building.position)))
        draw({on_map(building.position)}, Tile::house);
    }
  }
  for (const Road& road : region.settlement->roads) draw(on_map(road.own()), Tile::path);
  for (const Castle& castle : region.settlement->castles) {
    draw({on_map(castle.position)}, Tile::castle);
  }
  const glm::ivec2 first = cells.nearest(area.low + 0.499 * cells.spacing);
  const glm::ivec2 count =
      glm::max(cells.nearest(area.high - 0.501 * cells.spacing) - first + 1, 1);
  return tiles.crop(first.x, first.y, count.x, count.y);
}

std::string tile_text(const Grid<Tile>& tiles, bool ascii) {
  constexpr std::array letters{".", "T", "C", "#", "~", "H", "="};
  constexpr std::array emoji{"🟫", "🌲", "🏰", "🟦", "🌊", "🏠", "🌾"};
  std::string text;
  for (int row = 0; row < tiles.rows(); ++row) {
    for (const Tile tile : tiles.row(row)) (text += (ascii ? letters : emoji)[int(tile)]) += ' ';
    text.back() = '\n';
  }
  return text;
}

}  // namespace comarca
