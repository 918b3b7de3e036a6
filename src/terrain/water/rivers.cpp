#include "terrain/water/rivers.h"

#include "terrain/hydrology/stems.h"

namespace comarca {
namespace {

constexpr double spring_share = 0.25;  // of the width that one square kilometre adds
constexpr double freeboard = 0.25;     // metres from the banks down to the water
constexpr int least_river_cells = 10;  // shorter streams are not drawn

/// Marks the cells that drain at least `least_area` cells and, if `outflows`, each lake's outflow.
Mask find_channels(const Drainage& drainage, const Hollows& hollows, double least_area,
                   bool outflows) {
  Mask channels(drainage.area.cols(), drainage.area.rows(), no_channel);
  std::vector<int> exits(hollows.lakes.size(), -1);
  for (const int cell : drainage.order) {
    if (const int lake = hollows.lake_of[cell]; lake < 0) {
      channels[cell] = drainage.area[cell] >= least_area ? stream : no_channel;
    } else if (exits[lake] < 0 || drainage.area[cell] > drainage.area[exits[lake]]) {
      exits[lake] = cell;
    }
  }
  if (!outflows) return channels;
  for (int cell : exits) {
    do {
      channels[cell] = lake_outflow;
      cell = drainage.receiver[cell];
    } while (drainage.receiver[cell] != cell && hollows.lake_of[cell] < 0);
  }
  return channels;
}

/// Doubles the points of a course along grid cells, and rounds off its steps.
River smoothed(const River& stepped) {
  River river{{stepped.points.front()}, {stepped.widths.front()}};
  for (std::size_t i = 1; i < stepped.points.size(); ++i) {
    river.points.insert(river.points.end(),
                        {(stepped.points[i - 1] + stepped.points[i]) / 2.0, stepped.points[i]});
    river.widths.insert(river.widths.end(),
                        {(stepped.widths[i - 1] + stepped.widths[i]) / 2, stepped.widths[i]});
  }
  relax(river.points, 10);
  relax(river.widths, 24);
  return river;
}

/// Reshapes one offset of a sine wave. Real bends are rounder than that and lean upstream
/// (Kinoshita 1961), and come in trains between straighter reaches. `phase` and `drift` are in
/// turns.
glm::dvec2 natural_swing(glm::dvec2 swing, glm::dvec2 heading, double phase, double drift) {
  constexpr double rounding = 0.45;  // of the offset
  constexpr double lean = 0.25;
  constexpr double straightest = 0.15;  // the share of the offset that is left between trains
  const double train = blend(
      straightest, 1.15, smoothstep(-0.8, 0.6, sin_turns(0.79 * drift + sin_turns(0.31 * drift))));
  const double forward = rounding * sin_turns(phase + 0.25) * (sin_turns(phase) < 0 ? 1 : -1) -
                         lean * std::abs(sin_turns(phase));
  return train * (swing + heading * (glm::length(swing) * forward));
}

/// Adds meanders, as wide as the ground beside the river stays level.
void meander_over(River& river, const Field& ground, const RiverRules& rules) {
  const Box bounds = ground.lattice.box();
  meander(river, 6 * ground.lattice.spacing, rules, [&](int i, glm::dvec2 swing) {
    const glm::dvec2 place = on_map(river.points[i]);
    const double climb = std::abs(ground.at(place + swing) - ground.at(place));
    return smoothstep(0.3 * river.widths[i] + 1, 0.0, climb);
  });
  for (std::size_t i = 1; i + 1 < river.points.size(); ++i) {
    glm::dvec3& point = river.points[i];
    point = at_height(glm::clamp(on_map(point), bounds.low, bounds.high), point.y);
  }
}

/// Widens the riffles and narrows the pools, which alternate every 5 to 7 widths (Keller and
/// Melhorn 1978). A river that does not leave a lake grows from the width of the brook that feeds
/// it.
void vary_widths(River& river, const RiverRules& rules, bool is_spring) {
  constexpr double widths_per_pool = 6;
  constexpr double swell = 0.16;       // of the width
  constexpr double taper_widths = 70;  // the length of the taper, in the river's first widths
  const std::vector<double> along = distances_along(on_map(river.points));
  const double brook = brook_share * rules.width * std::sqrt(rules.least_area) / 1000;
  const double taper =
      std::min(taper_widths * river_width(rules.least_area, rules), along.back()) + 1e-6;
  double phase = 100 * unit(rules.seed.of_place(on_map(river.points.front())));
  for (std::size_t i = 0; i < along.size(); ++i) {
    double& width = river.widths[i];
    if (i > 0) phase += (along[i] - along[i - 1]) / (widths_per_pool * width);
    if (is_spring) width = blend(std::min(brook, rules.width), width, saturate(along[i] / taper));
    width *= 1 + swell *
                     smoothstep(0.0, widths_per_pool * width,
                                std::min(along[i], along.back() - along[i])) *
                     (sin_turns(phase + sin_turns(0.23 * phase)) + sin_turns(0.17 * phase));
  }
}

/// Keeps the water's surface under the banks, above the mouth, and never rising.
void settle_surface(River& river, const Field& ground, double bank_height) {
  // The grade at which the water sinks under the banks, from the source.
  constexpr double outflow_grade = 0.02;
  const std::vector<double> along = distances_along(on_map(river.points));
  const double mouth = river.points.back().y;
  std::vector<double> surface{river.points.front().y};
  for (std::size_t i = 1; i < river.points.size(); ++i) {
    const double banks = std::min<double>(river.points[i].y, ground.at(on_map(river.points[i])));
    surface.push_back(
        std::min(surface.back(),
                 banks - std::max(freeboard, std::min(bank_height, outflow_grade * along[i]))));
  }
  relax(surface, 4);
  surface.back() = mouth;
  double highest = surface.front();
  for (std::size_t i = 0; i < surface.size(); ++i) {
    highest = std::min(highest, surface[i]);
    river.points[i].y = std::max(highest, mouth);
  }
}

/// A wide river that runs across a slope is higher than its downhill bank. Each stretch that
/// stands well over a bank is lowered under it. `brim` is the ground with its hollows filled.
void lower_under_banks(River& river, const Field& brim) {
  constexpr double least_overflow = 5;  // metres: for less, `carve_rivers` raises a levee
  const Path course = on_map(river.points);
  const int count = int(course.size());
  const double mouth = river.points.back().y;
  std::vector<double> overflow(count);
  for (int i = 1; i + 1 < count; ++i) {
    const glm::dvec2 across = perpendicular(heading_at(course, i)) * (river.widths[i] / 2);
    const double bank = std::min(brim.at(course[i] + across), brim.at(course[i] - across));
    overflow[i] = river.points[i].y - std::max(bank - freeboard, mouth);
  }
  const auto overflows = [](double metres) { return metres > 0; };
  for (auto first = overflow.begin(); first != overflow.end();) {
    first = std::find_if(first, overflow.end(), overflows);
    const auto end = std::find_if_not(first, overflow.end(), overflows);
    if (first != end && *std::max_element(first, end) > least_overflow + freeboard) {
      for (auto at = first; at != end; ++at) river.points[at - overflow.begin()].y -= *at;
    }
    first = end;
  }
  for (int i = 1; i + 1 < count; ++i)
    river.points[i].y = std::clamp(river.points[i].y, mouth, river.points[i - 1].y);
}

glm::dvec3 nearest_point(std::span<const River> rivers, glm::dvec2 to) {
  glm::dvec3 nearest = rivers.front().points.front();
  const auto miss = [&](glm::dvec3 point) {
    return glm::dot(on_map(point) - to, on_map(point) - to);
  };
  for (const River& river : rivers)
    nearest = std::ranges::min(nearest, std::ranges::min(river.points, {}, miss), {}, miss);
  return nearest;
}

}  // namespace

void meander(River& river, double shortest, const RiverRules& rules,
             const std::function<double(int, glm::dvec2)>& room) {
  // A bend's length and reach drift at unrelated rates, so that no two bends are alike.
  constexpr double widths_per_bend = 9;
  const Path course = on_map(river.points);
  const std::vector<double> along = distances_along(course);
  Path axis = course;
  relax(axis, 40);
  Random random(rules.seed.of_place(course.back()));
  double phase = random.between(0, 1);
  double drift = random.between(0, 1);
  Path swings(course.size(), glm::dvec2(0));
  for (int i = 1; i + 1 < std::ssize(course); ++i) {
    const double wavelength = widths_per_bend * river.widths[i] + shortest;
    const double turn = (along[i] - along[i - 1]) / wavelength;
    drift += 0.37 * turn;
    phase += turn * (0.85 + 0.45 * sin_turns(drift) + 0.3 * sin_turns(0.43 * drift));
    const double from_ends = std::min(along[i], along.back() - along[i]);
    const glm::dvec2 swing =
        perpendicular(heading_at(axis, i)) * sin_turns(phase) * wavelength *
        (0.25 + 0.14 * sin_turns(0.61 * drift) + 0.11 * sin_turns(1.73 * drift)) * rules.meander *
        smoothstep(0.0, 0.7 * wavelength, from_ends);
    const glm::dvec2 shaped =
        rules.banks > 0 ? natural_swing(swing, heading_at(axis, i), phase, drift) : swing;
    swings[i] = shaped * room(i, shaped);
  }
  relax(swings, 6);
  for (std::size_t i = 0; i < course.size(); ++i) river.points[i] += at_height(swings[i], 0.0);
}

double catchment_of(double width, double unit_width) {
  return square(1000 * std::max(width / unit_width - spring_share, 0.0));
}

double river_width(double area, const RiverRules& rules) {
  return rules.width * (spring_share + std::sqrt(area) / 1000);
}

std::vector<River> trace_rivers(const Field& ground, const Drainage& drainage,
                                const Hollows& hollows, const RiverRules& rules,
                                const Waterways& planned, const Mask& floors) {
  const Lattice& lattice = ground.lattice;
  const double cell_area = square(lattice.spacing);
  const Mask channels =
      find_channels(drainage, hollows, rules.least_area / cell_area, planned.lakes == Lakes::free);
  const Mask still = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return std::uint8_t(hollows.lake_of(col, row) >= 0 ||
                        drainage.receiver(col, row) == channels.index(col, row));
  });
  const auto point_of = [&](int cell) {
    return at_height(lattice.at_index(cell),
                     std::max<double>(hollows.filled[cell], rules.sea_level));
  };

  const Field brim{lattice, hollows.filled};
  std::vector<River> rivers;
  for (const Stem& stem : find_stems(drainage, channels, still, least_river_cells)) {
    River river;
    for (const int cell : stem.cells) {
      river.points.push_back(point_of(cell));
      river.widths.push_back(river_width(drainage.area[cell] * cell_area, rules));
    }
    glm::dvec3 mouth = point_of(stem.mouth);
    const std::optional<glm::dvec2> outfall =
        stem.parent < 0 ? on_map(mouth) : rivers[stem.parent].outfall;
    if (stem.parent >= 0) {
      mouth = nearest_point({&rivers[stem.parent], 1}, on_map(mouth));
    } else if (floors[stem.mouth] != 0) {
      mouth = nearest_point(planned.rivers, on_map(mouth));
    }
    river.points.push_back(mouth);
    river.widths.push_back(river.widths.back());
    const bool is_spring = hollows.lake_of[stem.cells.front()] < 0;
    if (is_spring) river.widths.front() *= 0.2;
    river = smoothed(river);
    river.outfall = outfall;
    meander_over(river, ground, rules);
    if (rules.banks > 0) vary_widths(river, rules, is_spring);
    settle_surface(river, ground, rules.banks);
    lower_under_banks(river, brim);
    rivers.push_back(std::move(river));
  }
  return rivers;
}

}  // namespace comarca
