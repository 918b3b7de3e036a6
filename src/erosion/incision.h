#pragma once

#include "erosion/erosion.h"

namespace comarca {

Land incise(const ErosionTask& task, Job& job);

}  // namespace comarca
