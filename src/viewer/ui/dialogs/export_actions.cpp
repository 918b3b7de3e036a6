#include "viewer/ui/dialogs/export_actions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/platform.h"
#include "io/pictures/pictures.h"
#include "io/raster/png.h"
#include "io/recipe/input_files.h"
#include "viewer/render/canvas.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

ExportActions::ExportActions(const Document& document, Preferences& preferences, Prompts& prompts,
                             ScreenshotRenderer photographer, std::shared_ptr<TileCache> cache,
                             const std::function<void()>& wake)
    : document_(document),
      preferences_(preferences),
      prompts_(prompts),
      photographer_(std::move(photographer)),
      cache_(std::move(cache)),
      worker_(wake) {}

void ExportActions::run(Command command, std::optional<Box> area) {
  const int bits = command == Command::export_heightmap ? 16 : 8;
  switch (command) {
    case Command::export_heightmap:
    case Command::export_heightmap_8:
      return ask_for_picture(
          fmt::format("Export a heightmap of {} bits", bits), {".png"}, "height.png",
          [=](const Recipe& recipe, const fs::path& file, Job& job) {
            export_heightmap(recipe, area.value_or(recipe.map.box()), file, bits, job);
          });
    case Command::export_map:
      return ask_for_picture("Export the map, as PNG or SVG", {".png", ".svg"}, "map.png",
                             [=](const Recipe& recipe, const fs::path& file, Job& job) {
                               export_map(recipe, area, usual_map_pixels, file, job);
                             });
    case Command::export_all: return dialog_.show(document_.recipe, area, preferences_.last_export);
    case Command::export_again: return export_again(area);
    case Command::screenshot: sizing_screenshot_ = true; break;
    case Command::escape: dialog_.open = sizing_screenshot_ = false; break;
    default: break;
  }
}

void ExportActions::start(const std::function<void(Recipe&, Job&)>& task) {
  if (worker_.busy()) return prompts_.notices.fail("Another export is still running.");
  worker_.submit([task, recipe = document_.recipe](Job& job) mutable {
    prepare(recipe);  // names a file that is missing
    task(recipe, job);
  });
}

void ExportActions::ask_for_picture(
    const std::string& title, const std::vector<std::string>& extensions, const char* name,
    const std::function<void(const Recipe&, const fs::path&, Job&)>& write) {
  prompts_.browser.open(
      {title, FileBrowser::Purpose::save, extensions, name, [this, write](const fs::path& file) {
         InputFiles(document_.recipe, document_.source()).protect_from(file);
         start([this, write, file](const Recipe& recipe, Job& job) {
           write(recipe, file, job);
           reports_.post("Wrote " + file.string());
         });
       }});
}

void ExportActions::run_export(const LastExport& settings) {
  ExportRequest request = settings.request();
  request.recipe_file = document_.source();
  request.cache = cache_;
  request.tell = [this](const std::string& message) { reports_.post(message); };
  start([this, settings, request](Recipe& recipe, Job& job) {
    if (settings.resolution > 0) recipe.map.resolution = settings.resolution;
    validate(recipe);
    const ExportReport report = export_world(recipe, request, job);
    // Post the notes as one notice, since too many would push out the first, which may say where a
    // file went.
    if (!report.notes.empty()) reports_.post(fmt::format("{}", fmt::join(report.notes, "\n")));
    const char* next =
        settings.target == Target::godot && fs::exists(settings.folder.path / "project.godot")
            ? "\nImport its project.godot in Godot 4, and press Play."
        : settings.target != Target::generic ? "\nIMPORT.md there says what to do next."
                                             : "";
    reports_.post(report.summary(settings.folder.path) + next);
  });
}

/// Repeats the last export. If that was of another recipe, opens the dialog instead, so as not to
/// overwrite that world's files unasked.
void ExportActions::export_again(std::optional<Box> area) {
  const LastExport& last = preferences_.last_export;
  std::error_code missing;
  if (exported_ == document_.number() ||
      fs::equivalent(last.recipe.path, document_.file(), missing))
    return run_export(last);
  dialog_.show(document_.recipe, area, last);
}

void ExportActions::confirm() {
  const ExportRequest request = dialog_.request();
  const int resolution =
      dialog_.resolution() != document_.recipe.map.resolution ? dialog_.resolution() : 0;
  const auto go = [this, settings = LastExport::of(request, resolution, document_.file())] {
    run_export(settings);
    preferences_.remember_folder(settings.folder.path.parent_path());
    exported_ = preferences_.remember(settings) ? document_.number() : -1;
  };
  if (!fs::exists(request.folder) || fs::is_empty(request.folder)) return go();
  prompts_.question.ask(request.folder.string() +
                            " is not empty. An earlier export there will be replaced. Scripts, "
                            "shaders and materials that you changed stay. Other files of yours "
                            "that are in the way are moved to .comarca-backup there.",
                        {{"Replace", go}, {"Cancel", [this] { dialog_.open = true; }}});
}

void ExportActions::draw_screenshot_dialog() {
  // Rendering blocks the window, so wait until the notice about it is visible.
  if (!screenshot_file_.empty() && !prompts_.notices.is_appearing()) {
    prompts_.notices.attempt([this, file = std::exchange(screenshot_file_, {})] {
      prompts_.notices.clear();
      write_file(file, encode_png(photographer_(screenshot_size_)));
      reports_.post("Wrote " + file.string());
    });
  }
  if (!begin_modal("Screenshot", sizing_screenshot_)) return;
  ImGui::SetNextItemWidth(em(10));
  ImGui::InputInt2("pixels", &screenshot_size_.x);
  probe::mark("pixels");
  screenshot_size_ = glm::clamp(screenshot_size_, 1, largest_picture);
  if (button("Save as...", em(10))) {
    sizing_screenshot_ = false;
    prompts_.browser.open({"Save a screenshot",
                           FileBrowser::Purpose::save,
                           {".png"},
                           "screenshot.png",
                           [this](const fs::path& file) {
                             InputFiles(document_.recipe, document_.source()).protect_from(file);
                             screenshot_file_ = file;
                             prompts_.notices.tell("Drawing the screenshot...");
                           }});
  }
  ImGui::EndPopup();
}

void ExportActions::draw_dialogs() {
  draw_screenshot_dialog();
  for (std::string& report : reports_.collect()) prompts_.notices.tell(std::move(report));
  for (std::string& error : worker_.errors()) prompts_.notices.fail(std::move(error));
  if (exported_ == document_.number()) preferences_.last_export.recipe = {document_.file()};
  const ExportDialog::Outcome outcome = dialog_.draw(census);
  if (outcome == ExportDialog::Outcome::start)
    dialog_.open = !prompts_.notices.attempt([this] { confirm(); });
  if (outcome == ExportDialog::Outcome::browse) {
    prompts_.browser.open({"Export to a folder",
                           FileBrowser::Purpose::folder,
                           {},
                           path_from_utf8(dialog_.folder),
                           [this](const fs::path& folder) { dialog_.folder = folder.string(); }});
  }
}

}  // namespace comarca
