// Shaders, presets and the font, which the build embeds in the program.
#pragma once

#include <map>
#include <string_view>

namespace comarca {

/// The contents of each embedded file by its name, such as "shaders/sky/sky.frag".
const std::map<std::string_view, std::string_view>& assets();

}  // namespace comarca
