// Joining the tiles of an import into one grid.
#pragma once

#include "io/gis/source.h"

namespace comarca {

/// The most samples along a side of an import, after cropping and reducing.
constexpr int longest_import = 16385;

/// The files of an import, arranged side by side with north at the top.
class Mosaic {
 public:
  /// Reads only the files' headers.
  explicit Mosaic(ImportParams import);

  /// The layout of the first file.
  const SourceLayout& layout() const { return tiles_.front().layout; }
  /// The size in samples before cropping and reducing.
  glm::ivec2 whole_size() const { return whole_size_; }
  /// The size in samples after cropping and reducing.
  glm::ivec2 size() const;
  /// The sample spacing after reducing, in metres; 0 if unknown.
  glm::dvec2 cell() const;

  /// Reads the heights in the units of `HeightDecoder`, with NaN for voids and gaps between tiles.
  /// Adds messages on what was assumed to `notes`.
  Grid<float> read(std::vector<std::string>& notes) const;

 private:
  struct Tile {
    fs::path file;
    SourceLayout layout;
    glm::bvec2 mirrored;   ///< whether its columns run west (x), and its rows north (y)
    glm::ivec2 corner{0};  ///< its north-west sample's position in the mosaic
  };

  void place_by_coordinates();
  void place_by_names();
  /// Averages a tile into `means`. `counts` holds each mean's number of samples, if reducing.
  void read_tile(const Tile& tile, Grid<float>& means, Grid<float>& counts,
                 std::vector<std::string>& notes) const;
  std::pair<glm::ivec2, glm::ivec2> crop() const;

  ImportParams import_;
  std::vector<Tile> tiles_;
  glm::ivec2 whole_size_{0};
};

}  // namespace comarca
