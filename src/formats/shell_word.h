#pragma once

#include <cstdint>
#include <string>

namespace comarca {

enum class Shell : std::uint8_t { posix, command_prompt };

/// What to type so that a program gets `word` as one argument, and the shell does nothing with it.
std::string shell_word(std::string_view word, Shell shell);

}  // namespace comarca
