#include "viewer/ui/dialogs/file_actions.h"

#include <fmt/format.h>

#include "io/gis/import.h"
#include "io/gltf/gltf.h"
#include "io/pictures/pictures.h"
#include "io/recipe/input_files.h"
#include "io/recipe/pack.h"
#include "io/recipe/recipe_file.h"
#include "recipe/look.h"
#include "viewer/editor/list_edits.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

using Purpose = FileBrowser::Purpose;

std::vector<std::string> extensions_for(const std::string& key) {
  if (key.starts_with("import.")) return heightmap_extensions();
  if (is_model_key(key)) return model_extensions;
  std::vector<std::string> extensions = picture_extensions();
  if (key.starts_with("trees."))
    extensions.insert(extensions.end(), model_extensions.begin(), model_extensions.end());
  return extensions;
}

}  // namespace

FileActions::FileActions(Document& document, Preferences& preferences, Prompts& prompts,
                         const std::function<void()>& wake)
    : document_(document),
      preferences_(preferences),
      prompts_(prompts),
      presets_(wake),
      import_dialog_(wake),
      watcher_(wake) {
  if (const std::optional<fs::path> copy = document.abandoned_work()) {
    const fs::path file = origin_of_copy(*copy).file;
    prompts_.question.ask(fmt::format("Comarca ended last time with work{} that was not saved.",
                                      file.empty() ? "" : " on " + file.filename().string()),
                          {{"Recover", [this, copy] { document_.recover(*copy); }},
                           {"Discard", [copy] { remove_copy(*copy); }},
                           {"Later", {}}});
  }
}

void FileActions::run(Command command) {
  switch (command) {
    case Command::new_world: presets_.open = true; break;
    case Command::open:
      return prompts_.browser.open(
          {"Open a recipe", Purpose::open, {".json", ".png"}, {}, [this](const fs::path& file) {
             open(file);
           }});
    case Command::import: return browse_for("import.file");
    case Command::wear_look:
      return prompts_.browser.open({"Apply a look, or that of another recipe",
                                    Purpose::open,
                                    {".json"},
                                    {},
                                    [this](const fs::path& file) {
                                      for (std::string& note :
                                           wear_look(document_.recipe, read_recipe(file).recipe))
                                        prompts_.notices.tell(std::move(note));
                                    }});
    case Command::save_look:
      return prompts_.browser.open(
          {"Save the layers, species, models and scatter",
           Purpose::save,
           {".json"},
           "look.json",
           [this](const fs::path& file) {
             InputFiles(document_.recipe, document_.file()).protect_from(file);
             save_file(file, look_text(document_.recipe, fs::absolute(file).parent_path()));
             prompts_.notices.tell("Saved " + file.string());
           }});
    case Command::save: return save({});
    case Command::save_as: return save_as({});
    case Command::pack:
      return prompts_.browser.open({"Pack the recipe and its files into a folder",
                                    Purpose::folder,
                                    {},
                                    "packed",
                                    [this](const fs::path& folder) { pack(folder); }});
    case Command::copy_command:
      ImGui::SetClipboardText(command_line_for(document_.recipe).c_str());
      return prompts_.notices.tell("The command line is on the clipboard.");
    case Command::escape:
      import_dialog_.close();
      presets_.open = false;
      break;
    default: break;
  }
}

void FileActions::open(const fs::path& file) {
  if (is_heightmap_name(file) && !carries_recipe(file)) return import({file});
  confirm_unsaved_then([this, file] {
    for (std::string& note : document_.open(file)) prompts_.notices.tell(std::move(note));
    preferences_.remember(file);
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
  if (const Hash key = key_of(document_.current(), document_.file().string());
      std::exchange(watched_, key) != key) {
    std::vector<fs::path> files = document_.named_files();
    if (!document_.file().empty()) files.push_back(document_.file());
    watcher_.watch(files);
  }
  for (const fs::path& file : watcher_.take_changed()) {
    prompts_.notices.attempt([&] {
      if (file == document_.file()) return follow_own_file();
      document_.follow_files();
      if (std::ranges::count(document_.problems(), file, &FileProblem::file) == 0)
        prompts_.notices.tell(file.filename().string() + " has changed, and was read again.");
    });
  }
}

void FileActions::follow_own_file() {
  const std::string name = document_.file().filename().string();
  if (!fs::exists(document_.file())) {
    document_.lose_file();
    return prompts_.notices.fail(name + " is gone from the disk. Saving writes it again.");
  }
  if (!document_.changed_outside()) return;
  if (document_.is_unsaved())
    return prompts_.notices.tell(name +
                                 " has changed on disk. Saving will ask which version to keep.");
  document_.lose_file();  // it stays marked as lost if the new text cannot be read
  document_.reload();
  prompts_.notices.tell(name + " has changed, and was read again.");
}

void FileActions::browse_for(const std::string& key) {
  if (key.starts_with("import.")) {
    prompts_.browser.open(
        {"Import a heightmap. Ctrl+click chooses several tiles", Purpose::open_several,
         heightmap_extensions(), document_.recipe.import.file.path,
         [this](const fs::path& /*file*/) { import(prompts_.browser.chosen_files()); }});
  } else {
    prompts_.browser.open(
        {is_model_key(key)           ? "Choose a model: .glb or .gltf"
         : key.starts_with("trees.") ? "Choose a picture or a model"
                                     : "Choose a picture",
         Purpose::open,
         extensions_for(key),
         {},
         [this, key](const fs::path& file) { set_file(document_.recipe, key, file); }});
  }
}

void FileActions::draw_problem() {
  if (document_.problems().empty()) return;
  const FileProblem problem = document_.problems().front();
  if (button("Find the file...")) {
    prompts_.browser.open(
        {"Find " + problem.file.filename().string(), Purpose::open, extensions_for(problem.key),
         problem.file.filename(),
         [this, problem](const fs::path& file) { document_.relocate(problem, file); }});
  }
  ImGui::SameLine();
  if (button("Do without")) {
    if (problem.key.starts_with("import.")) document_.recipe.import.tiles.clear();
    apply_setting(document_.recipe,
                  problem.key.starts_with("import.") ? "import.file=" : problem.key + "=");
  }
  ImGui::SameLine();
  const std::size_t others = document_.problems().size() - 1;
  ImGui::PushTextWrapPos(0);
  coloured_text(error_colour,
                problem.message() + (others > 0 ? fmt::format(", and {} more", others) : ""));
  ImGui::PopTextWrapPos();
  probe::state("problem", problem.message());
}

void FileActions::confirm_unsaved_then(const std::function<void()>& next) {
  if (!document_.is_unsaved()) return next();
  prompts_.question.ask(
      "This recipe has changes that are not saved.",
      {{"Save", [this, next] { save(next); }}, {"Discard", next}, {"Cancel", {}}});
}

void FileActions::write(const fs::path& file, const std::function<void()>& next) {
  document_.save(file);
  preferences_.remember(file);
  prompts_.notices.tell("Saved " + file.string());
  if (next) next();
}

void FileActions::save(const std::function<void()>& next) {
  const fs::path file = document_.file();
  if (file.empty()) return save_as(next);
  if (!document_.changed_outside()) return write(file, next);
  prompts_.question.ask(file.filename().string() +
                            " has been changed by another program since it was opened. Reload "
                            "takes that version, and Undo then brings yours back.",
                        {{"Save as...", [this, next] { save_as(next); }},
                         {"Overwrite", [this, file, next] { write(file, next); }},
                         {"Reload", [this] { document_.reload(); }},
                         {"Cancel", {}}});
}

void FileActions::save_as(const std::function<void()>& next) {
  prompts_.browser.open({"Save the recipe",
                         Purpose::save,
                         {".json"},
                         document_.file().empty() ? "recipe.json" : document_.file(),
                         [this, next](const fs::path& file) { write(file, next); }});
}

void FileActions::pack(const fs::path& folder) {
  for (std::string& note : pack_recipe(document_.recipe, document_.source(), folder))
    prompts_.notices.tell(std::move(note));
}

void FileActions::draw_dialogs() {
  follow_files();
  if (std::optional<ImportDialog::Imported> imported = import_dialog_.draw()) {
    document_.recipe = std::move(imported->recipe);
    for (std::string& note : imported->notes) prompts_.notices.tell(std::move(note));
  }
  if (const std::optional<std::string> name = presets_.draw())
    confirm_unsaved_then([this, name] { document_.replace(preset(*name), {}); });
}

}  // namespace comarca
