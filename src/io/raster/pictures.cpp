#include "io/raster/pictures.h"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace comarca {
namespace {

constexpr int longest_picture = 8192;

template <class T>
using Decoded = std::unique_ptr<T, decltype(&stbi_image_free)>;

[[noreturn]] void reject_picture(const fs::path& file) {
  throw InputError(fmt::format("cannot read {}: {}", utf8_of(file),
                               fs::exists(file) ? stbi_failure_reason() : "there is no such file"));
}

glm::ivec2 size_of(const fs::path& file) {
  glm::ivec2 size(0);
  if (stbi_info(utf8_of(file).c_str(), &size.x, &size.y, nullptr) == 0) reject_picture(file);
  return size;
}

}  // namespace

void check_picture(const fs::path& file) {
  const glm::ivec2 size = size_of(file);
  if (std::max(size.x, size.y) <= longest_picture) return;
  throw InputError(fmt::format("{} is {} x {} pixels; a texture has at most {} on each side",
                               utf8_of(file), size.x, size.y, longest_picture));
}

Picture read_picture(const fs::path& file) {
  check_picture(file);
  glm::ivec2 size(0);
  const Decoded<stbi_uc> pixels(stbi_load(utf8_of(file).c_str(), &size.x, &size.y, nullptr, 4),
                                stbi_image_free);
  if (!pixels) reject_picture(file);
  Picture picture(size.x, size.y);
  std::copy_n(reinterpret_cast<const Rgba*>(pixels.get()), picture.size(), picture.begin());
  return picture;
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

std::string encode_png(const Picture& picture) {
  std::string bytes;
  stbi_write_png_to_func(
      [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
      },
      &bytes, picture.cols(), picture.rows(), 4, picture.data(), 0);
  return bytes;
}

}  // namespace comarca
