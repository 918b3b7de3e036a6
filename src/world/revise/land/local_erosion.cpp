#include "world/revise/land/local_erosion.h"

#include "terrain/erosion/steady_state.h"

namespace comarca {
namespace {

/// The heights as a base land. Beyond their lattice it repeats their rim.
BaseLand as_base_land(const LocalGround& ground, float relief) {
  BaseLand::Settings settings{};
  settings.map = ground.lattice.box();
  settings.relief = relief;
  settings.imported = keyed(map_grids([&](float here) { return here / relief; }, ground.height), 0);
  settings.import_weight = 1;
  settings.coastline = {[](Grid<float>& /*shares*/, const Lattice& /*lattice*/) {
    return std::optional<Grid<float>>();
  }};
  settings.volcanoes.tile = settings.map.size();
  settings.sketch = std::make_shared<const Sketch>();
  return {std::move(settings), std::nullopt};
}

/// The box of the cells that are to be eroded, if any are.
std::optional<Box> eroded_area(const NewForm& form, const Lattice& lattice) {
  std::optional<Box> area;
  for (int i = 0; i < form.erosion.size(); ++i) {
    const Box cell{lattice.at_index(i), lattice.at_index(i)};
    if (form.erosion[i] > 0) area = area.value_or(cell).joined(cell);
  }
  return area;
}

}  // namespace

void erode_form(const RevisionTask& task, const NewForm& form, LocalGround& ground) {
  constexpr double least_scale_cells = 3;
  const Recipe& recipe = task.recipe;
  const std::optional<Box> area = eroded_area(form, ground.lattice);
  if (!recipe.erosion.enabled || !area) return;

  const auto relief = float(recipe.map.relief);
  const Domain domain{recipe.map.solve_lattice(), ground.lattice.spacing, *area, *area, *area,
                      recipe.map.tile()};
  const BaseLand base = as_base_land(ground, relief);
  const Network network = grow_network(task.seed(), relief, false, domain, base, {}, task.job);
  const Field eroded =
      balance_erosion(recipe.erosion, float(recipe.erosion.steepening(relief, recipe.noise.scale)),
                      task.seed(), relief, domain, base, {}, network, task.job)
          .height;

  // A high-pass filter that gives no weight to the cells which were not solved.
  const Grid<float> solved =
      make_grid(ground.lattice.cols, ground.lattice.rows, [&](int col, int row) {
        return eroded.lattice.box().contains(ground.lattice.at(col, row)) ? 1.0F : 1e-4F;
      });
  const Grid<float> change = map_grids(
      std::minus<>(), resample(eroded.values, eroded.lattice, ground.lattice, Filter::linear),
      ground.height);
  const double cells = std::max(form.scale / ground.cell, least_scale_cells);
  const Grid<float> sums = smoothed(map_grids(std::multiplies<>(), change, solved), cells);
  const Grid<float> weights = smoothed(solved, cells);
  for (int i = 0; i < change.size(); ++i) {
    if (form.erosion[i] > 0)
      ground.height[i] += form.erosion[i] * ground.fade[i] * (change[i] - sums[i] / weights[i]);
  }
}

}  // namespace comarca
