// A libFuzzer target for the readers that are ours. COMARCA_FUZZ names one of them. Any input must
// be read, or refused with an InputError.
#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "analysis/seeds.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/import.h"
#include "io/gis/tiles/tile_names.h"
#include "io/gltf/gltf.h"
#include "io/recipe/recipe_file.h"
#include "recipe/settings.h"
#include "recipe/versions.h"

namespace comarca {
namespace {

Recipe fresh_recipe() {
  static const Recipe recipe = preset("default");
  return recipe;
}

/// What is accepted must also survive being saved and opened.
void check_round_trip(const Recipe& recipe) {
  validate(recipe);
  const std::string text = recipe_text(recipe, ".");
  Recipe reopened;
  try {
    reopened = parse_recipe(text, ".").recipe;
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
  if (recipe_text(reopened, ".") != text) throw std::logic_error("the recipe changed");
}

void read_json(const std::string& text) { check_round_trip(parse_recipe(text, ".").recipe); }

/// Each line is a `--where` if it starts with a question mark, and else a `--set`.
void read_settings(const std::string& text) {
  Recipe recipe = fresh_recipe();
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    line.starts_with('?') ? void(parse_conditions({line.substr(1)})) : apply_setting(recipe, line);
  }
  check_round_trip(recipe);
}

void read_heights(const std::string& bytes, const char* extension, int raw_width) {
  const fs::path file =
      fs::temp_directory_path() / fmt::format("comarca-fuzz-{}{}", process_id(), extension);
  write_file(file, bytes);
  static const Recipe classic = preset("classic");
  Recipe recipe = classic;
  recipe.import.raw_width = raw_width;
  recipe.import.bed_depth = 0.01;
  adopt_heightmap(recipe, with_files(recipe.import, {file}));
  check_round_trip(recipe);
}

void read_model(const std::string& bytes) {
  const fs::path file =
      fs::temp_directory_path() / fmt::format("comarca-fuzz-{}.glb", process_id());
  write_file(file, bytes);
  read_gltf(file);
}

/// Each line is a tile's name. No two may get one place.
void read_tile_names(const std::string& text) {
  constexpr std::size_t longest_name = 255;  // as file systems allow
  std::vector<fs::path> files;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    files.emplace_back(line.substr(0, longest_name));
  if (files.empty()) return;
  std::set<std::pair<std::int64_t, std::int64_t>> places;
  for (const glm::i64vec2 place : numbers_in_names(files)) places.emplace(place.x, place.y);
  if (places.size() != files.size()) throw std::logic_error("two tiles have one place");
}

const std::map<std::string, void (*)(const std::string&)> readers{
    {"recipe", read_json},
    {"settings", read_settings},
    {"asc", [](const std::string& bytes) { read_heights(bytes, ".asc", 0); }},
    {"bmp", [](const std::string& bytes) { read_heights(bytes, ".bmp", 0); }},
    {"gltf", read_model},
    {"names", read_tile_names},
    {"vrt", [](const std::string& bytes) { read_heights(bytes, ".vrt", 0); }},
    {"hgt", [](const std::string& bytes) { read_heights(bytes, "N46E007.hgt", 0); }},
    {"ter", [](const std::string& bytes) { read_heights(bytes, ".ter", 0); }},
    {"raw",
     [](const std::string& bytes) { read_heights(bytes, ".raw", std::uint8_t(bytes[0]) % 32); }}};

}  // namespace
}  // namespace comarca

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const name = std::getenv("COMARCA_FUZZ");
  try {
    comarca::readers.at(name != nullptr ? name : "recipe")({data, size});
  } catch (const comarca::InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
