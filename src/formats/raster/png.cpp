#include "formats/raster/png.h"

#include <png.h>
#include <zlib.h>

#include "core/error.h"

namespace comarca {
namespace {

[[noreturn]] void throw_png_error(png_structp /*png*/, png_const_charp message) {
  throw std::runtime_error(message);
}

void ignore_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

/// Owns libpng's two structs.
template <bool Writing>
struct PngHandle {
  PngHandle() = default;
  PngHandle(const PngHandle&) = delete;
  PngHandle& operator=(const PngHandle&) = delete;
  ~PngHandle() {
    Writing ? png_destroy_write_struct(&png, &info) : png_destroy_read_struct(&png, &info, nullptr);
  }

  png_structp png = (Writing ? png_create_write_struct : png_create_read_struct)(
      PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
};

class PngWriter : public RowWriter {
 public:
  PngWriter(const fs::path& file, const PngLayout& layout) : output_(file) {
    png_structp png = handle_.png;
    png_set_write_fn(
        png, &output_,
        [](png_structp self, png_bytep bytes, std::size_t count) {
          static_cast<OutputFile*>(png_get_io_ptr(self))
              ->write({reinterpret_cast<char*>(bytes), count});
        },
        [](png_structp /*self*/) {});
    const int colour = layout.channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA;
    png_set_IHDR(png, handle_.info, layout.cols, layout.rows, layout.bits,
                 layout.channels == 1 ? PNG_COLOR_TYPE_GRAY : colour, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Slopes change slowly, so the differences from the row above repeat within a few samples.
    // The quickest search finds as much as the slow default, and in 8 bits runs alone will do.
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, layout.bits == 16 ? Z_DEFAULT_STRATEGY : Z_RLE);
    png_set_compression_buffer_size(png, 1U << 18U);
    for (auto [keyword, text] :
         std::vector<std::pair<std::string, std::string>>(layout.text.begin(), layout.text.end())) {
      png_text chunk{};
      chunk.compression = PNG_TEXT_COMPRESSION_NONE;
      chunk.key = keyword.data();
      chunk.text = text.data();
      png_set_text(png, handle_.info, &chunk, 1);
    }
    png_write_info(png, handle_.info);
    png_set_swap(png);
  }

  void write(const void* pixels) override {
    png_write_row(handle_.png, static_cast<png_const_bytep>(pixels));
  }

  void finish() override {
    png_write_end(handle_.png, nullptr);
    output_.close();
  }

 private:
  OutputFile output_;
  PngHandle<true> handle_;
};

}  // namespace

std::unique_ptr<RowWriter> open_png(const fs::path& file, const PngLayout& layout) {
  return std::make_unique<PngWriter>(file, layout);
}

std::string read_png_text(const fs::path& file, const std::string& keyword) {
  const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen(file.string().c_str(), "rb"),
                                                     std::fclose);
  const PngHandle<false> handle;
  try {
    if (!stream) throw std::runtime_error(std::generic_category().message(errno));
    png_init_io(handle.png, stream.get());
    png_read_info(handle.png, handle.info);
  } catch (const std::runtime_error& error) {
    throw InputError("cannot read " + file.string() + ": " + error.what());
  }
  png_textp chunks = nullptr;
  const int count = png_get_text(handle.png, handle.info, &chunks, nullptr);
  for (int i = 0; i < count; ++i) {
    if (chunks[i].key == keyword) return chunks[i].text;
  }
  return "";
}

}  // namespace comarca
