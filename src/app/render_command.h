// `comarca render`: draws pictures of a world without opening a window.
#pragma once

#include "core/pipeline/job.h"
#include "io/recipe/input_files.h"
#include "recipe/recipe.h"

namespace comarca {

/// The flags of `comarca render`.
struct RenderFlags {
  fs::path output;
  glm::ivec2 size{1280, 720};
  std::string view = "overview";  ///< a viewpoint or a bookmark
  std::optional<glm::dvec3> at;   ///< x and z to look at, and from how far
  std::vector<std::string> look;  ///< `key=value` view settings
  int orbit = 0;                  ///< frames; 0 for one picture
};

void run_render(const Recipe& recipe, const RenderFlags& flags, const InputFiles& inputs, Job& job);

}  // namespace comarca
