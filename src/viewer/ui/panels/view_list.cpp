#include "viewer/ui/panels/view_list.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

/// Draws one bookmark's row. Returns whether Remove was pressed.
bool draw_bookmark(Recipe& recipe, int index, Navigator& navigator) {
  Bookmark& bookmark = recipe.bookmarks[index];
  if (button(fmt::format("Go##{}", index).c_str())) {
    navigator.place(camera_of(bookmark, recipe.map.floor));
    ImGui::CloseCurrentPopup();
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(9));
  // A half-typed name may be empty or a duplicate, so keep only valid ones.
  std::vector<Bookmark> renamed = recipe.bookmarks;
  if (text_input(fmt::format("##bookmark {}", index).c_str(), renamed[index].name)) {
    try {
      check_bookmarks(renamed);
      bookmark.name = renamed[index].name;
    } catch (const InputError& error) {
      ImGui::SetTooltip("%s", error.what());
    }
  }
  ImGui::SameLine();
  if (button(fmt::format("Update##{}", index).c_str()))
    bookmark = bookmark_of(navigator.camera, bookmark.name, recipe.map.floor);
  tooltip("Keeps the camera as it is now under this name.");
  ImGui::SameLine();
  return button(fmt::format("Remove##{}", index).c_str());
}

}  // namespace

std::string add_bookmark(Recipe& recipe, const Camera& camera) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("view{}", number);
    if (std::ranges::count(recipe.bookmarks, name, &Bookmark::name) > 0) continue;
    recipe.bookmarks.push_back(bookmark_of(camera, name, recipe.map.floor));
    return name;
  }
}

void draw_view_list(Recipe& recipe, const World& world, Navigator& navigator, double aspect) {
  if (!begin_dropdown("Views"))
    return tooltip(
        "Good places for the camera, and your own bookmarks, which are saved with the recipe.");
  for (std::size_t i = 0; i < viewpoint_names.size(); ++i) {
    if (menu_item(viewpoint_names[i].c_str())) navigator.frame(world, Viewpoint(i), aspect);
  }
  ImGui::Separator();
  for (int i = 0; i < std::ssize(recipe.bookmarks); ++i) {
    if (draw_bookmark(recipe, i, navigator)) recipe.bookmarks.erase(recipe.bookmarks.begin() + i);
  }
  if (button("Bookmark this view")) add_bookmark(recipe, navigator.camera);
  ImGui::EndPopup();
}

}  // namespace comarca
