#include "core/base/text.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/error.h"

namespace comarca {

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
