// UTF-8 decoding, and validation of the labels that users type.
#pragma once

#include <filesystem>
#include <locale>
#include <optional>
#include <string>

namespace comarca {

/// The code points of UTF-8 text, or nothing if it is not valid.
inline std::optional<std::u32string> letters_of(std::string_view text) {
  try {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
  } catch (const std::exception&) {
    return {};
  }
}

/// Converts ASCII letters to lower case, and leaves other bytes alone.
inline std::string lower_case(std::string text) {
  for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
  return text;
}

/// UTF-8 text in a form that is equal for names that differ only in case, in any script, or in how
/// their accents are composed. Text that is not UTF-8 is folded as by `lower_case`.
std::string folded_case(const std::string& text);

/// Whether a code point is neither a control character nor one that XML forbids.
constexpr bool is_printable(char32_t letter) {
  return letter >= 0x20 && (letter < 0x7F || letter > 0x9F) && letter != 0xFFFE && letter != 0xFFFF;
}

/// Throws an InputError that names `key`, unless `label` is 1 to 80 printable characters of UTF-8
/// and not all spaces.
void check_label(std::string_view label, std::string_view key);

}  // namespace comarca
