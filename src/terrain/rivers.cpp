#include "terrain/rivers.h"

namespace comarca {
namespace {

constexpr double freeboard = 0.4;  // metres from the banks down to the water
constexpr int least_cells = 10;    // shorter streams are not drawn

enum Channel : std::uint8_t { none, stream, lake_outflow };

Mask find_channels(const Drainage& drainage, const Hollows& hollows, double least_area) {
  Mask channels(drainage.area.cols(), drainage.area.rows(), none);
  std::vector<int> exits(hollows.lakes.size(), -1);
  for (const int cell : drainage.order) {
    if (const int lake = hollows.lake_of[cell]; lake < 0) {
      channels[cell] = drainage.area[cell] >= least_area ? stream : none;
    } else if (exits[lake] < 0 || drainage.area[cell] > drainage.area[exits[lake]]) {
      exits[lake] = cell;
    }
  }
  for (int cell : exits) {
    do {
      channels[cell] = lake_outflow;
      cell = drainage.receiver[cell];
    } while (drainage.receiver[cell] != cell && hollows.lake_of[cell] < 0);
  }
  return channels;
}

/// For each cell that a river runs through, the tributary cell that brings the most water.
Grid<int> find_main_stems(const Drainage& drainage, const Hollows& hollows, const Mask& channels) {
  Grid<int> stem(channels.cols(), channels.rows(), -1);
  for (const int cell : drainage.order) {
    const int next = drainage.receiver[cell];
    if (channels[cell] == none || channels[next] == none || hollows.lake_of[next] >= 0) continue;
    if (stem[next] < 0 || drainage.area[cell] > drainage.area[stem[next]]) stem[next] = cell;
  }
  return stem;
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

/// Swings the river from side to side, as far as the ground beside it stays level.
void meander(River& river, const Field& ground, const Box& bounds, const RiverRules& rules) {
  const Path course = on_map(river.points);
  const std::vector<double> along = distances_along(course);
  Path axis = course;
  relax(axis, 40);
  Random random(mix(rules.seed, std::int64_t(course.back().x), std::int64_t(course.back().y)));
  double phase = random.between(0, 1);
  double drift = random.between(0, 1);
  Path swings(course.size(), glm::dvec2(0));
  for (int i = 1; i + 1 < std::ssize(course); ++i) {
    const double wavelength = 9 * river.widths[i] + 6 * ground.lattice.spacing;
    const double turn = (along[i] - along[i - 1]) / wavelength;
    drift += 0.37 * turn;
    phase += turn * (1 + 0.45 * sin_turns(drift));
    const double from_ends = std::min(along[i], along.back() - along[i]);
    const glm::dvec2 swing = perpendicular(heading_at(axis, i)) * sin_turns(phase) * wavelength *
                             (0.27 + 0.12 * sin_turns(0.61 * drift)) * rules.meander *
                             smoothstep(0.0, 0.7 * wavelength, from_ends);
    const double climb = std::abs(ground.at(course[i] + swing) - ground.at(course[i]));
    swings[i] = swing * smoothstep(0.3 * river.widths[i] + 1, 0.0, climb);
  }
  relax(swings, 6);
  for (std::size_t i = 1; i + 1 < course.size(); ++i) {
    river.points[i] =
        at_height(glm::clamp(course[i] + swings[i], bounds.low, bounds.high), river.points[i].y);
  }
}

/// Keeps the surface under the banks, above the mouth, and never rising.
void settle_surface(River& river, const Field& ground) {
  const double mouth = river.points.back().y;
  std::vector<double> surface{river.points.front().y};
  for (std::size_t i = 1; i < river.points.size(); ++i) {
    const double banks = std::min<double>(river.points[i].y, ground.at(on_map(river.points[i])));
    surface.push_back(std::min(surface.back(), banks - freeboard));
  }
  relax(surface, 4);
  surface.back() = mouth;
  double highest = surface.front();
  for (std::size_t i = 0; i < surface.size(); ++i) {
    highest = std::min(highest, surface[i]);
    river.points[i].y = std::max(highest, mouth);
  }
}

glm::dvec3 nearest_point(const River& river, glm::dvec3 to) {
  return std::ranges::min(
      river.points, {}, [&](glm::dvec3 point) { return glm::distance(on_map(point), on_map(to)); });
}

}  // namespace

double river_width(double area, const RiverRules& rules) {
  return rules.width * (0.25 + std::sqrt(area) / 1000);
}

std::vector<River> trace_rivers(const Field& ground, const Drainage& drainage,
                                const Hollows& hollows, const RiverRules& rules) {
  const Lattice& lattice = ground.lattice;
  const double cell_area = square(lattice.spacing);
  const Mask channels = find_channels(drainage, hollows, rules.least_area / cell_area);
  const Grid<int> stem = find_main_stems(drainage, hollows, channels);
  const auto point_of = [&](int cell) {
    return at_height(lattice.at(cell % lattice.cols, cell / lattice.cols),
                     std::max<double>(hollows.filled[cell], rules.sea_level));
  };

  std::vector<River> rivers;
  Grid<int> river_of(lattice.cols, lattice.rows, -1);
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {  // mouths before tributaries
    const int last = drainage.order[i];
    const int mouth = drainage.receiver[last];
    if (channels[last] == none || stem[mouth] == last) continue;
    const bool tributary = stem[mouth] >= 0;
    if (tributary && river_of[mouth] < 0) continue;

    std::vector<int> cells;
    for (int cell = last; cell >= 0; cell = stem[cell]) cells.push_back(cell);
    if (cells.size() < least_cells && channels[last] != lake_outflow) continue;
    std::ranges::reverse(cells);

    River river;
    for (const int cell : cells) {
      river_of[cell] = int(rivers.size());
      river.points.push_back(point_of(cell));
      river.widths.push_back(river_width(drainage.area[cell] * cell_area, rules));
    }
    river.points.push_back(tributary ? nearest_point(rivers[river_of[mouth]], point_of(mouth))
                                     : point_of(mouth));
    river.widths.push_back(river.widths.back());
    if (hollows.lake_of[cells.front()] < 0) river.widths.front() *= 0.2;  // a spring

    river = smoothed(river);
    meander(river, ground, lattice.box(), rules);
    settle_surface(river, ground);
    rivers.push_back(std::move(river));
  }
  return rivers;
}

}  // namespace comarca
