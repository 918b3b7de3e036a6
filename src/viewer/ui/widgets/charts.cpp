#include "viewer/ui/widgets/charts.h"

#include <fmt/format.h>

#include "populate/layers/textures.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

/// A rectangle on screen with axes from 0 to 1, y pointing up.
struct Graph {
  glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  glm::vec2 size;

  ImVec2 at(glm::dvec2 p) const { return im(corner + size * glm::vec2(p.x, 1 - p.y)); }
  glm::dvec2 mouse() const {
    const glm::dvec2 p = glm::clamp((vec(ImGui::GetMousePos()) - corner) / size, 0.0F, 1.0F);
    return glm::round(glm::dvec2(p.x, 1 - p.y) * 1000.0) / 1000.0;
  }
  void fill(glm::dvec2 low, glm::dvec2 high, ImU32 colour, float rounding = 0) const {
    ImGui::GetWindowDrawList()->AddRectFilled(at({low.x, high.y}), at({high.x, low.y}), colour,
                                              rounding);
  }
};

}  // namespace

void edit_curve(std::vector<glm::dvec2>& points) {
  constexpr int steps = 48;
  constexpr int most_points = 16;
  row_label("Height curve");
  const Graph chart{.size = {ImGui::GetContentRegionAvail().x - em(1.5F), em(6)}};
  ImGui::InvisibleButton("curve", im(chart.size));
  probe::mark("shape.curve");
  tooltip("Remaps heights. Click to add a point, drag to move it, right-click to remove it.");

  const auto reach = [&](glm::dvec2 point) {
    return glm::distance(vec(chart.at(point)), vec(ImGui::GetMousePos()));
  };
  auto nearest = int(std::ranges::min_element(points, {}, reach) - points.begin());
  if (points.empty() || reach(points[nearest]) > em(0.7F)) nearest = -1;
  int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"), -1);
  if (ImGui::IsItemActivated()) {
    held = nearest;
    if (held < 0 && points.size() < most_points) {
      held = int(points.size());
      points.push_back(chart.mouse());
    }
  }
  if (ImGui::IsItemActive() && held >= 0 && held < std::ssize(points) &&
      ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    points[held] = chart.mouse();
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && nearest >= 0)
    points.erase(points.begin() + nearest);

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  chart.fill({0, 0}, {1, 1}, ImGui::GetColorU32(ImGuiCol_FrameBg), 4);
  draw.AddLine(chart.at({0, 0}), chart.at({1, 1}), ImGui::GetColorU32(ImGuiCol_Border));
  for (int i = 0; i <= steps; ++i)
    draw.PathLineTo(chart.at({double(i) / steps, curve_at(points, double(i) / steps)}));
  draw.PathStroke(accent_colour, ImDrawFlags(0), 2.0F);
  for (const glm::dvec2 point : points)
    draw.AddCircleFilled(chart.at(point), em(0.28F), IM_COL32_WHITE);
}

std::vector<float> height_histogram(const Grid<float>& height, double relief) {
  constexpr int bins = 80;
  constexpr int most_samples = 100000;
  std::vector<float> counts(bins);
  for (int i = 0; i < height.size(); i += 1 + height.size() / most_samples) {
    ++counts[std::min(int(height[i] / relief * bins), bins - 1)];
  }
  const float most = std::ranges::max(counts);
  for (float& count : counts) count = std::sqrt(count / most);  // so that rare heights still show
  return counts;
}

void edit_layer_heights(Recipe& recipe, const std::vector<float>& histogram) {
  const float width = ImGui::GetContentRegionAvail().x;
  const Graph chart{.size = {width, em(2.4F)}};
  ImGui::Dummy(im(chart.size));
  tooltip("How much ground lies at each height. Drag the ends of a layer's bar below.");
  const auto bins = double(histogram.size());
  for (int i = 0; i < bins; ++i) {
    const bool drowned = (i + 0.5) / bins < recipe.sea_level();
    chart.fill({i / bins, 0}, {(i + 1) / bins, histogram[i]},
               drowned ? IM_COL32(62, 104, 140, 255) : IM_COL32(112, 120, 130, 255));
  }

  for (std::size_t i = 1; i < recipe.layers.size(); ++i) {
    Layer& layer = recipe.layers[i];
    Interval& range = layer.rule.height;
    // Keep the bar being dragged, even once it spans all heights.
    const std::string id = fmt::format("bar{}", i);
    if (range.low <= 0 && range.high >= 1 && ImGui::GetActiveID() != ImGui::GetID(id.c_str()))
      continue;
    const double datum = layer.rule.from_sea ? recipe.sea_level() : 0;
    const Graph bar{.size = {width, em(1.1F)}};
    ImGui::InvisibleButton(id.c_str(), im(bar.size));
    probe::mark(layer.name + " bar");
    const double pointed = saturate(bar.mouse().x - datum);
    bool& holds_low = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("holds low"));
    if (ImGui::IsItemActivated())
      holds_low =
          bar.mouse().x < ((range.low > 0 ? range.low + datum : 0) + range.high + datum) / 2;
    if (ImGui::IsItemActive()) {
      range = holds_low ? Interval{std::min(pointed, range.high), range.high}
                        : Interval{range.low, std::max(pointed, range.low)};
    }
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    const Rgba colour = to_pixel(builtin_colour(layer.look.texture) * to_linear(layer.look.tint));
    const glm::dvec2 ends(range.low > 0 ? saturate(range.low + datum) : 0,
                          saturate(range.high + datum));
    bar.fill({0, 0}, {1, 1}, ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
    bar.fill({ends.x, 0}, {ends.y, 1}, IM_COL32(colour.r, colour.g, colour.b, 150), 3);
    for (const double end : {ends.x, ends.y})
      bar.fill({end - 0.006, 0}, {end + 0.006, 1}, accent_colour);
    ImGui::GetWindowDrawList()->AddText(bar.at({0.03, 1}), IM_COL32_WHITE, layer.name.c_str());
  }
}

}  // namespace comarca
