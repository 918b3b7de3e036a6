// Each former course is another set of meanders about the river's axis (Leopold and Wolman 1960:
// they are 10 to 14 widths long). The floodplain is all that some of them have swept, so its edge
// is a chain of arcs.
#include "terrain/refine/floodplains.h"

namespace comarca {
namespace {

/// One former course. Its lengths are in river widths.
struct Course {
  double swing;  ///< from the axis
  double bed;    ///< half the width of its level part
  double bank;
  double depth;    ///< metres
  double present;  ///< the share of its length that is not yet silted up
};

constexpr std::array<Course, 5> courses{{{1.2, 1.3, 0.18, 0.55, 1},
                                         {2.6, 1.2, 0.15, 0.35, 0.75},
                                         {1.9, 0.2, 0.3, 0.95, 0.55},
                                         {3.4, 0.15, 0.3, 0.6, 0.5},
                                         {5.0, 0.1, 0.35, 0.45, 0.45}}};

}  // namespace

void add_floodplain(const River& river, const Field& floors, Seed seed, Reaches& channels) {
  constexpr double widths_per_bend = 13;
  constexpr int axis_passes = 60;
  constexpr double least_depth = 0.03;  // metres
  Path axis = on_map(river.points);
  relax(axis, axis_passes);
  const std::vector<double> along = distances_along(axis);
  Random random(seed.of_place(axis.back()));
  for (const Course& course : courses) {
    double phase = random.between(0, 1);
    double drift = random.between(0, 100);
    Reach reach{};
    for (int i = 1; i < std::ssize(axis); ++i) {
      const double width = river.widths[i];
      const double turn =
          (along[i] - along[i - 1]) / (widths_per_bend * width + 4 * course.swing * width);
      // Sine waves of unrelated lengths make every bend differ.
      drift += 0.41 * turn;
      phase += turn * (1 + 0.5 * sin_turns(drift));
      const double swing = course.swing * width *
                           (sin_turns(phase) * (0.8 + 0.3 * sin_turns(0.67 * drift)) +
                            0.5 * sin_turns(0.53 * drift));
      const double open =
          smoothstep(0.0, 0.3, 0.5 * sin_turns(0.83 * drift) - 0.35 + course.present);
      reach.from = reach.to;
      reach.upper = reach.lower;
      reach.to = axis[i] + perpendicular(heading_at(axis, i)) * swing;
      reach.lower = {float(course.depth * open * floors.at(reach.to)), float(course.bed * width),
                     float((course.bed + course.bank) * width)};
      if (i > 1 && std::max(reach.upper.depth, reach.lower.depth) > least_depth &&
          floors.lattice.box().contains(reach.to))
        channels.add(reach);
    }
  }
}

}  // namespace comarca
