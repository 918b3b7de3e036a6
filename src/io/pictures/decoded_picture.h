// A picture as its file holds it.
#pragma once

#include <optional>

#include "core/base/math.h"
#include "core/geometry/grid.h"
#include "io/files.h"

namespace comarca {

constexpr std::uintmax_t largest_picture_file = 1U << 30U;  // bytes

using DeepRgba = glm::vec<4, std::uint16_t>;

struct DecodedPicture {
  Grid<DeepRgba> pixels;
  int orientation = 1;  ///< as in EXIF: from 1 to 8
  /// How colours are encoded: by a profile, or as light to the power of `gamma`, or else as sRGB.
  std::string icc_profile{};
  std::optional<double> gamma{};
  bool is_premultiplied = false;  ///< whether colours are multiplied by alpha, if that is coverage
};

/// Channels are clamped to 0 to 1, and NaN becomes 0.
inline DeepRgba to_deep_pixel(glm::vec4 value) {
  return glm::mix(glm::vec4(0), glm::min(value, 1.0F) * 65535.0F + 0.5F,
                  glm::greaterThan(value, glm::vec4(0)));
}

/// A picture for a decoder to fill. Throws InputError if it is too large for a texture.
DecodedPicture blank_picture(const fs::path& file, std::int64_t cols, std::int64_t rows);

/// Chooses the decoder by the file's contents, whatever its name. Throws an InputError that names
/// the file.
DecodedPicture decode_picture(const fs::path& file);

/// The pixels of a PNG, JPEG or WebP that a model holds. Errors call it `name`.
DecodedPicture decode_embedded_picture(const fs::path& name, const std::string& bytes);

}  // namespace comarca
