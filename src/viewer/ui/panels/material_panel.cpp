#include "viewer/ui/panels/material_panel.h"

#include <fmt/format.h>

#include "recipe/param_json.h"
#include "viewer/editor/list_edits.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

const SourceFile& custom_image(const LayerLook& look) { return look.colour_file; }
const SourceFile& custom_image(const SpeciesLook& look) {
  return look.model.empty() ? look.file : look.model;
}

LayerLook built_in(const LayerLook& /*of_this_kind*/, int index) {
  return {.texture = Texture(index), .colour_file = {}, .normal_file = {}};
}
SpeciesLook built_in(const SpeciesLook& /*of_this_kind*/, int index) {
  return {.sprite = Sprite(index), .file = {}};
}

/// An item's choice of built-in look, which is the parameter after its name.
Choice choice_of(const Param& item) {
  return std::get<Choice>(std::get<Group>(item.field).members[1].field);
}

/// A list item with only those of its parameters that are, or are not, its name or among `keys`.
Param part_of(Param item, const Params& keys, bool are_among) {
  std::erase_if(std::get<Group>(item.field).members, [&](const Param& member) {
    return (member.key == "name" || std::ranges::count(keys, member.key, &Param::key) > 0) !=
           are_among;
  });
  return item;
}

std::string percentage(double share) {
  return share > 0 && share < 0.01 ? "<1%" : fmt::format("{:.0f}%", 100 * share);
}

bool eye_button(bool open) {
  const float side = ImGui::GetFrameHeight();
  const glm::vec2 centre = vec(ImGui::GetCursorScreenPos()) + side / 2;
  const bool pressed = ImGui::Button("##eye", {side, side});
  const ImU32 colour = ImGui::GetColorU32(open ? ImGuiCol_Text : ImGuiCol_TextDisabled);
  const glm::vec2 half(em(0.5F), 0);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const float lid : {0.6F, open ? -0.6F : 0.6F})
    draw.AddBezierQuadratic(im(centre - half), im(centre + glm::vec2(0, em(lid))),
                            im(centre + half), colour, 1.2F);
  if (open) draw.AddCircleFilled(im(centre), em(0.16F), colour);
  return pressed;
}

void draw_visibility(ListVisibility& shown, const std::string& name) {
  ImGui::SameLine();
  if (eye_button(!shown.hidden.contains(name)) && shown.hidden.erase(name) == 0)
    shown.hidden.insert(name);
  probe::mark("hide " + name);
  tooltip("Hide or show it in the viewer. Exports keep it.");
  ImGui::SameLine(0, em(0.2F));
  if (toggle_button("Solo", shown.solo == name, -1)) shown.solo = shown.solo == name ? "" : name;
  probe::mark("solo " + name);
  tooltip("Show only this one.");
}

/// Draws buttons that give a layer with zero opacity a first placement rule.
void offer_starting_rules(LayerRule& rule) {
  wrapped_text(
      "It lies nowhere yet. Choose a place, move a slider under Where it lies, or use the Paint "
      "brush.");
  const float width = share_of_row(4);
  for (const auto& [label, height, slope] :
       {std::tuple("Lowland", Interval{0, 0.2}, Interval{0, 15}),
        {"Upland", {0.45, 1}, {0, 90}},
        {"Slopes", {0, 1}, {25, 90}},
        {"All over", {0, 1}, {0, 90}}}) {
    if (button(label, width))
      std::tie(rule.height, rule.slope, rule.opacity) = std::tuple(height, slope, 1);
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

}  // namespace

MaterialPanel::MaterialPanel(std::function<void(const std::string& key)> browse,
                             const std::function<void()>& wake)
    : swatches_(wake) {
  editor_.browse = std::move(browse);
}

void MaterialPanel::follow(const World& world) {
  constexpr int most_samples = 50000;
  const Recipe& recipe = world.region.recipe;
  const Grid<Weights>& weights = *world.patch.weights;
  std::array<double, max_layers> sums{};
  double land = 0;
  for (int i = 0; i < weights.size(); i += 1 + weights.size() / most_samples) {
    if (world.patch.ground->water_depth[i] > 0) continue;
    land += 255;
    for (int layer = 0; layer < max_layers; ++layer) sums[layer] += weights[i][layer];
  }
  layers_.shares.clear();
  for (std::size_t i = 0; i < recipe.layers.size(); ++i)
    layers_.shares[recipe.layers[i].name] = sums[i] / std::max(land, 1.0);

  if (world.effort != Effort::full) return;
  const std::vector<Tree>& trees = *world.patch.trees;
  std::array<double, max_species> counts{};
  for (const Tree& tree : trees) ++counts[tree.species];
  species_.shares.clear();
  for (std::size_t i = 0; i < recipe.trees.species.size(); ++i)
    species_.shares[recipe.trees.species[i].name] = counts[i] / std::max(double(trees.size()), 1.0);
}

void MaterialPanel::update() {
  drop_targets.clear();
  swatches_.update();
}

void MaterialPanel::accept_drops(const ListState& state, int index) {
  drop_targets.add(fmt::format("{}.{}.{}", state.key, index, state.file_key));
}

template <class Item>
void MaterialPanel::draw_rows(ListState& state, const std::vector<Item>& items, const List& list) {
  std::optional<std::pair<int, int>> move;
  const float side = ImGui::GetFrameHeight();
  const float width = ImGui::GetContentRegionAvail().x - em(5);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
  for (int i = 0; i < std::ssize(items); ++i) {
    const std::string& name = items[i].name;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(i);
    if (toggle_button("##row", i == state.chosen, width)) state.chosen = i;
    probe::mark("row " + name);
    accept_drops(state, i);
    if (ImGui::BeginDragDropSource()) {
      ImGui::SetDragDropPayload(state.key.c_str(), &i, sizeof i);
      text(name);
      ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
      if (const ImGuiPayload* from = ImGui::AcceptDragDropPayload(state.key.c_str()))
        move = {*static_cast<const int*>(from->Data), i};
      ImGui::EndDragDropTarget();
    }
    swatches_.draw(items[i].look, corner, side);
    const std::string share = state.shares.contains(name) ? percentage(state.shares[name]) : "";
    const std::string file = custom_image(items[i].look).path.filename().string();
    const ImVec4 clip(corner.x, corner.y, corner.x + width - em(2.8F), corner.y + side);
    draw.AddText(nullptr, 0, im(corner + glm::vec2(side + em(0.5F), em(0.2F))),
                 ImGui::GetColorU32(state.shown.has(name) ? ImGuiCol_Text : ImGuiCol_TextDisabled),
                 (file.empty() ? name : fmt::format("{} ({})", name, file)).c_str(), nullptr, 0,
                 &clip);
    draw.AddText(
        im(corner + glm::vec2(width - em(0.4F) - ImGui::CalcTextSize(share.c_str()).x, em(0.2F))),
        ImGui::GetColorU32(ImGuiCol_Text, 0.75F), share.c_str());
    probe::state("share " + name, share);
    draw_visibility(state.shown, name);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  if (move) state.chosen = move_item(list, move->first, move->second);
}

bool MaterialPanel::draw_buttons(ListState& state, const Param& list) {
  const List& items = std::get<List>(list.field);
  const float width = share_of_row(3);
  state.chosen = std::min(state.chosen, items.size() - 1);
  ImGui::BeginDisabled(items.size() >= list.limits.high);
  const bool adding = button("Add", width);
  ImGui::SameLine();
  if (button("Duplicate", width)) state.chosen = duplicate_item(items, state.chosen);
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(items.size() <= list.limits.low);
  if (button("Remove", width)) remove_item(items, state.chosen);
  ImGui::EndDisabled();
  if (items.size() >= list.limits.high)
    dim_text(fmt::format("{} is the most that there can be.", items.size()));
  state.chosen = adding ? items.size() : std::min(state.chosen, items.size() - 1);
  return adding;
}

template <class Look>
std::optional<int> MaterialPanel::draw_choices(const ListState& state, const Param& item,
                                               const Look& look) {
  constexpr int columns = 9;
  const Choice choice = choice_of(item);
  const SourceFile& own = custom_image(look);
  const std::string key = fmt::format("{}.{}.{}", state.key, state.chosen, state.file_key);
  const float side = std::floor(share_of_row(columns));
  const int count = int(choice.names.size());
  std::optional<int> clicked;
  heading(*name_of(item));
  ImGui::BeginGroup();
  for (int i = 0; i <= count; ++i) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const std::string name = i < count ? choice.names[i] : "own";
    if (ImGui::Button((i < count ? "##" + name : "+").c_str(), {side, side}))
      i < count ? void(clicked = i) : editor_.browse(key);
    probe::mark("swatch " + name);
    tooltip(i < count ? name
                      : "Your own. You can also drop it here, or on a row of the list: a picture, "
                        "a material's folder or a tree's model.");
    if (i < count || !own.empty())
      swatches_.draw(i < count ? built_in(look, i) : look, corner, side);
    if (i == (own.empty() ? *choice.index : count))
      ImGui::GetWindowDrawList()->AddRect(im(corner), im(corner + side), accent_colour, em(0.2F),
                                          ImDrawFlags(0), 2.5F);
    if (i < count) ImGui::SameLine();
  }
  const std::string label =
      own.empty() ? (std::is_same_v<Look, LayerLook> ? "Use your own picture..."
                                                     : "Use your own picture or model...")
                  : own.path.filename().string();
  if (button((label + "###own picture").c_str(), -1)) editor_.browse(key);
  probe::mark("own picture");
  ImGui::EndGroup();
  accept_drops(state, state.chosen);
  return clicked;
}

void MaterialPanel::draw_details(const ListState& state, const Param& item, const Params& look,
                                 const Param& baseline) {
  const Param originals = find_param(baseline, "", state.key);
  const std::optional<Param> original = find_same_named(&originals, item);
  // The look and the placement each have their own "More".
  for (const bool is_look : {true, false}) {
    const Param was = part_of(original.value_or(item), look, is_look);
    ImGui::PushID(int(is_look));
    editor_.edit(part_of(item, look, is_look), fmt::format("{}.{}", state.key, state.chosen), &was);
    ImGui::PopID();
  }
}

void MaterialPanel::draw_layers(Recipe& recipe, const Param& baseline) {
  const Param list = find_param(as_group(describe(recipe)), "", layers_.key);
  const List& items = std::get<List>(list.field);
  wrapped_text("Lower rows cover those above. Drag to reorder.");
  draw_rows(layers_, recipe.layers, items);
  const int count = items.size();
  if (draw_buttons(layers_, list)) add_layer(recipe);
  if (items.size() < count) remove_orphaned_strokes(recipe);

  Layer& layer = recipe.layers[layers_.chosen];
  const Param item = items.item(layers_.chosen);
  const bool is_first = layers_.chosen == 0;
  if (const auto texture = draw_choices(layers_, item, layer.look))
    set_texture(layer.look, Texture(*texture));
  if (!is_first && layer.rule.opacity == 0) offer_starting_rules(layer.rule);
  const Params rules = describe(layer.rule);
  editor_.custom_widget = [&](const std::string& key, const Param& param) {
    if (param.key == "height") {
      heading("Where it lies");
      if (is_first) wrapped_text("The first layer lies under all the others.");
    }
    if (param.key == "texture" && !layer.look.colour_file.empty()) {
      Param renamed = param;
      renamed.label = "Behaves as";
      ParamEditor().edit(renamed, key, nullptr);
    }
    return param.key == "texture" || param.key == "colour_file" ||
           (is_first && std::ranges::count(rules, param.key, &Param::key) > 0);
  };
  // Editing the rule of a layer with zero opacity turns the layer on, or the edit would not show.
  const Hash dormant = layer.rule.opacity == 0 ? key_of(layer.rule) : 0;
  draw_details(layers_, item, describe(layer.look), baseline);
  if (dormant != 0 && layer.rule.opacity == 0 && key_of(layer.rule) != dormant)
    layer.rule.opacity = 1;
}

void MaterialPanel::draw_species(Recipe& recipe, const Param& baseline) {
  const Param list = find_param(as_group(describe(recipe)), "", species_.key);
  const List& items = std::get<List>(list.field);
  draw_rows(species_, recipe.trees.species, items);
  const int count = items.size();
  if (draw_buttons(species_, list)) append_item(items);
  if (items.size() < count) remove_orphaned_strokes(recipe);

  SpeciesLook& look = recipe.trees.species[species_.chosen].look;
  const Param item = items.item(species_.chosen);
  if (const auto sprite = draw_choices(species_, item, look))
    look = {Sprite(*sprite), look.height, look.tint, {}};
  editor_.custom_widget = [](const std::string& /*key*/, const Param& param) {
    if (param.key == "share") heading("Where it grows");
    return param.key == "sprite" || param.key == "file" || param.key == "model";
  };
  draw_details(species_, item, describe(look), baseline);
}

}  // namespace comarca
