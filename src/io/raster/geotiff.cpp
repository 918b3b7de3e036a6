#include <geotiff.h>
#include <geovalues.h>
#include <xtiffio.h>

#include <array>

#include "core/base/platform.h"
#include "io/raster/rasters.h"
#include "io/raster/tiff.h"

namespace comarca {
namespace {

/// The tag extender that was installed before `declare_tags`, which must chain to it.
TIFFExtendProc declare_earlier_tags = nullptr;

/// Registers GDAL's private tags with libtiff.
void declare_tags(TIFF* tiff) {
  static char name[] = "GDAL";  // NOLINT(modernize-avoid-c-arrays): libtiff wants a char*
  static const std::array<TIFFFieldInfo, 2> fields{{
      {gdal_metadata_tag, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name},
      {gdal_no_data_tag, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name},
  }};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
  declare_earlier_tags(tiff);
}

class GeoTiffWriter : public RowWriter {
 public:
  // Mode "w8" writes BigTIFF, which a raster near the classic format's 4 GB limit needs.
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
    const std::array<double, 3> scale{lattice.cell_size().x, lattice.cell_size().y, 0};
    const std::array<double, 6> tie{0, 0, 0, lattice.x(0), -lattice.z(0), 0};
    const std::array<std::array<std::uint16_t, 4>, 4> keys{{
        {1, 1, 0, 3},                              // the directory's version, and its length
        {GTModelTypeGeoKey, 0, 1, KvUserDefined},  // not tied to the Earth
        {GTRasterTypeGeoKey, 0, 1,
         RasterPixelIsPoint},  // samples are grid vertices, not cell areas
        {ProjLinearUnitsGeoKey, 0, 1, Linear_Meter},
    }};
    TIFFSetField(tiff_.get(), TIFFTAG_GEOPIXELSCALE, int(scale.size()), scale.data());
    TIFFSetField(tiff_.get(), TIFFTAG_GEOTIEPOINTS, int(tie.size()), tie.data());
    TIFFSetField(tiff_.get(), TIFFTAG_GEOKEYDIRECTORY, int(4 * keys.size()), keys.data());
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

Tiff open_tiff(const fs::path& file, const char* mode) {
  static std::once_flag once;
  std::call_once(once, [] {
    XTIFFInitialize();
    declare_earlier_tags = TIFFSetTagExtender(declare_tags);
    TIFFSetWarningHandler(nullptr);
    TIFFSetErrorHandler(nullptr);
  });
#ifdef _WIN32
  return {TIFFOpenW(file.c_str(), mode), TIFFClose};
#else
  return {TIFFOpen(file.c_str(), mode), TIFFClose};
#endif
}

}  // namespace comarca
