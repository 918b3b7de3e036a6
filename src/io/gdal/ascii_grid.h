// Esri ASCII grids. GDAL reads their headers and places. It would take any word among the samples
// for a height of 0, and needs several times as long for them, so those are read here.
#pragma once

#include <memory>
#include <string>

#include "io/gdal/vsi_file.h"
#include "io/gis/readers/source.h"

namespace comarca {

/// GDAL takes no byte order mark or blank before the header, and cuts `ncols 47.9999` and
/// `ncols 4.8e1` short. For such a file, returns the name of a mended copy of its start in memory,
/// which lasts as long as the result does. Returns null for any other.
std::shared_ptr<const std::string> mend_ascii_header(const std::string& name);

/// The samples of a grid, north first.
class AsciiSamples {
 public:
  /// `name` is what GDAL knows `file` by.
  AsciiSamples(fs::path file, const std::string& name);

  /// As `HeightSource::read`.
  void read(int row, std::span<glm::vec4> samples);

 private:
  std::string_view next_word();

  fs::path file_;
  VsiFile bytes_;
  std::string buffer_;
  std::size_t position_ = 0;  ///< in `buffer_`
  int next_row_ = 0;
};

}  // namespace comarca
