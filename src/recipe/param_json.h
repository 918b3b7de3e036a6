// Conversion between parameters and JSON, driven by the parameters' descriptors.
#pragma once

#include <nlohmann/json.hpp>

#include "core/pipeline/params.h"

namespace comarca {

using Json = nlohmann::ordered_json;

/// Parses JSON, allowing comments. Throws InputError for bad syntax, duplicate keys or deep
/// nesting.
Json parse_json(std::string_view text);

/// Formats JSON with indentation, but keeps each array of plain values on one line.
std::string pretty_json(const Json& value);

/// Returns a parameter's value as JSON. File names are relative to `folder`, or have no folder if
/// that is empty.
Json value_of(const Param& param, const std::filesystem::path& folder);

/// Sets `param` from JSON. A group keeps the members that `value` omits, while a list is replaced
/// whole. File names are resolved against `folder`. Throws InputError for an unknown key or a wrong
/// type; `path` is the parameter's dotted key for that message.
void assign(const Param& param, const std::string& path, const Json& value,
            const std::filesystem::path& folder);

/// Finds the parameter at the dotted `keys` under `parent`, whose own key is `path`. A list item is
/// addressed by its index or its name. Throws an InputError that suggests the nearest key.
Param find_param(const Param& parent, const std::string& path, std::string_view keys);

}  // namespace comarca
