#include "viewer/editor/document.h"

#include "core/base/error.h"
#include "io/recipe/input_files.h"
#include "io/recipe/recipe_file.h"
#include "viewer/editor/change_name.h"

namespace comarca {

namespace {

constexpr std::size_t max_undo_steps = 1000;

Hash content_hash(const fs::path& file) {
  return std::hash<std::string>()(read_file(file, most_recipe_bytes));
}

/// Where a recipe read from `file` is to be saved. Empty if `file` is an export: saving must never
/// overwrite the heightmap or manifest that a recipe was embedded in.
RecipeOrigin origin_for(const fs::path& file) {
  if (!fs::is_regular_file(file) || read_recipe(file).is_from_export) return {};
  return {fs::absolute(file).lexically_normal(), content_hash(file)};
}

}  // namespace

Document::Document(Recipe start, const fs::path& file, const fs::path& recovery_folder)
    : recovery_(recovery_folder) {
  adopt(std::move(start));
  sessions_ = {{origin_for(file), current_, current_.key, file}};
  history_ = {{current_, 0, ""}};
}

void Document::adopt(Recipe other) {
  problems_ = prepare_readable_files(other);
  recipe = other;
  current_ = share(std::move(other));
}

void Document::commit_edits(bool finished) {
  if (recipe_key(recipe) != current_.key) {
    Recipe edited = std::exchange(recipe, *current_);
    follow_renames(recipe, edited);
    std::vector<FileProblem> problems = prepare_readable_files(edited);
    for (const FileProblem& problem : problems) {
      if (std::ranges::count(problems_, problem.file, &FileProblem::file) == 0)
        throw InputError(problem.message());
    }
    problems_ = std::move(problems);
    recipe = edited;
    current_ = share(std::move(edited));
  }
  if (!finished) return;
  if (const SharedRecipe before = history_[step_].recipe; current_.key != before.key)
    add_step(number(), name_of_change(before, current_));
  update_recovery_copy();
}

void Document::add_step(int session, std::string name) {
  history_.resize(step_ + 1);
  history_.push_back({current_, session, std::move(name)});
  if (history_.size() > max_undo_steps) history_.erase(history_.begin())->name.clear();
  step_ = history_.size() - 1;
}

void Document::follow_files() {
  commit_edits(true);
  go_to(step_);
}

std::vector<fs::path> Document::named_files() {
  std::vector<fs::path> files;
  for_each_file(as_group(describe(recipe)), "",
                [&](const std::string& /*key*/, const SourceFile& file) {
                  files.push_back(file.path);
                  files.insert(files.end(), file.companions.begin(), file.companions.end());
                });
  return files;
}

void Document::relocate(const FileProblem& problem, const fs::path& found) {
  const fs::path old_folder = problem.file.parent_path();
  const fs::path new_folder = fs::absolute(found).parent_path();
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& /*key*/, SourceFile& file) {
    const fs::path moved =
        (new_folder / file.path.lexically_relative(old_folder)).lexically_normal();
    if (file.path == problem.file) {
      file = {fs::absolute(found).lexically_normal()};
    } else if (!fs::exists(file.path) && fs::exists(moved)) {
      file = {moved};
    }
  });
  commit_edits(true);
}

void Document::undo() {
  commit_edits(true);
  if (can_undo()) go_to(step_ - 1);
}

void Document::redo() {
  commit_edits(true);
  if (can_redo()) go_to(step_ + 1);
}

/// Makes a step of the history current. Its files may have changed on disk since, so they are
/// reloaded and its key is refreshed.
void Document::go_to(std::size_t step) {
  step_ = step;
  adopt(*history_[step].recipe);
  const SharedRecipe before = std::exchange(history_[step].recipe, current_);
  if (session().saved_key == before.key) session().saved_key = current_.key;
}

void Document::replace(Recipe other, const fs::path& file) {
  const RecipeOrigin origin = origin_for(file);
  adopt(std::move(other));
  sessions_.push_back({origin, current_, current_.key, file});
  add_step(int(sessions_.size()) - 1,
           file.empty() ? "New world" : "Open " + file.filename().string());
  update_recovery_copy();
}

std::vector<std::string> Document::open(const fs::path& file) {
  OpenedRecipe opened = read_recipe(file);
  replace(std::move(opened.recipe), file);
  return opened.notes;
}

void Document::save(const fs::path& file) {
  commit_edits(true);
  InputFiles(recipe, this->file().empty() ? source() : fs::path()).protect_from(file);
  save_recipe(recipe, file);
  session().origin = {fs::absolute(file).lexically_normal(), content_hash(file)};
  session().saved_key = current_.key;
  update_recovery_copy();
}

bool Document::changed_outside() const {
  return fs::is_regular_file(file()) && content_hash(file()) != session().origin.contents;
}

void Document::reload() {
  commit_edits(true);
  const RecipeOrigin origin = origin_for(file());
  adopt(read_recipe(file()).recipe);
  if (current_.key != history_[step_].recipe.key) add_step(number(), "Reload");
  session().origin = origin;
  session().saved_key = current_.key;
  update_recovery_copy();
}

void Document::lose_file() {
  session().saved_key.reset();
  update_recovery_copy();
}

void Document::update_recovery_copy() {
  const Hash key = is_unsaved() ? key_of(current_.key, number(), session().origin.contents) : 0;
  if (std::exchange(recovery_key_, key) == key) return;
  is_unsaved() ? recovery_.keep(recipe, session().origin) : recovery_.drop();
}

void Document::recover(const fs::path& copy) {
  replace(read_recipe(copy).recipe, {});
  history_[step_].name = "Recover";
  session().origin = origin_of_copy(copy);
  lose_file();
  remove_copy(copy);
}

}  // namespace comarca
