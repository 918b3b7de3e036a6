#include "io/gis/tiles/tile_names.h"

#include <fmt/format.h>

#include <regex>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"

namespace comarca {
namespace {

/// A run of digits in a name.
struct NumberInName {
  std::int64_t value;
  std::string label;   ///< the letters just before it, such as `x` or `row`
  bool has_hyphen;     ///< whether a hyphen stands before it, which may be a minus or a separator
  bool may_be_signed;  ///< whether that is where a minus would stand
};

/// The same number of each file.
using NumberSeries = std::vector<NumberInName>;

bool labels_column(const std::string& label) {
  return label == "x" || label == "c" || label == "col" || label == "column";
}

bool labels_row(const std::string& label) { return label == "y" || label == "r" || label == "row"; }

/// The numbers in a file's name, and perhaps in its last two folders', last first. Measures such as
/// `0.5m` and `4k` are left out.
std::vector<NumberInName> numbers_from_the_end(const fs::path& file, bool with_folders) {
  static const std::regex measure(R"(\d+([.,]\d+)?(m|cm|km|k|px|bits?)(?![a-z0-9]))");
  static const std::regex number(R"(([a-z]*)([_ .=]?)(-?)(\d{1,12})\d*)");
  const fs::path folder = with_folders ? file.parent_path() : fs::path();
  const std::string name = std::regex_replace(
      lower_case(fmt::format("{}/{}/{}", utf8_of(folder.parent_path().filename()),
                             utf8_of(folder.filename()), utf8_of(file.stem()))),
      measure, "");
  // Terrain3D writes an underscore before a positive number, and a hyphen before a negative one.
  const bool is_terrain3d = lower_case(utf8_of(file.stem())).starts_with("terrain3d");
  std::vector<NumberInName> numbers;
  for (std::sregex_iterator next(name.begin(), name.end(), number), end; next != end; ++next) {
    const std::smatch& found = *next;
    const std::string label = found[1];
    const bool begins_name = found.position(3) == 0 || name[found.position(3) - 1] == '/';
    numbers.push_back({std::stoll(found[4]), label, found.length(3) > 0,
                       is_terrain3d || begins_name || found.length(2) > 0 || labels_column(label) ||
                           labels_row(label)});
  }
  std::ranges::reverse(numbers);
  return numbers;
}

/// A hyphen separates if it stands before a 0. Otherwise it is a minus where one would stand, or
/// if only some of the files have it.
std::vector<std::int64_t> signed_values(const NumberSeries& series) {
  const auto is_minus_zero = [](const NumberInName& one) {
    return one.has_hyphen && one.value == 0;
  };
  const bool is_minus =
      std::ranges::none_of(series, is_minus_zero) &&
      (series.front().may_be_signed || !std::ranges::all_of(series, &NumberInName::has_hyphen));
  std::vector<std::int64_t> values;
  for (const NumberInName& one : series)
    values.push_back(is_minus && one.has_hyphen ? -one.value : one.value);
  return values;
}

/// Two neighbouring numbers of each name, taken as its column and row.
struct Numbering {
  std::vector<glm::i64vec2> places;
  int evidence = 0;  ///< more if the numbers are labelled, and if both vary
  std::optional<std::pair<int, int>> clash{};  ///< two files with one place
};

Numbering numbering_by(NumberSeries first, NumberSeries second) {
  if (labels_row(first.front().label)) std::swap(first, second);
  const std::vector<std::int64_t> cols = signed_values(first);
  const std::vector<std::int64_t> rows = signed_values(second);
  const auto varies = [](const auto& values) {
    return std::ranges::min(values) != std::ranges::max(values);
  };
  const bool is_labelled = labels_column(first.front().label) && labels_row(second.front().label);
  Numbering numbering{{}, 2 * int(is_labelled) + int(varies(cols) && varies(rows))};
  std::map<std::pair<std::int64_t, std::int64_t>, int> taken;
  for (int i = 0; i < std::ssize(cols); ++i) {
    numbering.places.emplace_back(cols[i], rows[i]);
    if (const auto [earlier, is_new] = taken.try_emplace({cols[i], rows[i]}, i); !is_new)
      numbering.clash = {earlier->second, i};
  }
  return numbering;
}

}  // namespace

std::vector<glm::i64vec2> numbers_in_names(const std::vector<fs::path>& files) {
  constexpr const char* advice =
      "Tiles without coordinates need their column and row in their names, as in land_x0_y1";
  // Folders count only where the names are alike, or one name's number would pair with a folder's.
  const auto own_count = [](const fs::path& file) {
    return numbers_from_the_end(file, false).size();
  };
  const bool with_folders =
      std::ranges::count(files, own_count(files.front()), own_count) == std::ssize(files);
  std::vector<NumberSeries> series;  // from the end of the names, as far as all of them reach
  for (const fs::path& file : files) {
    const std::vector<NumberInName> numbers = numbers_from_the_end(file, with_folders);
    if (numbers.size() < 2)
      throw InputError(fmt::format("import.tiles: {} has no place. {}", utf8_of(file), advice));
    series.resize(series.empty() ? numbers.size() : std::min(series.size(), numbers.size()));
    for (std::size_t i = 0; i < series.size(); ++i) series[i].push_back(numbers[i]);
  }
  std::vector<Numbering> candidates;
  for (std::size_t i = 0; i + 1 < series.size(); ++i)
    candidates.push_back(numbering_by(series[i + 1], series[i]));
  const Numbering& best = *std::ranges::max_element(
      candidates, {}, [](const Numbering& one) { return one.clash ? -1 : one.evidence; });
  if (best.clash) {
    throw InputError(fmt::format("import.tiles: {} and {} would take one place. {}",
                                 utf8_of(files[best.clash->first]),
                                 utf8_of(files[best.clash->second]), advice));
  }
  return best.places;
}

}  // namespace comarca
