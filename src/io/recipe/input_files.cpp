#include "io/recipe/input_files.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "io/gis/import.h"
#include "io/gis/sidecars.h"

namespace comarca {

std::vector<NamedFile> companions_of(const fs::path& heightmap) {
  std::vector<NamedFile> files;
  if (extension_of(heightmap) == ".vrt" && fs::is_regular_file(heightmap))
    files = gdal().files_named_by(heightmap);
  const auto add_sidecars = [&](const fs::path& raster) {
    for (const fs::path& sidecar : sidecars_of(raster)) files.push_back({sidecar, true});
  };
  for (const NamedFile& named : std::vector(files)) add_sidecars(named.path);
  add_sidecars(heightmap);
  return files;
}

std::vector<fs::path> files_read_by(Recipe recipe) {
  std::vector<fs::path> files;
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& key, SourceFile& file) {
    files.push_back(file.path);
    files.insert(files.end(), file.companions.begin(), file.companions.end());
    if (!key.starts_with("import.")) return;
    for (const NamedFile& companion : companions_of(file.path)) files.push_back(companion.path);
  });
  return files;
}

InputFiles::InputFiles(const Recipe& recipe, const fs::path& recipe_file) {
  std::vector<fs::path> files = files_read_by(recipe);
  files.push_back(recipe_file);
  if (const std::optional<RawExportFiles> beside = raw_export_files(recipe.import.file.path))
    files.insert(files.end(), {beside->world_json, beside->guide});
  for (const fs::path& file : files) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    if (!missing) by_size_.emplace(size, file);
  }
}

void InputFiles::protect_from(const fs::path& output) const {
  std::error_code missing;
  // This also resolves a path such as `new/../file`, whose folder writing would make.
  const fs::path file = fs::weakly_canonical(output, missing);
  const auto [first, last] = by_size_.equal_range(fs::file_size(file, missing));
  for (auto candidate = first; candidate != last; ++candidate) {
    const fs::path& input = candidate->second;
    if (!fs::equivalent(input, file, missing)) continue;
    const bool is_same_path =
        fs::absolute(input).lexically_normal() == fs::absolute(output).lexically_normal();
    throw InputError(fmt::format(
        "{} is {}, and would be replaced or removed. Write somewhere else, or read from a copy",
        output.string(),
        is_same_path ? "an input" : "the same file as the input " + input.string()));
  }
}

}  // namespace comarca
