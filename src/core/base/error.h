// The exception for bad user input, and messages that suggest a correction.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace comarca {

/// An error in the user's input. The message names the cause, and commands exit with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// " Did you mean 'name'?" if one of `names` is near to `typed`, and otherwise nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

/// Throws an InputError saying that `typed` is not a valid value of `what`. The message lists the
/// valid `names` and suggests one that is near.
[[noreturn]] void reject_name(std::string_view what, std::string_view typed,
                              const std::vector<std::string>& names);

}  // namespace comarca
