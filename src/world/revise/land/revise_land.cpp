#include "world/revise/land/revise_land.h"

#include <fmt/format.h>

#include "world/revise/land/hollows.h"
#include "world/revise/land/lake_outlets.h"
#include "world/revise/land/local_erosion.h"
#include "world/revise/land/river_courses.h"
#include "world/revise/land/river_valleys.h"
#include "world/revise/land/standing_water.h"

namespace comarca {
namespace {

/// One revision of the land: a new form, and then the steps that make it and the water agree.
class LandRevision {
 public:
  explicit LandRevision(RevisionTask& task)
      : task_(task),
        ground_(task),
        old_rivers_(task),
        old_outlets_(task, ground_),
        old_dry_mouths_(dry_mouths(task, ground_)) {}

  void apply() {
    switch (task_.revision.kind) {
      case StrokeKind::ridge: ridge(); break;
      case StrokeKind::valley: grow(lower_valley(task_, ground_)); break;
      case StrokeKind::volcano: volcano(); break;
      case StrokeKind::plain: plain(); break;
      case StrokeKind::lake: lake(); break;
      case StrokeKind::sea: sea(); break;
      case StrokeKind::river: draw_river(task_, ground_); break;
      case StrokeKind::shift: grow(shift_landform(task_, ground_)); break;
      case StrokeKind::reroll: grow(redraw_landform(task_, ground_)); break;
      default: brush();
    }
    finish();
  }

  void remove(const Lake& lake) {
    silt_up_lake(lake, ground_);
    fill_new_hollows(task_, {}, ground_);
    finish();
  }

 private:
  void grow(const NewForm& form) {
    shorten_buried_sources(task_, ground_);
    cut_gorges(task_, false, ground_);
    erode_form(task_, form, ground_);
  }

  void ridge() {
    grow(raise_ridge(task_, ground_));
    restore_crest(task_, ground_);
  }

  void volcano() {
    grow(raise_volcano(task_, ground_));
    kept_hollows_ = cut_crater(task_, ground_);
  }

  float reachable_level(const Grid<float>& edge) {
    return level_within_reach(task_, edge, wanted_height(task_, task_.revision.points[0]),
                              "it lies nearer to that land's height", ground_);
  }

  void plain() {
    constexpr float above_sea = 1.5F;  // metres
    constexpr float above_lake = 3;
    const Grid<float> edge = edge_distances(task_, ground_);
    const float wanted = reachable_level(edge);
    float level = std::max(wanted, ground_.sea_level + above_sea);
    for (int i = 0; i < edge.size(); ++i) {
      if (edge[i] < 0) level = std::max(level, ground_.lake[i] + above_lake);
    }
    if (level > wanted + 2 * above_lake)
      task_.remark(fmt::format("would lie under water, so it stands at {:.0f} m.",
                               task_.recipe.map.floor + level));
    grow(level_area(task_, edge, level, 0, ground_));
  }

  void lake() {
    constexpr float depth_per_width = 0.12F;  // of the distance from its middle to its shore
    constexpr glm::vec2 depths(2.5F, 18);     // metres
    const Grid<float> edge = edge_distances(task_, ground_);
    const float level = feasible_lake_level(task_, ground_, edge, reachable_level(edge));
    const float depth = std::clamp(-depth_per_width * std::ranges::min(edge), depths.x, depths.y);
    clear_lakes_from(edge, level, ground_);
    erode_form(task_, level_area(task_, edge, level, depth, ground_), ground_);
    fill_lake(edge, level, ground_);
    drain_lake(task_, edge, level, ground_);
    task_.outcome.place = {PlaceKind::lake, key_of(task_.new_id(), level)};
    if (std::ranges::count(ground_.lake, level) < 3)
      task_.remark("is too small for map.grid, or for its reach.");
  }

  void sea() {
    constexpr float depth = 14;  // metres
    if (ground_.sea_level == no_water)
      return task_.remark("changes nothing: water.sea_level is 0.");
    const Grid<float> edge = edge_distances(task_, ground_);
    if (level_within_reach(task_, edge, ground_.sea_level, "it changes nothing", ground_) !=
        ground_.sea_level)
      return;
    clear_lakes_from(edge, ground_.sea_level, ground_);
    erode_form(
        task_,
        level_area(task_, edge, ground_.sea_level, std::min(depth, ground_.sea_level), ground_),
        ground_);
    ground_.height = map_grids([](float now, float before) { return std::min(now, before); },
                               ground_.height, ground_.before);
    fill_stranded_pools(false, ground_);
    end_rivers_at_new_sea(task_, ground_);
  }

  /// A pit that the user digs stays a pit, and is a lake if a river runs through it.
  void brush() {
    apply_brush(task_, ground_);
    kept_hollows_ = {ground_.lattice.cols, ground_.lattice.rows, 1};
    keep_lake_rims(ground_);
    lower_to_ground(task_, ground_);
    flood_river_hollows(task_, ground_);
  }

  void finish() {
    keep_lake_rims(ground_);
    if (task_.revision.kind != StrokeKind::lake)
      fill_stranded_pools(is_edit(task_.revision.kind), ground_);
    lower_to_ground(task_, ground_);
    if (task_.revision.kind != StrokeKind::lake) old_outlets_.restore(task_, ground_);
    lead_on_to_water(task_, old_dry_mouths_, ground_);
    level_mouths(task_, ground_);
    cut_gorges(task_, true, ground_);
    const std::vector<River> changed = old_rivers_.new_stretches(task_);
    fit_banks(task_, changed, ground_);
    if (kept_hollows_.empty() && task_.revision.kind != StrokeKind::remove)
      breach_hollows(task_, ground_);
    fill_new_hollows(task_, kept_hollows_, ground_);
    keep_within_limits();
    store_ground(ground_, task_);
    retrace_lakes(task_, ground_);
    record(changed);
    record(old_rivers_.lost_stretches(task_));
  }

  /// A brush may pass the floor and the relief, as an edit may.
  void keep_within_limits() {
    const auto relief = float(task_.recipe.map.relief);
    for (int i = 0; i < ground_.height.size(); ++i) {
      const float before = ground_.before[i];
      float& here = ground_.height[i];
      if (!is_edit(task_.revision.kind))
        here = std::clamp(here, std::min(before, 0.0F), std::max(before, relief));
      if (ground_.freedom[i] == 0) here = before;
    }
  }

  void record(const std::vector<River>& stretches) {
    for (const River& stretch : stretches) {
      task_.moved_water.add_line(stretch.points, stretch.widths.back() / 2);
      task_.disturb(stretch.points, stretch.widths.back() / 2 + ground_.cell);
    }
  }

  RevisionTask& task_;
  LocalGround ground_;
  RiverSnapshot old_rivers_;
  LakeOutlets old_outlets_;
  Path old_dry_mouths_;
  Mask kept_hollows_;  ///< empty if every hollow silts up
};

}  // namespace

void revise_land(RevisionTask& task) { LandRevision(task).apply(); }

void remove_lake(RevisionTask& task, const Lake& lake) { LandRevision(task).remove(lake); }

}  // namespace comarca
