#include "populate/rock/arch.h"

namespace comarca {
namespace {

constexpr float fin_batter = 0.13F;    // metres of width on each side, for each metre down
constexpr float widest_flare = 5;      // metres
constexpr float window_share = 0.37F;  // its half length, of the arch's length

float lintel_thickness(double length) { return float(2.5 + 0.12 * length); }

}  // namespace

float Arch::top_at(float share) const {
  const float thickness = lintel_thickness(glm::distance(line.front(), line.back()));
  // The top sinks toward a low end, and runs level into a high one.
  const float end = std::max(ends[share < 0.5F ? 0 : 1] + 0.5F, blend(spring, crown, 0.95F));
  return blend(crown + thickness, end, square(std::abs(2 * share - 1)) * std::abs(2 * share - 1));
}

std::vector<glm::dvec3> Arch::span() const {
  constexpr double step = 4;
  const Path course = respaced(line, step);
  std::vector<glm::dvec3> points;
  for (std::size_t i = 0; i < course.size(); ++i)
    points.push_back(at_height(course[i], double(top_at(float(i) / float(course.size() - 1)))));
  return points;
}

Box Arch::box() const { return bounds_of(line).grown(width / 2 + widest_flare + 3); }

Arch::Slice Arch::slice_at(glm::dvec2 place) const {
  double aside = std::numeric_limits<double>::max();
  double along = 0;
  double whole = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double share = share_along(line[i - 1], line[i], place);
    const double gap = glm::distance(blend(line[i - 1], line[i], share), place);
    const double piece = glm::distance(line[i - 1], line[i]);
    if (gap < aside) std::tie(aside, along) = std::pair(gap, whole + share * piece);
    whole += piece;
  }
  const auto share = float(along / whole);
  return {float(aside), (share - 0.5F) / window_share, window_share * float(whole), top_at(share)};
}

float Arch::distance(const Slice& slice, float y) const {
  constexpr float rounding = 1.2F;  // metres, of the edges
  // The fin is thinnest over the window.
  const float half = float(width / 2) * (1 + 0.3F * std::min(square(slice.off_middle), 2.0F)) +
                     std::clamp(fin_batter * (slice.top - y), 0.0F,
                                widest_flare - 0.3F * float(std::min(width, 10.0)));
  const float rise = crown - spring;
  const glm::vec2 shares(std::abs(slice.off_middle), std::max(y - spring, 0.0F) / rise);
  const float window = (glm::length(shares) - 1) * std::min(slice.half_window, rise);
  const glm::vec3 beyond = glm::vec3(slice.aside - half, y - slice.top, -window) + rounding;
  return glm::length(glm::max(beyond, 0.0F)) +
         std::min(std::max(beyond.x, std::max(beyond.y, beyond.z)), 0.0F) - rounding;
}

Arch arch_along(const Path& line, double width, const Field& ground, float water) {
  constexpr Range rises{4.5, 45};     // metres
  constexpr double rise_share = 0.4;  // of the length
  const Path course = respaced(line, distances_along(line).back() / 8 + 1e-6);
  Arch arch{line, width, {ground.at(line.front()), ground.at(line.back())}, 0, 0};
  // The window must clear the ground over its middle.
  float under = water;
  for (std::size_t i = 3; i + 3 < course.size(); ++i) under = std::max(under, ground.at(course[i]));
  const auto rise = float(std::clamp(rise_share * arch.length(), rises.low, rises.high));
  // Between the rims of a gorge, it is a bridge that is level with them.
  arch.crown = std::max(under + rise,
                        (arch.ends[0] + arch.ends[1]) / 2 - 0.7F * lintel_thickness(arch.length()));
  arch.spring = arch.crown - 0.85F * rise;
  return arch;
}

}  // namespace comarca
