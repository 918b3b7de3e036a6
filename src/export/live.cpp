#include "export/live.h"

#include <fmt/format.h>

#include "core/base/assets.h"
#include "core/base/error.h"
#include "export/destination.h"
#include "export/kit/start.h"
#include "export/targets/targets.h"
#include "io/recipe/pack.h"

namespace comarca {
namespace {

constexpr const char* addon_folder = "addons/comarca/";

/// The files of the extension for each system that it has been built for.
using Binaries = std::map<std::string, std::set<fs::path>>;

Binaries find_binaries() {
  Binaries binaries;
  // In the build's folder or the zip, and where it is installed.
  for (const char* place : {"addon", "../lib/comarca/addon"}) {
    for (const char* system : {"linux", "windows"}) {
      const fs::path folder = program_folder() / place / system;
      if (fs::is_directory(folder) && !fs::is_empty(folder))
        binaries.try_emplace(system, fs::directory_iterator(folder), fs::directory_iterator());
    }
  }
  if (binaries.empty())
    throw std::runtime_error(
        fmt::format("--live needs the Godot add-on, which is not in {}. Build it once with `./run "
                    "addon`, in Comarca's source.",
                    (program_folder() / "addon").string()));
  return binaries;
}

/// Godot copies the `dependencies` beside a game's program when it exports one.
void write_extension(const ExportFolder& out, const Binaries& binaries) {
  std::string libraries;
  std::string dependencies;
  for (const auto& [system, files] : binaries) {
    std::vector<std::string> needed;
    for (const fs::path& file : files) {
      const std::string name = fmt::format("{}/{}", system, file.filename().string());
      out.write(addon_folder + name, read_file(file, fs::file_size(file)));
      if (file.stem() == "comarca_godot") {
        libraries += fmt::format("{}.x86_64 = \"./{}\"\n", system, name);
      } else {
        needed.push_back(fmt::format(R"("./{}": "")", name));
      }
    }
    dependencies += fmt::format("{}.x86_64 = {{{}}}\n", system, fmt::join(needed, ", "));
  }
  out.write(fmt::format("{}comarca.gdextension", addon_folder),
            fmt::format(
                "[configuration]\n\nentry_symbol = \"comarca_godot_start\"\ncompatibility_minimum "
                "= \"4.4\"\n\n[libraries]\n\n{}\n[dependencies]\n\n{}",
                libraries, dependencies));
}

/// The scene of a plain export, with the live node in the place of its Landscape.
std::string live_scene(const ExportFolder& out) {
  const Start start = find_spawn_point_of_all_tiles(out, out.lattice);
  std::string scene(assets().at("engines/godot/world.tscn"));
  const auto replace = [&](std::string_view old, const std::string& with) {
    scene.replace(scene.find(old), old.size(), with);
  };
  replace("comarca/landscape.gd", fmt::format("{}live.gd", addon_folder));
  replace("\"comarca/walker.gd", fmt::format("\"{}walker.gd", addon_folder));
  replace("script = ExtResource(\"1\")\n",
          fmt::format("script = ExtResource(\"1\")\nstart_place = PackedFloat64Array({:.2f}, "
                      "{:.2f})\nstart_facing = Vector2({:.3f}, {:.3f})\n",
                      start.place.x, start.place.y, start.facing.x, start.facing.y));
  return scene;
}

/// Packs the recipe into the project, unless it was read from there with all its files.
std::vector<std::string> pack_into(const fs::path& folder, Recipe recipe,
                                   const fs::path& recipe_file) {
  std::error_code missing;
  if (!fs::equivalent(recipe_file, folder / "recipe.json", missing))
    return pack_recipe(std::move(recipe), recipe_file, folder);
  bool has_outside_files = false;
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& /*key*/, SourceFile& file) {
    has_outside_files = has_outside_files || *fs::relative(file.path, folder).begin() == "..";
  });
  // The recipe as it was goes to a backup.
  return has_outside_files ? pack_recipe(std::move(recipe), {}, folder)
                           : std::vector<std::string>();
}

}  // namespace

ExportReport export_live(const Recipe& recipe, const ExportRequest& request, Job& job) {
  if (request.target != Target::godot) throw InputError("--live needs --for godot");
  if (!request.only.empty() || request.tiles != glm::ivec2(1))
    throw InputError(
        "--live makes all the land as the game runs, so it takes no --only or --tiles");
  const Binaries binaries = find_binaries();
  ExportReport report;
  const Lattice home = plan_lattice(recipe, request, report.notes);
  const fs::path recipe_folder = request.folder / "recipe";
  report.notes = pack_into(recipe_folder, recipe, request.recipe_file);
  report.notes.push_back(
      fmt::format("Open {} in Comarca. Godot follows each time that you save it.",
                  (recipe_folder / "recipe.json").string()));

  Generator generator;
  Destination destination(recipe, request, {}, job);
  const ExportFolder out{
      recipe,
      request,
      {},
      home,
      request.folder,
      [&](const Box& area, Effort effort) { return generator.solve(recipe, area, effort, job); },
      destination.files(),
      job};
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(recipe_folder)) {
    const bool is_named =
        utf8_of(file.path().lexically_relative(recipe_folder)).starts_with("files");
    if (is_named && file.is_regular_file() && file.path().extension() != ".import")
      keep_unchanged(out, file.path());
  }
  write_extension(out, binaries);
  write_godot_scripts(out, addon_folder, live_scene(out));
  out.write("IMPORT.md", assets().at("engines/godot/LIVE.md"));
  destination.claim(request.folder);
  job.check();
  destination.commit(report);
  return report;
}

}  // namespace comarca
