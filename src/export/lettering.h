// Text in the embedded font.
#pragma once

#include <string_view>

#include "core/picture.h"

namespace comarca {

/// The pixels that UTF-8 text is wide, at `size` pixels to the em.
double text_width(std::string_view text, double size);

/// Whether the font has all the letters.
bool can_write(std::string_view text);

/// How much the letters cover each pixel, from 0 to 1, with their baseline starting at `pen`.
Grid<float> letter_cover(std::string_view text, double size, glm::dvec2 pen, glm::ivec2 pixels);

}  // namespace comarca
