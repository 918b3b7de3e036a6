// Writes GeoTIFF. The tags, keys and codes are those of the OGC GeoTIFF standard, version 1.1.
#include <array>

#include "core/base/platform.h"
#include "io/raster/rasters.h"
#include "io/raster/tiff.h"

namespace comarca {
namespace {

constexpr ttag_t pixel_scale_tag = 33550;
constexpr ttag_t tie_points_tag = 33922;
constexpr ttag_t key_directory_tag = 34735;

constexpr std::uint16_t model_type_key = 1024;
constexpr std::uint16_t raster_type_key = 1025;
constexpr std::uint16_t linear_units_key = 3076;
constexpr std::uint16_t user_defined_model = 32767;  // not tied to the Earth
constexpr std::uint16_t pixel_is_point = 2;          // samples are grid vertices, not cell areas
constexpr std::uint16_t metre_code = 9001;

/// Tells libtiff of GeoTIFF's tags, for this file only.
void declare_tags(TIFF* tiff) {
  static char name[] = "GeoTIFF";  // NOLINT(modernize-avoid-c-arrays): libtiff wants a char*
  static const std::array<TIFFFieldInfo, 3> fields{{
      {pixel_scale_tag, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
      {tie_points_tag, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
      {key_directory_tag, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name},
  }};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
}

class GeoTiffWriter : public RowWriter {
 public:
  // Mode "w8" writes BigTIFF, which a raster near the classic format's 4 GB limit needs.
  GeoTiffWriter(const fs::path& file, const Lattice& lattice)
      : file_(file), tiff_(open_tiff(file, lattice.cols > 30000 ? "w8" : "w")), row_(lattice.cols) {
    check(tiff_ != nullptr);
    declare_tags(tiff_.get());
    for (const auto& [tag, value] : std::initializer_list<std::pair<ttag_t, int>>{
             {TIFFTAG_IMAGEWIDTH, lattice.cols},
             {TIFFTAG_IMAGELENGTH, lattice.rows},
             {TIFFTAG_BITSPERSAMPLE, 32},
             {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
             {TIFFTAG_ROWSPERSTRIP, 16}}) {
      TIFFSetField(tiff_.get(), tag, value);
    }
    const std::array<double, 3> scale{lattice.cell_size().x, lattice.cell_size().y, 0};
    const std::array<double, 6> tie{0, 0, 0, lattice.x(0), -lattice.z(0), 0};
    const std::array<std::array<std::uint16_t, 4>, 4> keys{{
        {1, 1, 0, 3},  // the directory's version, and its length
        {model_type_key, 0, 1, user_defined_model},
        {raster_type_key, 0, 1, pixel_is_point},
        {linear_units_key, 0, 1, metre_code},
    }};
    TIFFSetField(tiff_.get(), pixel_scale_tag, int(scale.size()), scale.data());
    TIFFSetField(tiff_.get(), tie_points_tag, int(tie.size()), tie.data());
    TIFFSetField(tiff_.get(), key_directory_tag, int(4 * keys.size()), keys.data());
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
      throw std::system_error(errno, std::generic_category(), "cannot write " + utf8_of(file_));
  }

  fs::path file_;
  Tiff tiff_;
  std::vector<float> row_;
  std::uint32_t next_row_ = 0;
};

}  // namespace

std::unique_ptr<RowWriter> open_geotiff(const fs::path& file, const Lattice& lattice) {
  return std::make_unique<GeoTiffWriter>(file, lattice);
}

}  // namespace comarca
