#include <fmt/format.h>
#include <tiffio.h>

#include <array>
#include <cstring>
#include <limits>
#include <map>
#include <span>

#include "core/error.h"
#include "formats/raster/rasters.h"

namespace comarca {
namespace {

constexpr ttag_t pixel_scale_tag = 33550;
constexpr ttag_t tie_point_tag = 33922;
constexpr ttag_t geo_keys_tag = 34735;
constexpr ttag_t no_data_tag = 42113;

constexpr std::uint16_t model_key = 1024;
constexpr std::uint16_t raster_key = 1025;
constexpr std::uint16_t linear_unit_key = 3076;
constexpr std::uint16_t vertical_unit_key = 4099;
constexpr std::uint16_t geographic_model = 2;
constexpr std::uint16_t metre = 9001;

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

/// libtiff knows no GeoTIFF tags until it is told of them.
void declare_tags(TIFF* tiff) {
  static char name[] = "GeoTIFF";  // NOLINT(modernize-avoid-c-arrays): libtiff wants a char*
  static const std::array<TIFFFieldInfo, 4> fields{{
      {pixel_scale_tag, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
      {tie_point_tag, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
      {geo_keys_tag, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name},
      {no_data_tag, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name},
  }};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
}

Tiff open_tiff(const fs::path& file, const char* mode) {
  static std::once_flag once;
  std::call_once(once, [] {
    TIFFSetTagExtender(declare_tags);
    TIFFSetWarningHandler(nullptr);
  });
  return {TIFFOpen(file.string().c_str(), mode), TIFFClose};
}

template <class T>
std::span<const T> array_tag(const Tiff& tiff, ttag_t tag) {
  std::uint16_t count = 0;
  const T* values = nullptr;
  TIFFGetField(tiff.get(), tag, &count, &values);
  return {values, count};
}

template <class T>
T number_tag(const Tiff& tiff, ttag_t tag) {
  T value = 0;
  TIFFGetFieldDefaulted(tiff.get(), tag, &value);
  return value;
}

class GeoTiffWriter : public RowWriter {
 public:
  GeoTiffWriter(const fs::path& file, const Lattice& lattice)
      : file_(file), tiff_(open_tiff(file, lattice.cols > 30000 ? "w8" : "w")), row_(lattice.cols) {
    check(tiff_ != nullptr);
    for (const auto& [tag, value] : std::initializer_list<std::pair<ttag_t, int>>{
             {TIFFTAG_IMAGEWIDTH, lattice.cols},
             {TIFFTAG_IMAGELENGTH, lattice.rows},
             {TIFFTAG_BITSPERSAMPLE, 32},
             {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
             {TIFFTAG_ROWSPERSTRIP, 16}}) {
      TIFFSetField(tiff_.get(), tag, value);
    }
    constexpr std::uint16_t user_defined = 32767;
    constexpr std::uint16_t pixel_is_point = 2;
    const std::array<double, 3> scale{lattice.cell_size().x, lattice.cell_size().y, 0};
    const std::array<double, 6> tie{0, 0, 0, lattice.x(0), -lattice.z(0), 0};
    const std::array<std::array<std::uint16_t, 4>, 4> keys{{
        {1, 1, 0, 3},                        // the directory's version, and its length
        {model_key, 0, 1, user_defined},     // no place on Earth
        {raster_key, 0, 1, pixel_is_point},  // samples lie on the edges
        {linear_unit_key, 0, 1, metre},
    }};
    TIFFSetField(tiff_.get(), pixel_scale_tag, int(scale.size()), scale.data());
    TIFFSetField(tiff_.get(), tie_point_tag, int(tie.size()), tie.data());
    TIFFSetField(tiff_.get(), geo_keys_tag, int(4 * keys.size()), keys.data());
  }

  void write(const void* pixels) override {
    std::copy_n(static_cast<const float*>(pixels), row_.size(), row_.begin());
    check(TIFFWriteScanline(tiff_.get(), row_.data(), next_row_++, 0) == 1);
  }

  void finish() override {
    check(TIFFFlush(tiff_.get()) == 1);
    tiff_.reset();
  }

 private:
  void check(bool done) const {
    if (!done)
      throw std::system_error(errno, std::generic_category(), "cannot write " + file_.string());
  }

  fs::path file_;
  Tiff tiff_;
  std::vector<float> row_;
  std::uint32_t next_row_ = 0;
};

template <class T>
float sample_as(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return float(value);
}

/// Reads the first band, block by block. A strip is a block as wide as the image.
void read_samples(const fs::path& file, const Tiff& tiff, Elevation& elevation) {
  static const std::map<std::pair<int, int>, float (*)(const char*)> decoders{
      {{SAMPLEFORMAT_UINT, 8}, sample_as<std::uint8_t>},
      {{SAMPLEFORMAT_UINT, 16}, sample_as<std::uint16_t>},
      {{SAMPLEFORMAT_INT, 16}, sample_as<std::int16_t>},
      {{SAMPLEFORMAT_INT, 32}, sample_as<std::int32_t>},
      {{SAMPLEFORMAT_IEEEFP, 32}, sample_as<float>},
      {{SAMPLEFORMAT_IEEEFP, 64}, sample_as<double>}};
  const int bits = number_tag<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
  const auto decoder = decoders.find({number_tag<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT), bits});
  if (decoder == decoders.end() || number_tag<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) != 1) {
    throw InputError(file.string() + " is not elevation: that has one band of integers or floats");
  }
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const std::int64_t width =
      tiled ? number_tag<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : elevation.cols;
  const std::int64_t height =
      tiled ? number_tag<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
            : std::min<std::int64_t>(number_tag<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP),
                                     elevation.rows);
  check_import_size(file, width, std::max<std::int64_t>(height, 2));

  const auto read_block = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::vector<char> block(width * height * bits / 8);
  std::uint32_t index = 0;
  for (std::int64_t top = 0; top < elevation.rows; top += height) {
    for (std::int64_t left = 0; left < elevation.cols; left += width) {
      if (read_block(tiff.get(), index++, block.data(), std::ssize(block)) < 0) {
        throw InputError(file.string() + " is damaged or cut short");
      }
      for (std::int64_t r = 0; r < std::min(height, elevation.rows - top); ++r) {
        for (std::int64_t c = 0; c < std::min(width, elevation.cols - left); ++c) {
          elevation.values[(top + r) * elevation.cols + left + c] =
              decoder->second(&block[(r * width + c) * bits / 8]);
        }
      }
    }
  }
}

double metres_in(int unit) {
  constexpr int foot = 9002;
  constexpr int survey_foot = 9003;
  if (unit == survey_foot) return 1200.0 / 3937;
  return unit == foot ? 0.3048 : 1;
}

}  // namespace

std::unique_ptr<RowWriter> open_geotiff(const fs::path& file, const Lattice& lattice) {
  return std::make_unique<GeoTiffWriter>(file, lattice);
}

Elevation read_geotiff(const fs::path& file) {
  const Tiff tiff = open_tiff(file, "r");
  if (!tiff) throw InputError("cannot read " + file.string() + " as a TIFF");
  const std::int64_t cols = number_tag<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
  const std::int64_t rows = number_tag<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
  check_import_size(file, cols, rows);
  Elevation elevation{int(cols), int(rows), std::vector<float>(cols * rows)};
  read_samples(file, tiff, elevation);

  std::map<int, int> keys;
  const auto directory = array_tag<std::uint16_t>(tiff, geo_keys_tag);
  for (std::size_t i = 4; i + 3 < directory.size(); i += 4) keys[directory[i]] = directory[i + 3];

  const char* no_data_text = nullptr;
  TIFFGetField(tiff.get(), no_data_tag, &no_data_text);
  const float nothing = std::numeric_limits<float>::quiet_NaN();
  const float no_data = no_data_text != nullptr ? std::strtof(no_data_text, nullptr) : nothing;
  const auto unit = float(metres_in(keys[vertical_unit_key]));
  for (float& value : elevation.values) value = value == no_data ? nothing : value * unit;

  const auto scale = array_tag<double>(tiff, pixel_scale_tag);
  const auto tie = array_tag<double>(tiff, tie_point_tag);
  if (scale.size() < 2) return elevation;
  elevation.cell = glm::abs(glm::dvec2(scale[0], scale[1]));
  if (keys[model_key] == geographic_model && tie.size() >= 6) {
    constexpr double metres_per_degree = 111195;
    const double latitude = tie[4] - scale[1] * double(rows) / 2;
    elevation.cell *= glm::dvec2(direction(latitude / 360).x, 1) * metres_per_degree;
  } else {
    elevation.cell *= metres_in(keys[linear_unit_key]);
  }
  return elevation;
}

}  // namespace comarca
