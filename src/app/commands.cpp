#include "app/commands.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/platform.h"
#include "export/contact_sheet.h"
#include "formats/heights/import.h"
#include "formats/raster/pictures.h"
#include "formats/recipe/recipe_file.h"
#include "world/tile_map.h"

namespace comarca {

void tell(const std::vector<std::string>& notes) {
  // A viewer that was opened by a double click has nowhere to print, which fmt takes for an error.
  for (const std::string& note : notes) std::fputs((note + "\n").c_str(), stderr);
}

void require_png_name(const fs::path& file) {
  if (extension_of(file) != ".png") throw InputError("-o: the picture's name must end in .png");
}

Recipe recipe_from(const RecipeFlags& flags) {
  Recipe recipe = preset(flags.preset);
  if (!flags.file.empty()) {
    const OpenedRecipe opened = read_recipe(path_from_utf8(flags.file), flags.preset);
    recipe = opened.recipe;
    tell(opened.notes);
  }
  if (!flags.imports.empty()) {
    std::vector<fs::path> files(flags.imports.size());
    std::ranges::transform(flags.imports, files.begin(), path_from_utf8);
    recipe.import = with_files(recipe.import, files);
    for (const std::string& setting : flags.settings) {  // these say how to read the files
      if (setting.starts_with("import.")) apply_setting(recipe, setting);
    }
    for (const std::string& note : adopt_heightmap(recipe, recipe.import))
      tell({fmt::format("{}: {}", flags.imports.front(), note)});
  }
  for (const std::string& setting : flags.settings) apply_setting(recipe, setting);
  if (flags.seed) apply_setting(recipe, "seed=" + *flags.seed);
  if (flags.resolution) apply_setting(recipe, "map.resolution=" + *flags.resolution);
  prepare(recipe);
  return recipe;
}

void run_export(const Recipe& recipe, const ExportRequest& request, Job& job) {
  const ExportReport report = export_world(recipe, request, job);
  tell(report.notes);
  fmt::print(stderr, "Wrote {} files to {}\n", report.files.size(), request.folder.string());
}

void run_map(const Recipe& recipe, const MapFlags& flags, Job& job) {
  tell(export_map(recipe, flags.window, flags.size, flags.output, job));
}

void run_seeds(const Recipe& recipe, const SeedsFlags& flags, Job& job) {
  require_png_name(flags.output);
  const std::vector<Condition> conditions = parse_conditions(flags.where);
  const int scanned = flags.search > 0 ? flags.search : (conditions.empty() ? flags.count : 200);
  std::vector<Thumbnail> found;
  search_seeds(recipe, conditions, scanned, flags.count, job, [&](const World& world) {
    found.push_back(make_thumbnail(world));
    fmt::print("{}\n", figures_json(found.back().figures));
    std::fflush(stdout);
  });
  if (found.empty())
    fmt::print(stderr, "None of the {} seeds from {} matches.\n", scanned, recipe.seed);
  write_file(flags.output, encode_png(contact_sheet(found)));
}

void run_recipe(Recipe recipe, bool upgrading) {
  if (upgrading) {
    const int before = recipe.version;
    const std::vector<std::string> differences = upgrade(recipe);
    fmt::print(stderr, "{} {}\n",
               before == recipe.version
                   ? fmt::format("The recipe has the newest version, {}.", before)
                   : fmt::format("Upgraded from version {} to {}.", before, recipe.version),
               differences.empty() ? "Nothing will differ." : "These will differ:");
    tell(differences);
  }
  fmt::print("{}", recipe_text(recipe, "."));
}

void run_print(const Recipe& recipe, bool ascii, Job& job) {
  const Region region = Generator().solve(recipe, recipe.map.box(), Effort::full, job);
  tell(region.notes());
  fmt::print("{}", tile_text(make_tile_map(region, recipe.map.box(), job), ascii));
}

}  // namespace comarca
