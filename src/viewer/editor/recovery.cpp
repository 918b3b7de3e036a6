#include "viewer/editor/recovery.h"

#include <fmt/format.h>
#include <cstdlib>

#include <map>
#include <random>
#include <sstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/recipe/recipe_file.h"

namespace comarca {

namespace {

/// A recovery copy is a plain recipe. The sidecar file at this path holds its RecipeOrigin.
fs::path origin_file(fs::path copy) { return copy.replace_extension(".origin"); }

}  // namespace

// Process ids are reused, so the file's name also has a random part.
RecoveryCopy::RecoveryCopy(const fs::path& folder)
    : file_(folder / fmt::format("{}-{:08x}.json", process_id(), std::random_device()())) {}

RecoveryCopy::~RecoveryCopy() {
  if (std::uncaught_exceptions() == 0) drop();
}

void RecoveryCopy::keep(const Recipe& recipe, const RecipeOrigin& origin) const {
  StagedFiles files;
  files.write(origin_file(file_), fmt::format("{} {}", origin.contents, utf8_of(origin.file)));
  files.write(file_, recipe_text(recipe, file_.parent_path()));
  files.save();
}

void RecoveryCopy::drop() const { remove_copy(file_); }

std::optional<fs::path> RecoveryCopy::abandoned() const {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  std::error_code error;
  for (const fs::path& copy : fs::directory_iterator(file_.parent_path(), error)) {
    const long process = std::strtol(copy.stem().string().c_str(), nullptr, 10);
    if (process > 0 && copy.extension() == ".json" && copy != file_ &&
        (process == process_id() || !is_running(process)))
      newest_first.emplace(fs::last_write_time(copy, error), copy);
  }
  for (const auto& [time, copy] : newest_first) {
    try {
      validate(read_recipe(copy).recipe);
      return copy;
    } catch (const InputError&) {
      // Delete only empty copies: others may come from a newer release, or be repairable by hand.
      if (fs::file_size(copy, error) == 0) remove_copy(copy);
    }
  }
  return {};
}

RecipeOrigin origin_of_copy(const fs::path& copy) {
  if (!fs::exists(origin_file(copy))) return {};
  std::istringstream text(read_file(origin_file(copy), most_recipe_bytes));
  Hash contents = 0;
  std::string name;
  std::getline((text >> contents).ignore(), name, '\0');
  return {path_from_utf8(name), contents};
}

void remove_copy(const fs::path& copy) {
  std::error_code ignored;
  fs::remove(copy, ignored);
  fs::remove(origin_file(copy), ignored);
}

}  // namespace comarca
