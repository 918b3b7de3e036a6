#include "world/revise/places/farms.h"

namespace comarca {
namespace {

/// Lowers `clearance` to the distance from the fields, less their headland.
void keep_off(const std::vector<Parcel>& parcels, const Lattice& lattice, Grid<float>& clearance) {
  const double reach = headland_width + 2 * lattice.spacing;
  for (const Parcel& parcel : parcels) {
    lattice.for_each_in(bounds_of(parcel.outline).grown(reach), [&](int col, int row) {
      if (clearance(col, row) < -lattice.spacing) return;
      const double away = signed_distance(parcel.outline, lattice.at(col, row));
      clearance(col, row) = std::min(clearance(col, row), float(away - headland_width / 2));
    });
  }
}

/// Lowers `clearance` below 0 outside the fields and the headlands between them.
void keep_within(const std::vector<Parcel>& parcels, const Lattice& lattice,
                 Grid<float>& clearance) {
  const double reach = headland_width + 2 * lattice.spacing;
  Grid<float> inside(lattice.cols, lattice.rows, float(-reach));
  for (const Parcel& parcel : parcels) {
    lattice.for_each_in(bounds_of(parcel.outline).grown(reach), [&](int col, int row) {
      inside(col, row) =
          std::max(inside(col, row),
                   float(headland_width - signed_distance(parcel.outline, lattice.at(col, row))));
    });
  }
  clearance = map_grids([](float a, float b) { return std::min(a, b); }, clearance, inside);
}

/// Whether new water, a new slope or new works have made a field unfit.
bool is_spoilt(const RevisionTask& task, const Parcel& parcel) {
  constexpr double freeboard = 0.5;      // metres
  constexpr double noticed_rise = 1;     // metres
  constexpr double slope_allowance = 4;  // degrees
  constexpr double most_steep = 0.2;     // of its ground
  const Field& height = task.terrain().height;
  const double step = height.lattice.spacing;
  Path probes = respaced(closed(parcel.outline), step / 2);
  const std::size_t on_edge = probes.size();
  height.lattice.for_each_in(bounds_of(parcel.outline), [&](int col, int row) {
    const glm::dvec2 place = height.lattice.at(col, row);
    if (task.is_disturbed(place) && encloses(parcel.outline, place)) probes.push_back(place);
  });
  const float steepest = grade_of(task.recipe.fields.max_slope + slope_allowance);
  double steep_area = 0;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const glm::dvec2 place = probes[i];
    if (!task.is_disturbed(place)) continue;
    if (task.is_flooded(place, freeboard) || task.new_works.any_within(place, 0) ||
        task.moved_water.any_within(place, 0))
      return true;
    const glm::ivec2 cell = height.lattice.nearest(place);
    if (i >= on_edge && std::abs(task.rise_at(place)) > noticed_rise &&
        glm::length(gradient_at(height.values, cell.x, cell.y, step)) > steepest)
      steep_area += square(step);
  }
  return steep_area > most_steep * std::abs(area_of(parcel.outline));
}

/// Takes out the stretches of hedge and wall that `is_lost` selects.
template <class IsLost>
void cut_boundaries(RevisionTask& task, IsLost is_lost) {
  constexpr double crown = 4;  // metres
  const Box zone = task.zone().lattice().box();
  std::vector<Boundary> kept;
  for (Boundary& boundary : task.settlement().boundaries) {
    const auto goes = [&](glm::dvec2 point) {
      return zone.contains(point) && task.zone().allows(point, 2 * crown) && is_lost(point);
    };
    if (std::ranges::none_of(boundary.points, goes)) {
      kept.push_back(std::move(boundary));
      continue;
    }
    const Path& points = boundary.points;
    for (auto first = points.begin(); first != points.end();) {
      const auto after = std::find_if(first, points.end(), goes);
      if (after - first > 1) kept.push_back({boundary.fence, {first, after}});
      const auto next = std::find_if_not(after, points.end(), goes);
      task.disturb(
          at_height(Path(std::max(after, first + 1) - 1, std::min(next, points.end() - 1) + 1), 0),
          crown);
      first = next;
    }
  }
  task.settlement().boundaries = std::move(kept);
}

ShapeIndex index_fields(const std::vector<Parcel>& parcels, const Box& area) {
  ShapeIndex index;
  for (const Parcel& parcel : parcels) {
    if (bounds_of(parcel.outline).overlaps(area)) index.add_polygon(parcel.outline);
  }
  return index;
}

Settlement farm(const RevisionTask& task, int village, const Box& bounds, Hash seed,
                bool with_gardens, const ClearanceLimit& limit) {
  return village_farmland(task.recipe.fields, Hash(task.recipe.seed),
                          bounds.clipped(task.terrain().lattice.box()), task.terrain(),
                          task.country.climate, task.settlement(),
                          {village, seed, with_gardens, limit});
}

}  // namespace

std::vector<Parcel> remove_fields(RevisionTask& task,
                                  const std::function<bool(const Parcel&)>& is_unwanted) {
  const Box zone = task.zone().lattice().box();
  std::vector<Parcel>& parcels = task.settlement().parcels;
  std::vector<Parcel> removed;
  std::erase_if(parcels, [&](const Parcel& parcel) {
    if (!bounds_of(parcel.outline).overlaps(zone) || !is_unwanted(parcel)) return false;
    const double needed = task.zone().reach_for(parcel.outline);
    if (needed < task.zone().reach) removed.push_back(parcel);
    const auto is_wet = [&](glm::dvec2 corner) { return task.is_flooded(corner, 0); };
    if (needed >= task.zone().reach && std::ranges::any_of(parcel.outline, is_wet))
      task.remark_short_reach("floods a field that reaches out of its zone, and so stays.", needed);
    return needed < task.zone().reach;
  });
  std::vector<Path> outlines;
  for (const Parcel& parcel : removed) task.disturb(outlines.emplace_back(parcel.outline));
  remove_boundaries_of(task, outlines);
  return removed;
}

void remove_boundaries_of(RevisionTask& task, const std::vector<Path>& fields) {
  if (fields.empty()) return;
  ShapeIndex gone;
  for (const Path& outline : fields) gone.add_polygon(outline);
  const ShapeIndex left = index_fields(task.settlement().parcels, task.zone().lattice().box());
  cut_boundaries(task, [&](glm::dvec2 point) {
    return gone.any_within(point, 3 * headland_width) && !left.any_within(point, headland_width);
  });
}

std::vector<Parcel> clear_spoilt_farmland(RevisionTask& task,
                                          const std::function<bool(glm::dvec2)>& redrawn) {
  std::vector<Parcel> removed = remove_fields(task, [&](const Parcel& parcel) {
    return (redrawn && redrawn(centroid_of(parcel.outline))) || is_spoilt(task, parcel);
  });
  cut_boundaries(task, [&](glm::dvec2 point) {
    constexpr double verge = 2.5;  // metres
    return task.is_disturbed(point) &&
           (task.is_flooded(point, 0) || task.new_works.any_within(point, verge) ||
            task.moved_water.any_within(point, verge));
  });
  return removed;
}

void repair_farmland(RevisionTask& task, const std::function<bool(glm::dvec2)>& redrawn) {
  const std::vector<Parcel> removed = clear_spoilt_farmland(task, redrawn);
  Settlement& settlement = task.settlement();
  for (int village = 0; village < std::ssize(settlement.villages); ++village) {
    std::vector<Parcel> own;
    std::ranges::copy_if(removed, std::back_inserter(own), [&](const Parcel& parcel) {
      return parcel.owner == settlement.villages[village].seed;
    });
    if (own.empty()) continue;
    constexpr double survey_margin = 30;  // metres
    Box bounds = bounds_of(own.front().outline);
    for (const Parcel& parcel : own) bounds = bounds.joined(bounds_of(parcel.outline));
    const auto limit = [&](const Lattice& lattice, Grid<float>& clearance) {
      keep_within(own, lattice, clearance);
      keep_off(settlement.parcels, lattice, clearance);
      for (int i = 0; i < clearance.size(); ++i) {
        if (clearance[i] > 0 && !task.zone().allows(lattice.at_index(i), lattice.spacing))
          clearance[i] = -1;
      }
    };
    Settlement more = farm(task, village, bounds.grown(survey_margin), task.seed(), false, limit);
    std::ranges::move(more.parcels, std::back_inserter(settlement.parcels));
    std::ranges::move(more.boundaries, std::back_inserter(settlement.boundaries));
  }
}

Settlement new_farmland(const RevisionTask& task, int village, const Box& bounds) {
  return farm(task, village, bounds, 0, true, [&](const Lattice& lattice, Grid<float>& clearance) {
    keep_off(task.settlement().parcels, lattice, clearance);
  });
}

}  // namespace comarca
