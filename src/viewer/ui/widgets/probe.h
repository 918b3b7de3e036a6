// Lets a test script drive the real window. If the environment variable COMARCA_PROBE names a file,
// each frame writes its widgets' positions and its state there, as `name<TAB>value` lines.
#pragma once

#include <string_view>

namespace comarca::probe {

/// Records the rectangle of the widget just drawn, if it is visible.
void mark(std::string_view name);
/// Records a named value.
void state(std::string_view name, std::string_view value);
/// Writes the frame's records to the file.
void end_frame();

}  // namespace comarca::probe
