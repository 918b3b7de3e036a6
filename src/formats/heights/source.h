// The readers of heightmap formats.
#pragma once

#include <optional>
#include <span>
#include "formats/files.h"
#include "land/import_params.h"

namespace comarca {

/// Where a file lies on the Earth, or on a plane.
struct Georeference {
  glm::dvec2 first;  ///< the easting and northing of the first sample, in the file's own units
  glm::dvec2 step;   ///< how they change to the next column and the next row
  glm::dvec2 cell;   ///< metres on the ground
  std::optional<double> latitude{};  ///< degrees
  double unit = 1;                   ///< metres in a unit of the plane; 1 for degrees
};

/// What a file says of its samples.
struct SourceLayout {
  int cols = 0;
  int rows = 0;
  float full_scale = 0;     ///< the greatest sample of an unsigned type; 0 for other types
  bool is_picture = false;  ///< whether the format has no way to hold metres
  bool is_colour = false;
  bool may_have_voids = true;
  bool south_first = false;  ///< if there is no `place` to say so
  std::optional<Georeference> place{};
  std::optional<float> no_data{};
  double scale = 1;  ///< a height is the sample times this, plus the offset, in `unit`
  double offset = 0;
  std::optional<double> unit{};      ///< metres
  std::vector<std::string> notes{};  ///< what was assumed
};

/// A file of heights, read by rows so that it need not fit in memory. All that cannot be read
/// throws an InputError that names the file.
class HeightSource {
 public:
  explicit HeightSource(fs::path file) : file_(std::move(file)) {}
  HeightSource(const HeightSource&) = delete;
  HeightSource& operator=(const HeightSource&) = delete;
  virtual ~HeightSource() = default;

  const SourceLayout& layout() const { return layout_; }

  /// Rows are counted as the file holds them, and must be asked for in that order. A sample is red,
  /// green, blue and alpha. The last three are left as they are if the file has none.
  virtual void read(int row, std::span<glm::vec4> samples) = 0;

 protected:
  [[noreturn]] void reject(std::string_view why) const;
  [[noreturn]] void reject_as_damaged() const { reject("is damaged or cut short"); }
  /// Refuses a size that no heightmap has.
  void set_size(std::int64_t cols, std::int64_t rows);

  fs::path file_;
  SourceLayout layout_;
};

using Source = std::unique_ptr<HeightSource>;

/// Lower case, with their dots.
std::vector<std::string> heightmap_extensions();

/// Chooses a reader by the extension. Only a plain local file is opened, and no reader follows a
/// name that it finds inside.
Source open_heights(const fs::path& file, const ImportParams& import);

Source open_ascii_grid(const fs::path& file, const ImportParams& import);
Source open_bmp(const fs::path& file, const ImportParams& import);
Source open_exr_heights(const fs::path& file, const ImportParams& import);
Source open_hgt(const fs::path& file, const ImportParams& import);
Source open_picture_heights(const fs::path& file, const ImportParams& import);
Source open_png_heights(const fs::path& file, const ImportParams& import);
Source open_raw_heights(const fs::path& file, const ImportParams& import);
Source open_terragen(const fs::path& file, const ImportParams& import);
Source open_tiff_heights(const fs::path& file, const ImportParams& import);

}  // namespace comarca
