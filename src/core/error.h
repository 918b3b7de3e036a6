#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace comarca {

/// Something the user gave is wrong. The message names the cause, and commands exit with 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The name with the smallest edit distance to `typed`. `names` must not be empty.
std::string nearest_name(std::string_view typed, const std::vector<std::string>& names);

/// Refuses `typed` as a value of `what`, listing the valid names and the nearest one.
[[noreturn]] void reject_name(std::string_view what, std::string_view typed,
                              const std::vector<std::string>& names);

}  // namespace comarca
