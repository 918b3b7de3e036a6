#include "io/raster/png.h"

#include <isa-l/igzip_lib.h>

#include <sstream>

#include "io/raster/png_handle.h"

namespace comarca {
namespace {

/// PNG's Up filter: each byte of `row` less the one above it, with the high bytes first. `row` then
/// becomes `above`.
void filter_row(const std::uint8_t* row, bool is_wide, std::span<std::uint8_t> above,
                std::uint8_t* filtered) {
  const std::size_t count = above.size();
  const std::uint8_t* last = above.data();
  if (is_wide) {
    for (std::size_t i = 0; i < count; i += 2) {
      filtered[i] = std::uint8_t(row[i + 1] - last[i + 1]);
      filtered[i + 1] = std::uint8_t(row[i] - last[i]);
    }
  } else {
    for (std::size_t i = 0; i < count; ++i) filtered[i] = std::uint8_t(row[i] - last[i]);
  }
  std::copy_n(row, count, above.begin());
}

/// libpng writes the chunks. The pixels are compressed by ISA-L, which is several times as fast as
/// zlib. Slopes change slowly, so after the Up filter its fastest level does well.
class PngWriter : public RowWriter {
 public:
  /// `destination` is the arguments of a `PngHandle`.
  template <class... Destination>
  explicit PngWriter(const PngLayout& layout, Destination&&... destination)
      : handle_(std::forward<Destination>(destination)...),
        is_wide_(layout.bits == 16),
        above_(std::size_t(layout.cols) * layout.channels * layout.bits / 8),
        filtered_(above_.size() + 1, PNG_FILTER_VALUE_UP) {
    std::vector<std::pair<std::string, std::string>> texts(layout.text.begin(), layout.text.end());
    handle_.guard([&] { write_header(layout, texts); });
    isal_deflate_init(&stream_);
    stream_.gzip_flag = IGZIP_ZLIB;
    stream_.level = 1;
    stream_.level_buf = matches_.data();
    stream_.level_buf_size = std::uint32_t(matches_.size());
    empty_chunk();
  }

  void write(const void* pixels) override {
    filter_row(static_cast<const std::uint8_t*>(pixels), is_wide_, above_, &filtered_[1]);
    stream_.next_in = filtered_.data();
    stream_.avail_in = std::uint32_t(filtered_.size());
    while (stream_.avail_in > 0) compress();
  }

  void finish() override {
    stream_.end_of_stream = 1;
    while (stream_.internal_state.state != ZSTATE_END) compress();
    write_chunk("IDAT");
    write_chunk("IEND");
    handle_.close();
  }

 private:
  static constexpr std::size_t chunk_bytes = 1U << 17U;

  void compress() {
    if (stream_.avail_out == 0) write_chunk("IDAT");
    if (isal_deflate(&stream_) != COMP_OK) throw std::runtime_error("cannot compress a PNG");
  }

  void write_chunk(const char* name) {
    handle_.guard([&] {
      png_write_chunk(handle_.png, reinterpret_cast<png_const_bytep>(name), chunk_.data(),
                      chunk_bytes - stream_.avail_out);
    });
    empty_chunk();
  }

  void empty_chunk() {
    stream_.next_out = chunk_.data();
    stream_.avail_out = chunk_bytes;
  }

  void write_header(const PngLayout& layout,
                    std::vector<std::pair<std::string, std::string>>& texts) const {
    png_structp png = handle_.png;
    const int colour = layout.channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA;
    png_set_IHDR(png, handle_.info, layout.cols, layout.rows, layout.bits,
                 layout.channels == 1 ? PNG_COLOR_TYPE_GRAY : colour, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    for (auto& [keyword, text] : texts) {
      png_text chunk{};
      chunk.compression = PNG_TEXT_COMPRESSION_NONE;
      chunk.key = keyword.data();
      chunk.text = text.data();
      png_set_text(png, handle_.info, &chunk, 1);
    }
    png_write_info(png, handle_.info);
  }

  PngHandle handle_;
  bool is_wide_;
  std::vector<std::uint8_t> above_;
  std::vector<std::uint8_t> filtered_;  ///< the filter's number, and then a row
  std::vector<std::uint8_t> matches_ = std::vector<std::uint8_t>(ISAL_DEF_LVL1_DEFAULT);
  std::vector<std::uint8_t> chunk_ = std::vector<std::uint8_t>(chunk_bytes);
  isal_zstream stream_{};
};

}  // namespace

std::unique_ptr<RowWriter> open_png(const fs::path& file, const PngLayout& layout) {
  return std::make_unique<PngWriter>(layout, file, PngHandle::Use::writing);
}

std::string encode_png(const Picture& picture) {
  std::stringstream bytes;
  PngWriter writer({picture.cols(), picture.rows(), 4, 8}, bytes);
  for (int row = 0; row < picture.rows(); ++row) writer.write(picture.row(row).data());
  writer.finish();
  return bytes.str();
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
