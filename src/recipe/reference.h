// Reports that the program prints: the parameter reference and stage timings.
#pragma once

#include <map>
#include <string>

namespace comarca {

/// Formats every recipe key with its default, limits and help as Markdown, for docs/parameters.md.
std::string parameter_reference();

/// Formats the milliseconds of each stage, and their `total`, as one line of JSON.
std::string timings_json(const std::map<std::string, double>& stages, double total);

}  // namespace comarca
