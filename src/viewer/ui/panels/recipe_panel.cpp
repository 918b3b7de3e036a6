#include "viewer/ui/panels/recipe_panel.h"

#include "viewer/ui/widgets/charts.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

struct Tab {
  std::string_view label;
  std::vector<std::string_view> sections;  // the recipe keys whose groups the tab shows
};

const std::vector<Tab> tabs{
    {"Start", {}},
    {"Land", {"noise", "erosion", "shape", "map", "cells", "import", "reference"}},
    {"Landforms", {"volcanoes", "glaciers", "mesas", "dunes"}},
    {"Water", {"water", "shore", "climate"}},
    {"Layers", {}},
    {"Trees", {"forest", "trees", "cover"}},
    {"People", {"villages", "fields", "castles", "roads", "names"}},
    {"Light", {}},
    {"Scatter", {}},
    {"Markers", {"starts"}},
    {"Buildings", {}},
    {"Rock", {"rock", "caves", "arches"}}};

void draw_seed_row(Recipe& recipe, std::vector<Command>& commands) {
  ImGui::AlignTextToFramePadding();
  text("Seed");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-em(8.6F));
  ImGui::InputScalar("##seed", ImGuiDataType_S64, &recipe.seed);
  probe::mark("seed field");
  for (const auto& [label, command, width] : {std::tuple("<", Command::previous_seed, 1.5F),
                                              {">", Command::next_seed, 1.5F},
                                              {"Random", Command::random_seed, 4.4F}}) {
    ImGui::SameLine();
    if (button(label, em(width))) commands.push_back(command);
  }
}

}  // namespace

RecipePanel::RecipePanel(const std::function<void(const std::string& key)>& browse,
                         const std::function<void()>& wake)
    : materials(browse, wake), objects(browse) {
  editor_.browse = browse;
  editor_.custom_widget = [this](const std::string& key, const Param& /*param*/) {
    if (key == "shape.curve") edit_curve(recipe_->shape.curve);
    return key == "shape.curve" || key == "trees.species";
  };
}

void RecipePanel::follow(const World& world) {
  histogram_ = height_histogram(world.patch.ground->height, world.region.recipe.map.relief);
  materials.follow(world);
  objects.follow(world);
  if (world.effort != Effort::full) return;
  villages_ = world.region.settlement->villages.size();
  castles_ = world.region.settlement->castles.size();
}

void RecipePanel::draw(Document& document, Preferences& preferences,
                       std::vector<Command>& commands) {
  recipe_ = &document.recipe;
  if (std::exchange(baseline_key_, document.baseline().key) != document.baseline().key)
    baseline_ = *document.baseline();
  materials.update();
  objects.update();
  draw_seed_row(document.recipe, commands);
  draw_tabs();
  ImGui::BeginChild(query_.empty() ? std::string(tabs[tab_].label).c_str() : "matches",
                    {0, -2 * ImGui::GetFrameHeightWithSpacing() - em(0.5F)});
  draw_page(document.recipe, preferences);
  ImGui::EndChild();

  ImGui::Separator();
  const float half = share_of_row(2);
  ImGui::Checkbox("Update live", &preferences.live);
  probe::mark("Update live");
  ImGui::SameLine(ImGui::GetCursorPosX() + half + ImGui::GetStyle().ItemSpacing.x);
  if (button("Generate", half)) commands.push_back(Command::generate);
  if (button("Export heightmap PNG", half)) commands.push_back(Command::export_heightmap);
  ImGui::SameLine();
  if (button("Export for an engine", half)) commands.push_back(Command::export_all);
}

void RecipePanel::draw_tabs() {
  constexpr int columns = 4;
  ImGui::SetNextItemWidth(-1);
  text_input("##search", query_, "Search all parameters");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.15F), em(0.15F)});
  const float width = share_of_row(columns);
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (i % columns > 0) ImGui::SameLine();
    if (!toggle_button(std::string(tabs[i].label).c_str(), i == tab_ && query_.empty(), width))
      continue;
    tab_ = i;
    query_.clear();
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

void RecipePanel::draw_start(Recipe& recipe, const Param& all, const Param& originals) {
  const auto section = [&](const char* title, std::initializer_list<const char*> keys) {
    heading(title);
    for (const char* key : keys) editor_.edit_key(all, originals, key);
  };
  section("Noise",
          {"noise.type", "noise.scale", "noise.octaves", "noise.persistence", "noise.lacunarity"});
  section("Land and sea", {"map.size", "map.relief", "water.sea_level"});
  section("Erosion", {"erosion.strength"});
  section("Layers by height", {});
  edit_layer_heights(recipe, histogram_);
  ImGui::Spacing();
  wrapped_text("Textures are in Layers. Search finds the rest.");
}

void RecipePanel::draw_page(Recipe& recipe, Preferences& preferences) {
  ViewSettings plain_view;
  const Param all = as_group(describe(recipe));
  const Param originals = as_group(describe(baseline_));
  const Param view{"view", "", Group{describe(preferences.view)}};
  const Param original_view{"view", "", Group{describe(plain_view)}};
  if (!query_.empty()) {
    const int matches = editor_.edit_matching(all, "", &originals, query_) +
                        editor_.edit_matching(view, "view", &original_view, query_);
    if (matches == 0) dim_text("No parameter matches.");
    return;
  }
  const Tab& tab = tabs[tab_];
  if (tab.label == "Start") draw_start(recipe, all, originals);
  if (tab.label == "Layers") materials.draw_layers(recipe, originals);
  if (tab.label == "Trees") materials.draw_species(recipe, originals);
  if (tab.label == "Scatter") objects.draw_scatter(recipe, originals);
  if (tab.label == "Markers") objects.draw_markers(recipe, originals);
  if (tab.label == "Buildings") objects.draw_buildings(recipe);
  if (tab.label == "People")
    dim_text(fmt::format("In view: {} villages and {} castles", villages_, castles_));
  if (tab.label == "Light") {
    editor_.edit(view, "view", &original_view);
    ImGui::Checkbox("Keep wind and water moving", &preferences.keep_moving);
    probe::mark("Keep moving");
    tooltip("Otherwise they stop soon after you do, and an idle window costs nothing.");
  }
  for (const std::string_view key : tab.sections) {
    const Param& section = *std::ranges::find(std::get<Group>(all.field).members, key, &Param::key);
    const bool open = ImGui::CollapsingHeader(
        (std::string(section.label) + "##section").c_str(),
        key == "import" || key == "reference" ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
    probe::mark(key);
    if (open) editor_.edit_key(all, originals, std::string(key));
  }
}

}  // namespace comarca
