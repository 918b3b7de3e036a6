#include "populate/rock/passage.h"

#include "populate/rock/bedding.h"

namespace comarca {
namespace {

constexpr double floor_lift = 0.12;  // metres over the ground that a floor follows
constexpr double hood_length = 3;    // metres by which the rock over a mouth shades its approach

}  // namespace

Box Passage::box() const {
  const glm::dvec2 first = on_map(corridors.front().front().floor);
  Box all{first, first};
  for (const Corridor& corridor : corridors) {
    for (const Station& station : corridor)
      all = all.joined(Box{on_map(station.floor), on_map(station.floor)}.grown(station.width / 2));
  }
  return all.grown(passage_margin);
}

double Passage::highest() const {
  double most = std::numeric_limits<double>::lowest();
  for (const Corridor& corridor : corridors) {
    for (const Station& station : corridor)
      most = std::max(most, station.floor.y + station.height());
  }
  return most + 2 * Bedding::deepest_relief;
}

const Station& Passage::mouth() const {
  return *std::ranges::find_if(corridors.front(), &Station::is_roofed);
}

Passage Passage::part_near(const Box& area) const {
  const auto is_near = [&](const Station& station) {
    return area.grown(station.width / 2 + passage_margin + longest_step)
        .contains(on_map(station.floor));
  };
  Passage part{{}, is_tunnel};
  for (const Corridor& corridor : corridors) {
    const auto first = std::ranges::find_if(corridor, is_near);
    const auto end = std::find_if(corridor.rbegin(), corridor.rend(), is_near).base();
    if (first != corridor.end())
      part.corridors.emplace_back(first - int(first != corridor.begin()),
                                  end + int(end != corridor.end()));
  }
  return part;
}

void Passage::find_sections(glm::dvec2 place, bool is_roofed,
                            std::vector<VaultSection>& sections) const {
  sections.clear();
  for (const Corridor& corridor : corridors) {
    double least = std::numeric_limits<double>::max();
    std::size_t nearest = 0;
    double along = 0;
    for (std::size_t i = 1; i < corridor.size(); ++i) {
      if (is_roofed && !(corridor[i - 1].is_roofed && corridor[i].is_roofed)) continue;
      const glm::dvec2 from = on_map(corridor[i - 1].floor);
      const double reach = std::min(least, passage_margin) +
                           std::max(corridor[i - 1].width, corridor[i].width) / 2 + longest_step;
      if (reach < 0 || glm::dot(place - from, place - from) > square(reach)) continue;
      const double share = share_along(from, on_map(corridor[i].floor), place);
      const double gap = glm::distance(blend(from, on_map(corridor[i].floor), share), place) -
                         blend(corridor[i - 1].width, corridor[i].width, share) / 2;
      if (gap < least) std::tie(least, nearest, along) = std::tuple(gap, i, share);
    }
    if (least > passage_margin) continue;
    const Station& from = corridor[nearest - 1];
    const Station& to = corridor[nearest];
    const double half_width = blend(from.width, to.width, along) / 2;
    sections.push_back({float(least + half_width), float(half_width),
                        float(blend(from.floor.y, to.floor.y, along)),
                        float(blend(from.height(), to.height(), along)),
                        float(blend(from.depth, to.depth, along))});
  }
}

float gap_to_space(std::span<const VaultSection> sections, float y) {
  constexpr float under_floor = 0.2F;  // metres, so that the ground's edge is hidden by the floor
  auto gap = float(passage_margin);
  for (const VaultSection& section : sections)
    gap = std::min(gap, std::max(section.to_vault(y) - Bedding::deepest_relief - under_floor,
                                 section.floor - under_floor - y));
  return gap;
}

Corridor approach_to(const Station& mouth, glm::dvec2 outward, const Field& ground) {
  const double length = approach_length(mouth.width);
  const int stations = std::max(4, int(length / longest_step) + 1);
  Corridor approach;
  for (int i = stations; i > 0; --i) {
    const double away = length * i / stations;
    const glm::dvec2 place = on_map(mouth.floor) + outward * away;
    approach.push_back({at_height(place, ground.at(place) + floor_lift), mouth.width,
                        std::max(mouth.depth - away, 0.0), false});
  }
  return approach;
}

Passage tunnel_along(const Path& line, double width, const Field& ground) {
  constexpr double step = 4;  // metres
  const Path course = respaced(line, step);
  const std::vector<double> along = distances_along(course);
  const double first = ground.at(course.front());
  const double last = ground.at(course.back());
  Corridor inside;
  for (std::size_t i = 0; i < course.size(); ++i) {
    const double floor =
        std::min<double>(blend(first, last, along[i] / along.back()), ground.at(course[i]));
    inside.push_back({at_height(course[i], floor + floor_lift), width,
                      std::min(along[i], along.back() - along[i]) + hood_length});
  }
  Corridor whole = approach_to(inside.front(), -heading_at(course, 0), ground);
  const Corridor exit =
      approach_to(inside.back(), heading_at(course, int(course.size()) - 1), ground);
  whole.insert(whole.end(), inside.begin(), inside.end());
  whole.insert(whole.end(), exit.rbegin(), exit.rend());
  return {{std::move(whole)}, true};
}

}  // namespace comarca
