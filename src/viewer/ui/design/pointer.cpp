#include "viewer/ui/design/pointer.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "io/files.h"
#include "io/pictures/pictures.h"
#include "viewer/ui/design/stroke_marks.h"
#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"

namespace comarca {
namespace {

constexpr float grab_pixels = 11;

void draw_ruler(const Path& ends, const Overlay& overlay) {
  const double run = glm::distance(ends[0], ends[1]);
  const double rise = overlay.surface(ends[1]) - overlay.surface(ends[0]);
  const std::string words = fmt::format("{:.1f} m, {:+.1f} m, {:.1f}°", run, rise,
                                        glm::degrees(std::atan2(std::abs(rise), run)));
  overlay.line(ends, false, IM_COL32_WHITE, 2);
  overlay.label(ends[1], words);
  probe::state("ruler", words);
}

void toggle_pin(Recipe& recipe, const Region& region, glm::dvec2 place, double reach,
                Notices& notices) {
  const std::optional<PickedFeature> feature = pick_feature(region, place, reach);
  const bool is_lane = feature && feature->kind == StrokeKind::road &&
                       feature->index >= std::ssize(region.settlement->roads);
  if (!feature || is_lane)
    return notices.tell("There is no castle, village, lake, river or road here.");
  const std::optional<int> pin = find_pin(recipe, region, *feature);
  pin ? recipe.revisions.erase(*pin) : void(pin_feature(recipe, region, *feature));
  notices.tell(fmt::format("The {} is {}.", info_of(feature->kind).name,
                           pin ? "no longer pinned" : "pinned"));
}

/// The latest stroke that `is_hit` accepts. Edits are preferred to revisions, and those to the
/// sketch.
template <class IsHit>
std::optional<StrokeIndex> latest_stroke(Recipe& recipe, IsHit is_hit) {
  for (const StrokeRole role : {StrokeRole::edit, StrokeRole::revision, StrokeRole::sketch}) {
    const Strokes& list = recipe.strokes(role);
    for (int i = list.size() - 1; i >= 0; --i) {
      if (!list[i].hidden && !list[i].pinned && is_hit(list[i])) return StrokeIndex{role, i};
    }
  }
  return {};
}

}  // namespace

bool DesignPointer::use(DesignState& state, Recipe& recipe, const World& world,
                        const Overlay& overlay, std::optional<glm::dvec2> pointed,
                        Notices& notices) {
  using enum DesignState::Tool;
  const ImGuiIO& io = ImGui::GetIO();
  if (state.open && ImGui::IsItemClicked(ImGuiMouseButton_Left) && !io.KeyAlt) {
    if (state.tool == select) grab(state, recipe, world, overlay, pointed);
    if (state.tool == brush && pointed)
      drawing_.emplace(state.brush, io.KeyShift, recipe, world, *pointed);
    if (state.tool == ruler && pointed) ruler_ = {*pointed, *pointed};
    if (state.tool == pin && pointed && world.effort == Effort::full)
      toggle_pin(recipe, world.region, *pointed, grab_pixels * overlay.pixel_size(*pointed),
                 notices);
  }
  if (state.tool != ruler) ruler_.clear();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    held_.reset();
    dragged_.reset();
    if (!drawing_) return false;
    if (const std::optional<StrokeIndex> index = drawing_->finish(recipe, world)) {
      state.choose(index);
      // Its next step, to choose among its draws, is in the settings of the chosen stroke.
      if (drawing_->stroke().kind == StrokeKind::reroll) state.tool = DesignState::Tool::select;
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
  if (dragged_ && pointed && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
    if (const std::optional<int> index = dragged_->update(recipe, *pointed))
      state.choose(StrokeIndex{StrokeRole::revision, *index});
  }
  return drawing_ || held_ || dragged_ || measuring;
}

void DesignPointer::grab(DesignState& state, Recipe& recipe, const World& world,
                         const Overlay& overlay, std::optional<glm::dvec2> pointed) {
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
  const glm::dvec2 place = *pointed;
  const double reach = grab_pixels * overlay.pixel_size(place);
  if (state.feature && state.feature->kind == StrokeKind::shift &&
      encloses(state.feature->shape, place)) {
    dragged_.emplace(*state.feature, place);
    return;
  }
  // A stroke's own line comes first, then what was generated, then the ground that a stroke covers.
  std::optional<StrokeIndex> stroke = latest_stroke(
      recipe, [&](const Stroke& one) { return std::abs(one.nearest(place).distance) <= reach; });
  const bool is_current =
      world.effort == Effort::full && world.region.recipe.revisions.key == recipe.revisions.key;
  std::optional<PickedFeature> feature =
      stroke || !is_current ? std::nullopt : pick_feature(world.region, place, reach);
  if (!stroke && (!feature || feature->kind == StrokeKind::lake)) {
    stroke = latest_stroke(recipe, [&](const Stroke& one) {
      const bool covers = one.kind != StrokeKind::reroll && one.kind != StrokeKind::biome &&
                          (!feature || one.kind == StrokeKind::lake);
      return covers && std::min(one.nearest(place).distance,
                                one.nearest(place - one.by).distance) <= one.width / 4;
    });
  }
  state.choose(stroke);
  if (stroke) {
    held_ = whole_stroke;
    grip_ = glm::round(place);
    return hold();
  }
  // A hill moves only once it is selected, so that a drag on open ground still orbits.
  if (feature) dragged_.emplace(*feature, place);
  state.feature = feature || !is_current ? feature : pick_hill(world.region, place);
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
    if (stroke.kind != StrokeKind::shift) {
      for (glm::dvec2& point : stroke.points) point += shift;
    } else if (stroke.by != -shift) {
      stroke.by += shift;
      stroke.reach = std::max(stroke.reach, reach_for_shift(stroke.by, recipe.map));
    }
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

void DesignPointer::draw(DesignState& state, Recipe& recipe, const World& world,
                         const Overlay& overlay, std::optional<glm::dvec2> pointed,
                         Notices& notices) {
  if (!state.open) return;
  draw_reference(recipe, overlay, notices);
  for (const Strokes* list : {&recipe.sketch, &recipe.revisions}) {
    for (int i = 0; i < list->size(); ++i) {
      if (!(*list)[i].hidden) draw_stroke((*list)[i], overlay, 1.5F);
    }
  }
  if (const Strokes* list = state.chosen_list(recipe);
      list != nullptr && state.tool == DesignState::Tool::select) {
    const Stroke& chosen = (*list)[state.chosen_index()];
    draw_stroke(chosen, overlay, 3);
    if (!chosen.pinned) draw_handles(chosen, overlay);
    if (const RevisionOutcome* outcome = state.chosen_outcome(world.region))
      draw_zone(outcome->zone, overlay);
  }
  if (state.feature && state.tool == DesignState::Tool::select)
    draw_feature(*state.feature, overlay);
  if (drawing_) {
    draw_stroke(drawing_->stroke(), overlay, 3);
    if (drawing_->stroke().is_revision && !is_site(drawing_->stroke().kind))
      draw_zone(drawing_->stroke(), overlay);
  }
  if (!ruler_.empty()) draw_ruler(ruler_, overlay);
  if (state.tool != DesignState::Tool::brush || !pointed) return;
  const bool wide = info_of(state.brush.kind).has_width;
  const double radius =
      wide ? state.brush.width_on(recipe.map) / 2 : 5 * overlay.pixel_size(*pointed);
  overlay.ring(*pointed, radius, IM_COL32_WHITE);
  if (is_edit(state.brush.kind))
    overlay.ring(*pointed, radius / 2,
                 IM_COL32(255, 255, 255, to_byte(float(state.brush.strength))));
}

}  // namespace comarca
