#include "viewer/ui/panels/comparison.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include "analysis/seeds.h"
#include "io/recipe/recipe_file.h"
#include "io/recipe/sources.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

constexpr std::size_t most_sides = 3;  // besides the current world

constexpr float pane_gap = 2;  // pixels

/// A side's title, followed by the settings other than the seed that differ from the current world.
std::string label_of(const Recipe& current, Recipe side, const std::string& title) {
  constexpr std::size_t most_lines = 8;
  constexpr std::size_t longest_line = 44;
  side.seed = current.seed;
  const std::vector<std::string> settings = settings_between(current, side);
  std::string label = title;
  for (std::size_t i = 0; i < std::min(settings.size(), most_lines); ++i)
    label += fmt::format("\n{}", settings[i].substr(0, longest_line));
  if (settings.size() > most_lines)
    label += fmt::format("\nand {} more", settings.size() - most_lines);
  return settings.empty() && !title.empty() ? label + "\nthe same as A" : label;
}

float caption_height() {
  return ImGui::GetFrameHeightWithSpacing() + 3 * ImGui::GetTextLineHeight() + em(0.9F);
}

void draw_label(const std::string& label, glm::vec2 corner) {
  if (label.empty()) return;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const glm::vec2 pen = corner + em(0.8F);
  draw.AddRectFilled(im(pen - em(0.4F)),
                     im(pen + vec(ImGui::CalcTextSize(label.c_str())) + em(0.4F)),
                     IM_COL32(0, 0, 0, 150), 4);
  draw.AddText(im(pen), IM_COL32_WHITE, label.c_str());
}

/// The reroll with this index among the revisions, or null if an edit has taken it away.
const Stroke* reroll_at(const Recipe& recipe, int index) {
  const bool exists =
      index < recipe.revisions.size() && recipe.revisions[index].kind == StrokeKind::reroll;
  return exists ? &recipe.revisions[index] : nullptr;
}

void set_draw(Recipe& recipe, int index, std::int64_t seed) {
  if (reroll_at(recipe, index) == nullptr) return;
  Stroke reroll = recipe.revisions[index];
  reroll.seed = seed;
  recipe.revisions.replace(index, std::move(reroll));
}

}  // namespace

Recipe Comparison::Side::recipe(const Recipe& current) const {
  Recipe own = pinned.value_or(current);
  reroll ? set_draw(own, *reroll, seed) : void(own.seed = seed);
  own.starred = current.starred;
  return own;
}

void Comparison::add(std::int64_t seed, std::optional<Recipe> pinned, std::string title) {
  if (sides_.size() == most_sides) sides_.erase(sides_.begin());
  sides_.push_back(
      {seed, std::move(pinned), std::make_unique<Viewport>(wake_, cache_), std::move(title)});
}

void Comparison::add_seed(std::int64_t seed) {
  const auto shows_it = [&](const Side& side) {
    return !side.pinned && !side.reroll && side.seed == seed;
  };
  if (std::ranges::none_of(sides_, shows_it)) add(seed, {}, "");
}

void Comparison::show_draws(const Recipe& recipe, int reroll) {
  std::ranges::move(std::exchange(sides_, {}), std::back_inserter(closed_));
  for (int step = 1; step <= int(most_sides); ++step) {
    add(seed_after(recipe.revisions[reroll].seed, step), {}, "");
    sides_.back().reroll = reroll;
  }
}

void Comparison::pin(const Recipe& recipe, std::string title) {
  add(recipe.seed, recipe, std::move(title));
}

void Comparison::draw_toolbar(const Recipe& recipe) {
  if (std::ranges::any_of(sides_, [](const Side& side) { return side.reroll.has_value(); })) {
    for (const auto& [label, step] : {std::pair("Earlier draws", -1), {"Next draws", 1}}) {
      const bool is_pressed = button(label);
      for (Side& side : sides_) {
        if (is_pressed && side.reroll) side.seed = seed_after(side.seed, step * std::ssize(sides_));
      }
      ImGui::SameLine();
    }
  }
  ImGui::BeginDisabled(sides_.size() == most_sides);
  if (button("Add a seed")) {
    std::int64_t seed = seed_after(sides_.empty() ? recipe.seed : sides_.back().seed, 1);
    while (seed == recipe.seed || std::ranges::count(sides_, seed, &Side::seed) > 0)
      seed = seed_after(seed, 1);
    add_seed(seed);
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Pin this state")) pin(recipe, "pinned");
  tooltip("Keeps the recipe as it is now, to compare your next edits with.");
  ImGui::SameLine();
  ImGui::Checkbox("Wipe A/B", &wipe_);
  probe::mark("Wipe");
  ImGui::SameLine(0, em(1));
  dim_text("The camera and the sliders move all of them.");
}

bool Comparison::draw_caption(int index, Viewport& viewport, Recipe& recipe, glm::vec2 corner,
                              float width) {
  const char letter = char('A' + index);
  ImGui::SetCursorScreenPos(im(corner + em(0.4F)));
  ImGui::BeginChild(fmt::format("caption {}", index).c_str(),
                    {width - em(0.8F), caption_height() - em(0.4F)}, false,
                    ImGuiWindowFlags_NoScrollbar);
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{}: {}", letter, index > 0 && sides_[index - 1].reroll ? "draw" : "seed"));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(5.5F));
  ImGui::InputScalar("##seed", ImGuiDataType_S64,
                     index == 0 ? &recipe.seed : &sides_[index - 1].seed);
  probe::mark(fmt::format("seed of {}", letter));
  ImGui::SameLine();
  bool closing = false;
  if (index == 0) {
    const Stroke* own = !sides_.empty() && sides_[0].reroll
                            ? reroll_at(recipe, sides_[0].reroll.value_or(0))
                            : nullptr;
    dim_text(own != nullptr ? fmt::format("your world, draw {}", own->seed) : "your world");
  } else {
    if (button(fmt::format("Use {}", letter).c_str())) {
      Side& side = sides_[index - 1];
      const std::int64_t seed = recipe.seed;
      if (side.pinned) recipe = side.recipe(recipe);
      if (!side.reroll) {
        recipe.seed = side.pinned ? side.seed : std::exchange(side.seed, seed);
      } else if (const Stroke* own = reroll_at(recipe, *side.reroll)) {
        set_draw(recipe, *side.reroll, std::exchange(side.seed, own->seed));
      }
    }
    tooltip("Makes this one your world, which is shown as A. Your seed takes its place here.");
    ImGui::SameLine();
    closing = button(fmt::format("×##{}", letter).c_str());
  }
  if (viewport.world() != nullptr) viewport.overview.follow(*viewport.world());
  const std::int64_t wanted =
      index == 0 || sides_[index - 1].reroll ? recipe.seed : sides_[index - 1].seed;
  if (const std::optional<Figures>& figures = viewport.overview.figures;
      !figures || figures->seed != wanted) {
    dim_text("Measuring...");
  } else {
    const std::string caption = fmt::format("{}", fmt::join(caption_of(*figures), "\n"));
    dim_text(caption);
    probe::state(fmt::format("figures of {}", letter), figures_json(*figures));
  }
  ImGui::EndChild();
  return closing;
}

/// Up to three pictures go in a row, and four in a square.
glm::vec2 Comparison::picture_size(glm::vec2 size) const {
  const glm::vec2 grid = is_wiping()   ? glm::vec2(1)
                         : count() > 3 ? glm::vec2(2)
                                       : glm::vec2(count(), 1);
  return glm::max(
      glm::floor((size - pane_gap * (grid - 1.0F)) / grid) - glm::vec2(0, caption_height()), 8.0F);
}

void Comparison::draw_wipe_handle(glm::vec2 corner, glm::vec2 size) {
  if (!is_wiping()) return;
  ImGui::SetCursorScreenPos(im(corner + glm::vec2(split_ * size.x - em(0.6F), 0)));
  ImGui::InvisibleButton("wipe", {em(1.2F), picture_size(size).y});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive())
    split_ = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.02F, 0.98F);
}

void Comparison::draw(Viewport& current, Recipe& recipe, const SharedRecipe& shown,
                      glm::vec2 corner, glm::vec2 size, const Show& show, Notices& notices) {
  const glm::vec2 pane = picture_size(size);
  const glm::vec2 pitch = pane + glm::vec2(0, caption_height()) + pane_gap;
  const int columns = count() > 3 ? 2 : count();
  std::optional<int> closed;
  for (int i = 0; i < count(); ++i) {
    const glm::vec2 at =
        is_wiping() ? corner : corner + pitch * glm::vec2(i % columns, i / columns);
    const glm::vec2 wiped = i == 0 ? glm::vec2(0, split_) : glm::vec2(split_, 1);
    const glm::vec2 part = is_wiping() ? wiped : glm::vec2(0, 1);
    Viewport& viewport = i == 0 ? current : *sides_[i - 1].viewport;
    std::string label;
    if (i > 0) {
      Side& side = sides_[i - 1];
      if (const Hash key = key_of(shown, side.seed); std::exchange(side.derived_from, key) != key) {
        side.shown = share(without_unread_files(side.recipe(shown)));
        side.label = side.reroll ? "" : label_of(shown, side.shown, side.title);
      }
      viewport.follow(side.shown);
      viewport.update(notices);
      label = viewport.world() != nullptr ? side.label : "Growing...";
      probe::state(fmt::format("side {}", i), side.label.empty()
                                                  ? fmt::format("seed={}", side.seed)
                                                  : side.label.substr(side.label.rfind('\n') + 1));
    }
    show(viewport, at, pane, part);
    draw_label(label, at + glm::vec2(part.x * pane.x, 0));
    const float width = is_wiping() ? pane.x / 2 : pane.x;
    if (draw_caption(i, viewport, recipe,
                     at + glm::vec2(is_wiping() ? float(i) * width : 0, pane.y), width))
      closed = i - 1;
  }
  if (is_wiping()) {
    const glm::vec2 top = corner + glm::vec2(split_ * size.x, 0);
    ImGui::GetWindowDrawList()->AddLine(im(top), {top.x, top.y + pane.y}, accent_colour, 3);
  }
  closed_.clear();
  if (!closed) return;
  closed_.push_back(std::move(sides_[*closed]));
  sides_.erase(sides_.begin() + *closed);
}

bool Comparison::is_finished() const {
  return std::all_of(
      sides_.begin(), is_wiping() ? sides_.begin() + 1 : sides_.end(), [](const Side& side) {
        return side.viewport->is_finished() && !side.viewport->live.worker().busy() &&
               !side.viewport->overview.busy();
      });
}

}  // namespace comarca
