#include "viewer/ui/dialogs/export_dialog.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

/// In the order of `Target`: a label, and what the user gets.
constexpr std::array<std::array<const char*, 2>, 6> target_words{{
    {"Any engine", "Plain pictures and tables, for any engine or tool."},
    {"Unity", "Files for a Terrain, and an editor script that builds the level."},
    {"Unreal", "Files for a Landscape, and a Python script that builds the level."},
    {"Godot", "A Godot 4 project: open it and press Play."},
    {"Blender", "A GLB, and a script that builds the scene."},
    {"Tiled", "The tile map, with a tile set."},
}};

std::string rough_size(double bytes) {
  const double step = std::pow(10, std::floor(std::log10(std::max(bytes, 1e4))) - 1);
  bytes = std::max(std::round(bytes / step), 1.0) * step;  // two digits are all that is known
  if (bytes >= 1e9) return fmt::format("{:g} GB", bytes / 1e9);
  return bytes >= 1e6 ? fmt::format("{:g} MB", bytes / 1e6) : fmt::format("{:g} kB", bytes / 1e3);
}

}  // namespace

void ExportDialog::show(const Recipe& recipe, std::optional<Box> window, const LastExport& last) {
  if (resolution_ == 0 && !last.folder.empty()) {
    folder = last.folder.path.string();
    request_.target = last.target;
    parts_ = parts_of(last.target).usual;
  }
  open = true;
  recipe_ = recipe;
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

void ExportDialog::draw_targets() {
  const float width = share_of_row(int(target_words.size()));
  for (std::size_t i = 0; i < target_words.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (!toggle_button(target_words[i][0], request_.target == Target(i), width)) continue;
    request_.target = Target(i);
    parts_ = parts_of(request_.target).usual;
  }
  dim_text(target_words[int(request_.target)][1]);
}

void ExportDialog::draw_parts(const std::vector<PartForecast>& parts) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.1F), em(0.07F)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
  for (const PartForecast& part : parts) {
    bool wanted = std::ranges::count(parts_, part.name) > 0;
    if (ImGui::Checkbox(part.label.c_str(), &wanted))
      wanted ? parts_.push_back(part.name) : void(std::erase(parts_, part.name));
    probe::mark(part.label);
    ImGui::SameLine(em(17));
    dim_text(part.files);
    const std::string size = rough_size(part.bytes);
    ImGui::SameLine(em(38.5F) - ImGui::CalcTextSize(size.c_str()).x);
    wanted ? text(size) : dim_text(size);
  }
  ImGui::PopStyleVar(2);
}

void ExportDialog::draw_options() {
  row_label("Options");
  if (request_.target == Target::generic) {
    bool coarse = request_.height_bits == 8;
    ImGui::Checkbox("8-bit heightmap", &coarse);
    request_.height_bits = coarse ? 8 : 16;
    ImGui::SameLine(0, em(1.5F));
    ImGui::Checkbox("Normal map for DirectX (green down)", &request_.green_down);
  } else if (request_.target == Target::blender) {
    ImGui::SetNextItemWidth(em(6));
    ImGui::InputDouble("that the mesh may stray from the heights", &request_.mesh_error, 0, 0,
                       "%.2f m");
    request_.mesh_error = std::max(request_.mesh_error, 0.0);
  } else {
    dim_text("None for this engine.");
  }
}

void ExportDialog::draw_area(const std::optional<ExportForecast>& forecast) {
  row_label("Resolution");
  ImGui::SetNextItemWidth(em(6));
  ImGui::InputInt("##resolution", &resolution_, 0);
  probe::mark("##resolution");
  tooltip("Samples along the longer side. An engine gets the nearest size that it accepts.");
  if (forecast && request_.target != Target::tiled) {
    const Lattice& lattice = forecast->lattice;
    const glm::ivec2 samples = glm::ivec2(lattice.cols - 1, lattice.rows - 1) / request_.tiles + 1;
    const std::string summary =
        fmt::format("Writes {} x {} samples{}, {:.3g} m apart", samples.x, samples.y,
                    request_.tiles == glm::ivec2(1) ? "" : " a tile", lattice.spacing);
    ImGui::SameLine();
    std::max(lattice.cols, lattice.rows) == resolution_ ? text(summary)
                                                        : coloured_text(accent_colour, summary);
    probe::state("export resolution", summary);
  }
  row_label("Tiles");
  ImGui::SetNextItemWidth(em(6));
  ImGui::InputInt2("columns and rows, which share their edges", &request_.tiles.x);
  row_label("Area");
  ImGui::Checkbox("Only a part", &windowed_);
  if (!windowed_) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-em(1.5F));
  ImGui::InputScalarN("##window", ImGuiDataType_Double, &window_.x, 4, nullptr, nullptr, "%.10g");
  tooltip("X and Z of the north-west corner, then width and depth, in metres.");
}

ExportDialog::Outcome ExportDialog::draw(ObjectCounts census) {
  Outcome outcome = Outcome::none;
  if (!begin_modal("Export", open)) return outcome;
  std::optional<ExportForecast> forecast;
  std::string problem;
  try {
    recipe_.map.resolution = resolution_;
    check_limits(as_group(describe(recipe_.map)), "map");
    forecast = forecast_export(recipe_, request(), census);
  } catch (const InputError& error) {
    problem = error.what();
  }
  draw_targets();
  // The list has one size for every engine, so that nothing below it moves.
  ImGui::BeginChild("parts", {em(40), std::min(em(21.2F), ImGui::GetIO().DisplaySize.y - em(19))},
                    true);
  forecast ? draw_parts(forecast->parts) : wrapped_text(problem);
  ImGui::EndChild();
  draw_area(forecast);
  draw_options();
  row_label("Folder");
  ImGui::SetNextItemWidth(-em(6.9F));
  text_input("##destination", folder);
  ImGui::SameLine();
  if (button("Browse", em(5))) outcome = Outcome::browse;

  ImGui::Separator();
  double bytes = 0;
  for (const PartForecast& part : forecast ? forecast->parts : std::vector<PartForecast>())
    bytes += part.bytes * double(std::ranges::count(parts_, part.name));
  ImGui::AlignTextToFramePadding();
  text(bytes > 0 ? "About " + rough_size(bytes) + " in all" : "Nothing would be written");
  ImGui::SameLine(em(26.2F));
  ImGui::BeginDisabled(!forecast || parts_.empty() || folder.empty());
  if (toggle_button("Export##start", true, em(7))) outcome = Outcome::start;
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Cancel", em(7)) || outcome == Outcome::start) open = false;
  ImGui::EndPopup();
  return outcome;
}

}  // namespace comarca
