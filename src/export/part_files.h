// The names of an export's files, known before any of them is written.
#pragma once

#include "export/export.h"

namespace comarca {

/// The files that are written whichever parts are chosen, apart from an engine's scripts.
std::vector<std::string> common_files(Target target);

/// The files that `part` may write, relative to the folder of `tile`. The kit's files depend on
/// what the world holds, so `kit/kit.json` stands for all of `kit/`.
std::vector<std::string> part_files(const Recipe& recipe, const ExportRequest& request,
                                    glm::ivec2 tile, const std::string& part);

}  // namespace comarca
