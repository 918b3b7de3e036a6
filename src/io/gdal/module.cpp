// The one function that the GDAL module exports.
#include "io/gdal/crs.h"
#include "io/gdal/named_files.h"
#include "io/gdal/sources.h"
#include "io/gdal/tiff_picture.h"

namespace comarca {
namespace {

Source open_unpacked(const fs::path& file, const ImportParams& import) {
  const std::string name = unpacked_name(file);
  const fs::path inner = path_from_utf8(inner_name(name));
  return extension_of(inner) == ".hgt" ? open_hgt(file, name) : open_raster(file, import);
}

void place_picture(const fs::path& file, SourceLayout& layout) {
  read_place(Dataset(file), layout);
}

}  // namespace
}  // namespace comarca

const comarca::Gdal* comarca_gdal() {
  using namespace comarca;
  static const Gdal functions{open_unpacked,    place_picture,  measured,
                              transform_points, files_named_by, decode_tiff_picture};
  return &functions;
}
