#include "core/base/shell_word.h"

namespace comarca {

namespace {

std::string for_posix(std::string_view word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

/// Quotes twice over: for the C runtime, which splits a Windows program's command line, and then
/// with carets for the Command Prompt, which reads the line first.
std::string for_command_prompt(std::string_view word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;  // a run of backslashes is doubled only before a quote
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter == '\n' || letter == '\r' ? ' ' : letter;
  }
  quoted.append(backslashes, '\\') += '"';
  if (word.find_first_of("\"%!") == std::string_view::npos) return quoted;
  std::string escaped;
  for (const char letter : quoted) {
    if (std::string_view("\"%!^&|<>()").find(letter) != std::string_view::npos) escaped += '^';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

std::string shell_word(std::string_view word, Shell shell) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,=/+-";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos)
    return std::string(word);
  return shell == Shell::posix ? for_posix(word) : for_command_prompt(word);
}

}  // namespace comarca
