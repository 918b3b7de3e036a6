#include "core/base/text.h"

#include <fmt/format.h>
#include <utf8proc.h>
#include <algorithm>

#include "core/base/error.h"

namespace comarca {

std::string folded_case(const std::string& text) {
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &folded, utf8proc_option_t(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, std::free);
  return length < 0 ? lower_case(text) : std::string(folded, folded + length);
}

void check_label(std::string_view label, std::string_view key) {
  constexpr std::size_t longest = 80;  // code points
  const std::optional<std::u32string> letters = letters_of(label);
  if (!letters || letters->find_first_not_of(U' ') == std::u32string::npos ||
      letters->size() > longest || !std::ranges::all_of(*letters, is_printable)) {
    throw InputError(
        fmt::format("{} must be 1 to {} letters of UTF-8 text on one line", key, longest));
  }
}

}  // namespace comarca
