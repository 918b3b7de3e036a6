// Text rasterised on the CPU, in the embedded font.
#pragma once

#include <string_view>

#include "core/geometry/picture.h"

namespace comarca {

/// The width of UTF-8 text in pixels, at `size` pixels per em.
double text_width(std::string_view text, double size);

/// Whether the font has a glyph for every character of the text.
bool can_write(std::string_view text);

/// Rasterises text, with its baseline starting at `pen`, into a grid of size `pixels`. Returns each
/// pixel's coverage, from 0 to 1.
Grid<float> rasterise_text(std::string_view text, double size, glm::dvec2 pen, glm::ivec2 pixels);

}  // namespace comarca
