// The conversion of a heightmap's samples to heights.
#pragma once

#include "io/gis/hues.h"
#include "io/gis/readers/source.h"

namespace comarca {

/// Converts one file's samples to heights. Applies the file's scale, offset and unit, decodes
/// Terrain-RGB and Terrarium colours, and detects voids (samples without data). The result is in
/// metres if the unit is known, and otherwise in the file's own values.
class HeightDecoder {
 public:
  HeightDecoder(const SourceLayout& layout, const ImportParams& import);

  /// Takes samples as RGBA. Gives NaN for a void.
  void decode(std::span<const glm::vec4> samples, std::span<float> heights);

  /// Call after the last sample. Throws InputError if the colours look like an encoding of heights
  /// that `import.values` does not name, and adds a note if other colours were read as brightness.
  void check_colours(const fs::path& file, std::vector<std::string>& notes) const;
  /// Messages for the user on what was assumed about the unit.
  std::vector<std::string> notes() const { return notes_; }

  /// Whether the samples so far are a map in colours, whose brightness is not its height.
  bool is_coloured_map() const;

 private:
  float height_of(glm::vec4 sample);
  float grey_of(glm::vec3 colour);
  bool is_conventional_void(float sample, float metres) const;

  const SourceLayout& layout_;
  SampleValues values_;
  std::vector<float> voids_;
  bool guesses_voids_;
  float unit_;  ///< metres for each unit of height
  std::vector<std::string> notes_;
  glm::vec3 least_{1e30F};  ///< with `most_`, the range of each colour channel so far
  glm::vec3 most_{0};
  bool has_hue_ = false;  ///< whether any sample was not grey
  HueCount hues_;
};

}  // namespace comarca
