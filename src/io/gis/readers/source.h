// The interface of the heightmap readers, and the readers that need no GDAL.
#pragma once

#include <optional>
#include <span>
#include "core/base/platform.h"
#include "io/files.h"
#include "terrain/base/import_params.h"

namespace comarca {

constexpr double foot = 0.3048;  // metres

/// The position and cell size of a raster, on the Earth or on a plane.
struct Georeference {
  glm::dvec2 first;  ///< the easting and northing of the first sample, in the file's own units
  glm::dvec2 step;   ///< their change from one column, and one row, to the next
  glm::dvec2 cell;   ///< the size of a cell on the ground, in metres
  std::optional<double> latitude{};  ///< degrees
  double unit = 1;                   ///< metres for each projected unit; 1 for degrees
  std::string crs{};                 ///< the coordinate reference system, as WKT; empty if unknown
  double full_turn = 0;  ///< the units round the globe, if coordinates are angles; else 0
};

/// The metadata of a heightmap file.
struct SourceLayout {
  int cols = 0;
  int rows = 0;
  float full_scale = 0;     ///< the largest value of an unsigned sample type; 0 for other types
  bool is_picture = false;  ///< an image format, which cannot declare heights in metres
  bool is_colour = false;
  bool has_coloured_palette = false;  ///< its samples are indices of many hues, as in a drawn map
  bool may_have_voids = true;
  bool south_first = false;  ///< the row order, used if there is no `place`
  std::optional<Georeference> place{};
  std::optional<float> no_data{};  ///< the sample value that marks a void
  double scale = 1;                ///< height = (sample * scale + offset) * unit
  double offset = 0;
  std::optional<double> unit{};      ///< metres for each unit of height, if declared
  std::vector<std::string> notes{};  ///< messages for the user on what was assumed
};

/// Throws an InputError whose message is the file's name followed by `why`.
[[noreturn]] void reject_file(const fs::path& file, std::string_view why);

/// A heightmap file, read row by row so that it need not fit in memory. Every failure throws an
/// InputError that names the file.
class HeightSource {
 public:
  explicit HeightSource(fs::path file) : file_(std::move(file)) {}
  HeightSource(const HeightSource&) = delete;
  HeightSource& operator=(const HeightSource&) = delete;
  virtual ~HeightSource() = default;

  const SourceLayout& layout() const { return layout_; }

  /// Reads one row as RGBA samples. Rows are numbered in file order, and must be read in ascending
  /// order. Channels that the file lacks are left untouched; a single channel goes to red.
  virtual void read(int row, std::span<glm::vec4> samples) = 0;

 protected:
  [[noreturn]] void reject(std::string_view why) const { reject_file(file_, why); }
  [[noreturn]] void reject_as_damaged() const { reject("is damaged or cut short"); }
  /// Sets the layout's size, or rejects the file if no heightmap could have that size.
  void set_size(std::int64_t cols, std::int64_t rows);

  fs::path file_;
  SourceLayout layout_;
};

using Source = std::unique_ptr<HeightSource>;

/// A format of heightmap files.
struct HeightFormat {
  Source (*open)(const fs::path& file, const ImportParams& import);
  const char* description = "";  ///< for messages, with its article
  const char* drivers = "";      ///< the GDAL drivers that may open it, with spaces between
  bool may_be_packed = false;    ///< whether it is read inside a `.zip` or a `.gz`
};

/// The format that a file's extension stands for, or null.
const HeightFormat* height_format_of(const fs::path& file);

/// The extensions that can be imported, in lower case and with their dots.
std::vector<std::string> heightmap_extensions();

/// Opens a regular local file with the reader for its extension.
Source open_heights(const fs::path& file, const ImportParams& import);

Source open_bmp(const fs::path& file, const ImportParams& import);
Source open_exr_heights(const fs::path& file, const ImportParams& import);
Source open_picture_heights(const fs::path& file, const ImportParams& import);
Source open_png_heights(const fs::path& file, const ImportParams& import);
Source open_raw_heights(const fs::path& file, const ImportParams& import);
Source open_terragen(const fs::path& file, const ImportParams& import);

}  // namespace comarca
