#include "terrain/landforms/mesas.h"

#include "noise/noise.h"
#include "terrain/erosion/slopes.h"

namespace comarca {
namespace {

/// The distance in metres to the edge of the area where `above` is positive. Inside that area it is
/// negative, and at least minus one cell.
Grid<float> rim_distances(const Grid<float>& above, const Lattice& lattice) {
  constexpr float far = 1e9F;
  const auto cell = float(lattice.spacing);
  Grid<float> distances =
      limit_rise(make_grid(lattice.cols, lattice.rows,
                           [&](int col, int row) {
                             const float grade = glm::length(gradient_at(above, col, row, cell));
                             const float away = -above(col, row) / std::max(grade, 1e-6F);
                             return away < 0 ? std::max(away, -cell) : (away < cell ? away : far);
                           }),
                 cell);
  return distances;
}

/// Metres by which the caprock lies under its greatest height, in mesas that are `tall` metres. It
/// dips and folds, and the valleys of the land beneath are printed on it.
Grid<float> caprock_sag(double dip, float tall, Seed seed, const Field& ground) {
  constexpr double fold_length = 11;     // mesa heights
  constexpr float deepest_fold = 0.45F;  // mesa heights
  constexpr double valley_size = 0.5;    // mesa heights
  constexpr float valley_share = 0.9F;   // of the depth that they had
  constexpr float deepest = 0.7F;        // mesa heights
  const Lattice& lattice = ground.lattice;
  if (dip == 0 || tall <= 0) return {lattice.cols, lattice.rows};
  return map_grids(
      [=, amount = float(dip)](float fold, float here, float around) {
        const float sag =
            deepest_fold * tall * saturate(0.5F + 0.7F * fold) + valley_share * (around - here);
        return amount * std::min(sag, deepest * tall);
      },
      sample_noise({.scale = fold_length * tall, .octaves = 2, .persistence = 0.3},
                   mix(seed, "caprock"), lattice),
      ground.values, smoothed(ground.values, valley_size * tall / lattice.spacing));
}

}  // namespace

Params describe(MesaParams& p) {
  using enum Rank;
  return {
      {"height", "Mesas", &p.height, "Of their cliffs and scree together; 0 for none.", main,
       within(0, 5000), "m", slider(0, 400)},
      {"level", "Caprock level", &p.level,
       "Land above this share of the relief has caprock. Higher leaves smaller mesas.", main,
       within(0, 1)},
      {"cliff", "Cliff", &p.cliff, "The share of the height that is a sheer cliff.", more,
       within(0, 1)},
      {"dip", "Dip", &p.dip,
       "Tilts and warps the caprock, and lets streams cut into it. At 0 every top is level.", more,
       within(0, 1)},
      {"buttes", "Buttes", &p.buttes, "Breaks the rims into promontories and outlying towers.",
       more, within(0, 1)},
  };
}

ErodedHeights raise_mesas(const MesaParams& params, Seed seed, float relief, ErodedHeights land) {
  constexpr float cliff_grade = 3.4F;    // 74 degrees
  constexpr float scree_grade = 0.7F;    // 35 degrees, where it leaves the cliff
  constexpr float butte_relief = 0.16F;  // of the relief: the unevenness of the caprock's strength
  constexpr double butte_spacing = 3.2;  // mesa heights
  constexpr double fan_spacing = 1.1;    // mesa heights
  constexpr float fan_swing = 0.3F;      // of the distance from the cliff
  constexpr double rim_rounding = 0.14;  // mesa heights
  constexpr float full_height = 0.03F;   // of the relief: lower mesas flatten the land only in part
  constexpr float full_scree = 0.3F;     // of the apron's thickness
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  const auto level = float(params.level) * relief;
  const float highest = std::min(level + float(params.height), relief);
  const double scale = std::max(params.height, 4 * lattice.spacing);
  const Grid<float> strength =
      sample_noise({.scale = butte_spacing * scale, .octaves = 5, .persistence = 0.42},
                   mix(seed, "buttes"), lattice);
  const Grid<float> fans =
      sample_noise({.scale = fan_spacing * scale, .octaves = 2}, mix(seed, "fans"), lattice);
  const Grid<float> to_rim = rim_distances(
      map_grids(
          [&](float ground, float hard) {
            return ground - level + butte_relief * relief * float(params.buttes) * hard;
          },
          smoothed(height.values, rim_rounding * scale / lattice.spacing), strength),
      lattice);

  const Grid<float> sag = caprock_sag(params.dip, highest - level, seed, height);
  Grid<float> scree(lattice.cols, lattice.rows);
  const float share = saturate(float(params.height) / (full_height * relief));
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float& here = height.values(col, row);
    const float top = highest - sag(col, row);
    const float cliff = (top - level) * float(params.cliff);
    const float apron = std::max(top - level - cliff, 1e-3F);
    const float away = std::max(to_rim(col, row), 0.0F);
    const float from_cliff = std::max(away - cliff / cliff_grade, 0.0F);
    // The apron is a parabola, which eases from the angle of repose into the land around.
    const float thickness = square(saturate(
        1 - scree_grade * from_cliff *
                (1 - fan_swing * fans(col, row) * saturate(from_cliff / apron)) / (2 * apron)));
    const float foot = blend(std::min(here, top - cliff), top - cliff, thickness);
    here = blend(
        here,
        std::max(foot, top - std::min(cliff_grade * away, cliff + scree_grade * from_cliff * 4)),
        share);
    scree(col, row) = from_cliff > 0 ? share * smoothstep(0.0F, full_scree, thickness) : 0;
  });
  constexpr double brink_cells = 0.55;  // a sharper brink would show the grid
  height.values =
      smoothed(std::move(height.values), share * (brink_cells + brink_cells / 2 * params.dip));
  land.fields.publish(FieldId::scree, std::move(scree));
  land.reshaped = true;
  return land;
}

}  // namespace comarca
