#include "viewer/ui/design/tool_bar.h"

#include <fmt/format.h>
#include <locale>

#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

using Tool = DesignState::Tool;

bool has_strength(StrokeKind kind) { return is_edit(kind) && !shapes_rock(kind); }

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

void draw_tools(DesignState& state, bool has_scatter) {
  constexpr int columns = 4;
  constexpr std::array<std::array<const char*, 2>, columns> plain{
      {{"Look", "The left button orbits, as it does without the tools."},
       {"Select",
        "Drag a stroke or its points, a village, a castle, a hill, or a bend of a river or road. "
        "The diamond above a stroke sets its height."},
       {"Pin",
        "Click a castle, village, lake, river or road to keep it under other sliders and seeds. "
        "Click it again to let it go."},
       {"Ruler", "Drag to measure."}}};
  const float width = share_of_row(columns);
  for (int i = 0; i < columns; ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(plain[i][0], state.tool == Tool(i), width)) state.tool = Tool(i);
    tooltip(plain[i][1]);
  }
  const auto draw_kinds = [&](StrokeKind first, StrokeKind last) {
    for (int i = int(first); i <= int(last); ++i) {
      if ((i - int(first)) % columns > 0) ImGui::SameLine();
      std::string label = info_of(StrokeKind(i)).name;
      label[0] = std::toupper(label[0], std::locale::classic());
      if (toggle_button(label.c_str(),
                        state.tool == Tool::brush && state.brush.kind == StrokeKind(i), width)) {
        state.tool = Tool::brush;
        state.brush.kind = StrokeKind(i);
      }
      tooltip(info_of(StrokeKind(i)).help);
    }
  };
  ImGui::Spacing();
  const float half = share_of_row(2);
  if (toggle_button("Revise", state.brush.revises, half)) state.brush.revises = true;
  tooltip("A stroke changes only the ground within its reach, and the rest of the world stays.");
  ImGui::SameLine();
  if (toggle_button("Sketch", !state.brush.revises, half)) state.brush.revises = false;
  tooltip("To lay out a new map: the whole country grows anew to fit each stroke.");
  dim_text(state.brush.revises ? "One place changes" : "The whole country regrows");
  draw_kinds(StrokeKind::ridge, StrokeKind::road);
  if (state.brush.revises) draw_kinds(StrokeKind::village, StrokeKind::biome);
  dim_text("Brushes: on the finished land");
  draw_kinds(StrokeKind::raise, StrokeKind::clear);
  if (has_scatter) draw_kinds(StrokeKind::scatter, StrokeKind::sweep);
  draw_kinds(StrokeKind::tunnel, StrokeKind::hole);
}

void biome_combo(std::string& biome) {
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##biome", biome.c_str())) return;
  for (const char* name : biome_names) {
    if (ImGui::Selectable(name, biome == name)) biome = name;
  }
  ImGui::EndCombo();
}

void reach_slider(double& reach, const MapParams& map) {
  constexpr double shortest = 50;  // metres
  if (inline_slider("Reach", "%.0f m", reach, {shortest, longest_reach(map)}, true))
    reach = std::round(reach);
  tooltip("Nothing changes farther than this from the stroke.");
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
  if (kind == StrokeKind::tunnel) dim_text("Begin and end at about one height.");
  ImGui::PopTextWrapPos();
  double width = brush.width_on(map);
  if (info_of(kind).has_width &&
      inline_slider("Width", "%.0f m", width, width_limits(kind, map), true))
    brush.set_width(width, map);
  double summit = map.floor + brush.summit * map.relief;
  const bool is_peak = kind == StrokeKind::ridge || kind == StrokeKind::volcano;
  if (is_peak && brush.revises)
    inline_slider("Above the ground", "%.0f m", brush.rise, {1, map.relief}, true);
  if (!is_edit(kind) && brush.revises) reach_slider(brush.reach, map);
  if (kind == StrokeKind::biome) biome_combo(brush.biome);
  if (is_peak && !brush.revises &&
      inline_slider("Height", "%.0f m", summit, {map.floor, map.floor + map.relief})) {
    brush.summit = saturate((summit - map.floor) / map.relief);
  }
  if (kind == StrokeKind::raise || kind == StrokeKind::lower)
    inline_slider("Height", "%.1f m", brush.height, {0.1, map.relief / 2}, true);
  if (has_strength(kind)) inline_slider("Strength", "%.2f", brush.strength, {0, 1});
  if (kind == StrokeKind::paint) name_combo("##layer", brush.layer, recipe.layers, nullptr);
  if (kind == StrokeKind::plant)
    name_combo("##species", brush.species, recipe.trees.species, "All species");
  if (changes_objects(kind))
    name_combo("##rule", brush.rule, recipe.scatter,
               kind == StrokeKind::sweep ? "All rules" : nullptr);
}

/// Draws the settings that only a revision has.
void draw_revision(Stroke& revision, const MapParams& map, std::vector<Command>& commands) {
  reach_slider(revision.reach, map);
  if (revision.kind == StrokeKind::biome) biome_combo(revision.target);
  if (revision.kind == StrokeKind::village) {
    constexpr Range sizes{0, 200};
    double houses = revision.houses;
    inline_slider("Houses", houses > 0 ? "%.0f" : "as usual", houses, sizes);
    revision.houses = int(houses);
  }
  if (revision.kind != StrokeKind::reroll) return;
  const float width = share_of_row(3);
  if (button("Last draw", width)) --revision.seed;
  ImGui::SameLine();
  if (button("Next draw", width)) ++revision.seed;
  ImGui::SameLine();
  if (button("Compare##draws", width)) commands.push_back(Command::compare_draws);
  tooltip("Shows other draws of this district side by side.");
}

/// Says where the selected revision fell short, and offers the reach that would mend it.
void draw_remarks(const DesignState& state, Recipe& recipe, const Region& region) {
  const RevisionOutcome* outcome = state.chosen_outcome(region);
  if (outcome == nullptr || region.recipe.revisions.key != recipe.revisions.key) return;
  Stroke revision = recipe.revisions[state.chosen_index()];
  ImGui::PushTextWrapPos(0);
  for (const std::string& remark : outcome->remarks) coloured_text(accent_colour, "It " + remark);
  ImGui::PopTextWrapPos();
  if (outcome->needed_reach == 0) return;
  revision.reach = outcome->needed_reach;
  if (button(fmt::format("Use a reach of {:.0f} m", revision.reach).c_str(), share_of_row(1)))
    recipe.revisions.replace(state.chosen_index(), revision);
  probe::mark("Use the reach");
}

/// Draws the settings of the selected stroke.
void draw_chosen(DesignState& state, Recipe& recipe, std::vector<Command>& commands) {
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
    inline_slider("Width", "%.0f m", stroke.width, width_limits(stroke.kind, map), true);
  if (has_strength(stroke.kind)) inline_slider("Strength", "%.2f", stroke.strength, {0, 1});
  if (stroke.is_revision) draw_revision(stroke, map, commands);
  if (stroke != static_cast<const Stroke&>((*list)[index])) list->replace(index, stroke);

  const float width = share_of_row(3);
  for (const auto& [label, to] : {std::pair("Earlier", index - 1), {"Later", index + 1}}) {
    ImGui::BeginDisabled(to < 0 || to >= list->size());
    if (button(label, width)) {
      list->swap(index, to);
      state.choose(StrokeIndex{stroke.role(), to});
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  if (button(stroke.pinned ? "Unpin" : "Delete", width)) commands.push_back(Command::delete_stroke);
  ImGui::PopID();
}

void draw_list(DesignState& state, Recipe& recipe) {
  ImGui::BeginChild("strokes");
  const int before_edits = recipe.sketch.size() + recipe.revisions.size();
  if (before_edits + recipe.edits.size() == 0)
    wrapped_text(
        "Choose a tool, and drag on the land. The right button pans, and the middle one or Alt "
        "orbits.");
  ImGuiListClipper rows;
  rows.Begin(before_edits + recipe.edits.size());
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const StrokeIndex here = row >= before_edits
                                   ? StrokeIndex{StrokeRole::edit, row - before_edits}
                               : row >= recipe.sketch.size()
                                   ? StrokeIndex{StrokeRole::revision, row - recipe.sketch.size()}
                                   : StrokeIndex{StrokeRole::sketch, row};
      Strokes& list = recipe.strokes(here.role);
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
        state.choose(here);
        state.tool = Tool::select;
      }
      probe::mark(fmt::format("stroke {}", row));
      ImGui::SameLine(start.x);
      const char* role = stroke.pinned                     ? "pinned "
                         : here.role == StrokeRole::sketch ? "sketched "
                                                           : "";
      text(fmt::format("{}{} {}  {}", role, info_of(stroke.kind).name, here.index,
                       stroke.name.empty() ? stroke.target : stroke.name));
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
}

}  // namespace

void draw_tool_bar(DesignState& state, Recipe& recipe, const World* world,
                   std::vector<Command>& commands) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), em(0.25F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.15F), em(0.25F)});
  if (recipe.scatter.empty() && changes_objects(state.brush.kind))
    state.brush.kind = StrokeKind::plant;
  draw_tools(state, !recipe.scatter.empty());
  if (state.tool == Tool::brush) draw_brush(state.brush, recipe);
  if (state.tool == Tool::pin)
    wrapped_text(
        "Click a place to keep it, with its name and size, under other seeds and sliders. This "
        "world stays as it is. Click it again to let it go.");
  ImGui::Separator();
  if (state.tool == Tool::select) draw_chosen(state, recipe, commands);
  if (world != nullptr) draw_remarks(state, recipe, world->region);
  if (const int count = count_sketchable(recipe); count > 0) {
    if (button("Regrow the whole country", share_of_row(1))) commands.push_back(Command::regrow);
    tooltip(fmt::format(
        "Turns {} of the revisions into a sketch, and grows the whole country anew to fit it. "
        "Coasts, rivers, roads and villages will move everywhere. Undo takes it back.",
        count));
  }
  draw_list(state, recipe);
  ImGui::PopStyleVar(2);
}

void run_design_command(Command command, DesignState& state, Recipe& recipe, Notices& notices) {
  constexpr double width_step = 1.2;
  constexpr double strength_step = 0.1;
  const double width = state.brush.width_on(recipe.map);
  double& strength = state.brush.strength;
  switch (command) {
    case Command::design: state.open = !state.open; break;
    case Command::narrower: state.brush.set_width(width / width_step, recipe.map); break;
    case Command::wider: state.brush.set_width(width * width_step, recipe.map); break;
    case Command::weaker: strength = std::max(strength - strength_step, strength_step); break;
    case Command::stronger: strength = std::min(strength + strength_step, 1.0); break;
    case Command::escape: state.tool = Tool::orbit; break;
    case Command::regrow:
      notices.tell(count_sketchable(recipe) > 0 ? "The revisions are now a sketch, and the whole "
                                                  "country grows to fit it. Ctrl+Z takes it back."
                                                : "There is no ridge, valley, volcano, plain, "
                                                  "lake, sea, river or road among the revisions.");
      regrow_country(recipe);
      state.choose({});
      state.brush.revises = false;
      break;
    case Command::delete_stroke:
      if (state.feature && state.open && state.tool == Tool::select) {
        if (!remove_feature(recipe, *state.feature))
          notices.tell(
              "A river or a hill cannot be deleted. Draw a plain or a valley over a hill.");
        state.feature.reset();
      }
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
