// Between parameters and JSON, by their descriptors.
#pragma once

#include <nlohmann/json.hpp>

#include "core/params.h"

namespace comarca {

using Json = nlohmann::ordered_json;

/// Parses JSON that may have comments. Duplicate keys and deep nesting are refused.
Json parse_json(std::string_view text);

/// Indented, but with each list of plain values on one line.
std::string pretty_json(const Json& value);

/// File names are written relative to `folder`, or without any folder if that is empty.
Json value_of(const Param& param, const std::filesystem::path& folder);

/// Sets `param`, whose key is `path`, and whatever under it `value` names. A list is replaced
/// whole. File names are taken from `folder`.
void assign(const Param& param, const std::string& path, const Json& value,
            const std::filesystem::path& folder);

/// The parameter at the dotted `keys` under `parent`, whose own key is `path`. An item of a list
/// goes by its number or its name.
Param find_param(const Param& parent, const std::string& path, std::string_view keys);

}  // namespace comarca
