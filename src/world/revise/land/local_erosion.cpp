#include "world/revise/land/local_erosion.h"

#include "terrain/erosion/fluvial.h"
#include "terrain/erosion/slopes.h"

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

/// Cuts V-shaped valleys along the streams of the new form. The solve gives a small, smooth hill
/// only shallow ones, since few streams compete on it.
void incise_valleys(const NetworkLevel& streams, const Grid<float>& formed,
                    const Grid<float>& shares, float talus, LocalGround& ground) {
  constexpr float gully_area = 1500;  // square metres
  constexpr float valley_area = 12000;
  constexpr float deepest = 0.33F;    // of the form's height
  constexpr float deepest_cut = 25;   // metres
  constexpr float side_share = 0.5F;  // of the talus grade, which the sides add to the slope
  constexpr double relief_cells = 4;
  constexpr double rounding_cells = 0.7;
  const Grid<float> areas =
      resample(streams.drainage.area, streams.lattice, ground.lattice, Filter::linear);
  const Grid<float> relief =
      smoothed(map_grids([](float now, float before) { return std::abs(now - before); }, formed,
                         ground.before),
               relief_cells);
  Grid<float> depths(areas.cols(), areas.rows());
  for (int i = 0; i < depths.size(); ++i) {
    const float size = smoothstep(std::sqrt(gully_area), std::sqrt(valley_area),
                                  std::sqrt(areas[i]) * ground.cell);
    depths[i] = -std::min(deepest * relief[i], deepest_cut) * size * shares[i];
  }
  depths =
      smoothed(limit_rise(std::move(depths), side_share * talus * ground.cell), rounding_cells);
  for (int i = 0; i < depths.size(); ++i)
    ground.height[i] += depths[i] * ground.fade[i] * saturate(4 * shares[i]);
}

}  // namespace

void erode_form(const RevisionTask& task, const NewForm& form, LocalGround& ground) {
  constexpr double least_scale_cells = 3;
  constexpr double kept_scale = 0.2F;  // of the form's: wider changes are filtered out
  const Recipe& recipe = task.recipe;
  const std::optional<Box> area = eroded_area(form, ground.lattice);
  if (!recipe.erosion.enabled || !area) return;

  const auto relief = float(recipe.map.relief);
  const Domain domain{recipe.map.solve_lattice(), ground.lattice.spacing, *area, *area, *area,
                      recipe.map.tile()};
  const BaseLand base = as_base_land(ground, relief);
  const Network network =
      grow_fluvial_network(task.seed(), relief, false, domain, base, {}, task.job);
  ErosionParams params = recipe.erosion;
  params.valley_size =
      std::min(params.valley_size, std::max(2 * form.scale, 0.4 * params.valley_size));
  params.sediment = 0;
  const Field eroded =
      erode_fluvially(params, float(recipe.erosion.steepening(relief, recipe.noise.scale)),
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
  const double cells = std::max(kept_scale * form.scale / ground.cell, least_scale_cells);
  const Grid<float> sums = smoothed(map_grids(std::multiplies<>(), change, solved), cells);
  const Grid<float> weights = smoothed(solved, cells);
  // Erosion sets in gradually, or its edge would show as a ring.
  const Grid<float> shares =
      map_grids([](float share, float around) { return share * smoothstep(0.0F, 1.0F, around); },
                form.erosion, smoothed(form.erosion, cells / 2));
  const Grid<float> formed = ground.height;
  for (int i = 0; i < change.size(); ++i) {
    if (shares[i] > 0)
      ground.height[i] += shares[i] * ground.fade[i] * (change[i] - sums[i] / weights[i]);
  }
  incise_valleys(network.back(), formed, shares, grade_of(params.talus_angle), ground);
}

}  // namespace comarca
