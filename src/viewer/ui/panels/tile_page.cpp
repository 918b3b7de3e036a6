#include "viewer/ui/panels/tile_page.h"

#include <fmt/format.h>
#include "export/map_picture.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void TilePage::follow(const World& world) {
  const Region& region = world.region;
  if (std::exchange(key_, region.woods.key) == region.woods.key) return;
  Job job;
  const Grid<Tile> tiles = make_tile_map(region, world.patch.ground->lattice.box(), job);
  picture_.fill(paint_tiles(tiles), gl::Sampling::mipmapped);
  tileset_.fill(paint_tileset(), gl::Sampling::linear);
  counts_ = {};
  for (const Tile tile : tiles) ++counts_[int(tile)];
}

void TilePage::draw_legend() const {
  dim_text("The world as the tiles\nof a 2D game.");
  ImGui::Spacing();
  const float step = 1.0F / tile_names.size();
  for (std::size_t i = 0; i < tile_names.size(); ++i) {
    ImGui::Image(texture_id(tileset_), im(glm::vec2(ImGui::GetFrameHeight())), {step * float(i), 0},
                 {step * float(i + 1), 1});
    probe::mark(fmt::format("legend {}", tile_names[i]));
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(tile_names[i]);
    ImGui::SameLine(em(6));
    dim_text(std::to_string(counts_[i]));
  }
}

void TilePage::draw(const World& world) {
  follow(world);
  ImGui::BeginChild("legend", {em(11.5F), 0});
  draw_legend();
  ImGui::EndChild();
  ImGui::SameLine();
  const glm::vec2 room = vec(ImGui::GetContentRegionAvail());
  const glm::vec2 size = fitted(picture_, room);
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + (room - size) / 2.0F;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddImage(texture_id(picture_), im(corner), im(corner + size));

  // A tile may be only a few pixels wide, so draw each castle's tile again, larger.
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

}  // namespace comarca
