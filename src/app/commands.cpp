#include "app/commands.h"

#include <fmt/format.h>

#include "analysis/cells/cells.h"
#include "analysis/notes.h"
#include "analysis/seeds.h"
#include "analysis/tile_map.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "export/contact_sheet.h"
#include "io/gis/import.h"
#include "io/pictures/pictures.h"
#include "io/raster/png.h"
#include "io/recipe/pack.h"
#include "io/recipe/recipe_file.h"
#include "recipe/look.h"

namespace comarca {
namespace {

/// Counts the progress of a seed search, and prints it every few seconds.
class SearchProgress {
 public:
  explicit SearchProgress(int scanned) : scanned_(scanned) {}

  void count(int checked, std::size_t found) {
    constexpr double interval = 3000;  // milliseconds
    checked_ = checked;
    found_ = int(found);
    if (milliseconds_since(last_printed_) < interval) return;
    last_printed_ = std::chrono::steady_clock::now();
    tell({text() + "..."});
  }

  std::string text() const {
    return fmt::format("Checked {} of {} seeds: {} rejected, {} match", checked_, scanned_,
                       checked_ - found_, found_);
  }

 private:
  int scanned_;
  int checked_ = 0;
  int found_ = 0;
  std::chrono::steady_clock::time_point last_printed_ = std::chrono::steady_clock::now();
};

}  // namespace

void print_now(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot print");
}

void tell(const std::vector<std::string>& notes) {
  // A viewer that was opened by a double click has nowhere to print, which fmt takes for an error.
  for (const std::string& note : notes) std::fputs((note + "\n").c_str(), stderr);
}

void check_png_output(const fs::path& file) {
  if (extension_of(file) != ".png") throw InputError("-o: the picture's name must end in .png");
  check_writable(file);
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
  if (!flags.look.empty()) {
    const OpenedRecipe dressed = read_recipe(flags.look);
    tell(dressed.notes);
    tell(wear_look(recipe, dressed.recipe));
  }
  for (const std::string& setting : flags.settings) apply_setting(recipe, setting);
  if (flags.seed) apply_setting(recipe, "seed=" + *flags.seed);
  if (flags.resolution) apply_setting(recipe, "map.resolution=" + *flags.resolution);
  validate(recipe);
  return recipe;
}

void run_export(const Recipe& recipe, ExportRequest request, const fs::path& recipe_file,
                Job& job) {
  request.recipe_file = recipe_file;
  request.tell = [](const std::string& message) { tell({message}); };
  const ExportReport report = export_world(recipe, request, job);
  tell(report.notes);
  fmt::print(stderr, "{}\n", report.summary(request.folder));
}

void run_map(const Recipe& recipe, const MapFlags& flags, const InputFiles& inputs, Job& job) {
  inputs.protect_from(flags.output);
  tell(export_map(recipe, flags.window, flags.size, flags.output, job));
}

void run_seeds(const Recipe& recipe, const SeedsFlags& flags, const InputFiles& inputs, Job& job) {
  inputs.protect_from(flags.output);
  check_png_output(flags.output);
  const std::vector<Condition> conditions = parse_conditions(flags.where);
  const int scanned = flags.search > 0 ? flags.search : (conditions.empty() ? flags.count : 200);
  std::vector<Thumbnail> found;
  SearchProgress progress(scanned);
  const auto write_sheet = [&] { write_file(flags.output, encode_png(contact_sheet(found))); };
  try {
    search_seeds(recipe, conditions, scanned, flags.count, job,
                 [&](int checked, const World* match) {
                   if (match != nullptr) {
                     found.push_back(make_thumbnail(*match));
                     print_now(figures_json(found.back().figures) + "\n");
                   }
                   progress.count(checked, found.size());
                 });
  } catch (const Cancelled&) {
    if (found.empty()) throw;
    write_sheet();
    throw std::runtime_error(
        fmt::format("cancelled. {}. They are in {}", progress.text(), flags.output.string()));
  }
  if (found.empty())
    tell({fmt::format("None of the {} seeds from {} matches.", scanned, recipe.seed)});
  if (!found.empty() && !conditions.empty()) tell({progress.text() + "."});
  write_sheet();
}

void run_recipe(Recipe recipe, const fs::path& recipe_file, bool upgrading, const fs::path& pack) {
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
  if (pack.empty()) return fmt::print("{}", recipe_text(recipe, "."));
  tell(pack_recipe(recipe, recipe_file, pack));
}

void run_save_look(const Recipe& recipe, const fs::path& file, const InputFiles& inputs) {
  inputs.protect_from(file);
  save_file(file, look_text(recipe, fs::absolute(file).parent_path()));
  tell({"Wrote " + utf8_of(file)});
}

void run_print(const Recipe& recipe, bool ascii, Job& job) {
  const Region region = Generator().solve(recipe, recipe.map.box(), Effort::full, job);
  tell(notes_on(region, job));
  const Box map = recipe.map.box();
  fmt::print("{}", recipe.cells.is_chosen() ? cells_text(make_board(region, map, job), ascii)
                                            : tile_text(make_tile_map(region, map, job), ascii));
}

}  // namespace comarca
