#include "export/contact_sheet.h"

#include <fmt/format.h>

#include "export/lettering.h"
#include "export/map_picture.h"

namespace comarca {
namespace {

constexpr Rgba background(28, 31, 36, 255);

/// Draws text with its baseline starting at `pen`. `size` is in pixels per em, and `ink` is linear
/// RGB.
void write_text(Picture& picture, glm::ivec2 pen, int size, std::string_view text, glm::vec3 ink) {
  const Grid<float> coverage =
      rasterise_text(text, size, {0, size},
                     {picture.cols() - pen.x, std::min(2 * size, picture.rows() - pen.y + size)});
  for (int i = 0; i < coverage.size(); ++i) {
    Rgba& pixel = picture(pen.x + i % coverage.cols(), pen.y - size + i / coverage.cols());
    if (coverage[i] > 0) pixel = to_pixel(blend(to_linear(pixel), ink, coverage[i]));
  }
}

}  // namespace

Thumbnail make_thumbnail(const World& world) {
  const bool exact = world.effort == Effort::full;
  return {paint_map(world, exact), measure(world), exact};
}

std::array<std::string, 3> caption_of(const Figures& f) {
  return {
      fmt::format("land {:.0f}%, forest {:.0f}%, flat {:.0f}%", 100 * f.land, 100 * f.forest,
                  100 * f.flat),
      fmt::format("peak {:.0f} m, rivers {:.1f} km{}", f.peak, f.rivers,
                  f.fairness > 0 ? fmt::format(", fair {:.0f}%", 100 * f.fairness) : ""),
      fmt::format("{} lake{}, {} castle{}, {} village{}", f.lakes, f.lakes == 1 ? "" : "s",
                  f.castles, f.castles == 1 ? "" : "s", f.villages, f.villages == 1 ? "" : "s")};
}

std::string figures_json(const Figures& figures) {
  std::string text = fmt::format("{{\"seed\": {}", figures.seed);
  for (const FigureName& figure : figure_names) {
    if (figure.member != &Figures::fairness || figures.fairness > 0)
      text += fmt::format(", \"{}\": {}", figure.name, figures.*figure.member);
  }
  return text + "}";
}

Picture contact_sheet(const std::vector<Thumbnail>& thumbnails) {
  // In pixels.
  constexpr int gap = 10;
  constexpr int caption_height = 76;
  constexpr int cell_width = 257;
  if (thumbnails.empty()) {
    Picture sheet(cell_width, 40, background);
    write_text(sheet, {gap, 25}, 15, "No seed matches.", glm::vec3(0.9F));
    return sheet;
  }
  const int count = int(thumbnails.size());
  const int cols = int(std::ceil(std::sqrt(count)));
  const glm::ivec2 pitch(cell_width + gap,
                         thumbnails.front().picture.rows() + caption_height + gap);
  Picture sheet(cols * pitch.x + gap, (count + cols - 1) / cols * pitch.y + gap, background);
  for (int i = 0; i < count; ++i) {
    const auto& [picture, figures, exact] = thumbnails[i];
    const glm::ivec2 corner = glm::ivec2(i % cols, i / cols) * pitch + gap;
    sheet.paste(picture, corner.x, corner.y);
    glm::ivec2 pen = corner + glm::ivec2(0, picture.rows() + 18);
    write_text(sheet, pen, 15, fmt::format("Seed {}", figures.seed), glm::vec3(0.9F));
    for (const std::string& line : caption_of(figures))
      write_text(sheet, pen += glm::ivec2(0, 17), 13, line, glm::vec3(0.5F));
  }
  return sheet;
}

}  // namespace comarca
