#include "models/imported/atlas.h"

#include <numeric>

#include "io/pictures/pictures.h"
#include "models/plants/sprites.h"

namespace comarca {
namespace {

constexpr int gutter = 8;  // pixels round a texture, which keep its neighbours from bleeding in
constexpr int widest_atlas = 4096 + 8 * gutter;  // pixels
constexpr float most_repeats = 64;

/// One part's place in the atlas.
struct AtlasCell {
  glm::ivec2 repeats;
  glm::ivec2 tile{};    ///< pixels of one repeat
  glm::ivec2 corner{};  ///< of the gutter

  glm::ivec2 size() const { return repeats * tile + 2 * gutter; }
};

/// Moves each triangle by whole repeats, to begin in the first. Returns how many repeats they then
/// span.
glm::ivec2 gather_repeats(std::vector<GltfVertex>& corners) {
  constexpr float slack = 1e-3F;  // repeats; exporters round
  glm::vec2 most(1);
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const glm::vec2 first =
        glm::floor(glm::min(glm::min(corners[i].uv, corners[i + 1].uv), corners[i + 2].uv) + slack);
    for (GltfVertex& corner : std::span(corners).subspan(i, 3)) {
      corner.uv = glm::min(corner.uv - first, most_repeats);
      most = glm::max(most, glm::ceil(corner.uv - slack));
    }
  }
  return most;
}

/// Lays the cells out in shelves, tallest first, and returns the size that they fill.
glm::ivec2 shelve(std::vector<AtlasCell>& cells) {
  std::vector<int> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return -cells[i].size().y; });
  glm::ivec2 next(0);
  glm::ivec2 filled(0);
  for (const int i : order) {
    if (next.x + cells[i].size().x > widest_atlas) next = {0, filled.y};
    cells[i].corner = next;
    filled = glm::max(filled, next + cells[i].size());
    next.x += cells[i].size().x;
  }
  return filled;
}

void paint_cell(const AtlasCell& cell, const Picture& picture, Picture& atlas) {
  const Picture tile = resized_texture(picture, cell.tile, PictureUse::colour);
  atlas.paste(make_grid(cell.size().x, cell.size().y,
                        [&](int col, int row) {
                          const glm::ivec2 at =
                              glm::clamp(glm::ivec2(col, row) - gutter, glm::ivec2(0),
                                         cell.repeats * cell.tile - 1) %
                              cell.tile;
                          return tile(at.x, at.y);
                        }),
              cell.corner.x, cell.corner.y);
}

}  // namespace

Picture pack_atlas(std::vector<GltfPart>& parts) {
  constexpr float reduction_step = 0.9F;
  constexpr float least_scale = 1e-4F;
  std::vector<AtlasCell> cells;
  for (GltfPart& part : parts) {
    if (part.picture.empty()) part.picture = Picture(1, 1, Rgba(255));
    bleed_colour(part.picture);
    cells.push_back({gather_repeats(part.corners)});
  }
  glm::ivec2 size(widest_atlas + 1);
  for (float scale = 1; std::max(size.x, size.y) > widest_atlas && scale > least_scale;
       scale *= reduction_step) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i].tile =
          glm::max(glm::vec2(parts[i].picture.cols(), parts[i].picture.rows()) * scale, 1.0F);
    size = shelve(cells);
  }
  Picture atlas(size.x, size.y, Rgba(128, 128, 128, 255));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    paint_cell(cells[i], parts[i].picture, atlas);
    for (GltfVertex& corner : parts[i].corners)
      corner.uv = (glm::vec2(cells[i].corner + gutter) + corner.uv * glm::vec2(cells[i].tile)) /
                  glm::vec2(size);
  }
  return atlas;
}

}  // namespace comarca
