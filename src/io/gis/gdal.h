// What we ask of GDAL. It needs over a hundred shared libraries, so the code that calls it
// (src/io/gdal) is a module that is loaded on first use, except where GDAL is linked statically.
#pragma once

#include "io/gis/readers/source.h"
#include "io/pictures/decoded_picture.h"

namespace comarca {

/// A file that is read because another one names it.
struct NamedFile {
  fs::path path;
  bool is_relative;  ///< whether it is named from the other's folder, and so can move with it
};

/// Bad files throw an InputError that names them.
struct Gdal {
  Source (*open)(const fs::path& file, const ImportParams& import);
  /// Sets the layout's place from the files beside a picture. The layout must have its size.
  void (*place_picture)(const fs::path& file, SourceLayout& layout);
  /// Gives a raster of `size` samples the cell size and the latitude that hold at its centre.
  Georeference (*measured)(Georeference place, glm::ivec2 size);
  /// Moves points from one coordinate reference system to another. Any that cannot be become NaN.
  void (*transform)(const std::string& from, const std::string& to, std::span<glm::dvec2> points);
  /// The files that a `.vrt` names, directly or through another.
  std::vector<NamedFile> (*files_named_by)(const fs::path& file);
  DecodedPicture (*decode_tiff)(const fs::path& file);
};

/// Loads the module if need be.
const Gdal& gdal();

}  // namespace comarca

/// The module's one export.
extern "C" [[gnu::visibility("default")]] const comarca::Gdal* comarca_gdal();
