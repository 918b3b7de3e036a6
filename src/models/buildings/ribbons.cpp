// Meshes of roads and lanes, draped over the ground for export.
#include "core/geometry/picture.h"
#include "core/geometry/shape_index.h"
#include "models/buildings/buildings.h"

namespace comarca {
namespace {

/// Adds a strip along `course`, `lift` metres above the ground, except where it crosses `bridges`.
void add_ribbon(Mesh& mesh, const Path& course, double width, Paving paving, double lift,
                const SampledGround& ground, const ShapeIndex& bridges) {
  constexpr double step = 2.5;  // metres
  const std::array<Material, paving_names.size()> materials{
      {{to_linear({138, 122, 96}), Finish::gravel},
       {to_linear({164, 152, 130}), Finish::gravel},
       {to_linear({146, 136, 118}), Finish::paving}}};
  for (const Path& part : parts_within(course, ground.lattice.box())) {
    const Path path = respaced(part, step);
    const auto edge = [&](int point, double side) {
      const glm::dvec2 place =
          path[point] + perpendicular(heading_at(path, point)) * (side * width / 2);
      return glm::vec3(at_height(place, ground.height_at(place) + lift) - mesh.origin);
    };
    for (int i = 1; i < std::ssize(path); ++i) {
      if (bridges.any_within(path[i - 1], 0) && bridges.any_within(path[i], 0)) continue;
      for (const double side : {-1.0, 0.0})
        mesh.face({edge(i - 1, side), edge(i - 1, side + 1), edge(i, side + 1), edge(i, side)},
                  materials[int(paving)]);
    }
  }
}

}  // namespace

Structure ribbons_on(const SampledGround& ground, const Settlement& settlement) {
  const glm::dvec3 origin = at_height(ground.lattice.box().centre(), 0.0);
  return {"ways", 0, origin, 0, [&ground, &settlement, origin](Fineness /*fineness*/) {
            ShapeIndex bridges;
            for (const Bridge& bridge : settlement.bridges) {
              if (bridge.kind != Bridge::Kind::ford) bridges.add_line(bridge.deck, 0.5);
            }
            Mesh mesh{origin, {}};
            // Each road and lane is lifted by a slightly different height, against z-fighting at
            // junctions.
            int count = 0;
            for (const Road& road : settlement.roads) {
              const float paving =
                  settlement.road_paving(*ground.climate, road.points[road.points.size() / 2]);
              add_ribbon(mesh, on_map(road.own()), settlement.road_width,
                         Paving(round_to_int(2 * paving)), 0.09 + 0.004 * (count++ % 5), ground,
                         bridges);
            }
            for (const Lane& lane : settlement.lanes)
              add_ribbon(mesh, on_map(lane.points), lane.width, lane.paving,
                         0.05 + 0.004 * (count++ % 8), ground, bridges);
            return mesh;
          }};
}

}  // namespace comarca
