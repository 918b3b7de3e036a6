// Generates place names from the syllables and suffixes of real ones.
#pragma once

#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/pipeline/params.h"

namespace comarca {

enum class Language : std::uint8_t { any, english, iberian, norse };

enum class PlaceKind : std::uint8_t { village, castle, river, lake, cave, arch, marker };
/// A marker has its name in the recipe, and so is not among these.
constexpr std::array place_kind_names{"village", "castle", "river", "lake", "cave", "arch"};

constexpr const char* name_of(PlaceKind kind) {
  return kind == PlaceKind::marker ? "marker" : place_kind_names[int(kind)];
}

/// A name that the user gives to the place of that kind nearest to `at`.
struct GivenName {
  std::string name = "Newtown";
  PlaceKind kind = PlaceKind::village;
  glm::dvec2 at{0};
};

/// The recipe's naming settings.
struct NameParams {
  Language language = Language::any;
  std::vector<GivenName> given;
};

Params describe(NameParams& params);

/// Throws an InputError for a name that is empty, too long or not plain UTF-8 text.
void check_given_names(const NameParams& params);

/// The surroundings of a village, which choose the pattern of its name, as in "-ford" for a river.
enum class Setting : std::uint8_t { plain, river, hill, shore, farm };

/// A part of a language's names: those whose first syllable is one of every `parts`. Different
/// parts of one partition share no name.
struct NamePart {
  int part = 0;
  int parts = 1;
};

/// Generates a name in `language`, which must not be `any`. `setting` matters only for villages.
std::string invent_name(Language language, PlaceKind kind, Setting setting, Hash seed,
                        NamePart of = {});

}  // namespace comarca
