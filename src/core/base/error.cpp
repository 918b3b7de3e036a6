#include "core/base/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <locale>
#include <numeric>
#include <utility>

namespace comarca {
namespace {

/// The Levenshtein distance between `a`, in lower case, and `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replace =
          diagonal + (std::tolower(letter, std::locale::classic()) == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replace, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string nearest_name(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t longest_name = 80;
  return std::ranges::min(names, {}, [&](const std::string& name) {
    return edit_distance(typed.substr(0, longest_name), name);
  });
}

void reject_name(std::string_view what, std::string_view typed,
                 const std::vector<std::string>& names) {
  throw InputError(fmt::format("{}: '{}' is not one of {}. Did you mean '{}'?", what, typed,
                               fmt::join(names, ", "), nearest_name(typed, names)));
}

}  // namespace comarca
