#include "viewer/ui/design/tool_bar.h"

#include <fmt/format.h>
#include <locale>

#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

using Tool = DesignState::Tool;

constexpr Range width_shares{0.001, 1};  // the brush's limits, as fractions of the map's side

/// A slider with its label inside.
bool inline_slider(const char* label, const char* number, double& value, Range range,
                   bool logarithmic = false) {
  ImGui::SetNextItemWidth(-1);
  const bool moved = value_slider(fmt::format("##{}", label).c_str(), value, range,
                                  fmt::format("{}  {}", label, number), logarithmic);
  probe::mark(label);
  return moved;
}

/// A combo box of the names of `items`. If `blank` is not null, it labels an entry for no item.
template <class Item>
void name_combo(const char* id, std::string& name, const std::vector<Item>& items,
                const char* blank) {
  if (std::ranges::count(items, name, &Item::name) == 0)
    name = blank != nullptr ? "" : items.back().name;
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo(id, name.empty() ? blank : name.c_str())) return;
  if (blank != nullptr && ImGui::Selectable(blank, name.empty())) name.clear();
  for (const Item& item : items) {
    if (ImGui::Selectable(item.name.c_str(), name == item.name)) name = item.name;
  }
  ImGui::EndCombo();
}

void draw_tools(DesignState& state) {
  constexpr int columns = 4;
  constexpr std::array<std::array<const char*, 2>, columns> plain{
      {{"Look", "The left button orbits, as it does without the tools."},
       {"Select",
        "Click a stroke, and drag it or its points. The diamond above it sets its height."},
       {"Pin",
        "Click a castle, village, lake, river or road to keep it under other sliders and seeds."},
       {"Ruler", "Drag to measure."}}};
  const float width = share_of_row(columns);
  for (int i = 0; i < columns; ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(plain[i][0], state.tool == Tool(i), width)) state.tool = Tool(i);
    tooltip(plain[i][1]);
  }
  for (int i = 0; i <= int(StrokeKind::clear); ++i) {
    const auto kind = StrokeKind(i);
    if (kind == StrokeKind::ridge) dim_text("Sketch: the land grows to fit");
    if (kind == StrokeKind::raise) dim_text("Brushes: on the finished land");
    if (i % columns > 0) ImGui::SameLine();
    std::string label = info_of(kind).name;
    label[0] = std::toupper(label[0], std::locale::classic());
    if (toggle_button(label.c_str(), state.tool == Tool::brush && state.brush.kind == kind,
                      width)) {
      state.tool = Tool::brush;
      state.brush.kind = kind;
    }
    tooltip(info_of(kind).help);
  }
}

void draw_brush(Brush& brush, const Recipe& recipe) {
  const MapParams& map = recipe.map;
  const StrokeKind kind = brush.kind;
  ImGui::PushTextWrapPos(0);
  const Shape shape = info_of(kind).shape;
  coloured_text(accent_colour,
                shape == Shape::outline
                    ? "Drag an outline on the land."
                    : (shape == Shape::point ? "Click the land." : "Drag along the land."));
  ImGui::PopTextWrapPos();
  double width = brush.width_fraction() * map.side();
  if (info_of(kind).has_width &&
      inline_slider("Width", "%.0f m", width,
                    {width_shares.low * map.side(), width_shares.high * map.side()}, true)) {
    brush.width_fraction() = std::clamp(width / map.side(), width_shares.low, width_shares.high);
  }
  double summit = map.floor + brush.summit * map.relief;
  if ((kind == StrokeKind::ridge || kind == StrokeKind::volcano) &&
      inline_slider("Height", "%.0f m", summit, {map.floor, map.floor + map.relief})) {
    brush.summit = saturate((summit - map.floor) / map.relief);
  }
  if (kind == StrokeKind::raise || kind == StrokeKind::lower)
    inline_slider("Height", "%.1f m", brush.height, {0.1, map.relief / 2}, true);
  if (is_edit(kind)) inline_slider("Strength", "%.2f", brush.strength, {0, 1});
  if (kind == StrokeKind::paint) name_combo("##layer", brush.layer, recipe.layers, nullptr);
  if (kind == StrokeKind::plant)
    name_combo("##species", brush.species, recipe.trees.species, "All species");
}

/// Draws the settings of the selected stroke.
void draw_chosen(DesignState& state, Recipe& recipe) {
  Strokes* list = state.chosen_list(recipe);
  if (list == nullptr) return;
  const int index = state.chosen_index();
  const MapParams& map = recipe.map;
  Stroke stroke = (*list)[index];
  ImGui::PushID("chosen");
  ImGui::SetNextItemWidth(-1);
  text_input("##stroke name", stroke.name, "Name");
  if (!stroke.heights.empty()) {
    const bool relative = stroke.kind == StrokeKind::raise || stroke.kind == StrokeKind::lower;
    const double floor = relative ? 0 : map.floor;
    const double before = std::ranges::max(stroke.heights);
    double highest = before;
    inline_slider("Height", "%.1f m", highest, {floor, floor + map.relief});
    for (double& height : stroke.heights) height += highest - before;
  }
  if (info_of(stroke.kind).has_width)
    inline_slider("Width", "%.0f m", stroke.width, {width_shares.low * map.side(), map.side()},
                  true);
  if (is_edit(stroke.kind)) inline_slider("Strength", "%.2f", stroke.strength, {0, 1});
  if (stroke != static_cast<const Stroke&>((*list)[index])) list->replace(index, stroke);

  const float width = share_of_row(3);
  for (const auto& [label, to] : {std::pair("Earlier", index - 1), {"Later", index + 1}}) {
    ImGui::BeginDisabled(to < 0 || to >= list->size());
    if (button(label, width)) {
      list->swap(index, to);
      state.selection = {is_edit(stroke.kind), to};
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  if (button("Delete", width)) run_design_command(Command::delete_stroke, state, recipe);
  ImGui::PopID();
}

void draw_list(DesignState& state, Recipe& recipe) {
  ImGui::BeginChild("strokes");
  if (recipe.sketch.empty() && recipe.edits.empty())
    wrapped_text(
        "Choose a tool, and drag on the land. The right button pans, and the middle one or Alt "
        "orbits.");
  ImGuiListClipper rows;
  rows.Begin(recipe.sketch.size() + recipe.edits.size());
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const bool edit = row >= recipe.sketch.size();
      Strokes& list = edit ? recipe.edits : recipe.sketch;
      const DesignState::Selection here{edit, edit ? row - recipe.sketch.size() : row};
      Stroke stroke = list[here.index];
      ImGui::PushID(row);
      bool shown = !stroke.hidden;
      if (ImGui::Checkbox("##shown", &shown)) {
        stroke.hidden = !shown;
        list.replace(here.index, stroke);
      }
      probe::mark(fmt::format("show {}", row));
      ImGui::SameLine();
      const ImVec2 start = ImGui::GetCursorPos();
      if (ImGui::Selectable("##row", state.selection == here)) {
        state.selection = here;
        state.tool = Tool::select;
      }
      probe::mark(fmt::format("stroke {}", row));
      ImGui::SameLine(start.x);
      text(fmt::format("{} {}  {}", info_of(stroke.kind).name, here.index,
                       stroke.name.empty() ? stroke.target : stroke.name));
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
}

}  // namespace

void draw_tool_bar(DesignState& state, Recipe& recipe) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), em(0.25F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.15F), em(0.25F)});
  draw_tools(state);
  if (state.tool == Tool::brush) draw_brush(state.brush, recipe);
  if (state.tool == Tool::pin)
    wrapped_text(
        "Click a castle or village to keep it in place. A lake, river or road becomes a sketched "
        "stroke, and the country grows anew round it.");
  ImGui::Separator();
  if (state.tool == Tool::select) draw_chosen(state, recipe);
  draw_list(state, recipe);
  ImGui::PopStyleVar(2);
}

void run_design_command(Command command, DesignState& state, Recipe& recipe) {
  constexpr double width_step = 1.2;
  constexpr double strength_step = 0.1;
  double& width = state.brush.width_fraction();
  double& strength = state.brush.strength;
  switch (command) {
    case Command::design: state.open = !state.open; break;
    case Command::narrower: width = std::max(width / width_step, width_shares.low); break;
    case Command::wider: width = std::min(width * width_step, width_shares.high); break;
    case Command::weaker: strength = std::max(strength - strength_step, strength_step); break;
    case Command::stronger: strength = std::min(strength + strength_step, 1.0); break;
    case Command::escape: state.tool = Tool::orbit; break;
    case Command::delete_stroke:
      if (Strokes* list = state.chosen_list(recipe);
          list != nullptr && state.open && state.tool == Tool::select) {
        list->erase(state.chosen_index());
        state.selection.reset();
      }
      break;
    default: break;
  }
}

}  // namespace comarca
