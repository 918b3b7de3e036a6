#include "ui/panels/recipe_panel.h"

#include "ui/widgets/charts.h"
#include "ui/widgets/widgets.h"

namespace comarca {
namespace {

struct Tab {
  const char* label;
  std::vector<std::string_view> sections;
};

const std::vector<Tab> tabs{
    {"Land", {"noise", "erosion", "shape", "map", "import", "reference"}},
    {"Forms", {"volcanoes", "glaciers", "mesas", "dunes"}},
    {"Water", {"water", "shore", "climate"}},
    {"Layers", {"layers"}},
    {"Life", {"villages", "fields", "forest", "trees", "castles", "roads", "names", "cover"}},
    {"Light", {}}};

float share_of_row(int parts) {
  return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * float(parts - 1)) /
         float(parts);
}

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

RecipePanel::RecipePanel(std::function<void(const std::string& key)> browse) {
  editor_.browse = std::move(browse);
  editor_.special = [this](const std::string& key, const Param& param) {
    if (key == "shape.curve") edit_curve(recipe_->shape.curve);
    // The first layer covers everything, so its rules would do nothing.
    LayerRule rule;
    const Params rules = key.starts_with("layers.0.") ? describe(rule) : Params();
    return key == "shape.curve" || std::ranges::count(rules, param.key, &Param::key) > 0;
  };
}

void RecipePanel::draw(Document& document, Preferences& preferences,
                       std::vector<Command>& commands) {
  recipe_ = &document.recipe;
  draw_seed_row(document.recipe, commands);
  ImGui::SetNextItemWidth(-1);
  text_input("##search", query_, "Search the parameters");
  const float tab_width = share_of_row(int(tabs.size()));
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (!toggle_button(tabs[i].label, i == tab_ && query_.empty(), tab_width)) continue;
    tab_ = i;
    query_.clear();
  }

  ImGui::BeginChild(query_.empty() ? tabs[tab_].label : "matches",
                    {0, -2 * ImGui::GetFrameHeightWithSpacing() - em(0.5F)});
  draw_sections(document, preferences);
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

void RecipePanel::draw_sections(Document& document, Preferences& preferences) {
  if (std::exchange(baseline_key_, document.baseline().key) != document.baseline().key) {
    baseline_ = *document.baseline();
  }
  ViewSettings plain_view;
  const Param all = as_group(describe(document.recipe));
  const Param originals = as_group(describe(baseline_));
  const Param view{"view", "", Group{describe(preferences.view)}};
  const Param original_view{"view", "", Group{describe(plain_view)}};
  if (!query_.empty()) {
    const int matches = editor_.edit_matching(all, "", &originals, query_) +
                        editor_.edit_matching(view, "view", &original_view, query_);
    if (matches == 0) dim_text("No parameter matches.");
    return;
  }
  if (tabs[tab_].sections.empty()) {
    editor_.edit(view, "view", &original_view);
    ImGui::Checkbox("Keep wind and water moving", &preferences.keep_moving);
    probe::mark("Keep moving");
    tooltip("Otherwise they stop soon after you do, and an idle window costs nothing.");
  }

  const Params& sections = std::get<Group>(all.field).members;
  for (const std::string_view key : tabs[tab_].sections) {
    const auto section = std::ranges::find(sections, key, &Param::key);
    const bool open = ImGui::CollapsingHeader(
        (std::string(section->label) + "##section").c_str(),
        key == "import" || key == "reference" ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
    probe::mark(key);
    if (!open) continue;
    if (key == "layers") {
      edit_layer_heights(document.recipe, histogram);
      wrapped_text(section->help);
    }
    editor_.edit(*section, std::string(key),
                 &std::get<Group>(originals.field).members[section - sections.begin()]);
  }
}

}  // namespace comarca
