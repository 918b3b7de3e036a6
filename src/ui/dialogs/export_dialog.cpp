#include "ui/dialogs/export_dialog.h"

#include "core/platform.h"
#include "ui/widgets/widgets.h"

namespace comarca {

void ExportDialog::show(const Recipe& recipe, std::optional<Box> window, const LastExport& last) {
  if (resolution_ == 0 && !last.folder.empty()) {
    folder = last.folder.path.string();
    request_.target = last.target;
    parts_ = parts_of(last.target).usual;
  }
  open = true;
  resolution_ = recipe.map.resolution;
  windowed_ = window.has_value();
  const Box area = window.value_or(recipe.map.box());
  window_ = {area.low, area.size()};
}

ExportRequest ExportDialog::request() const {
  ExportRequest request = request_;
  request.folder = path_from_utf8(folder);
  request.only = parts_;
  if (request.target != Target::generic) request.height_bits = 16;
  if (windowed_)
    request.window = Box{{window_.x, window_.y}, {window_.x + window_.z, window_.y + window_.w}};
  return request;
}

void ExportDialog::draw_parts() {
  auto [all, on_request] = parts_of(request_.target);
  all.insert(all.end(), on_request.begin(), on_request.end());
  row_label("Write");
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i % 4 != 0) ImGui::SameLine();
    ImGui::SetCursorPosX(em(8 + 6.2F * float(i % 4)));
    bool wanted = std::ranges::count(parts_, all[i]) > 0;
    if (!ImGui::Checkbox(all[i].c_str(), &wanted)) continue;
    wanted ? parts_.push_back(all[i]) : void(std::erase(parts_, all[i]));
  }
  if (request_.target == Target::generic) {
    row_label("Heights");
    ImGui::RadioButton("16-bit", &request_.height_bits, 16);
    ImGui::SameLine();
    ImGui::RadioButton("8-bit", &request_.height_bits, 8);
    row_label("Normal map");
    ImGui::Checkbox("Green down (DirectX)", &request_.green_down);
  } else if (request_.target == Target::blender) {
    row_label("Mesh error");
    ImGui::InputDouble("##error", &request_.mesh_error, 0, 0, "%.2f m");
    request_.mesh_error = std::max(request_.mesh_error, 0.0);
  }
}

void ExportDialog::draw_area() {
  row_label("Resolution");
  ImGui::InputInt("##resolution", &resolution_, 0);
  tooltip("Samples along the longer side. An engine gets the nearest size that it accepts.");
  row_label("Tiles");
  ImGui::InputInt2("##tiles", &request_.tiles.x);
  tooltip("Columns and rows. Neighbours share their edges and one height range.");
  row_label("Area");
  ImGui::Checkbox("Only a window", &windowed_);
  if (!windowed_) return;
  row_label("X, Z, size");
  ImGui::InputScalarN("##window", ImGuiDataType_Double, &window_.x, 4, nullptr, nullptr, "%.10g");
}

ExportDialog::Outcome ExportDialog::draw() {
  Outcome outcome = Outcome::none;
  ImGui::SetNextWindowSizeConstraints({em(35), 0}, {em(35), em(60)});
  if (!begin_modal("Export", open)) return outcome;
  row_label("For");
  for (std::size_t i = 0; i < target_names.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (!toggle_button(target_names[i].c_str(), request_.target == Target(i))) continue;
    request_.target = Target(i);
    parts_ = parts_of(request_.target).usual;
  }
  draw_parts();
  draw_area();
  row_label("Folder");
  ImGui::SetNextItemWidth(-em(6.9F));
  text_input("##destination", folder);
  ImGui::SameLine();
  if (button("Browse", em(5))) outcome = Outcome::browse;

  ImGui::Separator();
  ImGui::BeginDisabled(parts_.empty() || folder.empty());
  if (button("Export##start", em(7))) outcome = Outcome::start;
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Cancel", em(7)) || outcome != Outcome::none) open = false;
  ImGui::EndPopup();
  return outcome;
}

}  // namespace comarca
