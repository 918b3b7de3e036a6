#include "export/lettering.h"

#include <stb_truetype.h>

#include "core/base/assets.h"
#include "core/base/text.h"

namespace comarca {
namespace {

const stbtt_fontinfo* embedded_font() {
  static const stbtt_fontinfo font = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(assets().at("font.ttf").data()),
                   0);
    return info;
  }();
  return &font;
}

/// Lays out one line: calls `visit(code_point, x, scale)` for each character, and returns the total
/// width in pixels.
template <class Visit>
float lay_out_line(std::string_view text, double size, Visit visit) {
  const float scale = stbtt_ScaleForMappingEmToPixels(embedded_font(), float(size));
  float x = 0;
  for (const char32_t code_point : letters_of(text).value_or(U"")) {
    visit(int(code_point), x, scale);
    int advance = 0;
    stbtt_GetCodepointHMetrics(embedded_font(), int(code_point), &advance, nullptr);
    // A character that the font lacks is most likely full-width in an SVG viewer's fallback font.
    x += stbtt_FindGlyphIndex(embedded_font(), int(code_point)) != 0 ? float(advance) * scale
                                                                     : float(size);
  }
  return x;
}

}  // namespace

double text_width(std::string_view text, double size) {
  return lay_out_line(text, size, [](int, float, float) {});
}

bool can_write(std::string_view text) {
  return std::ranges::all_of(letters_of(text).value_or(U""), [](char32_t code_point) {
    return stbtt_FindGlyphIndex(embedded_font(), int(code_point)) != 0;
  });
}

Grid<float> rasterise_text(std::string_view text, double size, glm::dvec2 pen, glm::ivec2 pixels) {
  Grid<float> coverage(pixels.x, pixels.y);
  lay_out_line(text, size, [&](int code_point, float x, float scale) {
    const glm::vec2 origin = glm::vec2(pen) + glm::vec2(x, 0);
    glm::ivec2 extent(0);
    glm::ivec2 offset(0);
    unsigned char* bitmap = stbtt_GetCodepointBitmapSubpixel(
        embedded_font(), scale, scale, glm::fract(origin.x), glm::fract(origin.y), code_point,
        &extent.x, &extent.y, &offset.x, &offset.y);
    for (int i = 0; i < extent.x * extent.y; ++i) {
      const glm::ivec2 at = glm::ivec2(origin) + offset + glm::ivec2(i % extent.x, i / extent.x);
      if (coverage.contains(at.x, at.y))
        coverage(at.x, at.y) = std::max(coverage(at.x, at.y), from_byte(bitmap[i]));
    }
    stbtt_FreeBitmap(bitmap, nullptr);
  });
  return coverage;
}

}  // namespace comarca
