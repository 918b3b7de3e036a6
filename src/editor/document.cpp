#include "editor/document.h"

#include <fmt/format.h>

#include "core/platform.h"
#include "formats/recipe/recipe_file.h"

namespace comarca {
namespace {

constexpr std::size_t longest_history = 1000;

Recipe load(const fs::path& file) {
  Recipe recipe = preset("default");
  apply_recipe_file(recipe, file);
  prepare(recipe);
  return recipe;
}

/// Saving must never overwrite the heightmap or manifest that a recipe came out of.
fs::path if_savable(const fs::path& file) {
  return extension_of(file) == ".png" || file.filename() == "world.json" ? fs::path() : file;
}

}  // namespace

Document::Document(Recipe start, const fs::path& file, const fs::path& recovery_folder)
    : recipe(std::move(start)),
      baseline_(recipe),
      valid_(recipe),
      key_(recipe_key(recipe)),
      saved_key_(key_),
      copied_key_(key_),
      file_(if_savable(file)),
      recovery_file_(recovery_folder / fmt::format("{}.json", process_id())),
      history_{recipe} {}

Document::~Document() {
  std::error_code ignored;
  if (std::uncaught_exceptions() == 0) fs::remove(recovery_file_, ignored);
}

void Document::settle(bool finished) {
  if (const Hash key = recipe_key(recipe); key != key_) {
    Recipe edited = std::exchange(recipe, valid_);
    prepare(edited);
    recipe = valid_ = std::move(edited);
    key_ = key;
  }
  if (!finished) return;
  if (key_ != recipe_key(history_[step_])) {
    history_.resize(step_ + 1);
    history_.push_back(recipe);
    if (history_.size() > longest_history) history_.erase(history_.begin());
    step_ = history_.size() - 1;
  }
  if (std::exchange(copied_key_, key_) != key_) keep_recovery_copy();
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
  recipe = valid_ = history_[step];
  key_ = recipe_key(recipe);
}

void Document::replace(Recipe other, const fs::path& file) {
  recipe = baseline_ = std::move(other);
  file_ = if_savable(file);
  saved_key_ = recipe_key(recipe);
  settle(true);
}

void Document::open(const fs::path& file) { replace(load(file), file); }

void Document::save(const fs::path& file) {
  settle(true);
  save_recipe(recipe, file);
  file_ = file;
  saved_key_ = key_;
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
  replace(load(copy), {});
  saved_key_ = ~key_;
  keep_recovery_copy();
  if (copy != recovery_file_) fs::remove(copy);
}

}  // namespace comarca
