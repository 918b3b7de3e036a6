#include "io/pictures/pictures.h"

#include <fmt/format.h>
#include <stb_image_write.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/pictures/tone_curves.h"

namespace comarca {
namespace {

/// Turns and mirrors a picture as an EXIF orientation asks.
Picture upright(Picture stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool is_transposed = orientation >= 5;
  const bool runs_left = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool runs_up = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  return make_grid(is_transposed ? stored.rows() : stored.cols(),
                   is_transposed ? stored.cols() : stored.rows(), [&](int col, int row) {
                     if (is_transposed) std::swap(col, row);
                     return stored(runs_left ? stored.cols() - 1 - col : col,
                                   runs_up ? stored.rows() - 1 - row : row);
                   });
}

/// One source pixel's part in a resized one.
struct Tap {
  int index;
  float weight;
};

/// The taps of a tent filter that wraps round, for each of `to` pixels made from `from`.
std::vector<std::vector<Tap>> tent_taps(int from, int to) {
  const float ratio = float(from) / float(to);
  const float radius = std::max(ratio, 1.0F);
  std::vector<std::vector<Tap>> all(to);
  for (int i = 0; i < to; ++i) {
    const float centre = (float(i) + 0.5F) * ratio - 0.5F;
    float sum = 0;
    for (int k = int(std::floor(centre - radius)) + 1; float(k) < centre + radius; ++k)
      sum +=
          all[i]
              .emplace_back(Tap{(k % from + from) % from, 1 - std::abs(float(k) - centre) / radius})
              .weight;
    for (Tap& tap : all[i]) tap.weight /= sum;
  }
  return all;
}

}  // namespace

std::vector<std::string> picture_extensions() {
  return {".bmp", ".exr", ".jpeg", ".jpg", ".png", ".tga", ".tif", ".tiff", ".webp"};
}

Picture read_picture(const fs::path& file, PictureUse use) {
  DecodedPicture decoded = decode_picture(file);
  const bool has_alpha =
      std::ranges::any_of(decoded.pixels, [](DeepRgba pixel) { return pixel.a > 0; });
  if (use == PictureUse::cut_out && decoded.is_premultiplied && has_alpha) {
    for (DeepRgba& pixel : decoded.pixels)
      pixel = {glm::vec3(to_deep_pixel(glm::vec4(pixel) / float(pixel.a))), pixel.a};
  }
  if (use != PictureUse::data) convert_to_srgb(decoded);
  // Data keeps its high byte, which is what the worlds of saved masks depend on.
  const unsigned half = use == PictureUse::data ? 0 : 128;
  const unsigned divisor = use == PictureUse::data ? 256 : 257;
  return upright(map_grids(
                     [=](DeepRgba pixel) {
                       const Rgba narrow = (glm::uvec4(pixel) + half) / divisor;
                       return has_alpha ? narrow : Rgba(narrow.r, narrow.g, narrow.b, 255);
                     },
                     decoded.pixels),
                 decoded.orientation);
}

Picture read_plant_picture(const fs::path& file) {
  constexpr int solid_alpha = 128;  // from which a cut-out is drawn
  const Picture picture = read_picture(file, PictureUse::cut_out);
  glm::ivec2 first(picture.cols(), picture.rows());
  glm::ivec2 last(-1);
  int solid = 0;
  for (int i = 0; i < picture.size(); ++i) {
    if (picture[i].a < solid_alpha) continue;
    first = glm::min(first, picture.cell(i));
    last = glm::max(last, picture.cell(i));
    ++solid;
  }
  if (solid == 0 || solid == picture.size()) {
    throw InputError(fmt::format(
        "{} {}. A plant needs an alpha channel that is clear round it, as a PNG can have",
        utf8_of(file), solid == 0 ? "is transparent throughout" : "has no transparent background"));
  }
  return picture.crop(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1);
}

Picture resized_texture(const Picture& texture, glm::ivec2 size, PictureUse use) {
  if (size == glm::ivec2(texture.cols(), texture.rows())) return texture;
  const std::vector<std::vector<Tap>> across = tent_taps(texture.cols(), size.x);
  const std::vector<std::vector<Tap>> down = tent_taps(texture.rows(), size.y);
  const bool is_light = use != PictureUse::data;
  Picture result(Unfilled(), size.x, size.y);
  parallel_for(size.y, [&](int row) {
    std::vector<glm::vec4> line(texture.cols(), glm::vec4(0));
    for (const Tap tap : down[row]) {
      for (int col = 0; col < texture.cols(); ++col) {
        const Rgba pixel = texture(col, tap.index);
        line[col] += tap.weight * (is_light ? glm::vec4(to_linear(pixel), from_byte(pixel.a))
                                            : glm::vec4(pixel));
      }
    }
    for (int col = 0; col < size.x; ++col) {
      glm::vec4 sum(0);
      for (const Tap tap : across[col]) sum += tap.weight * line[tap.index];
      result(col, row) = is_light ? to_pixel(sum, sum.a) : Rgba(sum + 0.5F);
    }
  });
  return result;
}

Picture resized(const Picture& picture, int cols, int rows) {
  // stb's own resizer is avoided because systems ship two incompatible versions of it.
  return make_grid(cols, rows, [&](int col, int row) {
    const glm::ivec2 from(col * picture.cols() / cols, row * picture.rows() / rows);
    const glm::ivec2 to =
        glm::max(from + 1, {(col + 1) * picture.cols() / cols, (row + 1) * picture.rows() / rows});
    glm::vec3 colour(0);
    float weight = 0;
    for (int r = from.y; r < to.y; ++r) {
      for (int c = from.x; c < to.x; ++c) {
        const float alpha = from_byte(picture(c, r).a) + 1e-6F;
        colour += to_linear(picture(c, r)) * alpha;
        weight += alpha;
      }
    }
    return to_pixel(colour / weight, weight / float((to.x - from.x) * (to.y - from.y)));
  });
}

std::string embeddable_png(const Picture& picture) {
  std::string bytes;
  stbi_write_png_to_func(
      [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
      },
      &bytes, picture.cols(), picture.rows(), 4, picture.data(), 0);
  return bytes;
}

}  // namespace comarca
