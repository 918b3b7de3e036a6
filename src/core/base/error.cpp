#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace comarca {
namespace {

/// The slips of the hand that lead from `a` to `b`: a letter added, dropped, changed, or swapped
/// with the next (Damerau 1964).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(slips[0].begin(), slips[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    slips[i][0] = i;
    for (std::size_t k = 1; k <= b.size(); ++k) {
      slips[i][k] = std::min({slips[i - 1][k - 1] + std::size_t(a[i - 1] != b[k - 1]),
                              slips[i - 1][k] + 1, slips[i][k - 1] + 1});
      if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
        slips[i][k] = std::min(slips[i][k], slips[i - 2][k - 2] + 1);
    }
  }
  return slips.back().back();
}

/// A name without its dashes, or without the groups that hold it.
std::string_view last_word(std::string_view name) {
  return name.substr(name.starts_with("--") ? 2 : name.rfind('.') + 1);
}

bool is_near(std::string_view typed, std::string_view name) {
  constexpr std::size_t letters_per_slip = 3;
  const auto [shorter, longer] = std::minmax({last_word(typed), last_word(name)},
                                             [](auto a, auto b) { return a.size() < b.size(); });
  const std::size_t slips = std::max<std::size_t>(shorter.size() / letters_per_slip, 1);
  return edit_distance(shorter, longer) <= std::min(slips, longer.size() / 2) ||
         (shorter.size() >= letters_per_slip && longer.find(shorter) != std::string_view::npos);
}

}  // namespace

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t longest_name = 80;
  const std::string plain = lower_case(std::string(typed.substr(0, longest_name)));
  std::vector<std::string> near;
  std::ranges::copy_if(names, std::back_inserter(near),
                       [&](const std::string& name) { return is_near(plain, name); });
  if (near.empty()) return "";
  return fmt::format(" Did you mean '{}'?",
                     std::ranges::min(near, {}, [&](const std::string& name) {
                       return edit_distance(plain, name);
                     }));
}

void reject_name(std::string_view what, std::string_view typed,
                 const std::vector<std::string>& names) {
  throw InputError(fmt::format("{}: '{}' is not one of {}.{}", what, typed, fmt::join(names, ", "),
                               suggestion(typed, names)));
}

}  // namespace comarca
