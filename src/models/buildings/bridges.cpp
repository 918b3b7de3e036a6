// Meshes of stone bridges, timber trestles and fords.
#include "core/geometry/picture.h"
#include "core/pipeline/key.h"
#include "models/buildings/buildings.h"

namespace comarca {

namespace {

/// A cross-section of a stone bridge. Heights are metres above the water.
struct Section {
  glm::vec2 middle;
  glm::vec2 right;
  float half_width;
  float soffit;  // the height of the underside
  float deck;
  float parapet;
};

/// Adds the faces between the previous section's corners, `previous`, and `slice`. Then replaces
/// `previous` with the corners of `slice`.
void add_section(Mesh& mesh, std::vector<glm::vec3>& previous, const Section& slice) {
  const Material stone{to_linear({160, 153, 138}), Finish::stone};
  const Material paving{to_linear({146, 136, 118}), Finish::paving};
  const auto& [middle, right, half, soffit, deck, parapet] = slice;
  // The corners run from the underside on one side, over the parapets and deck, to the other side.
  std::vector<glm::vec3> section;
  for (const glm::vec2 point : {glm::vec2(-half - 0.5F, soffit),
                                {-half - 0.5F, parapet},
                                {-half, parapet},
                                {-half, deck},
                                {half, deck},
                                {half, parapet},
                                {half + 0.5F, parapet},
                                {half + 0.5F, soffit}}) {
    section.push_back(at_height(middle + right * point.x, point.y));
  }
  for (std::size_t k = 0; k < previous.size(); ++k) {
    const std::size_t next = (k + 1) % section.size();
    mesh.face({previous[k], previous[next], section[next], section[k]}, k == 3 ? paving : stone);
  }
  previous = std::move(section);
}

/// A stone bridge with elliptical arches, whose deck follows the curve of its road.
Mesh build_curved_bridge(const Bridge& bridge) {
  constexpr double slice = 0.4;   // metres
  constexpr double abutment = 4;  // metres of solid masonry at each end
  constexpr double widest_arch = 11;
  constexpr float pier_share = 0.16F;  // of each span

  Mesh mesh{at_height(on_map(bridge.deck.front()), bridge.water), {}};
  const std::vector<double> knots = distances_along(on_map(bridge.deck));
  const double length = knots.back();
  Path course = respaced(on_map(bridge.deck), slice);
  relax(course, 12);
  const double span = std::max(length - 2 * abutment, length / 2);
  const double arches = std::ceil(span / widest_arch);

  std::vector<glm::vec3> previous;
  std::size_t knot = 1;
  for (int i = 0; i < std::ssize(course); ++i) {
    const double along = length * i / double(course.size() - 1);
    while (knot + 1 < knots.size() && knots[knot] < along) ++knot;
    const double share = (along - knots[knot - 1]) / std::max(knots[knot] - knots[knot - 1], 1e-9);
    const auto deck =
        float(blend(bridge.deck[knot - 1].y, bridge.deck[knot].y, share) - bridge.water + 0.08);
    const double arch = (along - (length - span) / 2) / span * arches;
    const float off_crown = float(2 * (arch - std::floor(arch)) - 1) / (1 - pier_share);
    const bool open = arch > 0 && arch < arches && std::abs(off_crown) < 1;
    const float soffit = open ? (deck - 0.6F) * std::sqrt(1 - square(off_crown)) : -4;
    const float parapet = deck + (i == 0 || i + 1 == std::ssize(course) ? 0 : 0.95F);

    const auto half = float(bridge.width / 2);
    const glm::vec2 middle = course[i] - on_map(mesh.origin);
    const glm::vec2 right = perpendicular(heading_at(course, i));
    add_section(mesh, previous, {middle, right, half, soffit, deck, parapet});
  }
  return mesh;
}

/// The centre line and deck profile of a straight bridge, by distance in metres from its first end.
struct BridgeAxis {
  /// Metres that the deck continues past each end. It dips under the road there, so that no gap
  /// shows at any terrain resolution.
  static constexpr float apron = 3.5F;

  explicit BridgeAxis(const Bridge& bridge)
      : length(float(glm::distance(on_map(bridge.deck.front()), on_map(bridge.deck.back())))),
        along(glm::vec2(on_map(bridge.deck.back() - bridge.deck.front())) / length),
        ends(bridge.deck.front().y - bridge.water, bridge.deck.back().y - bridge.water) {}

  float deck_at(float distance) const {
    constexpr float camber = 0.018F;  // the rise at mid-span, as a share of the length
    constexpr float dive = 0.9F;      // metres
    const float share = distance / length;
    const float beyond = std::max({-distance, distance - length, 0.0F}) / apron;
    return blend(ends.x, ends.y, saturate(share)) + 0.08F +
           std::min(camber * length, 0.6F) * square(saturate(4 * share * (1 - share))) -
           dive * beyond * std::sqrt(beyond);
  }
  glm::vec3 point(float distance, float across, float lift) const {
    return at_height(along * distance + perpendicular(along) * across, deck_at(distance) + lift);
  }

  float length;
  glm::vec2 along;
  glm::vec2 ends;  ///< the heights of the two ends above the water
};

void add_arches(Mesh& mesh, const BridgeAxis& axis, float half_width) {
  constexpr float slice = 0.35F;  // metres
  constexpr float abutment = 6.5F;
  constexpr float widest_arch = 13;
  constexpr float pier_share = 0.14F;
  const float span = std::max(axis.length - 2 * abutment, 0.42F * axis.length);
  const float arches = std::ceil(span / widest_arch);
  const int slices = int((axis.length + 2 * BridgeAxis::apron) / slice);
  std::vector<glm::vec3> previous;
  for (int i = 0; i <= slices; ++i) {
    const float distance =
        blend(-BridgeAxis::apron, axis.length + BridgeAxis::apron, float(i) / float(slices));
    const float deck = axis.deck_at(distance);
    const float arch = (distance - (axis.length - span) / 2) / span * arches;
    const float off_crown = (2 * glm::fract(arch) - 1) / (1 - pier_share);
    const bool open = arch > 0 && arch < arches && std::abs(off_crown) < 1;
    const float from_end = std::min(distance, axis.length - distance);
    const float parapet = 0.9F * smoothstep(-1.5F, 0.5F, from_end);
    const float flare = 0.7F * square(smoothstep(4.0F, -BridgeAxis::apron, from_end));
    add_section(
        mesh, previous,
        {axis.along * distance, perpendicular(axis.along), half_width + flare,
         open ? (deck - 0.55F) * std::sqrt(1 - square(off_crown)) : -4, deck, deck + parapet});
  }
}

void add_trestle(Mesh& mesh, const BridgeAxis& axis, float half_width) {
  const Material timber{to_linear({104, 84, 62}), Finish::plain};
  const Material boards{to_linear({140, 120, 94}), Finish::planks};
  const int bays = std::max(int(axis.length / 2.4F), 2);
  const auto station = [&](int bay) {
    return std::clamp(axis.length * float(bay) / float(bays), -BridgeAxis::apron,
                      axis.length + BridgeAxis::apron);
  };
  for (int bay = -2; bay <= bays + 1; ++bay) {
    const float from = station(bay);
    const float to = station(bay + 1);
    if (from == to) continue;
    mesh.face({axis.point(from, -half_width, 0), axis.point(from, half_width, 0),
               axis.point(to, half_width, 0), axis.point(to, -half_width, 0)},
              boards);
    for (const float side : {half_width, -half_width}) {
      mesh.beam(axis.point(from, side, -0.14F), axis.point(to, side, -0.14F), 0.32F, timber);
      if (bay < 0 || bay > bays) continue;
      mesh.beam(axis.point(from, side, -axis.deck_at(from) - 2), axis.point(from, side, 1.12F),
                0.17F, timber);
      for (const float rail : {0.5F, 1.0F}) {
        if (bay < bays)
          mesh.beam(axis.point(from, side, rail), axis.point(to, side, rail), 0.1F, timber);
      }
    }
  }
}

void add_stepping_stones(Mesh& mesh, const BridgeAxis& axis, float half_width) {
  constexpr float stride = 0.95F;  // metres
  Random random(key_of(mesh.origin));
  for (int i = 3; float(i + 3) * stride < axis.length; ++i) {
    const glm::vec2 place =
        on_map(axis.point(float(i) * stride, half_width + random.range(0.3F, 0.6F), 0));
    const Outline stone = circle(place, 0.45F, 6, direction(random.between(0, 1)));
    mesh.loft(stone, -0.8F, inflated(stone, -0.12F), random.range(0.2F, 0.3F),
              {to_linear({136, 132, 122}), Finish::plaster});
  }
}

}  // namespace

Mesh build_bridge(const Bridge& bridge) {
  if (bridge.kind == Bridge::Kind::curved) return build_curved_bridge(bridge);
  Mesh mesh{at_height(on_map(bridge.deck.front()), bridge.water), {}};
  const auto add = bridge.kind == Bridge::Kind::arched   ? add_arches
                   : bridge.kind == Bridge::Kind::timber ? add_trestle
                                                         : add_stepping_stones;
  add(mesh, BridgeAxis(bridge), float(bridge.width / 2));
  return mesh;
}

}  // namespace comarca
