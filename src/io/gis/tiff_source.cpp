// The reader of TIFF and GeoTIFF heightmaps.
#include <fmt/format.h>
#include <half.h>
#include <charconv>
#include <cstring>
#include <map>
#include "io/gis/geotiff_keys.h"

namespace comarca {

namespace {

template <class T>
float sample_as(const char* bytes) {
  T value{};
  std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
  return float(value);
}

using SampleDecoder = float (*)(const char*);

const std::map<std::pair<int, int>, SampleDecoder> tiff_decoders{
    {{SAMPLEFORMAT_UINT, 8}, sample_as<std::uint8_t>},
    {{SAMPLEFORMAT_UINT, 16}, sample_as<std::uint16_t>},
    {{SAMPLEFORMAT_UINT, 32}, sample_as<std::uint32_t>},
    {{SAMPLEFORMAT_INT, 8}, sample_as<std::int8_t>},
    {{SAMPLEFORMAT_INT, 16}, sample_as<std::int16_t>},
    {{SAMPLEFORMAT_INT, 32}, sample_as<std::int32_t>},
    {{SAMPLEFORMAT_INT, 64}, sample_as<std::int64_t>},
    {{SAMPLEFORMAT_IEEEFP, 16}, sample_as<Imath::half>},
    {{SAMPLEFORMAT_IEEEFP, 32}, sample_as<float>},
    {{SAMPLEFORMAT_IEEEFP, 64}, sample_as<double>}};

/// Decodes one row of blocks at a time. A block is a TIFF tile, or a strip as wide as the image.
class TiffSource : public HeightSource {
 public:
  // Mode "m" stops libtiff from memory-mapping the file, which would count as memory in use.
  TiffSource(const fs::path& file, const ImportParams& import)
      : HeightSource(file), tiff_(open_tiff(file, "rm")) {
    if (!tiff_) reject("is not a TIFF, or is cut short");
    set_size(tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tag<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const int bits = tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int format = tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto decoder = tiff_decoders.find({format, bits});
    if (decoder == tiff_decoders.end())
      reject(fmt::format(
          "has samples of {} bits, of a type that cannot be read. Save it with 16 or 32 bits",
          bits));
    decode_ = decoder->second;
    sample_bytes_ = bits / 8;
    if (format == SAMPLEFORMAT_UINT) layout_.full_scale = float((1ULL << unsigned(bits)) - 1);
    const int compression = tag<std::uint16_t>(TIFFTAG_COMPRESSION);
    if (TIFFIsCODECConfigured(std::uint16_t(compression)) == 0)
      reject(fmt::format("uses compression {}, which this build cannot read", compression));
    if (compression == COMPRESSION_JPEG)
      TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);

    const bool simple = import.values == SampleValues::simple;
    choose_bands(import.channel);
    measure_blocks();
    layout_.south_first = !simple && tag<std::uint16_t>(TIFFTAG_ORIENTATION) == ORIENTATION_BOTLEFT;
    read_geotiff_keys(tiff_, file, bands_[0], simple, layout_);
    std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff_.get(), TIFFTAG_PHOTOMETRIC, &photometric);
    if (!simple && !layout_.place && format == SAMPLEFORMAT_UINT && bits <= 16)
      build_grey_table(photometric);
  }

  void read(int row, std::span<glm::vec4> samples) override {
    if (std::exchange(loaded_, row / block_.y) != row / block_.y) load_blocks(row - row % block_.y);
    const std::size_t stride = std::size_t(sample_bytes_) * (planar_ ? 1 : band_count_);
    for (int channel_index = 0; channel_index < 4; ++channel_index) {
      if (bands_[channel_index] < 0) continue;
      for (int block = 0; block < blocks_across_; ++block) {
        const char* bytes = block_at(planar_ ? bands_[channel_index] : 0, block) +
                            std::size_t(row % block_.y) * block_.x * stride +
                            (planar_ ? 0 : bands_[channel_index] * sample_bytes_);
        const int end = std::min((block + 1) * block_.x, layout_.cols);
        for (int col = block * block_.x; col < end; ++col, bytes += stride)
          samples[col][channel_index] =
              channel_index == 0 && !greys_.empty() ? greys_[int(decode_(bytes))] : decode_(bytes);
      }
    }
  }

 private:
  template <class T>
  T tag(ttag_t name) const {
    T value = 0;
    TIFFGetFieldDefaulted(tiff_.get(), name, &value);
    return value;
  }

  /// Builds the lookup table of a palette or min-is-white image.
  void build_grey_table(int photometric) {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    const bool has_palette = photometric == PHOTOMETRIC_PALETTE &&
                             TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 1;
    if (!has_palette && photometric != PHOTOMETRIC_MINISWHITE) return;
    const float top = layout_.full_scale;
    for (int i = 0; i <= int(top); ++i)
      greys_.push_back(has_palette ? float(red[i] + green[i] + blue[i]) / (3 * 65535) * top
                                   : top - float(i));
  }

  void choose_bands(const std::string& channel) {
    band_count_ = tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const bool has_alpha =
        extras > 0 && band_count_ > 1 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED;
    if (has_alpha) bands_[3] = band_count_ - 1;
    const int others = band_count_ - int(has_alpha);
    if (!channel.empty()) {
      int number = 0;
      std::from_chars(channel.data(), channel.data() + channel.size(), number);
      if (number < 1 || number > band_count_)
        reject(fmt::format("has bands 1 to {}, and import.channel is '{}'", band_count_, channel));
      bands_[0] = number - 1;
    } else if (others >= 3 && band_count_ - extras == 3) {
      layout_.is_colour = true;
      bands_ = {0, 1, 2, bands_[3]};
    } else if (others > 1) {
      layout_.notes.push_back(fmt::format(
          "The first of its {} bands is read. import.channel chooses another.", others));
    }
  }

  /// Finds the size of the blocks, and rejects a truncated file before allocating memory for them.
  void measure_blocks() {
    constexpr double most_bytes = 2e9;
    tiled_ = TIFFIsTiled(tiff_.get()) != 0;
    planar_ = tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const glm::dvec2 size =
        tiled_ ? glm::dvec2(tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                            tag<std::uint32_t>(TIFFTAG_TILELENGTH))
               : glm::dvec2(layout_.cols, std::min<double>(tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                                           layout_.rows));
    if (size.x * size.y == 0) reject_as_damaged();
    const double blocks_across = std::ceil(layout_.cols / size.x);
    if (blocks_across * size.x * size.y * sample_bytes_ * band_count_ > most_bytes)
      reject("is stored in blocks that are too large to read. Save it with tiles");
    block_ = size;
    blocks_across_ = int(blocks_across);
    block_bytes_ = std::size_t(block_.x) * block_.y * sample_bytes_ * (planar_ ? 1 : band_count_);
    const std::uintmax_t file_bytes = fs::file_size(file_);
    const std::uint32_t count = (tiled_ ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff_.get());
    for (std::uint32_t i = 0; i < count; ++i) {
      if (TIFFGetStrileOffset(tiff_.get(), i) + TIFFGetStrileByteCount(tiff_.get(), i) > file_bytes)
        reject_as_damaged();
    }
  }

  char* block_at(int plane, int block) {
    return &blocks_[(std::size_t(plane) * blocks_across_ + block) * block_bytes_];
  }

  void load_blocks(int top) {
    const int planes = planar_ ? band_count_ : 1;
    blocks_.resize(block_bytes_ * blocks_across_ * planes);
    for (int i = 0; i < planes * blocks_across_; ++i) {
      const auto plane = std::uint16_t(i / blocks_across_);
      const std::uint32_t index =
          tiled_ ? TIFFComputeTile(tiff_.get(), i % blocks_across_ * block_.x, top, 0, plane)
                 : TIFFComputeStrip(tiff_.get(), top, plane);
      if ((tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
              tiff_.get(), index, block_at(plane, i % blocks_across_), tmsize_t(block_bytes_)) < 0)
        reject_as_damaged();
    }
  }

  Tiff tiff_;
  SampleDecoder decode_ = nullptr;
  int sample_bytes_ = 0;
  int band_count_ = 1;
  std::array<int, 4> bands_{0, -1, -1, -1};  ///< the band of each RGBA channel, or -1
  bool tiled_ = false;
  bool planar_ = false;
  std::vector<float> greys_;  ///< maps samples to grey values; empty for the identity
  glm::ivec2 block_{0};
  int blocks_across_ = 0;
  std::size_t block_bytes_ = 0;
  int loaded_ = -1;  ///< the row of blocks in `blocks_`
  std::vector<char> blocks_;
};

}  // namespace

Source open_tiff_heights(const fs::path& file, const ImportParams& import) {
  return std::make_unique<TiffSource>(file, import);
}

}  // namespace comarca
