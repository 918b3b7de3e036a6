// Place names, put together from the parts that real ones have.
#pragma once

#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/pipeline/params.h"

namespace comarca {

enum class Language : std::uint8_t { any, english, iberian, norse };

enum class PlaceKind : std::uint8_t { village, castle, river, lake };
constexpr std::array place_kind_names{"village", "castle", "river", "lake"};

/// The user's own name for the place of that kind which lies nearest.
struct GivenName {
  std::string name = "Newtown";
  PlaceKind kind = PlaceKind::village;
  glm::dvec2 at{0};
};

struct NameParams {
  Language language = Language::any;
  std::vector<GivenName> given;
};

Params describe(NameParams& params);

/// Throws an InputError for a name that is empty, too long or not plain UTF-8 text.
void check_given_names(const NameParams& params);

/// What a village is named after.
enum class Setting : std::uint8_t { plain, river, hill, shore, farm };

/// A name in `language`, which must not be `any`.
std::string invent_name(Language language, PlaceKind kind, Setting setting, Hash seed);

}  // namespace comarca
