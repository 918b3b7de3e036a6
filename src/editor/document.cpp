#include "editor/document.h"

#include <fmt/format.h>

#include "core/platform.h"
#include "formats/recipe/recipe_file.h"

namespace comarca {
namespace {

constexpr std::size_t longest_history = 1000;

/// Saving must never overwrite the heightmap or manifest that a recipe came out of.
fs::path if_savable(const fs::path& file) {
  return extension_of(file) == ".png" || file.filename() == "world.json" ? fs::path() : file;
}

}  // namespace

Document::Document(Recipe start, const fs::path& file, const fs::path& recovery_folder)
    : recipe(std::move(start)),
      current_(share(recipe)),
      baseline_(current_),
      saved_key_(current_.key),
      copied_key_(current_.key),
      file_(if_savable(file)),
      recovery_file_(recovery_folder / fmt::format("{}.json", process_id())),
      history_{current_} {}

Document::~Document() {
  std::error_code ignored;
  if (std::uncaught_exceptions() == 0) fs::remove(recovery_file_, ignored);
}

void Document::settle(bool finished) {
  if (recipe_key(recipe) != current_.key) reload_files();
  if (!finished) return;
  if (current_.key != history_[step_].key) {
    history_.resize(step_ + 1);
    history_.push_back(current_);
    if (history_.size() > longest_history) history_.erase(history_.begin());
    step_ = history_.size() - 1;
  }
  if (std::exchange(copied_key_, current_.key) != current_.key) keep_recovery_copy();
}

void Document::reload_files() {
  Recipe edited = std::exchange(recipe, *current_);
  follow_renames(recipe, edited);
  prepare(edited);
  recipe = edited;
  current_ = share(std::move(edited));
}

void Document::follow_files() {
  settle(true);
  const bool was_saved = !is_unsaved();
  reload_files();
  history_[step_] = current_;
  if (was_saved) saved_key_ = current_.key;
}

std::vector<fs::path> Document::named_files() {
  std::vector<fs::path> files;
  for_each_file(
      as_group(describe(recipe)), "",
      [&](const std::string& /*key*/, const SourceFile& file) { files.push_back(file.path); });
  return files;
}

void Document::undo() {
  settle(true);
  if (can_undo()) go_to(step_ - 1);
}

void Document::redo() {
  settle(true);
  if (can_redo()) go_to(step_ + 1);
}

void Document::go_to(std::size_t step) {
  step_ = step;
  current_ = history_[step];
  recipe = *current_;
}

void Document::replace(Recipe other, const fs::path& file) {
  prepare(other);
  recipe = other;
  current_ = baseline_ = share(std::move(other));
  file_ = if_savable(file);
  saved_key_ = current_.key;
  settle(true);
}

std::vector<std::string> Document::open(const fs::path& file) {
  OpenedRecipe opened = read_recipe(file);
  replace(std::move(opened.recipe), file);
  return opened.notes;
}

void Document::save(const fs::path& file) {
  settle(true);
  save_recipe(recipe, file);
  file_ = file;
  saved_key_ = current_.key;
  keep_recovery_copy();
}

void Document::keep_recovery_copy() {
  if (is_unsaved()) return save_recipe(recipe, recovery_file_);
  fs::remove(recovery_file_);
}

std::optional<fs::path> Document::abandoned_work() const {
  std::optional<fs::path> newest;
  std::error_code no_folder;
  for (const fs::path& copy : fs::directory_iterator(recovery_file_.parent_path(), no_folder)) {
    const long process = std::strtol(copy.stem().string().c_str(), nullptr, 10);
    if (process <= 0 || copy.extension() != ".json" ||
        (is_running(process) && process != process_id()))
      continue;
    if (!newest || fs::last_write_time(copy) > fs::last_write_time(*newest)) newest = copy;
  }
  return newest;
}

void Document::recover(const fs::path& copy) {
  replace(read_recipe(copy).recipe, {});
  saved_key_ = ~current_.key;
  keep_recovery_copy();
  if (copy != recovery_file_) fs::remove(copy);
}

}  // namespace comarca
