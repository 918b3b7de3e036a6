// The readers of PNG, BMP, JPEG and TGA heightmaps.
#include <fmt/format.h>
#include <stb_image.h>
#include "core/base/platform.h"
#include "io/gis/gdal.h"
#include "io/gis/readers/source.h"
#include "io/gis/sidecars.h"
#include "io/raster/png_handle.h"

namespace comarca {

namespace {

/// Copies a row of grey or RGB pixels, with or without alpha, into RGBA samples. Grey goes to red.
template <class T>
void unpack_pixels(const T* pixels, int channels, std::span<glm::vec4> samples) {
  for (glm::vec4& sample : samples) {
    for (int i = 0; i < channels; ++i) sample[channels == 2 && i == 1 ? 3 : i] = *pixels++;
  }
}

/// Gives a picture the place that a world file or an `.aux.xml` beside it holds.
void place_by_sidecars(const fs::path& file, const ImportParams& import, SourceLayout& layout) {
  const bool has_driver = *height_format_of(file)->drivers != 0;
  if (has_driver && import.values != SampleValues::simple && !sidecars_of(file).empty())
    gdal().place_picture(file, layout);
}

class PngSource : public HeightSource {
 public:
  PngSource(const fs::path& file, const ImportParams& import)
      : HeightSource(file), handle_(file, PngHandle::Use::reading) {
    constexpr double best_compression = 1032;  // deflate's highest possible ratio
    png_structp png = handle_.png;
    png_infop info = handle_.info;
    handle_.guard([&] { png_read_info(png, info); });
    set_size(png_get_image_width(png, info), png_get_image_height(png, info));
    if (double(png_get_rowbytes(png, info)) * layout_.rows >
        best_compression * double(fs::file_size(file)))
      reject_as_damaged();
    handle_.guard([&] {
      png_set_expand(png);
      png_set_swap(png);
      interlaced_ = png_set_interlace_handling(png) > 1;
      png_read_update_info(png, info);
    });
    channels_ = png_get_channels(png, info);
    is_16_bit_ = png_get_bit_depth(png, info) == 16;
    row_words_ = (png_get_rowbytes(png, info) + 1) / 2;
    layout_.full_scale = is_16_bit_ ? 65535 : 255;
    layout_.is_picture = true;
    layout_.is_colour = channels_ > 2;
    place_by_sidecars(file, import, layout_);
  }

  void read(int row, std::span<glm::vec4> samples) override {
    // No row of an interlaced image is complete until the end, so it is decoded whole.
    words_.resize(row_words_ * (interlaced_ ? layout_.rows : 1));
    if (interlaced_ && next_row_ == 0) {
      std::vector<png_bytep> rows(layout_.rows);
      for (png_bytep& bytes : rows) bytes = bytes_at(next_row_++);
      handle_.guard([&] { png_read_image(handle_.png, rows.data()); });
    }
    for (; next_row_ <= row; ++next_row_)
      handle_.guard([&] { png_read_row(handle_.png, bytes_at(0), nullptr); });
    const int buffer_row = interlaced_ ? row : 0;
    is_16_bit_ ? unpack_pixels(&words_[row_words_ * buffer_row], channels_, samples)
               : unpack_pixels(bytes_at(buffer_row), channels_, samples);
  }

 private:
  png_bytep bytes_at(int row) { return reinterpret_cast<png_bytep>(&words_[row_words_ * row]); }

  PngHandle handle_;
  int channels_ = 1;
  bool is_16_bit_ = false;
  bool interlaced_ = false;
  std::size_t row_words_ = 0;
  int next_row_ = 0;
  std::vector<std::uint16_t> words_;
};

/// BMP, JPEG and TGA, which stb decodes whole. Other decoders of JPEG give other samples.
class StbSource : public HeightSource {
 public:
  StbSource(const fs::path& file, const ImportParams& import) : HeightSource(file) {
    glm::ivec2 size(0);
    if (stbi_info(utf8_of(file).c_str(), &size.x, &size.y, &channels_) == 0)
      reject(fmt::format("cannot be read: {}", stbi_failure_reason()));
    set_size(size.x, size.y);
    constexpr double best_compression = 1024;  // pixels for each byte of the file
    if (double(size.x) * size.y > best_compression * double(fs::file_size(file)))
      reject_as_damaged();
    layout_.full_scale = 255;
    layout_.is_picture = true;
    layout_.is_colour = channels_ > 2;
    place_by_sidecars(file, import, layout_);
  }

  void read(int row, std::span<glm::vec4> samples) override {
    if (!pixels_) decode();
    unpack_pixels(pixels_.get() + std::size_t(row) * layout_.cols * channels_, channels_, samples);
  }

 private:
  /// stb silently reads zeros past the end of a file, so the callbacks detect truncation.
  void decode() {
    struct Input {
      std::ifstream stream;
      bool ran_out = false;
    } input{std::ifstream(file_, std::ios::binary)};
    const stbi_io_callbacks callbacks{
        [](void* user, char* bytes, int count) {
          Input& from = *static_cast<Input*>(user);
          const auto got = int(from.stream.read(bytes, count).gcount());
          from.ran_out =
              from.ran_out || (got == 0 && count > 0) || (got < count && count != stb_buffer_bytes);
          return got;
        },
        [](void* user, int count) { static_cast<Input*>(user)->stream.ignore(count); },
        [](void* user) { return int(static_cast<Input*>(user)->stream.eof()); }};
    glm::ivec2 size(0);
    pixels_.reset(
        stbi_load_from_callbacks(&callbacks, &input, &size.x, &size.y, nullptr, channels_));
    if (input.ran_out) reject_as_damaged();
    if (!pixels_) reject(fmt::format("cannot be read: {}", stbi_failure_reason()));
    if (size != glm::ivec2(layout_.cols, layout_.rows)) reject_as_damaged();
  }

  static constexpr int stb_buffer_bytes = 128;  // stb fills its buffer in reads of this size

  int channels_ = 1;
  std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels_{nullptr, stbi_image_free};
};

}  // namespace

Source open_png_heights(const fs::path& file, const ImportParams& import) {
  return std::make_unique<PngSource>(file, import);
}

Source open_picture_heights(const fs::path& file, const ImportParams& import) {
  return std::make_unique<StbSource>(file, import);
}

}  // namespace comarca
