#include "io/gis/source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include "core/base/error.h"
#include "core/base/platform.h"

namespace comarca {

namespace {

const std::map<std::string, Source (*)(const fs::path&, const ImportParams&)> readers{
    {".asc", open_ascii_grid},       {".bin", open_raw_heights},     {".bmp", open_bmp},
    {".exr", open_exr_heights},      {".f32", open_raw_heights},     {".hgt", open_hgt},
    {".jpeg", open_picture_heights}, {".jpg", open_picture_heights}, {".png", open_png_heights},
    {".r16", open_raw_heights},      {".r32", open_raw_heights},     {".r8", open_raw_heights},
    {".raw", open_raw_heights},      {".ter", open_terragen},        {".tga", open_picture_heights},
    {".tif", open_tiff_heights},     {".tiff", open_tiff_heights}};

}  // namespace

void HeightSource::reject(std::string_view why) const {
  throw InputError(fmt::format("{} {}", utf8_of(file_), why));
}

void HeightSource::set_size(std::int64_t cols, std::int64_t rows) {
  constexpr std::int64_t longest_source = 1000000;
  if (std::min(cols, rows) < 2 || std::max(cols, rows) > longest_source)
    reject(fmt::format("is {} x {} samples; a heightmap has 2 to {} on each side", cols, rows,
                       longest_source));
  layout_.cols = int(cols);
  layout_.rows = int(rows);
}

std::vector<std::string> heightmap_extensions() {
  std::vector<std::string> extensions;
  extensions.reserve(readers.size());
  for (const auto& reader : readers) extensions.push_back(reader.first);
  return extensions;
}

Source open_heights(const fs::path& file, const ImportParams& import) {
  if (std::error_code error; !fs::is_regular_file(file, error))
    throw InputError("there is no such file as " + utf8_of(file));
  const auto reader = readers.find(extension_of(file));
  if (reader == readers.end()) {
    throw InputError(fmt::format(
        "{} is of no format that can be imported. Convert it to GeoTIFF, or another of {}",
        utf8_of(file), fmt::join(heightmap_extensions(), " ")));
  }
  return reader->second(file, import);
}

}  // namespace comarca
