#include "ui/dialogs/file_actions.h"

#include <fmt/format.h>

#include "core/platform.h"
#include "formats/heights/import.h"
#include "formats/raster/pictures.h"
#include "formats/recipe/recipe_file.h"
#include "render/canvas.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/widgets.h"

namespace comarca {
namespace {

using Purpose = FileBrowser::Purpose;

}  // namespace

FileActions::FileActions(Document& document, Preferences& preferences, Notices& notices,
                         Photographer photographer, const std::function<void()>& wake)
    : document_(document),
      preferences_(preferences),
      notices_(notices),
      photographer_(std::move(photographer)),
      presets_(wake),
      import_dialog_(wake),
      watcher_(wake),
      exporter_(wake) {
  if (const std::optional<fs::path> copy = document.abandoned_work()) {
    question_.ask("Comarca ended last time with work that was not saved.",
                  {{"Recover", [this, copy] { document_.recover(*copy); }},
                   {"Discard", [copy] { fs::remove(*copy); }},
                   {"Later", {}}});
  }
}

void FileActions::run(Command command, std::optional<Box> area) {
  const auto open_file = [this](const fs::path& file) { open(file); };
  switch (command) {
    case Command::new_world: presets_.open = true; break;
    case Command::open:
      browser_.open({"Open a recipe", Purpose::open, {".json", ".png"}, {}, open_file});
      break;
    case Command::import: browse_for("import.file"); break;
    case Command::save: save(false, {}); break;
    case Command::save_as: save(true, {}); break;
    case Command::export_heightmap: export_heightmap(16, area); break;
    case Command::export_heightmap_8: export_heightmap(8, area); break;
    case Command::export_all:
      export_dialog_.show(document_.recipe, area, preferences_.last_export);
      break;
    case Command::export_again: export_again(area); break;
    case Command::export_map: export_map(area); break;
    case Command::screenshot: sizing_screenshot_ = true; break;
    case Command::quit: quit(); break;
    case Command::copy_command:
      ImGui::SetClipboardText(command_line_for(document_.recipe).c_str());
      notices_.tell("The command line is on the clipboard.");
      break;
    case Command::escape:
      question_.close();
      browser_.close();
      import_dialog_.close();
      export_dialog_.open = presets_.open = sizing_screenshot_ = false;
      break;
    default: break;
  }
}

void FileActions::open(const fs::path& file) {
  if (is_heightmap_name(file) && !carries_recipe(file)) return import({file});
  after_saving([this, file] {
    for (std::string& note : document_.open(file)) notices_.tell(std::move(note));
    preferences_.remember(file);
    exported_this_world_ = false;
  });
}

void FileActions::open(const std::vector<fs::path>& files) {
  if (files.size() > 1 && std::ranges::all_of(files, is_heightmap_name)) return import(files);
  if (!files.empty()) open(files.front());
}

/// Choosing the recipe's own heightmap again keeps the choices that were made for it.
void FileActions::import(const std::vector<fs::path>& files) {
  const ImportParams& now = document_.recipe.import;
  const bool is_same =
      files.size() == 1 && files.front() == now.file.path && now.values != SampleValues::simple;
  import_dialog_.show(document_.recipe, is_same ? now : with_files(now, files));
}

void FileActions::follow_files() {
  if (std::exchange(watched_, document_.current().key) != document_.current().key)
    watcher_.watch(document_.named_files());
  for (const fs::path& file : watcher_.take_changed()) {
    if (notices_.attempt([this] { document_.follow_files(); }))
      notices_.tell(file.filename().string() + " has changed, and was read again.");
  }
}

void FileActions::browse_for(const std::string& key) {
  if (key == "import.file") {
    browser_.open({"Import a heightmap. Ctrl+click chooses several tiles", Purpose::open_several,
                   heightmap_extensions(), document_.recipe.import.file.path,
                   [this](const fs::path& /*file*/) { import(browser_.chosen_files()); }});
  } else if (key.starts_with("import.tiles")) {
    browse_for("import.file");
  } else {
    browser_.open({"Choose a picture",
                   Purpose::open,
                   {".png", ".jpg", ".jpeg", ".tga", ".bmp"},
                   {},
                   [this, key](const fs::path& file) {
                     apply_setting(document_.recipe, key + "=" + file.string());
                   }});
  }
}

void FileActions::after_saving(std::function<void()> next) {
  if (!document_.is_unsaved()) return next();
  question_.ask("This recipe has changes that are not saved.",
                {{"Save", [this, next] { save(false, next); }}, {"Discard", next}, {"Cancel", {}}});
}

void FileActions::save(bool ask_where, const std::function<void()>& next) {
  const auto write = [this, next](const fs::path& file) {
    document_.save(file);
    preferences_.remember(file);
    if (exported_this_world_)
      preferences_.last_export.recipe = {fs::absolute(file).lexically_normal()};
    notices_.tell("Saved " + file.string());
    if (next) next();
  };
  const fs::path file = document_.file();
  if (!ask_where && !file.empty()) return write(file);
  browser_.open(
      {"Save the recipe", Purpose::save, {".json"}, file.empty() ? "recipe.json" : file, write});
}

void FileActions::quit() {
  const auto leave = [this] { after_saving([this] { may_quit_ = true; }); };
  if (!exporter_.busy()) return leave();
  question_.ask("An export is still running. Quitting cancels it.",
                {{"Quit", leave}, {"Cancel", {}}});
}

void FileActions::start_export(Worker::Task task) {
  if (exporter_.busy()) return notices_.fail("Another export is still running.");
  exporter_.submit(std::move(task));
}

void FileActions::export_heightmap(int bits, std::optional<Box> area) {
  browser_.open({fmt::format("Export a {}-bit heightmap", bits),
                 Purpose::save,
                 {".png"},
                 "height.png",
                 [this, bits, area](const fs::path& file) {
                   start_export([this, file, bits, area, recipe = document_.recipe](Job& job) {
                     comarca::export_heightmap(recipe, area.value_or(recipe.map.box()), file, bits,
                                               job);
                     reports_.post("Wrote " + file.string());
                   });
                 }});
}

void FileActions::export_map(std::optional<Box> area) {
  browser_.open({"Export the map, as PNG or SVG",
                 Purpose::save,
                 {".png", ".svg"},
                 "map.png",
                 [this, area](const fs::path& file) {
                   start_export([this, file, area, recipe = document_.recipe](Job& job) {
                     comarca::export_map(recipe, area, usual_map_pixels, file, job);
                     reports_.post("Wrote " + file.string());
                   });
                 }});
}

void FileActions::run_export(const LastExport& wish) {
  Recipe recipe = document_.recipe;
  if (wish.resolution > 0) recipe.map.resolution = wish.resolution;
  start_export([this, request = wish.request(), recipe](Job& job) {
    validate(recipe);
    const ExportReport report = export_world(recipe, request, job);
    for (const std::string& note : report.notes) reports_.post(note);
    reports_.post(
        fmt::format("Wrote {} files to {}", report.files.size(), request.folder.string()));
  });
}

/// The last export of another world is only offered, for it would overwrite that world's files.
void FileActions::export_again(std::optional<Box> area) {
  const LastExport& last = preferences_.last_export;
  std::error_code missing;
  if (exported_this_world_ || fs::equivalent(last.recipe.path, document_.file(), missing))
    return run_export(last);
  export_dialog_.show(document_.recipe, area, last);
}

void FileActions::confirm_export() {
  const ExportRequest request = export_dialog_.request();
  Recipe recipe = document_.recipe;
  recipe.map.resolution = export_dialog_.resolution();
  validate(recipe);
  const bool has_own_resolution = recipe.map.resolution != document_.recipe.map.resolution;
  const auto start = [this,
                      wish = LastExport::of(request, has_own_resolution ? recipe.map.resolution : 0,
                                            document_.file())] {
    run_export(wish);
    exported_this_world_ = preferences_.remember(wish);
  };
  if (!fs::exists(request.folder) || fs::is_empty(request.folder)) return start();
  question_.ask(
      request.folder.string() + " is not empty. Files with the same names will be replaced.",
      {{"Replace", start}, {"Cancel", [this] { export_dialog_.open = true; }}});
}

void FileActions::draw_screenshot_dialog() {
  if (!begin_modal("Screenshot", sizing_screenshot_)) return;
  ImGui::SetNextItemWidth(em(10));
  ImGui::InputInt2("pixels", &screenshot_size_.x);
  probe::mark("pixels");
  screenshot_size_ = glm::clamp(screenshot_size_, 1, largest_picture);
  if (button("Save as...", em(10))) {
    sizing_screenshot_ = false;
    browser_.open({"Save a screenshot",
                   Purpose::save,
                   {".png"},
                   "screenshot.png",
                   [this](const fs::path& file) {
                     write_file(file, encode_png(photographer_(screenshot_size_)));
                     notices_.tell("Wrote " + file.string());
                   }});
  }
  ImGui::EndPopup();
}

void FileActions::draw_dialogs() {
  for (std::string& report : reports_.collect()) notices_.tell(std::move(report));
  for (std::string& error : exporter_.errors()) notices_.fail(std::move(error));
  draw_screenshot_dialog();
  follow_files();
  if (std::optional<ImportDialog::Imported> imported = import_dialog_.draw()) {
    document_.recipe = std::move(imported->recipe);
    for (std::string& note : imported->notes) notices_.tell(std::move(note));
  }
  if (const std::optional<std::string> name = presets_.draw()) {
    after_saving([this, name] {
      document_.replace(preset(*name), {});
      exported_this_world_ = false;
    });
  }
  const ExportDialog::Outcome outcome = export_dialog_.draw();
  if (outcome == ExportDialog::Outcome::start)
    export_dialog_.open = !notices_.attempt([this] { confirm_export(); });
  if (outcome == ExportDialog::Outcome::browse) {
    browser_.open({"Export to a folder",
                   Purpose::folder,
                   {},
                   path_from_utf8(export_dialog_.folder),
                   [this](const fs::path& folder) {
                     export_dialog_.folder = folder.string();
                     export_dialog_.open = true;
                   }});
  }
  if (const auto chosen = browser_.draw()) notices_.attempt(chosen);
  if (const auto chosen = question_.draw()) notices_.attempt(chosen);
}

bool FileActions::has_dialog() const {
  return question_.is_open() || browser_.is_open() || export_dialog_.open || presets_.open ||
         import_dialog_.is_open() || sizing_screenshot_;
}

}  // namespace comarca
