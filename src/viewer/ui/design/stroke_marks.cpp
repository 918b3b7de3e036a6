#include "viewer/ui/design/stroke_marks.h"

#include <fmt/format.h>

#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

constexpr double site_pixels = 14;  // the radius of the ring round a village, castle or removal

ImU32 colour_of(StrokeKind kind) {
  using enum StrokeKind;
  if (kind == lake || kind == sea || kind == river) return IM_COL32(120, 200, 255, 255);
  if (kind == plain || kind == valley) return IM_COL32(190, 240, 140, 255);
  return kind == ridge || kind == volcano ? IM_COL32(255, 150, 110, 255)
                                          : IM_COL32(255, 240, 200, 255);
}

void draw_flag(const Stroke& pin, const Overlay& overlay) {
  const glm::dvec2 place =
      pin.kind == StrokeKind::lake ? middle_of(pin) : pin.points[pin.points.size() / 2];
  const std::optional<glm::vec2> foot = overlay.on_screen(place);
  if (!foot) return;
  const glm::vec2 top = *foot - glm::vec2(0, em(2.6F));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddLine(im(*foot), im(top), IM_COL32_WHITE, 2);
  list->AddTriangleFilled(im(top), im(top + glm::vec2(em(1), em(0.4F))),
                          im(top + glm::vec2(0, em(0.8F))), accent_colour);
  if (!pin.name.empty()) overlay.label(place, pin.name);
}

}  // namespace

std::optional<glm::vec2> height_handle_of(const Stroke& stroke, const Overlay& overlay) {
  const std::optional<glm::vec2> foot = overlay.on_screen(middle_of(stroke));
  if (stroke.heights.empty() || !foot) return {};
  return *foot - glm::vec2(0, em(3));
}

void draw_stroke(const Stroke& stroke, const Overlay& overlay, float thickness) {
  if (stroke.points.empty()) return;
  if (stroke.pinned) return draw_flag(stroke, overlay);
  const ImU32 colour = colour_of(stroke.kind);
  const glm::dvec2 first = stroke.points[0];
  overlay.line(stroke.points, info_of(stroke.kind).shape == Shape::outline, colour, thickness);
  if (stroke.points.size() == 1)
    overlay.ring(first,
                 is_site(stroke.kind) ? site_pixels * overlay.pixel_size(first) : stroke.width / 4,
                 colour);
  if (stroke.from) overlay.line({*stroke.from, first}, false, colour, 1);
  if (stroke.by == glm::dvec2(0)) return;
  Path moved = stroke.points;
  for (glm::dvec2& point : moved) point += stroke.by;
  overlay.line(moved, true, accent_colour, thickness);
  overlay.line({middle_of(stroke), middle_of(stroke) + stroke.by}, false, accent_colour, 1);
}

void draw_handles(const Stroke& stroke, const Overlay& overlay) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const glm::dvec2 place : stroke.points) {
    const std::optional<glm::vec2> point = overlay.on_screen(place);
    if (!point) continue;
    list->AddCircleFilled(im(*point), 6, IM_COL32(0, 0, 0, 160));
    list->AddCircleFilled(im(*point), 4.5F, IM_COL32_WHITE);
  }
  const std::optional<glm::vec2> handle = height_handle_of(stroke, overlay);
  if (!handle) return;
  list->AddLine(im(*handle), im(*handle + glm::vec2(0, em(3))), IM_COL32_WHITE);
  list->AddNgonFilled(im(*handle), 9, accent_colour, 4);
  overlay.label(middle_of(stroke), fmt::format("{:.0f} m", std::ranges::max(stroke.heights)));
}

void draw_zone(const Zone& zone, const Overlay& overlay) {
  for (const Path& outline : zone.outlines())
    overlay.line(outline, true, IM_COL32(255, 255, 255, 230), 2.5F);
  probe::state("zone", zone.empty() ? "" : fmt::format("{:.0f}", zone.reach));
}

void draw_zone(const Stroke& revision, const Overlay& overlay) {
  constexpr int samples = 96;  // across
  if (revision.points.empty()) return;
  const Box box = bounds_of(revision.points).grown(1.2 * (revision.width / 2 + revision.reach) + 1);
  const bool is_closed =
      info_of(revision.kind).shape == Shape::outline && revision.points.size() > 2;
  draw_zone(make_zone({{revision.points, revision.width / 2, is_closed}}, revision.reach,
                      lattice_over(box, samples)),
            overlay);
}

void draw_feature(const PickedFeature& feature, const Overlay& overlay) {
  const bool can_drag = feature.kind != StrokeKind::lake;
  const bool can_remove = feature.kind != StrokeKind::river && feature.kind != StrokeKind::shift;
  overlay.line(feature.shape, feature.is_outline(), accent_colour, 2.5F);
  overlay.ring(feature.at, site_pixels * overlay.pixel_size(feature.at), accent_colour);
  const char* name = feature.kind == StrokeKind::shift ? "hill" : info_of(feature.kind).name;
  overlay.label(feature.at, fmt::format("{}: {}{}{}", name, can_drag ? "drag it" : "",
                                        can_drag && can_remove ? ", or " : "",
                                        can_remove ? "press Delete" : ""));
  probe::state("feature", name);
}

}  // namespace comarca
