#include "viewer/render/scene/flow.h"

namespace comarca {

Picture pack_flow(const DrainedTerrain& terrain, const Lattice& lattice) {
  constexpr double max_speed = 4;          // metres a second; as in shaders/water/waves.glsl
  constexpr double rapids_grade = 0.035;   // the grade (fall over run) at which foam starts
  constexpr double waterfall_grade = 0.4;  // the further grade at which the water is all foam
  constexpr double foam_decay_length = 9;  // metres; the distance over which foam decays downstream
  const auto texel = [](glm::dvec2 velocity, double foam) {
    const glm::vec2 share = 0.5 + 0.5 * velocity / max_speed;
    return Rgba(to_byte(share.x), to_byte(share.y), to_byte(float(foam)), 0);
  };
  Picture flow(lattice.cols, lattice.rows, texel({0, 0}, 0));
  // Distance to the nearest river so far, as a share of its reach.
  Grid<float> nearest(lattice.cols, lattice.rows, 1);
  for (const River& river : terrain.rivers) {
    double foam = 0;
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      const glm::dvec2 from = on_map(river.points[i - 1]);
      const glm::dvec2 step = on_map(river.points[i]) - from;
      const double run = glm::length(step) + 1e-9;
      const double grade = std::abs(river.points[i - 1].y - river.points[i].y) / run;
      foam = std::max(foam * foam_decay_length / (foam_decay_length + run),
                      std::sqrt(saturate((grade - rapids_grade) / waterfall_grade)));
      const Rgba value = texel(step / run * river_speed(grade), foam);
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
