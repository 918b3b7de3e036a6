#include "viewer/ui/workbench.h"

#include <fmt/format.h>

#include <random>

#include "analysis/seeds.h"
#include "core/base/platform.h"
#include "io/gltf/gltf.h"
#include "viewer/editor/list_edits.h"
#include "viewer/ui/dialogs/shortcut_list.h"
#include "viewer/ui/panels/status_bar.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

constexpr float panel_width = 23.5F;  // ems

Hash key_of_lists(const Preferences& preferences) {
  Hash key = key_of(preferences.last_export.folder.path.string());
  for (const SourceFile& file : preferences.recent) key = key_of(key, file.path.string());
  return key;
}

}  // namespace

Workbench::Workbench(Recipe recipe, const fs::path& file, const std::function<void()>& wake)
    : document_(std::move(recipe), file, config_folder() / "recovery"),
      view_(wake, cache_),
      files_(document_, preferences_, prompts_, wake),
      exports_(
          document_, preferences_, prompts_,
          [this](glm::ivec2 size) { return view_.screenshot(preferences_.view, size); }, cache_,
          wake),
      panel_([this](const std::string& key) { files_.browse_for(key); }, wake) {
  follow_document();
  std::vector<std::string> problems;
  preferences_ = load_preferences(problems);
  for (std::string& problem : problems) prompts_.notices.fail(std::move(problem));
  saved_lists_ = key_of_lists(preferences_);
  if (!document_.file().empty()) preferences_.remember(document_.file());
}

void Workbench::draw(Input input) {
  Notices& notices = prompts_.notices;
  read_keys(input);
  if (view_.update(input, preferences_, notices)) {
    panel_.follow(*view_.viewport.world());
    exports_.census = count_objects(*view_.viewport.world());
  }
  follow_camera();
  draw_menus();
  draw_panes(input);
  prompts_.draw();
  files_.draw_dialogs();
  exports_.draw_dialogs();
  draw_shortcut_list(showing_help_, input.movement_keys);

  notices.attempt([&] { take_dropped(input); });
  for (const Command command : std::exchange(commands_, {})) notices.attempt([&] { run(command); });
  notices.attempt([this] { document_.commit_edits(!ImGui::IsAnyItemActive()); });
  follow_document();
  follow_camera();  // again, since a first save may have named the file just before a quit
  if (const Hash lists = key_of_lists(preferences_); std::exchange(saved_lists_, lists) != lists)
    notices.attempt([this] { save_preferences(preferences_); });  // now, in case of a crash

  probe::state("title", title());
  probe::state("seed", std::to_string(document_.recipe.seed));
  probe::state("recipe", std::to_string(document_.current().key));
  probe::state("idle", work_timeout() ? "no" : "yes");
  probe::state("generating", view_.viewport.live.worker().busy() ? "yes" : "no");
  probe::state("gl objects", std::to_string(gl::live_objects()));
}

void Workbench::draw_panes(const Input& input) {
  const glm::vec2 window = vec(ImGui::GetIO().DisplaySize);
  const glm::vec2 divide(em(panel_width), ImGui::GetFrameHeight());
  const float bottom = window.y - em(2.1F);
  begin_pane("Recipe", {0, divide.y}, {divide.x, bottom - divide.y});
  panel_.draw(document_, preferences_, commands_);
  ImGui::End();
  // The view must see only valid recipes.
  prompts_.notices.attempt([this] { document_.commit_edits(false); });
  begin_pane("MainView", divide, glm::vec2(window.x, bottom) - divide);
  draw_banner();
  view_.draw(document_, shown_, preferences_, input, prompts_.notices, commands_);
  ImGui::End();
  begin_pane("Status", {0, bottom}, {window.x, window.y - bottom});
  if (const auto query =
          draw_status_bar(view_, exports_.worker(), panel_.materials.visibility.hides_nothing()))
    panel_.search(*query);
  ImGui::End();
  prompts_.notices.draw({window.x, bottom});
}

/// Draws a banner if the view leaves out part of the recipe: hidden items or unreadable files.
void Workbench::draw_banner() {
  prompts_.notices.attempt([this] { files_.draw_problem(); });
  Visibility& visibility = panel_.materials.visibility;
  if (visibility.hides_nothing()) return;
  if (button("Show all")) visibility = {};
  ImGui::SameLine();
  coloured_text(accent_colour, "Some layers or species are hidden here. Exports have them all.");
}

void Workbench::take_dropped(const Input& input) {
  const bool is_covered = prompts_.is_open() || files_.has_dialog() || exports_.has_dialog();
  if (const std::string key =
          is_covered ? "" : panel_.objects.drop_targets.key_at(input.drop_place);
      !key.empty()) {
    for (const fs::path& file : input.dropped) set_file(document_.recipe, key, file);
    return;
  }
  const std::string key = input.dropped.size() == 1 && !is_covered
                              ? panel_.materials.drop_targets.key_at(input.drop_place)
                              : "";
  if (key.empty() && !input.dropped.empty() &&
      std::ranges::count(model_extensions, extension_of(input.dropped.front())) > 0)
    return prompts_.notices.fail(
        "Drop a model on a row under Trees, Scatter, Markers or Buildings.");

  key.empty() ? files_.open(input.dropped) : set_file(document_.recipe, key, input.dropped.front());
}

void Workbench::follow_document() {
  Visibility& visibility = panel_.materials.visibility;
  visibility.drop_missing_names(document_.current());
  if (const Hash key = key_of(document_.current(), visibility.key(), document_.problems().size());
      std::exchange(shown_from_, key) != key) {
    shown_ = visibility.hides_nothing() && document_.problems().empty()
                 ? document_.current()
                 : share(without_unread_files(visibility.applied_to(document_.current())));
  }
  if (preferences_.live || view_.viewport.world() == nullptr) view_.viewport.follow(shown_);
}

/// Restores a file's camera once its world is displayed, and records the camera from then on.
void Workbench::follow_camera() {
  const World* world = view_.viewport.world();
  Navigator& navigator = view_.navigator;
  if (world == nullptr || document_.file().empty()) {
    if (world != nullptr) camera_of_ = document_.number();
    return;
  }
  if (camera_of_ == document_.number())
    return preferences_.remember(
        LastCamera{{document_.file()}, navigator.camera, navigator.mode()});
  const Recipe& made = world->region.recipe;
  if (made.seed != shown_->seed || made.map.limits().size() != shown_->map.limits().size()) return;
  camera_of_ = document_.number();
  if (const LastCamera* last = preferences_.camera_of(document_.file()))
    navigator.resume(last->camera, last->mode);
}

void Workbench::read_keys(Input& input) {
  const bool typing = ImGui::GetIO().WantTextInput;
  const bool asking = prompts_.is_open() || files_.has_dialog() || exports_.has_dialog();
  const bool occupied =
      typing || showing_help_ || asking || (ImGui::IsAnyItemActive() && !view_.pointed);
  if (typing || asking) input.heading = glm::vec3(0);
  if (input.close_requested) commands_.push_back(Command::quit);
  for (const std::string& keys : input.keys) {
    const auto shortcut = std::ranges::find(shortcuts(), keys, &Shortcut::keys);
    if (shortcut == shortcuts().end()) continue;
    if (!occupied || shortcut->command == Command::escape) commands_.push_back(shortcut->command);
  }
}

void Workbench::draw_menus() {
  using enum Command;
  constexpr std::array group_ends{pack, copy_command, redo, show_map};
  ImGui::BeginMainMenuBar();
  for (const auto& [menu, first, last] : {std::tuple("File", new_world, quit),
                                          {"Edit", undo, generate},
                                          {"View", show_world, keep_moving},
                                          {"Tools", design, delete_stroke},
                                          {"Help", help, help}}) {
    const bool unfolded = ImGui::BeginMenu(menu);
    if (!unfolded) {
      probe::mark(menu);
      continue;
    }
    for (int i = int(first); i <= int(last); ++i) {
      const auto& [command, keys, label] = shortcuts()[i];
      const bool enabled =
          (command != undo || document_.can_undo()) && (command != redo || document_.can_redo());
      const std::string change = !enabled          ? ""
                                 : command == undo ? document_.undo_name()
                                 : command == redo ? document_.redo_name()
                                                   : "";
      if (ImGui::MenuItem(change.empty() ? label : fmt::format("{} {}", label, change).c_str(),
                          keys, false, enabled))
        commands_.push_back(command);
      probe::mark(label);
      if (command == open && ImGui::BeginMenu("Open recent", !preferences_.recent.empty())) {
        for (const SourceFile& file : std::vector(preferences_.recent)) {
          if (ImGui::MenuItem(file.path.string().c_str()))
            prompts_.notices.attempt([&] { files_.open(file.path); });
        }
        ImGui::EndMenu();
      }
      if (std::ranges::count(group_ends, command) > 0) ImGui::Separator();
    }
    ImGui::EndMenu();
  }
  ImGui::SetCursorPosX(em(panel_width) + ImGui::GetStyle().WindowPadding.x);
  view_.draw_tabs(commands_);
  ImGui::EndMainMenuBar();
}

void Workbench::run(Command command) {
  std::int64_t& seed = document_.recipe.seed;
  switch (command) {
    case Command::undo:
      if (document_.can_undo()) prompts_.notices.tell("Undone: " + document_.undo_name());
      return document_.undo();
    case Command::redo:
      if (document_.can_redo()) prompts_.notices.tell("Redone: " + document_.redo_name());
      return document_.redo();
    case Command::quit: return quit();
    case Command::escape: return escape();
    case Command::previous_seed: seed = seed_after(seed, -1); break;
    case Command::next_seed: seed = seed_after(seed, 1); break;
    case Command::random_seed: seed = std::random_device()() % 1000000; break;
    case Command::keep_moving: preferences_.keep_moving = !preferences_.keep_moving; break;
    case Command::help: showing_help_ = true; break;
    case Command::generate:
      document_.follow_files();
      follow_document();
      view_.viewport.forget();
      return view_.viewport.follow(shown_);
    default: break;
  }
  view_.run(command, document_.recipe, prompts_.notices);
  files_.run(command);
  exports_.run(command, view_.area_in_view(document_.recipe.map));
}

/// Closes only the topmost menu or prompt, if one is open, and otherwise the dialogs and notices.
void Workbench::escape() {
  if (close_menus()) return;
  if (prompts_.is_open()) return prompts_.close_first();
  showing_help_ = false;
  prompts_.notices.clear();
  view_.run(Command::escape, document_.recipe, prompts_.notices);
  files_.run(Command::escape);
  exports_.run(Command::escape, {});
}

void Workbench::quit() {
  const auto go = [this] { files_.confirm_unsaved_then([this] { may_quit_ = true; }); };
  if (!exports_.worker().busy()) return go();
  prompts_.question.ask("An export is still running. Quitting cancels it.",
                        {{"Quit", go}, {"Wait", {}}});
}

std::optional<double> Workbench::work_timeout() {
  constexpr double progress_interval = 0.1;
  if (prompts_.notices.is_appearing() || view_.is_animating()) return 0.001;
  if (!view_.is_finished())
    return view_.is_refining() && !view_.viewport.live.worker().busy() ? 0.005 : progress_interval;
  if (exports_.busy() || panel_.materials.busy()) return progress_interval;
  return {};
}

std::optional<double> Workbench::frame_timeout() {
  const std::optional<double> work = work_timeout();
  return work ? work : prompts_.notices.next_expiry();
}

std::string Workbench::title() const {
  const std::string name =
      document_.file().empty() ? "Untitled" : document_.file().filename().string();
  return fmt::format("{}{} - Comarca", document_.is_unsaved() ? "*" : "", name);
}

}  // namespace comarca
