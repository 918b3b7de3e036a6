#include "render/scene/flow.h"

namespace comarca {

Picture pack_flow(const Terrain& terrain, const Lattice& lattice) {
  constexpr double fastest = 4;           // metres a second; as in shaders/water/water.glsl
  constexpr double first_rapids = 0.035;  // fall over run
  constexpr double waterfall = 0.4;
  constexpr double foam_run = 9;  // metres in which foam halves
  const auto texel = [](glm::dvec2 velocity, double white) {
    const glm::vec2 share = 0.5 + 0.5 * velocity / fastest;
    return Rgba(to_byte(share.x), to_byte(share.y), to_byte(float(white)), 0);
  };
  Picture flow(lattice.cols, lattice.rows, texel({0, 0}, 0));
  Grid<float> nearest(lattice.cols, lattice.rows, 1);  // in shares of a river's reach
  for (const River& river : terrain.rivers) {
    double white = 0;
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      const glm::dvec2 from = on_map(river.points[i - 1]);
      const glm::dvec2 step = on_map(river.points[i]) - from;
      const double run = glm::length(step) + 1e-9;
      const double grade = std::abs(river.points[i - 1].y - river.points[i].y) / run;
      white = std::max(white * foam_run / (foam_run + run),
                       std::sqrt(saturate((grade - first_rapids) / waterfall)));
      const Rgba value = texel(step / run * river_speed(grade), white);
      const double reach = river.widths[i] / 2 + 1.5 * lattice.spacing;
      const Box around = Box{from, from}.joined({from + step, from + step}).grown(reach);
      lattice.for_each_in(around, [&](int col, int row) {
        const glm::dvec2 offset = lattice.at(col, row) - from;
        const auto away = float(
            glm::distance(offset, step * saturate(glm::dot(offset, step) / square(run))) / reach);
        if (away >= nearest(col, row)) return;
        nearest(col, row) = away;
        flow(col, row) = value;
      });
    }
  }
  return flow;
}

}  // namespace comarca
