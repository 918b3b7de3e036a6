#include "io/gis/readers/source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/gdal.h"

namespace comarca {

namespace {

Source open_with_gdal(const fs::path& file, const ImportParams& import) {
  return gdal().open(file, import);
}

constexpr HeightFormat raw_format{open_raw_heights};
constexpr HeightFormat jpeg_format{open_picture_heights, "a JPEG", "JPEG"};
constexpr HeightFormat tiff_format{open_with_gdal, "a TIFF", "GTiff", true};
constexpr HeightFormat dted_format{open_with_gdal, "DTED", "DTED", true};
constexpr HeightFormat labelled_format{open_with_gdal, "a raster with its .hdr file beside it",
                                       "EHdr ENVI", true};

const std::map<std::string, HeightFormat> height_formats{
    {".asc", {open_with_gdal, "an ASCII grid", "AAIGrid", true}},
    {".bil", labelled_format},
    {".bin", raw_format},
    {".bmp", {open_bmp, "a BMP", "BMP"}},
    {".dem", {open_with_gdal, "a USGS DEM, or a raster with its .hdr file", "USGSDEM EHdr", true}},
    {".dt0", dted_format},
    {".dt1", dted_format},
    {".dt2", dted_format},
    {".exr", {open_exr_heights}},
    {".f32", raw_format},
    {".flt", labelled_format},
    {".gz", {open_with_gdal}},
    {".hgt", {open_with_gdal, "an SRTM tile", "SRTMHGT", true}},
    {".jpeg", jpeg_format},
    {".jpg", jpeg_format},
    {".pgm", {open_with_gdal, "a binary PGM", "PNM"}},
    {".png", {open_png_heights, "a PNG", "PNG"}},
    {".r16", raw_format},
    {".r32", raw_format},
    {".r8", raw_format},
    {".raw", raw_format},
    {".ter", {open_terragen}},
    {".tga", {open_picture_heights}},
    {".tif", tiff_format},
    {".tiff", tiff_format},
    {".vrt", {open_with_gdal, "a virtual raster", "VRT"}},
    {".xyz", {open_with_gdal, "a regular grid of points, listed row by row", "XYZ", true}},
    {".zip", {open_with_gdal}}};

}  // namespace

void reject_file(const fs::path& file, std::string_view why) {
  throw InputError(fmt::format("{} {}", utf8_of(file), why));
}

void HeightSource::set_size(std::int64_t cols, std::int64_t rows) {
  constexpr std::int64_t longest_source = 1000000;
  if (std::min(cols, rows) < 2 || std::max(cols, rows) > longest_source)
    reject(fmt::format("is {} x {} samples; a heightmap has 2 to {} on each side", cols, rows,
                       longest_source));
  layout_.cols = int(cols);
  layout_.rows = int(rows);
}

const HeightFormat* height_format_of(const fs::path& file) {
  const auto format = height_formats.find(extension_of(file));
  return format != height_formats.end() ? &format->second : nullptr;
}

std::vector<std::string> heightmap_extensions() {
  std::vector<std::string> extensions;
  extensions.reserve(height_formats.size());
  for (const auto& format : height_formats) extensions.push_back(format.first);
  return extensions;
}

Source open_heights(const fs::path& file, const ImportParams& import) {
  if (std::error_code error; fs::is_directory(file, error))
    reject_file(file, "is a folder. Name each of its tiles");
  if (std::error_code error; !fs::is_regular_file(file, error))
    throw InputError("there is no such file as " + utf8_of(file));
  const HeightFormat* format = height_format_of(file);
  if (format == nullptr) {
    throw InputError(fmt::format(
        "{} is of no format that can be imported. Convert it to GeoTIFF, or another of {}",
        utf8_of(file), fmt::join(heightmap_extensions(), " ")));
  }
  return format->open(file, import);
}

}  // namespace comarca
