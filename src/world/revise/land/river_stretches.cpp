#include "world/revise/land/river_stretches.h"

namespace comarca {

void FreeStretch::make_falling(double lowest) const {
  lowest = std::max(lowest, outflow_level());
  double highest = inflow_level();
  for (int i = first; i <= last; ++i)
    highest = river.points[i].y = std::min(std::max(river.points[i].y, lowest), highest);
}

std::vector<FreeStretch> free_stretches(const RevisionTask& task) {
  const Box box = task.zone().lattice().box().grown(task.zone().lattice().spacing);
  std::vector<FreeStretch> stretches;
  for (River& river : task.terrain().rivers) {
    bool continues = false;
    for (int i = 0; i < std::ssize(river.points); ++i) {
      const glm::dvec2 place = on_map(river.points[i]);
      const bool is_free =
          box.contains(place) && task.zone().allows(place, river_influence(river.widths[i]));
      if (is_free && !continues) stretches.push_back({river, i, i});
      if (is_free) stretches.back().last = i;
      continues = is_free;
    }
  }
  return stretches;
}

std::optional<RiverPoint> river_point_near(const std::vector<River>& rivers, glm::dvec2 place,
                                           double reach, const River* ignored) {
  std::optional<RiverPoint> nearest;
  double least = no_outfall;
  for (const River& river : rivers) {
    for (int i = 0; i < std::ssize(river.points) && &river != ignored; ++i) {
      const glm::dvec2 away = on_map(river.points[i]) - place;
      const double squared = glm::dot(away, away);
      if (squared < least && squared < square(reach + river.widths[i] / 2))
        std::tie(nearest, least) = std::pair(RiverPoint{int(&river - rivers.data()), i}, squared);
    }
  }
  return nearest;
}

double reach_along(const RevisionTask& task, const River& river, int from, int step, double level) {
  Path course;
  for (int i = from; i >= 0 && i < std::ssize(river.points); i += step) {
    course.push_back(on_map(river.points[i]));
    if ((river.points[i].y - level) * step < 0 || (i == 0 && step < 0))
      return task.zone().reach_for(course, river_influence(river.widths[from]));
  }
  return 0;
}

void keep_points(River& river, int first, int last) {
  river.points = {river.points.begin() + first, river.points.begin() + last + 1};
  river.widths = {river.widths.begin() + first, river.widths.begin() + last + 1};
}

void taper_to_spring(River& river) {
  constexpr int tapered_points = 5;
  for (int i = 0; i < std::min<int>(tapered_points, int(river.widths.size())); ++i)
    river.widths[i] *= double(i + 1) / (tapered_points + 1);
}

void lower_to_ground(const RevisionTask& task, const LocalGround& ground) {
  constexpr double bank_height = 0.25;  // metres
  constexpr double least_drop = 0.5;    // metres by which ground counts as lowered
  constexpr double side_cells = 6;  // from the water's edge, in which it must find no lower ground
  constexpr double side_grade = 0.08;  // at which ground may fall away beyond the bank
  for (const FreeStretch& stretch : free_stretches(task)) {
    bool is_lowered = false;
    for (int i = stretch.first; i <= stretch.last; ++i) {
      glm::dvec3& point = stretch.river.points[i];
      const glm::dvec2 place = on_map(point);
      const double bank = stretch.river.widths[i] / 2 + ground.cell;
      double lowest = point.y;
      ground.lattice.for_each_in(
          Box{place, place}.grown(bank + side_cells * ground.cell), [&](int col, int row) {
            const int cell = ground.height.index(col, row);
            if (ground.height[cell] > ground.before[cell] - least_drop ||
                ground.water_over(cell) > no_water)
              return;
            const double beyond =
                std::max(glm::distance(ground.lattice.at(col, row), place) - bank, 0.0);
            lowest = std::min(lowest, ground.height[cell] - bank_height +
                                          side_grade * beyond * (1 + beyond / (3 * ground.cell)));
          });
      // A river that leaves or crosses a lake must not drain it.
      lowest =
          std::max(lowest, std::min<double>(ground.water_near(place, 2 * ground.cell), point.y));
      is_lowered |= std::exchange(point.y, lowest) != lowest;
    }
    if (!is_lowered) continue;
    // Nor may it reach a lake from below.
    double downstream = ground.sea_level;
    for (int i = stretch.last; i >= stretch.first; --i) {
      glm::dvec3& point = stretch.river.points[i];
      downstream = std::max<double>(downstream, ground.water_over(ground.index_at(on_map(point))));
      point.y = std::max(point.y, downstream);
    }
    stretch.make_falling();
  }
}

void level_mouths(const RevisionTask& task, const LocalGround& ground) {
  constexpr int rounds = 3;  // a change passes up to this many confluences
  const std::vector<River>& rivers = task.terrain().rivers;
  const std::vector<FreeStretch> stretches = free_stretches(task);
  for (int round = 0; round < rounds; ++round) {
    for (const FreeStretch& stretch : stretches) {
      if (!stretch.has_mouth()) continue;
      glm::dvec3& mouth = stretch.river.points.back();
      double level = ground.water_near(on_map(mouth), ground.cell);
      const auto parent = river_point_near(rivers, on_map(mouth), 0, &stretch.river);
      if (level == no_water && parent) level = rivers[parent->river].points[parent->point].y;
      constexpr double same_level = 0.3;  // metres
      if (level == no_water || std::abs(level - mouth.y) < same_level) continue;
      // The river falls to a lower mouth at a grade that its bed could hold.
      constexpr double steepest_fall = 0.2;
      double along = 0;
      for (int i = stretch.last; i >= stretch.first; --i) {
        glm::dvec3& point = stretch.river.points[i];
        if (i < stretch.last)
          along += glm::distance(on_map(point), on_map(stretch.river.points[i + 1]));
        if (point.y <= level + steepest_fall * along) break;
        point.y = std::max<double>(level + steepest_fall * along,
                                   ground.water_over(ground.index_at(on_map(point))));
      }
      stretch.make_falling(level);
    }
  }
}

}  // namespace comarca
