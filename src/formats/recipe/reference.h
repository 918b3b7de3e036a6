// Text that the program prints about itself.
#pragma once

#include <map>
#include <string>

namespace comarca {

/// Every recipe key with its default, limits and help, as Markdown: docs/parameters.md.
std::string parameter_reference();

/// Milliseconds by stage, and their `total`, as one line of JSON.
std::string timings_json(const std::map<std::string, double>& stages, double total);

}  // namespace comarca
