#include "core/picture.h"
#include "mesh/buildings.h"

namespace comarca {

Mesh build_bridge(const Bridge& bridge, double road_width) {
  constexpr double slice = 0.4;   // metres
  constexpr double abutment = 4;  // solid at each end
  constexpr double widest_arch = 11;
  constexpr float pier_share = 0.16F;
  const Material stone{to_linear({160, 153, 138}), Finish::stone};
  const Material paving{to_linear({146, 136, 118}), Finish::paving};

  Mesh mesh{at_height(on_map(bridge.deck.front()), bridge.water), {}};
  const std::vector<double> knots = distances_along(on_map(bridge.deck));
  const double length = knots.back();
  Path course = respaced(on_map(bridge.deck), slice);
  relax(course, 12);
  const double span = std::max(length - 2 * abutment, length / 2);
  const double arches = std::ceil(span / widest_arch);

  // The cross-section at each slice, from the underside on one side over the deck to the other.
  std::vector<glm::vec3> before;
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

    const auto half = float(road_width / 2);
    const glm::vec2 middle = course[i] - on_map(mesh.origin);
    const glm::vec2 right = perpendicular(heading_at(course, i));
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
    for (std::size_t k = 0; k < before.size(); ++k) {
      const std::size_t next = (k + 1) % section.size();
      mesh.face({before[k], before[next], section[next], section[k]}, k == 3 ? paving : stone);
    }
    before = std::move(section);
  }
  return mesh;
}

}  // namespace comarca
