// Quoting arguments for a shell.
#pragma once

#include <cstdint>
#include <string>

namespace comarca {

enum class Shell : std::uint8_t { posix, command_prompt };

/// Quotes `word` so that the shell passes it to a program unchanged, as one argument. For the
/// Command Prompt, line breaks become spaces.
std::string shell_word(std::string_view word, Shell shell);

}  // namespace comarca
