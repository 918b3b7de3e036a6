#include "viewer/ui/panels/main_view.h"

#include <fmt/format.h>

#include "analysis/seeds.h"
#include "recipe/versions.h"
#include "viewer/ui/design/tool_bar.h"
#include "viewer/ui/panels/view_list.h"
#include "viewer/ui/widgets/param_editor.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

/// For a ray that misses the map: where it meets sea level, clamped to a margin around the map.
std::optional<glm::dvec2> beside_the_map(const World& world, glm::dvec3 eye, glm::dvec3 ray) {
  constexpr double margin = 0.1;  // fraction of the map's side
  const Recipe& recipe = world.region.recipe;
  const double distance = (recipe.sea_level() * recipe.map.relief - eye.y) / ray.y;
  if (world.is_streamed || ray.y >= 0 || distance < 0) return {};
  const Box near = world.box().grown(margin * recipe.map.side());
  return glm::clamp(on_map(eye + ray * distance), near.low, near.high);
}

}  // namespace

bool MainView::update(const Input& input, const Preferences& preferences, Notices& notices) {
  quality_.begin_frame(input.now, input.last_frame_seconds, input.any, preferences.keep_moving);
  if (!viewport.update(notices)) return false;
  navigator.frame_if_needed(*viewport.world(), aspect_);
  return true;
}

void MainView::draw(Document& document, const SharedRecipe& shown, Preferences& preferences,
                    const Input& input, Notices& notices, std::vector<Command>& commands) {
  Recipe& recipe = document.recipe;
  pointed.reset();
  const World* world = viewport.world();
  if (world != nullptr && world->effort == Effort::full && !ImGui::IsAnyItemActive() &&
      !viewport.live.worker().busy())
    last_change_.follow(*world);
  if (page != Page::gallery) gallery_.pause();
  switch (page) {
    case Page::world:
      draw_world_toolbar(recipe, preferences, notices, commands);
      offer_upgrade(document);
      if (design_.open) {
        ImGui::BeginChild("design tools", {em(14.5F), 0});
        draw_tool_bar(design_, recipe, world, commands);
        ImGui::EndChild();
        ImGui::SameLine();
      }
      return draw_scenes(recipe, shown, preferences, input, notices, commands);
    case Page::compare:
      if (button("Whole map")) commands.push_back(Command::reframe);
      ImGui::SameLine();
      comparison_.draw_toolbar(recipe);
      return draw_scenes(recipe, shown, preferences, input, notices, commands);
    case Page::tiles: return world != nullptr ? tiles_.draw(*world, recipe.cells) : void();
    case Page::map: return draw_map(recipe, notices, commands);
    case Page::gallery: break;
  }
  const std::optional<Gallery::Choice> choice = gallery_.draw(recipe, shown, notices);
  if (!choice) return;
  choice->compare ? comparison_.add_seed(choice->seed) : void(recipe.seed = choice->seed);
  page = choice->compare ? Page::compare : Page::world;
}

void MainView::offer_upgrade(const Document& document) {
  const Recipe& recipe = document.recipe;
  if (recipe.version == format_version || upgrade_declined_ == document.baseline().key) return;
  ImGui::AlignTextToFramePadding();
  dim_text(fmt::format("This is a version {} recipe, shown as it was made.", recipe.version));
  ImGui::SameLine();
  if (button("Compare with its upgrade")) {
    Recipe upgraded = recipe;
    upgrade(upgraded);
    comparison_.pin(upgraded, fmt::format("upgraded to version {}", upgraded.version));
    page = Page::compare;
  }
  tooltip(
      "Shows the same recipe with the newest methods beside it. Nothing changes unless you use "
      "that side.");
  ImGui::SameLine();
  if (button("Keep it")) upgrade_declined_ = document.baseline().key;
}

void MainView::draw_tabs(std::vector<Command>& commands) const {
  constexpr std::array labels{"World", "Tile map", "Seed gallery", "Compare", "Map"};
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (toggle_button(labels[i], page == Page(i), em(7)))
      commands.push_back(Command(int(Command::show_world) + i));
  }
  probe::state("page", labels[int(page)]);
}

void MainView::draw_world_toolbar(Recipe& recipe, Preferences& preferences, Notices& notices,
                                  std::vector<Command>& commands) {
  if (toggle_button("Sketch and sculpt", design_.open)) commands.push_back(Command::design);
  tooltip(
      "Add or move ridges, lakes, rivers, roads and villages, sculpt and paint the land, and pin "
      "what you like.");
  if (design_.open && design_.tool != DesignState::Tool::orbit) placing_tool_.kind.reset();
  for (const auto& [label, kind] :
       {std::pair("Castles", StrokeKind::castle), {"Villages", StrokeKind::village}}) {
    ImGui::SameLine();
    if (toggle_button(label, placing_tool_.kind == kind)) {
      placing_tool_.kind = placing_tool_.kind == kind ? std::nullopt : std::optional(kind);
      design_.tool = DesignState::Tool::orbit;
    }
    tooltip(fmt::format(
        "Click the land to place a {}, drag one to move it, and right-click one to remove it.",
        info_of(kind).name));
  }
  if (placing_tool_.kind || (design_.open && design_.tool != DesignState::Tool::orbit))
    marker_tool_.is_on = false;
  ImGui::SameLine();
  if (toggle_button("Marker", marker_tool_.is_on)) {
    marker_tool_.is_on = !marker_tool_.is_on;
    placing_tool_.kind.reset();
    design_.tool = DesignState::Tool::orbit;
  }
  tooltip(
      "Click the land to place a marker, drag one to move it, and right-click one to remove it.");
  const World* world = viewport.world();
  if (world == nullptr) return;
  constexpr std::array modes{"Orbit", "Walk", "Fly"};
  for (std::size_t i = 0; i < modes.size(); ++i) {
    ImGui::SameLine(0, i == 0 ? em(1.2F) : 1);
    if (toggle_button(modes[i], navigator.mode() == CameraMode(i)))
      navigator.set_mode(CameraMode(i), *world);
    tooltip(i == 0 ? "Drag to orbit, right-drag to pan, and use the wheel to zoom."
                   : "W, A, S and D move, a drag looks round, and Shift hurries.");
  }
  ImGui::SameLine();
  draw_view_list(recipe, *world, navigator, aspect_);
  ImGui::SameLine();
  go_to_.draw(*world, viewport.overview, navigator, notices);
  ImGui::SameLine(0, em(1.2F));
  ImGui::SetNextItemWidth(em(6.5F));
  ParamEditor().edit_value(describe(preferences.view).front(), "view.mode");
  probe::mark("mode");
  tooltip("What colours the land.");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(7.5F));
  int inset = int(preferences.inset);
  if (ImGui::Combo("##inset", &inset, "Minimap\0Heightmap\0No map\0"))
    preferences.inset = Inset(inset);
  tooltip("What the corner of the picture shows.");
}

void MainView::draw_scenes(Recipe& recipe, const SharedRecipe& shown,
                           const Preferences& preferences, const Input& input, Notices& notices,
                           std::vector<Command>& commands) {
  const bool designing = page == Page::world && design_.open;
  const glm::vec2 corner(designing ? ImGui::GetCursorScreenPos().x : ImGui::GetWindowPos().x,
                         ImGui::GetCursorScreenPos().y);
  const glm::vec2 size =
      glm::max(vec(ImGui::GetWindowPos()) + vec(ImGui::GetWindowSize()) - corner, 8.0F);
  const glm::vec2 picture = page == Page::compare ? comparison_.picture_size(size) : size;
  aspect_ = picture.x / picture.y;
  const World* world = viewport.world();
  if (world == nullptr) return dim_text("Growing the land...");
  navigator.frame_if_needed(*world, aspect_);

  ImGui::PushClipRect(im(corner), im(corner + size), false);
  if (page == Page::compare) comparison_.draw_wipe_handle(corner, size);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::InvisibleButton("picture", im(size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  probe::mark("picture");
  const Camera& camera = navigator.camera;
  std::optional<glm::dvec2> beside;  // a drawn outline may leave the map to go around a coast
  if (page == Page::world && ImGui::IsItemHovered()) {
    const glm::dvec2 point = (vec(ImGui::GetMousePos()) - corner) / size;
    const glm::dvec3 ray = camera.ray(point, aspect_);
    pointed = pick(camera.eye(), ray, surface_of(*world),
                   world->period().grown(world->box(), recipe.map.side() / 2));
    if (design_.draws_outlines()) beside = beside_the_map(*world, camera.eye(), ray);
  }
  const std::optional place = pointed ? std::optional(on_map(*pointed)) : std::nullopt;
  const Overlay overlay{camera, surface_of(*world), corner, size};
  if (world->effort == Effort::full) placing_tool_.use(recipe, world->region, place);
  marker_tool_.use(recipe, place, camera.distance);
  const bool drawing = page == Page::world && pointer_.use(design_, recipe, *world, overlay,
                                                           place ? place : beside, notices);
  navigator.steer(viewport.scene.data(), picture.y, input.heading,
                  !placing_tool_.is_holding() && !marker_tool_.is_holding() && !drawing, designing);

  const auto show = [&](Viewport& one, glm::vec2 at, glm::vec2 room, glm::vec2 part) {
    one.show(renderer_, quality_, camera, preferences.view, at, room, part, notices);
  };
  if (page == Page::compare) {
    comparison_.draw(viewport, recipe, shown, corner, size, show, notices);
  } else {
    show(viewport, corner, size, {0, 1});
    placing_tool_.draw(world->region, overlay);
    marker_tool_.draw(world->region, overlay);
    pointer_.draw(design_, recipe, *world, overlay, place, notices);
    if (shows_change_) draw_last_change(overlay);
    viewport.overview.follow(*world);
    const bool is_drawing = design_.open && design_.tool != DesignState::Tool::orbit;
    if (!is_drawing && draw_minimap(*world, viewport.overview, preferences.inset,
                                    corner + glm::vec2(size.x, 0), navigator))
      commands.push_back(Command::export_all);
  }
  ImGui::PopClipRect();
  probe::state("camera",
               fmt::format("{:.1f} {:.1f} {:.1f}", camera.eye().x, camera.eye().y, camera.eye().z));
}

void MainView::draw_last_change(const Overlay& overlay) {
  const LastChange::Touched* touched = last_change_.touched();
  const std::string words =
      touched == nullptr ? "There is no change to show in this view. X hides this."
                         : fmt::format("The last change touched {:.1f}% of the land. X hides this.",
                                       100 * touched->share);
  for (const Path& outline : touched != nullptr ? touched->outlines : std::vector<Path>())
    overlay.line(outline, true, error_colour, 3);
  Overlay::caption(overlay.corner + em(0.8F), words);
  probe::state("last change", words);
}

void MainView::draw_map(Recipe& recipe, Notices& notices, std::vector<Command>& commands) {
  const World* world = viewport.world();
  if (world == nullptr) return;
  if (const std::optional<glm::dvec2> place = map_.draw(*world, recipe, notices, commands)) {
    navigator.visit(*world, *place);
    page = Page::world;
  }
}

void MainView::run(Command command, Recipe& recipe, Notices& notices) {
  run_design_command(command, design_, recipe, notices);
  if (command == Command::show_change) shows_change_ = !shows_change_;
  if (command == Command::compare_draws) {
    const Strokes* list = design_.chosen_list(recipe);
    if (list == nullptr || (*list)[design_.chosen_index()].kind != StrokeKind::reroll)
      return notices.tell("Draw round a district with Reroll first, and choose that stroke.");
    comparison_.show_draws(recipe, design_.chosen_index());
    page = Page::compare;
    if (const World* shown = viewport.world())
      navigator.frame(*shown, bounds_of((*list)[design_.chosen_index()].points));
  }
  if (command >= Command::show_world && command <= Command::show_map) {
    page = Page(int(command) - int(Command::show_world));
    if (page == Page::compare && comparison_.empty()) {
      comparison_.add_seed(seed_after(recipe.seed, 1));
      if (!recipe.map.endless)
        command = Command::reframe;  // a close-up would not match between seeds
    }
  }
  const World* world = viewport.world();
  if (world == nullptr) return;
  if (command >= Command::reframe && command <= Command::village_view) {
    navigator.frame(*world, Viewpoint(int(command) - int(Command::reframe)), aspect_);
  }
  if (command == Command::bookmark)
    notices.tell(
        fmt::format("This view is '{}' under Views.", add_bookmark(recipe, navigator.camera)));
  if (command == Command::walk)
    navigator.set_mode(navigator.mode() == CameraMode::walk ? CameraMode::orbit : CameraMode::walk,
                       *world);
}

std::optional<Box> MainView::area_in_view(const MapParams& map) const {
  if (!map.endless) return {};
  // Snap to sixteenths of the map's side.
  const glm::dvec2 corner =
      glm::round(on_map(navigator.camera.target) / map.side() * 16.0) * map.side() / 16.0 -
      map.size / 2.0;
  return Box{corner, corner + map.size};
}

Picture MainView::screenshot(const ViewSettings& view, glm::ivec2 size) {
  if (viewport.scene.empty()) throw std::runtime_error("There is no world to picture yet.");
  return render_picture(renderer_, viewport.scene, {navigator.camera, quality_.now(view), size});
}

bool MainView::is_finished() {
  if (viewport.live.worker().busy() || viewport.world() == nullptr) return false;
  if (page == Page::gallery) return !gallery_.busy();
  if (page == Page::map) return !map_.busy();
  return page == Page::tiles || (viewport.is_finished() && !viewport.overview.busy() &&
                                 (page == Page::world || comparison_.is_finished()));
}

bool MainView::is_animating() const {
  return (page == Page::world || page == Page::compare) && !viewport.scene.empty() &&
         (quality_.clock_runs() || viewport.is_settling());
}

bool MainView::is_refining() const {
  return (page == Page::world || page == Page::compare) && quality_.may_refine();
}

}  // namespace comarca
