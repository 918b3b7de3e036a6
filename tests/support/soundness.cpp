#include "support/soundness.h"

#include <fmt/format.h>

#include "analysis/features.h"
#include "core/geometry/flood.h"
#include "core/geometry/polygon.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using Course = std::vector<glm::dvec3>;

Course course_of(const Json& points) {
  Course course;
  for (const Json& point : points) course.push_back(point_of(point));
  return course;
}

class Inspector {
 public:
  explicit Inspector(const ExportedLevel& level)
      : level_(level), lattice_(level.height.lattice), cell_(lattice_.spacing) {
    for (const Json& river : level.features["rivers"])
      rivers_.push_back(course_of(river["points"]));
    for (const char* list : {"bridges", "fords"}) {
      for (const Json& span : level.features[list]) spans_.push_back(course_of(span["points"]));
    }
  }

  std::vector<Fault> run() && {
    for (std::size_t i = 0; i < rivers_.size(); ++i) {
      check_river(rivers_[i], level_.features["rivers"][i]["widths"]);
      check_mouth(rivers_[i]);
    }
    for (const char* list : {"roads", "lanes"}) {
      for (const Json& way : level_.features[list])
        check_way(course_of(way["points"]), way["width"]);
    }
    for (const Json& village : level_.features["villages"]) check_village(village);
    check_fields();
    check_trees();
    check_clipping();
    check_straight_cliffs(level_.height.values, false);
    check_straight_cliffs(transposed(level_.height.values), true);
    return std::move(faults_);
  }

 private:
  double ground(glm::dvec2 place) const { return level_.height.at(place); }
  bool is_inside(glm::dvec2 place) const { return lattice_.box().grown(-cell_).contains(place); }
  bool is_wet(glm::dvec2 place) const {
    const glm::ivec2 cell = lattice_.nearest(place);
    return level_.is_water(cell.x, cell.y) != 0;
  }
  bool is_dry_land(glm::dvec2 place) const { return is_inside(place) && !is_wet(place); }

  /// Reports the point where `measure(index)` is greatest, if it exceeds `tolerance` there.
  template <class Measure>
  void report_worst(const char* kind, const Course& points, double tolerance, Measure measure) {
    Fault worst{kind, {}, tolerance};
    for (int i = 0; i < std::ssize(points); ++i) {
      if (!is_inside(on_map(points[i]))) continue;
      if (const double amount = measure(i); amount > worst.amount)
        worst = {kind, on_map(points[i]), amount};
    }
    if (worst.amount > tolerance) faults_.push_back(worst);
  }

  /// How far a point of a course stands above the ground, `distance` to its left and to its right.
  /// A side that is water or off the map counts as level with it.
  glm::dvec2 height_over_sides(const Course& course, const Path& path, int index,
                               double distance) const {
    const glm::dvec2 across = perpendicular(heading_at(path, index)) * distance;
    const auto over = [&](glm::dvec2 side) {
      return is_dry_land(side) ? course[index].y - ground(side) : 0;
    };
    return {over(path[index] + across), over(path[index] - across)};
  }

  /// A bank inside the bend of a cascade lies beside water of many heights, and holds the lowest.
  static double lowest_water_near(const Course& river, glm::dvec2 place, double reach) {
    double lowest = river.front().y;
    for (const glm::dvec3 point : river) {
      if (glm::distance(on_map(point), place) <= reach) lowest = std::min(lowest, point.y);
    }
    return lowest;
  }

  void check_river(const Course& river, const Json& widths) {
    constexpr double rounding = 1e-3;         // metres
    constexpr double highest_levee = 8;       // metres over the land on both sides
    constexpr double levee_width = 40;        // metres
    constexpr double highest_overflow = 1.5;  // metres over a dry bank
    const Path path = on_map(river);
    const auto half_width = [&](int i) { return widths[i].get<double>() / 2; };
    report_worst("river runs uphill", river, rounding,
                 [&](int i) { return i == 0 ? 0 : river[i].y - river[i - 1].y; });
    report_worst("river on an embankment", river, highest_levee + cell_, [&](int i) {
      const glm::dvec2 over = height_over_sides(river, path, i, half_width(i) + levee_width);
      return std::min(over.x, over.y);
    });
    // A bank is sampled a cell from the water, where a steep one has already fallen away.
    report_worst("river over its dry bank", river, highest_overflow + cell_ / 2, [&](int i) {
      const double distance = half_width(i) + cell_;
      const glm::dvec2 across = perpendicular(heading_at(path, i)) * distance;
      const auto over = [&](glm::dvec2 bank) {
        return is_dry_land(bank) ? lowest_water_near(river, bank, distance + cell_) - ground(bank)
                                 : 0;
      };
      return std::max(over(path[i] + across), over(path[i] - across));
    });
  }

  /// Whether the ground under the sea's level round `place` is wider than a puddle.
  bool reaches_open_sea(glm::dvec2 place) const {
    constexpr double least_sea = 2000;  // square metres
    const Grid<float>& height = level_.height.values;
    Grid<std::uint8_t> seen(height.cols(), height.rows());
    double area = 0;
    const auto enter = [&](int index) {
      if (area > least_sea || seen[index] != 0 || height[index] >= level_.sea_level) return false;
      seen[index] = 1;
      const glm::dvec2 here = lattice_.at_index(index);
      area += is_inside(here) ? square(cell_) : least_sea;
      return true;
    };
    std::deque<int> start;
    lattice_.for_each_in(Box{place, place}.grown(cell_), [&](int col, int row) {
      if (enter(height.index(col, row))) start.push_back(height.index(col, row));
    });
    flood(height.cols(), height.rows(), start, enter);
    return area > least_sea;
  }

  void check_mouth(const Course& river) {
    const glm::dvec2 mouth = on_map(river.back());
    const double reach = 2 * std::max(cell_, 8.0);  // metres
    if (!lattice_.box().grown(-reach).contains(mouth)) return;
    const bool joins_river = std::ranges::any_of(rivers_, [&](const Course& other) {
      return &other != &river && distance_to(other, mouth) < 1;
    });
    const bool enters_lake = std::ranges::any_of(level_.features["lakes"], [&](const Json& lake) {
      return signed_distance(on_map(course_of(lake["outline"])), mouth) < reach;
    });
    if (!joins_river && !enters_lake && !reaches_open_sea(mouth))
      faults_.push_back({"river ends on dry land", mouth, river.back().y - level_.sea_level});
  }

  void check_way(const Course& way, double width) {
    constexpr double deepest_cutting = 30;  // metres under the land on both sides, or over it
    constexpr double verge = 40;            // metres to that land
    constexpr double longest_wade = 2;      // metres through water with no bridge or ford
    const Path path = on_map(way);
    const auto is_spanned = [&](glm::dvec2 place) {
      return std::ranges::any_of(
          spans_, [&](const Course& span) { return distance_to(span, place) < width + 2 * cell_; });
    };
    report_worst("road in a trench", way, deepest_cutting + cell_ / 2, [&](int i) {
      const glm::dvec2 over = height_over_sides(way, path, i, verge);
      return -std::max(over.x, over.y);
    });
    report_worst("road on a wall", way, deepest_cutting + cell_ / 2, [&](int i) {
      const glm::dvec2 over = height_over_sides(way, path, i, verge);
      return std::min(over.x, over.y);
    });
    const Course steps = at_height(respaced(path, cell_ / 2), 0);
    double waded = 0;
    report_worst("road through water", steps, longest_wade + 2 * cell_, [&](int i) {
      const glm::dvec2 place = on_map(steps[i]);
      return waded = is_wet(place) && !is_spanned(place) ? waded + cell_ / 2 : 0;
    });
  }

  void check_village(const Json& village) {
    constexpr double deepest_burial = 1.5;  // metres of ground above the floor
    if (village["buildings"].empty())
      faults_.push_back({"village without buildings", on_map(point_of(village["position"])), 0});
    for (const Json& building : village["buildings"]) {
      const Course corners = course_of(building["footprint"]);
      report_worst("buried building", corners, deepest_burial + cell_ / 2,
                   [&](int i) { return ground(on_map(corners[i])) - corners[i].y; });
    }
  }

  /// Fields that are cut like a pie have a sharp corner each.
  void check_fields() {
    constexpr double least_squareness = 0.42;  // 16 area / perimeter², which is 1 for a square
    constexpr double most_wedges = 0.25;       // of the fields
    constexpr int fewest_to_judge = 20;
    const Json& fields = level_.features["fields"];
    const auto wedges = std::ranges::count_if(fields, [](const Json& field) {
      const Path outline = on_map(course_of(field["outline"]));
      return 16 * std::abs(area_of(outline)) < least_squareness * square(perimeter_of(outline));
    });
    if (fields.size() >= fewest_to_judge && double(wedges) > most_wedges * double(fields.size()))
      faults_.push_back({"fields like a pie", {}, double(wedges) / double(fields.size())});
  }

  void check_trees() {
    constexpr double farthest = 0.5;  // metres from the ground
    report_worst("tree off the ground", level_.trees, farthest, [&](int i) {
      return std::abs(level_.trees[i].y - on_triangles(level_.height.values,
                                                       lattice_.cell_of(on_map(level_.trees[i]))));
    });
  }

  void check_clipping() {
    constexpr double most_clipped = 0.001;  // of the samples
    const Grid<float>& height = level_.height.values;
    const double share =
        double(std::ranges::count(height, float(level_.height_max))) / height.size();
    if (share > most_clipped) faults_.push_back({"ground clipped flat", {}, share});
  }

  /// Looks for a step between two rows that runs on for longer than any natural one keeps to the
  /// grid. A step is how much more the ground falls there than it does a little before and after.
  void check_straight_cliffs(const Grid<float>& height, bool is_transposed) {
    constexpr double least_step = 5;  // metres
    constexpr double longest = 300;   // metres
    constexpr double fewest_cells = 40;
    constexpr double step_width = 16;  // metres
    const int across = std::max(1, round_to_int(step_width / cell_));
    Fault worst{"straight cliff", {}, std::max(longest, fewest_cells * cell_)};
    for (int row = across; row + 2 * across < height.rows(); ++row) {
      double length = 0;
      for (int col = 0; col < height.cols(); ++col) {
        const auto fall = [&](int from) {
          return std::abs(height(col, from) - height(col, from + across));
        };
        const float step = fall(row) - std::max(fall(row - across), fall(row + across));
        length = step > least_step ? length + cell_ : 0;
        if (length <= worst.amount) continue;
        worst.place = is_transposed ? lattice_.at(row, col) : lattice_.at(col, row);
        worst.amount = length;
      }
    }
    if (worst.place != glm::dvec2(0)) faults_.push_back(worst);
  }

  const ExportedLevel& level_;
  const Lattice& lattice_;
  double cell_;  ///< metres between samples
  std::vector<Course> rivers_;
  std::vector<Course> spans_;  ///< the decks of bridges and fords
  std::vector<Fault> faults_;
};

}  // namespace

ExportedLevel read_exported_level(const fs::path& folder) {
  const Json world = json_of(folder / "world.json");
  const double low = world["height_min"];
  const double high = world["height_max"];
  const Lattice lattice = lattice_from({world["origin"].front(), world["origin"].back()},
                                       {world["columns"], world["rows"]}, world["cell_size"]);
  std::vector<glm::dvec3> trees;
  for (const auto& row : rows_of(folder / "trees.csv")) trees.push_back(point_of(row));
  return {{lattice, map_grids([&](int value) { return float(blend(low, high, value / 65535.0)); },
                              samples_of(folder / "height.png"))},
          map_grids([](int value) { return std::uint8_t(value > 0); },
                    samples_of(folder / "water.png")),
          high,
          world["sea_level"],
          json_of(folder / "features.json"),
          std::move(trees)};
}

ExportedLevel level_of(const World& world) {
  const SampledGround& ground = *world.patch.ground;
  const MapParams& map = world.region.recipe.map;
  std::vector<glm::dvec3> trees;
  for (const Tree& tree : *world.patch.trees)
    trees.push_back(tree.position + glm::dvec3(0, map.floor, 0));
  return {{ground.lattice,
           map_grids([&](float height) { return float(map.floor) + height; }, ground.height)},
          map_grids([](float depth) { return std::uint8_t(depth > 0); }, ground.water_depth),
          map.floor + map.relief,
          map.floor + world.region.recipe.sea_level() * map.relief,
          Json::parse(features_json(world.region, ground.lattice.box())),
          std::move(trees)};
}

std::ostream& operator<<(std::ostream& out, const Fault& fault) {
  return out << fmt::format("{} at {:.0f},{:.0f}: {:.3g}", fault.kind, fault.place.x, fault.place.y,
                            fault.amount);
}

std::vector<Fault> find_faults(const ExportedLevel& level) { return Inspector(level).run(); }

}  // namespace comarca
