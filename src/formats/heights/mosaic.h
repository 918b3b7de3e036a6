#pragma once

#include "formats/heights/source.h"

namespace comarca {

/// Samples a side that an import can hold.
constexpr int longest_import = 16385;

/// The files of an import, laid out side by side, with north at the top.
class Mosaic {
 public:
  /// Reads only the files' headers.
  explicit Mosaic(ImportParams import);

  /// That of the first file.
  const SourceLayout& layout() const { return tiles_.front().layout; }
  /// In samples of the files.
  glm::ivec2 whole_size() const { return whole_size_; }
  /// After cropping and reducing.
  glm::ivec2 size() const;
  /// Metres between those samples; 0 if nothing says.
  glm::dvec2 cell() const;

  /// Heights as `Decoder` gives them. Adds what was assumed to `notes`.
  Grid<float> read(std::vector<std::string>& notes) const;

 private:
  struct Tile {
    fs::path file;
    SourceLayout layout;
    glm::bvec2 mirrored;  ///< whether its columns run west, and its rows north
    glm::ivec2 corner{0};
  };

  void place_by_coordinates();
  void place_by_names();
  void read_tile(const Tile& tile, Grid<float>& means, Grid<float>& counts,
                 std::vector<std::string>& notes) const;
  std::pair<glm::ivec2, glm::ivec2> crop() const;

  ImportParams import_;
  std::vector<Tile> tiles_;
  glm::ivec2 whole_size_{0};
};

}  // namespace comarca
