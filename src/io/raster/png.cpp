#include "io/raster/png.h"

#include <zlib.h>

#include "io/raster/png_handle.h"

namespace comarca {
namespace {

class PngWriter : public RowWriter {
 public:
  PngWriter(const fs::path& file, const PngLayout& layout)
      : handle_(file, PngHandle::Use::writing) {
    std::vector<std::pair<std::string, std::string>> texts(layout.text.begin(), layout.text.end());
    handle_.guard([&] { write_header(layout, texts); });
  }

  void write(const void* pixels) override {
    handle_.guard([&] { png_write_row(handle_.png, static_cast<png_const_bytep>(pixels)); });
  }

  void finish() override {
    handle_.guard([&] { png_write_end(handle_.png, nullptr); });
    handle_.close();
  }

 private:
  void write_header(const PngLayout& layout,
                    std::vector<std::pair<std::string, std::string>>& texts) const {
    png_structp png = handle_.png;
    const int colour = layout.channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA;
    png_set_IHDR(png, handle_.info, layout.cols, layout.rows, layout.bits,
                 layout.channels == 1 ? PNG_COLOR_TYPE_GRAY : colour, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Slopes change slowly, so after the Up filter values repeat within a few samples. The fastest
    // compression level then does as well as the default, and for 8 bits run-length coding is
    // enough.
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, layout.bits == 16 ? Z_DEFAULT_STRATEGY : Z_RLE);
    png_set_compression_buffer_size(png, 1U << 18U);
    for (auto& [keyword, text] : texts) {
      png_text chunk{};
      chunk.compression = PNG_TEXT_COMPRESSION_NONE;
      chunk.key = keyword.data();
      chunk.text = text.data();
      png_set_text(png, handle_.info, &chunk, 1);
    }
    png_write_info(png, handle_.info);
    png_set_swap(png);
  }

  PngHandle handle_;
};

}  // namespace

std::unique_ptr<RowWriter> open_png(const fs::path& file, const PngLayout& layout) {
  return std::make_unique<PngWriter>(file, layout);
}

std::string read_png_text(const fs::path& file, const std::string& keyword) {
  PngHandle handle(file, PngHandle::Use::reading);
  handle.guard([&] { png_read_info(handle.png, handle.info); });
  png_textp chunks = nullptr;
  const int count = png_get_text(handle.png, handle.info, &chunks, nullptr);
  for (int i = 0; i < count; ++i) {
    if (chunks[i].key == keyword) return chunks[i].text;
  }
  return "";
}

}  // namespace comarca
