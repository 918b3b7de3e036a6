#include "viewer/ui/panels/tile_page.h"

#include <fmt/format.h>
#include "analysis/cells/cells.h"
#include "export/map_picture.h"
#include "export/tiles/tile_painting.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

void choose_cells(CellParams& cells) {
  const bool is_hex = cells.shape == CellShape::hex;
  const int columns = cells.columns > 0 ? cells.columns : usual_cell_columns;
  if (toggle_button("Plain tiles", !cells.is_chosen(), -1)) cells = {};
  if (toggle_button("Squares", cells.is_chosen() && !is_hex, -1))
    cells = {CellShape::square, columns};
  if (toggle_button("Hexagons", is_hex, -1)) cells = {CellShape::hex, columns};
  if (!cells.is_chosen()) return;
  int chosen = columns;
  ImGui::SetNextItemWidth(-1);
  if (value_slider("##columns", chosen, {8, 160}, "%d columns"))
    cells.columns = std::clamp(chosen, 1, most_cell_columns);
  probe::mark("columns");
}

}  // namespace

void TilePage::follow(const World& world) {
  const Region& region = world.region;
  // A board takes too long to make for each step of a drag.
  if (region.recipe.cells.is_chosen() && key_ != 0 &&
      (world.effort != Effort::full || ImGui::IsAnyItemActive()))
    return;
  const Hash key = key_of(region.woods, region.ground_source, region.recipe.cells,
                          region.recipe.starts, region.recipe.layers);
  if (std::exchange(key_, key) == key) return;
  legend_.clear();
  if (region.recipe.cells.is_chosen()) return follow_board(world);
  Job job;
  const Grid<Tile> tiles = make_tile_map(region, world.patch.ground->lattice.box(), job);
  picture_.fill(paint_tiles(tiles), gl::Sampling::mipmapped);
  tileset_.fill(paint_tileset(), gl::Sampling::linear);
  for (std::size_t i = 0; i < tile_names.size(); ++i)
    legend_.push_back({tile_names[i], std::ranges::count(tiles, Tile(i))});
}

void TilePage::follow_board(const World& world) {
  constexpr int longest_side = 2048;  // pixels
  using enum BoardTile::Role;
  constexpr std::array<BoardTile, cell_terrain_names.size()> symbols{
      {{ground, int(TileGround::deep_sea), 1},
       {ground, int(TileGround::sea), 1},
       {ground, int(TileGround::meadow), 0},
       {figure, int(TileFigure::hills), 0},
       {figure, int(TileFigure::snowy_mountain), 0}}};
  Job job;
  const Board board = make_board(world.region, world.patch.ground->lattice.box(), job);
  picture_.fill(paint_board(board, longest_side), gl::Sampling::mipmapped);
  const Tileset squares(CellShape::square);
  Picture strip(int(symbols.size()) * squares.tile_size.x, squares.tile_size.y);
  const Picture meadow = paint_tile(symbols[int(CellTerrain::plain)], squares);
  for (int i = 0; i < std::ssize(symbols); ++i) {
    const auto over = [](Rgba below, Rgba above) {
      return Rgba(blend(glm::vec3(below), glm::vec3(above), from_byte(above.a)), 255);
    };
    strip.paste(map_grids(over, meadow, paint_tile(symbols[i], squares)), i * squares.tile_size.x,
                0);
    legend_.push_back(
        {cell_terrain_names[i], std::ranges::count(board.cells, CellTerrain(i), &Cell::terrain)});
  }
  tileset_.fill(strip, gl::Sampling::mipmapped);
}

void TilePage::draw_legend() const {
  const float step = 1 / float(legend_.size());
  for (float left = 0; const auto& [name, count] : legend_) {
    ImGui::Image(texture_id(tileset_), im(glm::vec2(ImGui::GetFrameHeight())), {left, 0},
                 {left + step, 1});
    probe::mark(fmt::format("legend {}", name));
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(name);
    ImGui::SameLine(em(7));
    dim_text(std::to_string(count));
    left += step;
  }
}

/// A plain tile may be only a few pixels wide, so each castle's is drawn again, larger.
void TilePage::mark_castles(const World& world, glm::vec2 corner, glm::vec2 size) const {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const Box area = world.patch.ground->lattice.box();
  const float step = 1.0F / tile_names.size();
  const float left = step * float(Tile::castle);
  for (const Castle& castle : world.region.settlement->castles) {
    if (!area.contains(on_map(castle.position))) continue;
    const glm::vec2 at =
        corner + size * glm::vec2((on_map(castle.position) - area.low) / area.size());
    draw.AddRectFilled(im(at - em(0.85F)), im(at + em(0.85F)), IM_COL32_WHITE, 3);
    draw.AddImage(texture_id(tileset_), im(at - em(0.75F)), im(at + em(0.75F)), {left, 0},
                  {left + step, 1});
  }
}

void TilePage::draw(const World& world, CellParams& cells) {
  constexpr float zoom_step = 1.25F;
  constexpr float greatest_zoom = 6;
  follow(world);
  ImGui::BeginChild("legend", {em(11.5F), 0});
  dim_text("The world as the tiles\nof a 2D game.");
  ImGui::Spacing();
  choose_cells(cells);
  ImGui::Spacing();
  draw_legend();
  ImGui::EndChild();
  ImGui::SameLine();
  const glm::vec2 origin = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), 1.0F);
  ImGui::InvisibleButton("tiles", im(room));
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered())
    zoom_ = std::clamp(zoom_ * std::pow(zoom_step, io.MouseWheel), 1.0F, greatest_zoom);
  const glm::vec2 size = zoom_ * fitted(picture_, room);
  if (ImGui::IsItemActive()) middle_ -= vec(io.MouseDelta) / size;
  const glm::vec2 margin = glm::min(room / size / 2.0F, 0.5F);
  middle_ = glm::clamp(middle_, margin, 1.0F - margin);
  const glm::vec2 corner = origin + room / 2.0F - middle_ * size;
  ImGui::PushClipRect(im(origin), im(origin + room), true);
  ImGui::GetWindowDrawList()->AddImage(texture_id(picture_), im(corner), im(corner + size));
  if (legend_.size() == tile_names.size()) mark_castles(world, corner, size);
  ImGui::PopClipRect();
}

}  // namespace comarca
