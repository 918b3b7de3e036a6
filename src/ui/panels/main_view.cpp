#include "ui/panels/main_view.h"

#include <fmt/format.h>

#include "export/map_picture.h"
#include "formats/recipe/versions.h"
#include "ui/design/tool_bar.h"
#include "ui/panels/view_list.h"
#include "ui/widgets/param_editor.h"
#include "ui/widgets/widgets.h"

namespace comarca {

bool MainView::update(const Input& input, const Preferences& preferences, Notices& notices) {
  constexpr int inset_pixels = 192;
  pacer_.begin_frame(input.now, input.last_frame_seconds, input.any, preferences.keep_moving);
  if (!viewport.update(notices)) return false;
  const World& world = *viewport.world();
  navigator.meet(world, aspect_);
  if (world.region.recipe.map.endless) return true;
  inset_.fill(paint_heights(*world.patch.ground, world.region.recipe.map.relief, inset_pixels),
              gl::Sampling::linear);
  return true;
}

void MainView::draw(Document& document, Preferences& preferences, const Input& input,
                    Notices& notices, std::vector<Command>& commands) {
  Recipe& recipe = document.recipe;
  pointed.reset();
  draw_tabs();
  if (page != Page::gallery) gallery_.pause();
  switch (page) {
    case Page::world:
      draw_world_toolbar(recipe, preferences, commands);
      offer_upgrade(document);
      if (design_.open) {
        ImGui::BeginChild("design tools", {em(14.5F), 0});
        draw_tool_bar(design_, recipe);
        ImGui::EndChild();
        ImGui::SameLine();
      }
      return draw_scenes(document, preferences, input, notices, commands);
    case Page::compare:
      comparison_.draw_toolbar(recipe);
      return draw_scenes(document, preferences, input, notices, commands);
    case Page::tiles: return draw_tile_map();
    case Page::map: return draw_map(recipe, notices, commands);
    case Page::gallery: break;
  }
  const std::optional<Gallery::Choice> choice =
      gallery_.draw(recipe, document.current().key, notices);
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

void MainView::draw_tabs() {
  constexpr std::array labels{"World", "Tile map", "Seed gallery", "Compare", "Map"};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(labels[i], page == Page(i))) page = Page(i);
  }
  probe::state("page", labels[int(page)]);
}

void MainView::draw_world_toolbar(Recipe& recipe, Preferences& preferences,
                                  std::vector<Command>& commands) {
  constexpr std::array modes{"Orbit", "Walk", "Fly"};
  const World* world = viewport.world();
  for (std::size_t i = 0; i < modes.size(); ++i) {
    ImGui::SameLine(0, i == 0 ? em(0.8F) : -1);
    if (toggle_button(modes[i], navigator.mode() == CameraMode(i)) && world != nullptr)
      navigator.set_mode(CameraMode(i), *world);
    tooltip(i == 0 ? "Drag to orbit, right-drag to pan, and use the wheel to zoom."
                   : "W, A, S and D move, a drag looks round, and Shift hurries.");
  }
  ImGui::SameLine();
  draw_view_list(recipe, world, navigator, aspect_);
  ImGui::SameLine(0, em(0.8F));
  if (toggle_button("Design", design_.open)) commands.push_back(Command::design);
  tooltip(
      "Sketch ridges, lakes, rivers and roads, sculpt and paint the land, and pin what you like.");
  ImGui::SameLine();
  if (design_.open && design_.tool != DesignState::Tool::orbit) placing_tool_.kind.reset();
  for (const auto& [label, kind] :
       {std::pair("Castles", PlaceKind::castle), {"Villages", PlaceKind::village}}) {
    if (toggle_button(label, placing_tool_.kind == kind)) {
      placing_tool_.kind = placing_tool_.kind == kind ? std::nullopt : std::optional(kind);
      design_.tool = DesignState::Tool::orbit;
    }
    tooltip(fmt::format(
        "Click the land to place a {}, drag one to move it, and right-click one to remove it.",
        place_kind_names[int(kind)]));
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(em(6));
  ParamEditor().edit_value(describe(preferences.view).front(), "view.mode");
  probe::mark("mode");
  ImGui::SameLine();
  ImGui::Checkbox("Heightmap", &preferences.show_heightmap);
}

void MainView::draw_scenes(Document& document, const Preferences& preferences, const Input& input,
                           Notices& notices, std::vector<Command>& commands) {
  Recipe& recipe = document.recipe;
  const bool designing = page == Page::world && design_.open;
  const glm::vec2 corner(designing ? ImGui::GetCursorScreenPos().x : ImGui::GetWindowPos().x,
                         ImGui::GetCursorScreenPos().y);
  const glm::vec2 size =
      glm::max(vec(ImGui::GetWindowPos()) + vec(ImGui::GetWindowSize()) - corner, 8.0F);
  aspect_ = size.x / size.y;
  const World* world = viewport.world();
  if (world == nullptr) return dim_text("Growing the land...");

  ImGui::PushClipRect(im(corner), im(corner + size), false);
  if (page == Page::compare) comparison_.draw_wipe_handle(corner, size);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::InvisibleButton("picture", im(size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  probe::mark("picture");
  const Camera& camera = navigator.camera;
  if (page == Page::world && ImGui::IsItemHovered()) {
    const glm::dvec2 point = (vec(ImGui::GetMousePos()) - corner) / size;
    pointed = pick(camera.eye(), camera.ray(point, aspect_), surface_of(*world), world->box());
  }
  const std::optional place = pointed ? std::optional(on_map(*pointed)) : std::nullopt;
  const Overlay overlay{camera, surface_of(*world), corner, size};
  if (world->effort == Effort::full) placing_tool_.use(recipe, world->region, place);
  const bool drawing =
      page == Page::world && pointer_.use(design_, recipe, *world, overlay, place, notices);
  navigator.steer(*world, size.y, input.heading, !placing_tool_.is_holding() && !drawing,
                  designing);

  const auto show = [&](Viewport& one, glm::vec2 at, glm::vec2 room, glm::vec2 part) {
    Camera fitted = camera;  // a narrower pane shows as much from side to side
    fitted.fov = 2 * std::atan(std::tan(camera.fov / 2) * std::max(aspect_ * room.y / room.x, 1.0));
    one.show(renderer_, pacer_, fitted, preferences.view, at, room, part, notices);
  };
  if (page == Page::compare) {
    comparison_.draw(viewport, document.current(), corner, size, show, notices);
  } else {
    show(viewport, corner, size, {0, 1});
    placing_tool_.draw(recipe, world->region, overlay);
    pointer_.draw(design_, recipe, overlay, place, notices);
    const glm::vec2 top_right = corner + glm::vec2(size.x, 0);
    if (const auto& chart = viewport.last_update.chart) {
      if (minimap_.draw(chart, top_right, navigator, notices))
        commands.push_back(Command::export_all);
    } else if (preferences.show_heightmap) {
      draw_inset(top_right);
    }
  }
  ImGui::PopClipRect();
  probe::state("camera",
               fmt::format("{:.1f} {:.1f} {:.1f}", camera.eye().x, camera.eye().y, camera.eye().z));
}

void MainView::draw_inset(glm::vec2 top_right) {
  const glm::vec2 size = fitted(inset_, glm::vec2(em(8)));
  const glm::vec2 corner = top_right + glm::vec2(-size.x - em(0.6F), em(0.6F));
  ImGui::GetWindowDrawList()->AddImageRounded(texture_id(inset_), im(corner), im(corner + size),
                                              {0, 0}, {1, 1}, IM_COL32_WHITE, 4);
}

void MainView::draw_tile_map() {
  const World* world = viewport.world();
  if (world == nullptr) return;
  const Region& region = world->region;
  if (std::exchange(tiles_key_, region.woods.key) != region.woods.key) {
    Job job;
    tiles_.fill(paint_tiles(make_tile_map(region, world->patch.ground->lattice.box(), job)),
                gl::Sampling::mipmapped);
  }
  ImGui::SameLine(0, em(1.5F));
  dim_text("The tiles, as `comarca print` gives them.");
  const glm::vec2 room = vec(ImGui::GetContentRegionAvail());
  const glm::vec2 size = fitted(tiles_, room);
  ImGui::SetCursorPos(im(vec(ImGui::GetCursorPos()) + (room - size) / 2.0F));
  ImGui::Image(texture_id(tiles_), im(size));
}

void MainView::draw_map(Recipe& recipe, Notices& notices, std::vector<Command>& commands) {
  const World* world = viewport.world();
  if (world == nullptr) return;
  if (const std::optional<glm::dvec2> place = map_.draw(*world, recipe, notices, commands)) {
    constexpr double distance = 320;  // metres: a whole village shows
    navigator.place(frame_place(*world, Viewpoint::overview, *place, distance));
    page = Page::world;
  }
}

void MainView::run(Command command, Recipe& recipe, Notices& notices) {
  run_design_command(command, design_, recipe);
  if (command >= Command::show_world && command <= Command::show_map) {
    page = Page(int(command) - int(Command::show_world));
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
  const glm::dvec2 corner =
      glm::round(on_map(navigator.camera.target) / map.side() * 16.0) * map.side() / 16.0 -
      map.size / 2.0;
  return Box{corner, corner + map.size};
}

Picture MainView::screenshot(const ViewSettings& view, glm::ivec2 size) {
  if (viewport.scene.empty()) throw std::runtime_error("There is no world to picture yet.");
  return render_picture(renderer_, viewport.scene, {navigator.camera, pacer_.now(view), size});
}

bool MainView::is_finished() {
  if (viewport.live.worker().busy() || viewport.world() == nullptr) return false;
  if (page == Page::gallery) return !gallery_.busy();
  if (page == Page::map) return !map_.busy();
  return page == Page::tiles ||
         (viewport.is_finished() && (page == Page::world || comparison_.is_finished()));
}

bool MainView::is_animating() const {
  return (page == Page::world || page == Page::compare) && !viewport.scene.empty() &&
         (pacer_.clock_runs() || viewport.is_settling());
}

bool MainView::is_refining() const {
  return (page == Page::world || page == Page::compare) && pacer_.may_refine();
}

}  // namespace comarca
