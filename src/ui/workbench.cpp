#include "ui/workbench.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "core/platform.h"
#include "ui/widgets/charts.h"
#include "ui/widgets/widgets.h"

namespace comarca {
namespace {

/// A bar with a button to cancel, while the worker runs.
void draw_progress(Worker& worker, const char* cancel_label) {
  const std::shared_ptr<const Job> job = worker.job();
  if (!job) return;
  const Job::Progress progress = job->progress();
  ImGui::SameLine(0, em(1.5F));
  ImGui::ProgressBar(progress.done, {em(11), em(1.1F)}, progress.stage.c_str());
  ImGui::SameLine();
  if (ImGui::SmallButton(cancel_label)) worker.cancel();
  probe::mark(cancel_label);
}

}  // namespace

Workbench::Workbench(Recipe recipe, const fs::path& file, const std::function<void()>& wake)
    : document_(std::move(recipe), file, config_folder() / "recovery"),
      view_(wake),
      files_(
          document_, preferences_, notices_,
          [this](glm::ivec2 size) { return view_.screenshot(preferences_.view, size); }, wake),
      panel_([this](const std::string& key) { files_.browse_for(key); }) {
  view_.viewport.follow(document_.current());
  notices_.attempt([this] { preferences_ = load_preferences(); });
  if (!file.empty()) preferences_.remember(file);
}

void Workbench::draw(Input input) {
  read_keys(input);
  if (view_.update(input, preferences_, notices_)) {
    const World& world = *view_.viewport.world();
    panel_.histogram = height_histogram(world.patch.ground->height, world.region.recipe.map.relief);
  }
  draw_menus();
  const glm::vec2 window = vec(ImGui::GetIO().DisplaySize);
  const glm::vec2 divide(em(23.5F), ImGui::GetFrameHeight());
  const float bottom = window.y - em(2.1F);
  begin_pane("Recipe", {0, divide.y}, {divide.x, bottom - divide.y});
  panel_.draw(document_, preferences_, commands_);
  ImGui::End();
  notices_.attempt([this] { document_.settle(false); });  // the view must see only valid recipes
  begin_pane("MainView", divide, glm::vec2(window.x, bottom) - divide);
  view_.draw(document_, preferences_, input, notices_, commands_);
  ImGui::End();
  begin_pane("Status", {0, bottom}, {window.x, window.y - bottom});
  draw_status();
  ImGui::End();
  notices_.draw({window.x, bottom});
  files_.draw_dialogs();
  draw_help(input.movement_keys);

  notices_.attempt([&] { files_.open(input.dropped); });
  for (const Command command : std::exchange(commands_, {}))
    notices_.attempt([&] { run(command); });
  notices_.attempt([this] { document_.settle(!ImGui::IsAnyItemActive()); });
  if (preferences_.live) view_.viewport.follow(document_.current());

  probe::state("title", title());
  probe::state("seed", std::to_string(document_.recipe.seed));
  probe::state("recipe", std::to_string(document_.current().key));
  probe::state("idle", frame_timeout() ? "no" : "yes");
  probe::state("generating", view_.viewport.live.worker().busy() ? "yes" : "no");
  probe::state("gl objects", std::to_string(gl::live_objects()));
}

void Workbench::read_keys(Input& input) {
  const bool typing = ImGui::GetIO().WantTextInput;
  const bool occupied =
      typing || helping_ || files_.has_dialog() || (ImGui::IsAnyItemActive() && !view_.pointed);
  if (typing || files_.has_dialog()) input.heading = glm::vec3(0);
  if (input.close_requested) commands_.push_back(Command::quit);
  for (const std::string& keys : input.keys) {
    const auto shortcut = std::ranges::find(shortcuts(), keys, &Shortcut::keys);
    if (shortcut == shortcuts().end()) continue;
    if (!occupied || shortcut->command == Command::escape) commands_.push_back(shortcut->command);
  }
}

void Workbench::draw_menus() {
  using enum Command;
  constexpr std::array group_ends{save_as, copy_command, redo, show_map};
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
      if (menu_item(label, keys, enabled)) commands_.push_back(command);
      if (command == open && ImGui::BeginMenu("Open recent", !preferences_.recent.empty())) {
        for (const SourceFile& file : std::vector(preferences_.recent)) {
          if (ImGui::MenuItem(file.path.string().c_str()))
            notices_.attempt([&] { files_.open(file.path); });
        }
        ImGui::EndMenu();
      }
      if (std::ranges::count(group_ends, command) > 0) ImGui::Separator();
    }
    ImGui::EndMenu();
  }
  ImGui::EndMainMenuBar();
}

void Workbench::draw_status() {
  const World* world = view_.viewport.world();
  if (world != nullptr && view_.pointed) {
    const glm::dvec2 place = on_map(*view_.pointed);
    const Ground& ground = world->ground_at(place);
    const float slope =
        degrees_of(glm::length(bilinear(ground.gradient, ground.lattice.cell_of(place))));
    text(fmt::format("x {:.0f} m   z {:.0f} m   height {:.1f} m   slope {:.0f}°", place.x, place.y,
                     world->region.recipe.map.floor + ground.height_at(place), slope));
  } else {
    dim_text("F1 lists the shortcuts.");
  }
  ImGui::SameLine(em(24));
  if (world == nullptr) {
    dim_text("Starting");
  } else {
    const Lattice& lattice = world->patch.ground->lattice;
    dim_text(fmt::format("{} x {}, {} trees, {} in {:.0f} ms", lattice.cols, lattice.rows,
                         world->patch.trees->size(),
                         world->effort == Effort::full ? "generated" : "previewed",
                         last_update().milliseconds));
  }
  draw_progress(view_.viewport.live.worker(), "Stop##generating");
  draw_progress(files_.exporter(), "Cancel export");
  const std::vector<std::string> notes =
      world != nullptr ? world->region.notes() : std::vector<std::string>();
  if (notes.empty()) return;
  ImGui::SameLine(0, em(1.5F));
  ImGui::PushStyleColor(ImGuiCol_Text, accent_colour);
  text(notes.front());
  ImGui::PopStyleColor();
  tooltip(fmt::format("{}", fmt::join(notes, "\n")));
}

void Workbench::draw_help(const std::string& movement_keys) {
  if (!begin_modal("Shortcuts", helping_)) return;
  std::vector<std::pair<const char*, const char*>> rows{
      {"Left drag", "Orbit, or look round"},      {"Right or middle drag", "Pan"},
      {"Wheel", "Zoom, or set the flying speed"}, {movement_keys.c_str(), "Move, sink and rise"},
      {"Ctrl+click a slider", "Type its value"},  {"Drop a file", "Open a recipe or heightmap"}};
  for (const Shortcut& shortcut : shortcuts()) {
    if (*shortcut.keys != '\0') rows.emplace_back(shortcut.keys, shortcut.label);
  }
  const std::size_t half = (rows.size() + 1) / 2;
  for (std::size_t i = 0; i < half; ++i) {
    for (std::size_t row = i, column = 0; row < rows.size(); row += half, ++column) {
      if (column > 0) ImGui::SameLine(em(25));
      dim_text(rows[row].first);
      ImGui::SameLine(em(column == 0 ? 10.5F : 32));
      text(rows[row].second);
    }
  }
  ImGui::EndPopup();
}

void Workbench::run(Command command) {
  std::int64_t& seed = document_.recipe.seed;
  switch (command) {
    case Command::undo: return document_.undo();
    case Command::redo: return document_.redo();
    case Command::previous_seed: seed = seed_after(seed, -1); break;
    case Command::next_seed: seed = seed_after(seed, 1); break;
    case Command::random_seed: seed = std::random_device()() % 1000000; break;
    case Command::keep_moving: preferences_.keep_moving = !preferences_.keep_moving; break;
    case Command::help: helping_ = true; break;
    case Command::generate:
      document_.reload_files();
      view_.viewport.forget();
      return view_.viewport.follow(document_.current());
    case Command::escape:
      helping_ = false;
      notices_.clear();
      break;
    default: break;
  }
  view_.run(command, document_.recipe, notices_);
  files_.run(command, view_.area_in_view(document_.recipe.map));
}

std::optional<double> Workbench::frame_timeout() {
  constexpr double progress_interval = 0.1;
  if (notices_.is_appearing() || view_.is_animating()) return 0.001;
  if (!view_.is_finished())
    return view_.is_refining() && !view_.viewport.live.worker().busy() ? 0.005 : progress_interval;
  if (files_.exporter().busy()) return progress_interval;
  return {};
}

std::string Workbench::title() const {
  const std::string name =
      document_.file().empty() ? "Untitled" : document_.file().filename().string();
  return fmt::format("{}{} - Comarca", document_.is_unsaved() ? "*" : "", name);
}

}  // namespace comarca
