#include "terrain/hydrology/basins.h"

#include "noise/noise.h"

namespace comarca {

void sink_basins(Field& height, const std::vector<Basin>& basins, const ErosionTask& task) {
  if (basins.empty()) return;
  constexpr double lobe_size = 0.44;      // valley sizes
  constexpr double lobe_amplitude = 1.3;  // radii
  constexpr double least_radius = 0.4;    // as a fraction of the basin's nominal radius
  const Grid<float> lobes =
      sample_fbm(lobe_size * task.params.valley_size, 3, mix(task.seed, "basins"), height.lattice);
  for (const Basin& basin : basins) {
    const Box reach = Box{basin.centre, basin.centre}.grown(basin_reach * basin.radius);
    height.lattice.for_each_in(reach, [&](int col, int row) {
      const double radius = basin.radius * std::clamp(1 + lobe_amplitude * lobes(col, row),
                                                      least_radius, basin_reach);
      const double away = glm::distance(height.lattice.at(col, row), basin.centre) / radius;
      height.values(col, row) -= basin.depth * float(square(saturate(1 - away * away)));
    });
  }
}

}  // namespace comarca
