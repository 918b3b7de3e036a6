#include "viewer/ui/dialogs/preset_picker.h"

#include "analysis/seeds.h"
#include "export/map_picture.h"
#include "io/recipe/recipe_file.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

std::optional<std::string> PresetPicker::draw() {
  if (!begin_modal("New from a preset", open)) return {};
  if (maps_.empty()) {
    worker_.submit([this](Job& job) {
      for (const std::string& name : preset_names()) {
        const Recipe recipe = preset(name);
        painted_.post(
            {name, paint_map(world_of_seed(recipe, recipe.seed, Effort::thumbnail, job))});
        wake_();
      }
    });
  }
  for (const auto& [name, picture] : painted_.collect())
    maps_[name].fill(picture, gl::Sampling::linear);

  std::optional<std::string> chosen;
  int column = 0;
  for (const std::string& name : preset_names()) {
    if (column++ % 4 != 0) ImGui::SameLine();
    const gl::Texture& map = maps_[name];
    const ImVec2 size(em(11), em(11));
    ImGui::BeginGroup();
    map.size().x > 0 ? ImGui::Image(texture_id(map), size) : ImGui::Dummy(size);
    const bool clicked = ImGui::IsItemClicked();
    if (button(name.c_str(), size.x) || clicked) chosen = name;
    ImGui::EndGroup();
  }
  ImGui::EndPopup();
  if (chosen) open = false;
  return chosen;
}

}  // namespace comarca
