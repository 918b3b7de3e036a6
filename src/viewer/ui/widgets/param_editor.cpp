#include "viewer/ui/widgets/param_editor.h"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "core/base/text.h"
#include "recipe/param_json.h"
#include "viewer/editor/list_edits.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

const Param* member_of(const Param* group, std::size_t index) {
  return group != nullptr ? &std::get<Group>(group->field).members[index] : nullptr;
}

template <class Number>
void slider(const Param& param, Number* values, int count) {
  constexpr bool whole = std::is_integral_v<Number>;
  const auto low = Number(param.slider.low);
  const auto high = Number(param.slider.high);
  const char* fraction = high - low > 150 ? "%.0f" : (high - low > 5 ? "%.1f" : "%.3f");
  const std::string_view unit =
      param.unit == "degrees" ? "°" : (param.unit == "%" ? "%%" : param.unit);
  const std::string format =
      fmt::format("{}{}{}", whole ? "%d" : fraction, unit.empty() || unit == "°" ? "" : " ", unit);
  const bool logarithmic = low > 0 && high >= 40 * low;
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = (ImGui::CalcItemWidth() + gap) / float(count) - gap;
  ImGui::BeginGroup();
  for (int i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(width);
    value_slider(i == 0 ? "##value" : "##second", values[i], param.slider, format, logarithmic);
  }
  ImGui::EndGroup();
}

/// A text field that changes `value` only when editing ends, so that a half-typed name is never
/// validated.
void name_input(std::string& value) {
  static std::string typed;  // only one field is typed in at a time
  std::string shown = value;
  if (text_input("##value", shown)) typed = shown;
  if (ImGui::IsItemDeactivatedAfterEdit()) value = typed;
}

/// Whether `text` contains every word of `query`, ignoring case.
bool has_words(const std::string& text, const std::string& query) {
  std::istringstream words(lower_case(query));
  return std::all_of(std::istream_iterator<std::string>(words), {},
                     [lower = lower_case(text)](const std::string& word) {
                       return lower.find(word) != std::string::npos;
                     });
}

}  // namespace

std::optional<Param> find_same_named(const Param* list_param, const Param& item) {
  if (list_param == nullptr || name_of(item) == nullptr) return {};
  const List& list = std::get<List>(list_param->field);
  for (int i = 0; i < list.size(); ++i) {
    if (*name_of(list.item(i)) == *name_of(item)) return list.item(i);
  }
  return {};
}

void ParamEditor::edit_key(const Param& root, const Param& baseline, const std::string& key) const {
  const Param original = find_param(baseline, "", key);
  edit(find_param(root, "", key), key, &original);
}

void ParamEditor::edit(const Param& param, const std::string& path, const Param* baseline) const {
  if (custom_widget && custom_widget(path, param)) return;
  ImGui::PushID(path.c_str());
  if (const auto* group = std::get_if<Group>(&param.field)) {
    edit_group(*group, path, baseline);
  } else if (std::holds_alternative<List>(param.field)) {
    edit_list(param, path, baseline);
  } else {
    ImGui::BeginGroup();
    row_label(param.label);
    edit_value(param, path);
    probe::mark(path);
    ImGui::EndGroup();
    const bool numeric = param.limits.low != 0 || param.limits.high != 1 ||
                         std::holds_alternative<double*>(param.field);
    tooltip(fmt::format("{}\n\n{}{}", param.help, path,
                        numeric ? ", " + limits_text(param) + ". Ctrl-click to type." : ""));
    if (baseline != nullptr && hash_values(0, {param}) != hash_values(0, {*baseline})) {
      ImGui::SameLine(0, em(0.2F));
      if (ImGui::Button("«", {em(1.3F), 0})) assign(param, path, value_of(*baseline, "."), ".");
      probe::mark(path + " reset");
      tooltip("Back to the value that the recipe was opened with.");
    }
  }
  ImGui::PopID();
}

void ParamEditor::edit_group(const Group& group, const std::string& path,
                             const Param* baseline) const {
  const auto edit_all = [&](Rank rank) {
    for (std::size_t i = 0; i < group.members.size(); ++i) {
      const Param& member = group.members[i];
      if (member.rank == rank) edit(member, join_key(path, member.key), member_of(baseline, i));
    }
  };
  edit_all(Rank::main);
  if (std::ranges::count(group.members, Rank::more, &Param::rank) == 0) return;
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
  const bool open = ImGui::TreeNodeEx(
      "More", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
  ImGui::PopStyleColor();
  probe::mark(path + " more");
  if (open) edit_all(Rank::more);
}

void ParamEditor::edit_list(const Param& param, const std::string& path,
                            const Param* baseline) const {
  const List& list = std::get<List>(param.field);
  dim_text(param.label);
  for (int i = 0; i < list.size(); ++i) {
    const Param item = list.item(i);
    const std::string key = join_key(path, std::to_string(i));
    const std::string* name = name_of(item);
    ImGui::PushID(i);
    const bool open = ImGui::TreeNodeEx(
        "item", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_FramePadding, "%s",
        name != nullptr ? name->c_str() : key.c_str());
    probe::mark(key);
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - em(5));
    const auto small = [&](const char* id, ImGuiDir arrow, bool enabled) {
      ImGui::BeginDisabled(!enabled);
      const bool pressed = arrow != ImGuiDir_None ? ImGui::ArrowButton(id, arrow)
                                                  : ImGui::Button("×", {em(1.4F), 0});
      ImGui::EndDisabled();
      probe::mark(key + " " + id);
      tooltip(id);
      return pressed;
    };
    int moved_to = small("Earlier", ImGuiDir_Up, i > 0) ? i - 1 : i;
    ImGui::SameLine();
    if (small("Later", ImGuiDir_Down, i + 1 < list.size())) moved_to = i + 1;
    ImGui::SameLine();
    const bool removed = small("Remove", ImGuiDir_None, list.size() > param.limits.low);
    if (open) {
      const std::optional<Param> original = find_same_named(baseline, item);
      edit(item, key, original ? &*original : nullptr);
      ImGui::Separator();
    }
    ImGui::PopID();
    move_item(list, i, moved_to);
    if (removed) remove_item(list, i);
  }
  ImGui::BeginDisabled(list.size() >= param.limits.high);
  if (ImGui::Button("Add")) append_item(list);
  ImGui::EndDisabled();
  probe::mark(path + " add");
}

void ParamEditor::edit_value(const Param& param, const std::string& path) const {
  std::visit(
      Overloaded{
          [](const auto& /*nested*/) {},
          [](bool* flag) { ImGui::Checkbox("##value", flag); },
          [&](int* whole) { slider(param, whole, 1); },
          [](std::int64_t* whole) { ImGui::InputScalar("##value", ImGuiDataType_S64, whole); },
          [&](double* number) { slider(param, number, 1); },
          [&](glm::dvec2* pair) { slider(param, &pair->x, 2); },
          [&](Interval* ends) {
            glm::dvec2 pair(ends->low, ends->high);
            slider(param, &pair.x, 2);
            const bool low_moved = pair.x != ends->low;  // a dragged end pushes the other along
            *ends = {low_moved ? pair.x : std::min(pair.x, pair.y),
                     low_moved ? std::max(pair.x, pair.y) : pair.y};
          },
          [](Colour* colour) {
            glm::vec3 rgb = glm::vec3(*colour) / 255.0F;
            if (ImGui::ColorEdit3("##value", &rgb.x, ImGuiColorEditFlags_DisplayHex))
              *colour = rgb * 255.0F + 0.5F;
          },
          [](std::string* name) { name_input(*name); },
          [&](SourceFile* file) {
            const std::string label =
                (file->empty() ? "Choose..." : file->path.filename().string()) + "###value";
            if (ImGui::Button(label.c_str(), {-em(5.4F), 0})) browse(path);
            ImGui::SameLine();
            if (ImGui::Button("None", {-em(1.5F), 0})) *file = {};
          },
          [](const Choice& choice) {
            if (!ImGui::BeginCombo("##value", choice.names[*choice.index].c_str(),
                                   ImGuiComboFlags_HeightLarge))
              return;
            for (std::size_t i = 0; i < choice.names.size(); ++i) {
              if (ImGui::Selectable(choice.names[i].c_str(), i == *choice.index))
                *choice.index = std::uint8_t(i);
              probe::mark(choice.names[i]);
            }
            ImGui::EndCombo();
          },
      },
      param.field);
}

int ParamEditor::edit_matching(const Param& param, const std::string& path, const Param* baseline,
                               const std::string& query) const {
  int matches = 0;
  if (const auto* group = std::get_if<Group>(&param.field)) {
    for (std::size_t i = 0; i < group->members.size(); ++i) {
      const Param& member = group->members[i];
      matches += edit_matching(member, join_key(path, member.key), member_of(baseline, i), query);
    }
    return matches;
  }
  const auto* list = std::get_if<List>(&param.field);
  if (list != nullptr && list->size() > 0 && name_of(list->item(0)) != nullptr) {
    for (int i = 0; i < list->size(); ++i) {
      const std::optional<Param> original = find_same_named(baseline, list->item(i));
      matches += edit_matching(list->item(i), join_key(path, *name_of(list->item(i))),
                               original ? &*original : nullptr, query);
    }
    return matches;
  }
  if (!has_words(fmt::format("{} {} {}", path, param.label, param.help), query)) return 0;
  dim_text(path);
  edit(param, path, baseline);
  return 1;
}

}  // namespace comarca
