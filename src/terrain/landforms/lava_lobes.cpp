// Each lobe buds from the front of a recent one, mostly downhill (de' Michieli Vitturi and Tarquini
// 2018). Lobes widen as the slope eases, so a narrow channel ends in a broad, fingered field.
#include "terrain/landforms/lava_lobes.h"

namespace comarca {

void spread_lobes(const Volcano& volcano, glm::dvec2 source, double length, Hash seed,
                  const Field& ragged, Grid<float>& lava) {
  constexpr std::size_t most_lobes = 170;
  constexpr double narrowest = 0.018;  // a lobe's radius, in volcano radii
  constexpr double widest = 0.085;
  constexpr double stride = 0.6;       // lobe radii from its parent
  constexpr double scatter = 0.2;      // turns either side of downhill
  constexpr double oldest_parent = 9;  // lobes back, at the flow's end
  constexpr float fraying = 0.3F;      // lobe radii
  constexpr double front_cells = 2.2;  // a steeper front would show the grid
  const Lattice& lattice = ragged.lattice;
  const double first = glm::distance(source, volcano.centre);
  Random random(seed);
  const double veer = random.between(-0.04, 0.04);
  Grid<float> flow(lattice.cols, lattice.rows);
  std::vector<glm::dvec2> lobes{source};
  for (double run = 0; run < 1 && lobes.size() < most_lobes;) {
    const int back = int(square(random.between(0, 1)) * (1 + oldest_parent * run));
    const glm::dvec2 parent = lobes[std::max<std::ptrdiff_t>(std::ssize(lobes) - 1 - back, 0)];
    const double radius = volcano.radius * blend(narrowest, widest, run) * random.between(0.6, 1.2);
    const glm::dvec2 downhill = glm::normalize(parent - volcano.centre);
    const glm::dvec2 turn =
        direction(veer + scatter * blend(0.5, 1.2, run) * random.between(-1, 1));
    const glm::dvec2 lobe = lobes.emplace_back(
        parent + (turn.x * downhill + turn.y * perpendicular(downhill)) * (stride * radius));
    run = std::max(run, (glm::distance(lobe, volcano.centre) - first) / length);
    const double front = front_cells * lattice.spacing;
    lattice.for_each_in(Box{lobe, lobe}.grown(2 * radius + front), [&](int col, int row) {
      const double inside = radius * (1 + fraying * ragged.values(col, row)) -
                            glm::distance(lattice.at(col, row), lobe);
      flow(col, row) = std::max(flow(col, row), float(smoothstep(-front / 2, front / 2, inside)));
    });
  }
  lava = map_grids(std::plus<>(), lava, flow);
}

}  // namespace comarca
