#include "viewer/ui/design/pointer.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "io/files.h"
#include "io/raster/pictures.h"
#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"

namespace comarca {
namespace {

constexpr float grab_pixels = 11;

ImU32 colour_of(StrokeKind kind) {
  using enum StrokeKind;
  if (kind == lake || kind == sea || kind == river) return IM_COL32(120, 200, 255, 255);
  if (kind == plain || kind == valley) return IM_COL32(190, 240, 140, 255);
  return kind == ridge || kind == volcano ? IM_COL32(255, 150, 110, 255)
                                          : IM_COL32(255, 240, 200, 255);
}

glm::dvec2 middle_of(const Stroke& stroke) { return bounds_of(stroke.points).centre(); }

/// The window position of a stroke's height handle, a little above its centre; nothing if the
/// stroke has no height or is behind the camera.
std::optional<glm::vec2> height_handle_of(const Stroke& stroke, const Overlay& overlay) {
  const std::optional<glm::vec2> foot = overlay.on_screen(middle_of(stroke));
  if (stroke.heights.empty() || !foot) return {};
  return *foot - glm::vec2(0, em(3));
}

void draw_stroke(const Stroke& stroke, const Overlay& overlay, float thickness) {
  overlay.line(stroke.points, info_of(stroke.kind).shape == Shape::outline, colour_of(stroke.kind),
               thickness);
  if (stroke.points.size() == 1)
    overlay.ring(stroke.points[0], stroke.width / 4, colour_of(stroke.kind));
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

void draw_ruler(const Path& ends, const Overlay& overlay) {
  const double run = glm::distance(ends[0], ends[1]);
  const double rise = overlay.surface(ends[1]) - overlay.surface(ends[0]);
  const std::string words = fmt::format("{:.1f} m, {:+.1f} m, {:.1f}°", run, rise,
                                        glm::degrees(std::atan2(std::abs(rise), run)));
  overlay.line(ends, false, IM_COL32_WHITE, 2);
  overlay.label(ends[1], words);
  probe::state("ruler", words);
}

}  // namespace

bool DesignPointer::use(DesignState& state, Recipe& recipe, const World& world,
                        const Overlay& overlay, std::optional<glm::dvec2> pointed,
                        Notices& notices) {
  using enum DesignState::Tool;
  const ImGuiIO& io = ImGui::GetIO();
  if (state.open && ImGui::IsItemClicked(ImGuiMouseButton_Left) && !io.KeyAlt) {
    if (state.tool == select) grab(state, recipe, overlay, pointed);
    if (state.tool == brush && pointed)
      drawing_.emplace(state.brush, io.KeyShift, recipe, world, *pointed);
    if (state.tool == ruler && pointed) ruler_ = {*pointed, *pointed};
    if (state.tool == pin && pointed) {
      const auto what =
          pin_feature(recipe, world.region, *pointed, grab_pixels * overlay.pixel_size(*pointed));
      notices.tell(what ? fmt::format("The {} is pinned.", *what)
                        : "There is no castle, village, lake, river or road here.");
    }
  }
  if (state.tool != ruler) ruler_.clear();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    held_.reset();
    if (!drawing_) return false;
    if (const std::optional<int> index = drawing_->finish(recipe, world)) {
      state.selection = {is_edit(drawing_->stroke().kind), *index};
    } else {
      notices.tell(fmt::format("Hold the button and drag to draw a {}.",
                               info_of(drawing_->stroke().kind).name));
    }
    drawing_.reset();
    return false;
  }
  const bool measuring = !ruler_.empty() && ImGui::IsItemActive() && !io.KeyAlt;
  if (drawing_ && pointed) drawing_->extend(recipe, *pointed);
  if (measuring && pointed) ruler_[1] = *pointed;
  if (held_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3))
    drag(state, recipe, overlay, pointed);
  return drawing_ || held_ || measuring;
}

void DesignPointer::grab(DesignState& state, Recipe& recipe, const Overlay& overlay,
                         std::optional<glm::dvec2> pointed) {
  const auto is_under_cursor = [](std::optional<glm::vec2> point) {
    return point && glm::distance(*point, vec(ImGui::GetMousePos())) < grab_pixels;
  };
  const auto hold = [&] {
    const Strokes* list = state.chosen_list(recipe);
    if (list == nullptr) return;
    const Stroke& stroke = (*list)[state.chosen_index()];
    for (int i = 0; i < std::ssize(stroke.points); ++i) {
      if (is_under_cursor(overlay.on_screen(stroke.points[i]))) held_ = i;
    }
    if (is_under_cursor(height_handle_of(stroke, overlay))) held_ = height_handle;
  };
  hold();
  if (held_ || !pointed) return;
  // Select the latest stroke that covers the place, preferring edits to the sketch.
  const double reach = grab_pixels * overlay.pixel_size(*pointed);
  for (const Strokes* list : {&recipe.edits, &recipe.sketch}) {
    for (int i = list->size() - 1; i >= 0; --i) {
      const Stroke& stroke = (*list)[i];
      if (stroke.hidden || stroke.nearest(*pointed).distance > reach + stroke.width / 4) continue;
      state.selection = {list == &recipe.edits, i};
      held_ = whole_stroke;
      grip_ = glm::round(*pointed);
      return hold();
    }
  }
}

void DesignPointer::drag(DesignState& state, Recipe& recipe, const Overlay& overlay,
                         std::optional<glm::dvec2> pointed) {
  Strokes* list = state.chosen_list(recipe);
  if (list == nullptr || !held_) return;
  Stroke stroke = (*list)[state.chosen_index()];
  if (*held_ == height_handle) {
    const double rise = -ImGui::GetIO().MouseDelta.y * overlay.pixel_size(middle_of(stroke)) / 2;
    for (double& height : stroke.heights) height = std::round((height + rise) * 10) / 10;
  } else if (pointed && *held_ == whole_stroke) {
    const glm::dvec2 shift = glm::round(*pointed) - std::exchange(grip_, glm::round(*pointed));
    for (glm::dvec2& point : stroke.points) point += shift;
  } else if (pointed && *held_ < std::ssize(stroke.points)) {
    stroke.points[*held_] = glm::round(*pointed * 10.0) / 10.0;
  }
  list->replace(state.chosen_index(), std::move(stroke));
}

void DesignPointer::draw_reference(const Recipe& recipe, const Overlay& overlay, Notices& notices) {
  const std::filesystem::path& file = recipe.reference.file.path;
  if (const Hash key = key_of(file.string(), file_stamp(file));
      std::exchange(reference_key_, key) != key) {
    has_reference_ = !file.empty() && notices.attempt([&] {
      reference_.fill(read_picture(file), gl::Sampling::mipmapped);
    });
  }
  if (has_reference_) overlay.drape(reference_, recipe.map.box(), float(recipe.reference.opacity));
}

void DesignPointer::draw(DesignState& state, Recipe& recipe, const Overlay& overlay,
                         std::optional<glm::dvec2> pointed, Notices& notices) {
  if (!state.open) return;
  draw_reference(recipe, overlay, notices);
  for (int i = 0; i < recipe.sketch.size(); ++i) {
    if (!recipe.sketch[i].hidden) draw_stroke(recipe.sketch[i], overlay, 1.5F);
  }
  if (const Strokes* list = state.chosen_list(recipe);
      list != nullptr && state.tool == DesignState::Tool::select) {
    draw_stroke((*list)[state.chosen_index()], overlay, 3);
    draw_handles((*list)[state.chosen_index()], overlay);
  }
  if (drawing_) draw_stroke(drawing_->stroke(), overlay, 3);
  if (!ruler_.empty()) draw_ruler(ruler_, overlay);
  if (state.tool != DesignState::Tool::brush || !pointed) return;
  const bool wide = info_of(state.brush.kind).has_width;
  const double radius = wide ? state.brush.width_fraction() * recipe.map.side() / 2
                             : 5 * overlay.pixel_size(*pointed);
  overlay.ring(*pointed, radius, IM_COL32_WHITE);
  if (is_edit(state.brush.kind))
    overlay.ring(*pointed, radius / 2,
                 IM_COL32(255, 255, 255, to_byte(float(state.brush.strength))));
}

}  // namespace comarca
