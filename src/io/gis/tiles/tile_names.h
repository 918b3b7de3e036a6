// Finding the columns and rows of tiles in their names.
#pragma once

#include <glm/gtc/type_precision.hpp>

#include "core/base/math.h"
#include "io/files.h"

namespace comarca {

/// The two numbers that tell the files apart, as each one's column and row, in such names as
/// `land_x-1_y0.png`, `r1_c3.tif`, `terrain3d-01_00.exr`, `2672_1227_0.5m.png` and
/// `12/2137/1452.png`. No two files get the same. Throws an InputError if no two numbers will do.
std::vector<glm::i64vec2> numbers_in_names(const std::vector<fs::path>& files);

}  // namespace comarca
