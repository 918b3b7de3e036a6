// Lets a script drive the real window. When COMARCA_PROBE names a file, each frame writes there
// where its widgets are and what state it is in, one `name<TAB>value` a line.
#pragma once

#include <string_view>

namespace comarca::probe {

/// Records the rectangle of the widget just drawn, if it can be seen.
void mark(std::string_view name);
void state(std::string_view name, std::string_view value);
void end_frame();

}  // namespace comarca::probe
