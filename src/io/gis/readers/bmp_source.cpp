// The reader of run-length encoded (RLE8) BMP. Many programs save greyscale that way. stb does not
// read it, nor does GDAL with the newer headers that they write.
#include "io/gis/readers/binary_source.h"

namespace comarca {

namespace {

class RunLengthBmp : public BinarySource {
 public:
  explicit RunLengthBmp(const fs::path& file) : BinarySource(file) {}

  /// Reads the header. Returns false if the file is not an RLE8 BMP.
  bool open() {
    constexpr std::int64_t file_header = 14;
    constexpr int run_length_8 = 1;
    // Byte offsets: 10 pixel data, 18 width, 22 height, 30 compression, 46 palette size.
    if (file_bytes_ < 54 || read_bytes(0, 2) != "BM" || uint32_at(file_header) < 40 ||
        uint32_at(30) != run_length_8)
      return false;
    set_size(uint32_at(18), uint32_at(22));
    const std::int64_t colours =
        std::clamp<std::int64_t>(uint32_at(46) > 0 ? uint32_at(46) : 256, 1, 256);
    palette_ = read_samples(file_header + uint32_at(file_header), 4 * colours, {RawType::uint8});
    palette_.resize(std::size_t(4) * 256);
    position_ = uint32_at(10);
    if (file_bytes_ < 2 * std::int64_t(layout_.rows) * (layout_.cols / 255 + 1))
      reject_as_damaged();
    layout_.full_scale = 255;
    layout_.is_picture = layout_.is_colour = layout_.south_first = true;
    return true;
  }

  void read(int row, std::span<glm::vec4> samples) override {
    for (; next_row_ <= row; ++next_row_) {
      const std::string indices = read_indices();
      for (int col = 0; col < layout_.cols; ++col) {
        const float* colour = &palette_[std::size_t(4) * std::uint8_t(indices[col])];
        samples[col] = {colour[2], colour[1], colour[0], 1};
      }
    }
  }

 private:
  std::int64_t uint32_at(std::int64_t position) {
    const std::vector<float> halves = read_samples(position, 2, {RawType::uint16});
    return std::int64_t(halves[0]) + 65536 * std::int64_t(halves[1]);
  }

  std::string read_next(int count) {
    return read_bytes(std::exchange(position_, position_ + count), count);
  }

  /// Decodes one row of palette indices. Each byte pair is a count and an index to repeat. A count
  /// of 0 is an escape: the second byte ends the row, or gives the number of literal indices.
  std::string read_indices() {
    constexpr int end_of_picture = 1;
    constexpr int delta_escape = 2;
    std::string indices;
    for (std::string pair = read_next(2); pair[0] != 0 || std::uint8_t(pair[1]) > end_of_picture;
         pair = read_next(2)) {
      const int literal_count = std::uint8_t(pair[1]);
      if (pair[0] == 0 && literal_count == delta_escape) reject("skips some of its pixels");
      indices += pair[0] != 0
                     ? std::string(std::uint8_t(pair[0]), pair[1])
                     : read_next(literal_count + literal_count % 2).substr(0, literal_count);
    }
    indices.resize(layout_.cols);
    return indices;
  }

  std::vector<float> palette_;  ///< blue, green, red and padding for each index
  std::int64_t position_ = 0;
  int next_row_ = 0;
};

}  // namespace

Source open_bmp(const fs::path& file, const ImportParams& import) {
  auto source = std::make_unique<RunLengthBmp>(file);
  return source->open() ? Source(std::move(source)) : open_picture_heights(file, import);
}

}  // namespace comarca
