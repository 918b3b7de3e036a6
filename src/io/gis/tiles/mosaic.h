// Joining the tiles of an import into one grid.
#pragma once

#include "io/gis/tiles/tile.h"

namespace comarca {

/// The most samples along a side of an import, after cropping and reducing.
constexpr int longest_import = 16385;

/// The files of an import, arranged side by side with north at the top.
class Mosaic {
 public:
  /// Reads the files' headers, and the edges of a few tiles if they have no coordinates.
  explicit Mosaic(ImportParams import);

  /// The same tiles, with the crop, the reduction and the cell size of `import`.
  Mosaic framed_by(const ImportParams& import) const;

  const ImportParams& import() const { return import_; }
  /// The layout of the first file.
  const SourceLayout& layout() const { return tiles_.front().layout; }
  /// The size in samples before cropping and reducing.
  glm::ivec2 whole_size() const { return whole_size_; }
  /// The size in samples after cropping and reducing.
  glm::ivec2 size() const;
  /// The sample spacing after reducing, in metres; 0 if unknown.
  glm::dvec2 cell() const;
  /// In degrees, at the centre of the crop.
  std::optional<double> latitude() const { return cropped_place().latitude; }

  /// Reads the heights in the units of `HeightDecoder`, with NaN for voids and gaps between tiles.
  /// Where tiles overlap, the later one wins, but a resampled one yields to any that is not.
  Grid<float> read(Findings& findings) const;

 private:
  bool has_coordinates() const;
  /// Averages a tile into `means`. `counts` holds each mean's number of samples, if reducing.
  void read_tile(const SourceTile& tile, Grid<float>& means, Grid<float>& counts,
                 Findings& findings) const;
  std::pair<glm::ivec2, glm::ivec2> crop() const;
  Georeference cropped_place() const;

  ImportParams import_;
  std::vector<SourceTile> tiles_;
  Georeference grid_{};  ///< of the whole, from its north-west sample; all 0 if it has no place
  glm::ivec2 whole_size_{0};
  Findings placing_;
};

}  // namespace comarca
