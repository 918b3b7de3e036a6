#include "viewer/ui/panels/object_panel.h"

#include <fmt/format.h>

#include "recipe/param_json.h"
#include "viewer/editor/list_edits.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

ObjectPanel::ObjectPanel(std::function<void(const std::string& key)> browse) {
  editor_.browse = std::move(browse);
  editor_.custom_widget = [this](const std::string& key, const Param& param) {
    const bool is_models = param.unit == "files";
    if (is_models) draw_models(key, param);
    if (param.key == "water_distance" && key.starts_with("scatter")) heading("Where they stand");
    return is_models;
  };
}

void ObjectPanel::follow(const World& world) {
  const Region& region = world.detailed().region;
  if (world.objects.size() == region.recipe.scatter.size()) {
    for (std::size_t i = 0; i < world.objects.size(); ++i)
      scatter_.counts[region.recipe.scatter[i].name] = world.objects[i]->size();
  }
  markers_.counts.clear();
  for (const Marker& marker : region.markers) ++markers_.counts[region.recipe.rule_of(marker).name];
}

void ObjectPanel::draw_models(const std::string& key, const Param& param) {
  const List& files = std::get<List>(param.field);
  ImGui::PushID(key.c_str());
  ImGui::BeginGroup();
  row_label(param.label);
  if (button("Add a model...", -1)) editor_.browse(key);
  probe::mark(key);
  tooltip(fmt::format("{} You can also drop them here.\n\n{}", param.help, key));
  for (int i = 0; i < files.size(); ++i) {
    ImGui::PushID(i);
    const bool is_removed = ImGui::Button("×", {em(1.4F), 0});
    ImGui::SameLine();
    text(std::get<SourceFile*>(files.item(i).field)->path.filename().string());
    if (is_removed) remove_item(files, i);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  drop_targets.add(key);
  ImGui::PopID();
}

void ObjectPanel::draw_list(RuleList& state, Recipe& recipe, const Param& baseline) {
  const Param list = find_param(as_group(describe(recipe)), "", state.key);
  const List& items = std::get<List>(list.field);
  ImGuiListClipper rows;
  rows.Begin(items.size());
  while (rows.Step()) {
    for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
      const std::string name = *name_of(items.item(i));
      const std::string count =
          state.counts.contains(name) ? std::to_string(state.counts[name]) : "";
      ImGui::PushID(i);
      const float left = ImGui::GetCursorPosX();
      if (ImGui::Selectable("##row", i == state.chosen)) state.chosen = i;
      probe::mark("row " + name);
      drop_targets.add(fmt::format("{}.{}.{}", state.key, i, state.model_key));
      ImGui::SameLine(left);
      text(name);
      ImGui::SameLine(left + em(15));
      dim_text(count);
      probe::state("count " + name, count);
      ImGui::PopID();
    }
  }
  const float width = share_of_row(3);
  ImGui::BeginDisabled(items.size() >= list.limits.high);
  if (button("Add", width)) state.chosen = append_item(items);
  state.chosen = std::max(std::min(state.chosen, items.size() - 1), 0);
  ImGui::SameLine();
  if (button("Duplicate", width) && items.size() > 0)
    state.chosen = duplicate_item(items, state.chosen);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Remove", width) && items.size() > 0) {
    remove_item(items, state.chosen);
    remove_orphaned_strokes(recipe);
  }
  if (state.chosen >= items.size()) return;
  const Param item = items.item(state.chosen);
  const Param originals = find_param(baseline, "", state.key);
  const std::optional<Param> original = find_same_named(&originals, item);
  ImGui::Separator();
  editor_.edit(item, fmt::format("{}.{}", state.key, state.chosen),
               original ? &*original : nullptr);
}

void ObjectPanel::draw_scatter(Recipe& recipe, const Param& baseline) {
  wrapped_text("Each rule scatters one kind of thing. Drop glTF files on a row to use your own.");
  draw_list(scatter_, recipe, baseline);
}

void ObjectPanel::draw_markers(Recipe& recipe, const Param& baseline) {
  wrapped_text(
      "Add a rule here, or place one with Marker, above the view. Drop a glTF file on a row to "
      "stand it there.");
  const std::size_t before = recipe.markers.size();
  draw_list(markers_, recipe, baseline);
  if (recipe.markers.size() > before && recipe.markers.back().at == glm::dvec2(0))
    recipe.markers.back().count = std::max(recipe.markers.back().count, 1);
}

void ObjectPanel::draw_buildings(Recipe& recipe) {
  wrapped_text(
      "Your own models stand where the built-in ones would, as large as fits each footprint.");
  editor_.edit(as_group(describe(recipe.models)), "models", nullptr);
}

}  // namespace comarca
