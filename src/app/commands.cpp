#include "app/commands.h"

#include <fmt/format.h>

#include "core/error.h"
#include "export/contact_sheet.h"
#include "formats/raster/import.h"
#include "formats/raster/pictures.h"
#include "formats/recipe/recipe_file.h"
#include "render/canvas.h"
#include "render/gl/headless.h"
#include "render/viewpoints.h"
#include "world/endless/stream.h"
#include "world/tile_map.h"

namespace comarca {
namespace {

void tell(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "{}\n", note);
}

void require_png_name(const fs::path& file) {
  if (extension_of(file) != ".png") throw InputError("-o: the picture's name must end in .png");
}

}  // namespace

Recipe recipe_from(const RecipeFlags& flags) {
  Recipe recipe = preset(flags.preset);
  if (!flags.file.empty()) {
    const OpenedRecipe opened = read_recipe(flags.file, flags.preset);
    recipe = opened.recipe;
    tell(opened.notes);
  }
  if (flags.import) {
    for (const std::string& setting : flags.settings) {  // these say how to read the file
      if (setting.starts_with("import.")) apply_setting(recipe, setting);
    }
    adopt_heightmap(recipe, *flags.import);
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

void run_render(const Recipe& recipe, const RenderFlags& flags, Job& job) {
  constexpr int longest_side = 16384;
  require_png_name(flags.output);
  if (glm::clamp(flags.size, 1, longest_side) != flags.size) {
    throw InputError(fmt::format("--size must be from 1x1 to {0}x{0}", longest_side));
  }
  if (flags.at &&
      (!recipe.map.limits().contains(*flags.at) || flags.at->z < 0 || flags.at->z > 1e7)) {
    throw InputError("--at must name a place in the world, and a distance from 0 to 10000000 m");
  }
  Shot shot{{}, {}, flags.size};
  for (const std::string& setting : flags.look) apply_setting(describe(shot.view), setting);
  check_limits(as_group(describe(shot.view)), "");

  const gl::HeadlessContext context;
  Stream stream;
  World world =
      recipe.map.endless
          ? stream.finish(recipe, flags.at ? glm::dvec2(*flags.at) : recipe.map.box().centre(), job)
          : Generator().generate(recipe, Effort::full, most_shown_samples, job);
  tell(world.region.notes());
  if (Viewpoint(flags.viewpoint) == Viewpoint::village && world.region.settlement->villages.empty())
    tell({"There is no village, so this is the view from the ground. `villages.count` adds some."});
  shot.camera = frame_view(world, Viewpoint(flags.viewpoint), double(flags.size.x) / flags.size.y);
  if (flags.at) {
    const glm::dvec2 place(*flags.at);
    shot.camera.target = at_height(place, surface_of(world)(place));
    shot.camera.distance = flags.at->z;
    shot.camera.stay_above(surface_of(world), eye_height);
  }
  if (recipe.map.endless) world = stream.finish(recipe, on_map(shot.camera.target), job);
  const Picture picture = job.timed("drawing", [&] {
    Renderer renderer;
    Scene scene;
    scene.show(std::make_shared<SceneData>(pack_scene(std::move(world), nullptr)));
    return render_picture(renderer, scene, shot);
  });
  job.check();
  write_file(flags.output, encode_png(picture));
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
