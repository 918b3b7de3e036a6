#include "ui/panels/comparison.h"

#include <fmt/format.h>

#include "formats/recipe/recipe_file.h"
#include "ui/widgets/widgets.h"
#include "world/seeds.h"

namespace comarca {
namespace {

constexpr std::size_t most_sides = 3;  // besides the current world

/// The side's letter, and the values in which it differs from the current world.
std::string label_of(char letter, const Recipe& current, const Recipe& side,
                     const std::string& title) {
  constexpr std::size_t most_lines = 8;
  constexpr std::size_t longest_line = 44;
  const std::vector<std::string> settings = settings_between(current, side);
  std::string label = fmt::format("{}: {}", letter, title);
  for (std::size_t i = 0; i < std::min(settings.size(), most_lines); ++i)
    label += fmt::format("\n{}", settings[i].substr(0, longest_line));
  if (settings.size() > most_lines)
    label += fmt::format("\nand {} more", settings.size() - most_lines);
  return settings.empty() ? label + "\nthe same as A" : label;
}

void draw_label(const std::string& label, glm::vec2 corner) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const glm::vec2 pen = corner + em(0.8F);
  draw.AddRectFilled(im(pen - em(0.4F)),
                     im(pen + vec(ImGui::CalcTextSize(label.c_str())) + em(0.4F)),
                     IM_COL32(0, 0, 0, 150), 4);
  draw.AddText(im(pen), IM_COL32_WHITE, label.c_str());
}

}  // namespace

Recipe Comparison::Side::recipe(const Recipe& current) const {
  Recipe own = pinned.value_or(current);
  own.seed = seed;
  own.starred = current.starred;
  return own;
}

void Comparison::add(std::int64_t seed, std::optional<Recipe> pinned, std::string title) {
  if (sides_.size() == most_sides) sides_.erase(sides_.begin());
  sides_.push_back({seed, std::move(pinned), std::make_unique<Viewport>(wake_), std::move(title)});
}

void Comparison::add_seed(std::int64_t seed) { add(seed, {}, "another seed"); }

void Comparison::pin(const Recipe& recipe, std::string title) {
  add(recipe.seed, recipe, std::move(title));
}

void Comparison::draw_toolbar(Recipe& recipe) {
  if (button("Add a seed"))
    add_seed(seed_after(sides_.empty() ? recipe.seed : sides_.back().seed, 1));
  ImGui::SameLine();
  if (button("Pin this state")) pin(recipe, "pinned");
  tooltip("Keeps the recipe as it is now, to compare your next edits with.");
  ImGui::SameLine();
  ImGui::Checkbox("Wipe A/B", &wipe_);
  probe::mark("Wipe");
  for (int i = 0; i < std::ssize(sides_); ++i) {
    const char letter = char('B' + i);
    ImGui::PushID(i);
    ImGui::SameLine(0, em(1));
    ImGui::SetNextItemWidth(em(4));
    ImGui::InputScalar("##seed", ImGuiDataType_S64, &sides_[i].seed);
    tooltip(fmt::format("The seed of {}", letter));
    ImGui::SameLine(0, 2);
    if (button(fmt::format("Use {}", letter).c_str())) recipe = sides_[i].recipe(recipe);
    ImGui::SameLine(0, 2);
    if (ImGui::Button("×")) sides_.erase(sides_.begin() + i);
    ImGui::PopID();
  }
}

void Comparison::draw_wipe_handle(glm::vec2 corner, glm::vec2 size) {
  if (!is_wiping()) return;
  ImGui::SetCursorScreenPos(im(corner + glm::vec2(split_ * size.x - em(0.6F), 0)));
  ImGui::InvisibleButton("wipe", {em(1.2F), size.y});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive())
    split_ = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.02F, 0.98F);
}

void Comparison::draw(Viewport& current, const SharedRecipe& recipe, glm::vec2 corner,
                      glm::vec2 size, const Show& show, Notices& notices) {
  const int count = is_wiping() ? 2 : int(sides_.size()) + 1;
  const glm::vec2 grid(count > 1 && !is_wiping() ? 2 : 1, count > 2 ? 2 : 1);
  const glm::vec2 pane = glm::floor((size - 2.0F * (grid - 1.0F)) / grid);
  for (int i = 0; i < count; ++i) {
    const glm::vec2 at = is_wiping() ? corner : corner + (pane + 2.0F) * glm::vec2(i % 2, i / 2);
    const glm::vec2 wiped = i == 0 ? glm::vec2(0, split_) : glm::vec2(split_, 1);
    const glm::vec2 part = is_wiping() ? wiped : glm::vec2(0, 1);
    if (i == 0) {
      show(current, at, pane, part);
      draw_label(fmt::format("A: current\nseed={}", recipe->seed), at);
      continue;
    }
    Side& side = sides_[i - 1];
    if (const Hash key = key_of(recipe, side.seed, i);
        std::exchange(side.derived_from, key) != key) {
      side.shown = share(side.recipe(recipe));
      side.label = label_of(char('A' + i), recipe, side.shown, side.title);
    }
    side.viewport->follow(side.shown);
    side.viewport->update(notices);
    show(*side.viewport, at, pane, part);
    draw_label(side.label, at + glm::vec2(part.x * pane.x, 0));
    probe::state(fmt::format("side {}", i), side.label.substr(side.label.rfind('\n') + 1));
  }
  if (is_wiping()) {
    const glm::vec2 top = corner + glm::vec2(split_ * size.x, 0);
    ImGui::GetWindowDrawList()->AddLine(im(top), {top.x, top.y + size.y}, accent_colour, 3);
  }
}

bool Comparison::is_finished() const {
  return std::all_of(sides_.begin(), is_wiping() ? sides_.begin() + 1 : sides_.end(),
                     [](const Side& side) {
                       return side.viewport->is_finished() && !side.viewport->live.worker().busy();
                     });
}

}  // namespace comarca
