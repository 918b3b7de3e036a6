#pragma once

#include "formats/heights/source.h"

namespace comarca {

/// Turns one file's samples into heights: metres if it has a unit, and else the samples as they
/// are.
class Decoder {
 public:
  Decoder(const SourceLayout& layout, const ImportParams& import);

  /// NaN for a void.
  float height_of(glm::vec4 sample);

  /// Call at the end. Throws an InputError if the colours were an encoding of heights.
  void check_colours(const fs::path& file, std::vector<std::string>& notes) const;
  /// What was assumed of the unit.
  std::vector<std::string> notes() const { return notes_; }

 private:
  float grey_of(glm::vec3 colour);
  bool is_usual_void(float sample, float metres) const;

  const SourceLayout& layout_;
  SampleValues values_;
  std::vector<float> voids_;
  bool guesses_voids_;
  float unit_;
  std::vector<std::string> notes_;
  glm::vec3 least_{1e30F};
  glm::vec3 most_{0};
  bool has_hue_ = false;
};

}  // namespace comarca
