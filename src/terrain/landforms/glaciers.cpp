// Snow above a line gathers into glaciers along the drainage. The more ice, the deeper and wider
// its trough, so a small tributary is left hanging above a large one, and the first ice digs a
// cirque.
#include "terrain/landforms/glaciers.h"

#include "noise/noise.h"
#include "terrain/erosion/levels.h"
#include "terrain/erosion/network.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

/// A parabolic bowl at one point of a glacier's path. A glacier's bowls overlap to form its trough.
struct Scoop {
  glm::dvec2 centre;
  float bed;     ///< the height of its lowest point
  float radius;  ///< metres at which its walls stand at 45 degrees
};

constexpr float scoop_reach = 2.3F;  // radii

/// Accumulates ice down the drainage, and returns a scoop for each cell that carries enough.
std::vector<Scoop> follow_ice(const GlacierParams& params, Seed seed, float relief,
                              const Lattice& lattice, Grid<float> height,
                              const Waterways& planned) {
  constexpr float snow_band = 0.08F;  // of the relief, either side of the snow line
  constexpr float melt = 0.12F;  // ablation below the snow line, relative to the snowfall above
  // The side of the square of snowfield that feeds a glacier, in trough widths.
  constexpr float first_ice = 0.2F;
  constexpr float cirque = 0.42F;
  constexpr float full_glacier = 3;

  constexpr float deepest = 0.26F;         // of the relief
  constexpr float cirque_depth = 0.3F;     // relative to `deepest`
  constexpr float cirque_radius = 0.55F;   // relative to a full trough's
  constexpr double straightening = 0.7;    // how far a scoop moves toward the one downstream
  constexpr float drainage_grade = 1e-3F;  // of filled depressions
  const RiverFloors floors(planned, lattice);
  const Mask outlets = floors.pin_outlets(height, deep_sea * relief);
  const Grid<std::uint32_t> flow_bias = make_flow_bias(lattice, seed);
  fill_to_drain(height, outlets, flow_bias, drainage_grade * float(lattice.spacing));
  Drainage drainage;
  drain(height, outlets, flow_bias, drainage);
  Grid<float> ice = map_grids(
      [&](float ground) {
        return blend(-melt, 1.0F,
                     smoothstep(-snow_band, snow_band, ground / relief - float(params.snow_line)));
      },
      height);
  for (const int cell : drainage.order) ice[drainage.receiver[cell]] += std::max(ice[cell], 0.0F);

  // No bed may lie below the planned river that it drains to. Ice also cuts the corners of its
  // valley.
  Mask on_floor(lattice.cols, lattice.rows);
  floors.mark(on_floor, height);
  Grid<float> lowest =
      map_grids([](float ground, bool pinned) { return pinned ? ground : 0; }, height, on_floor);
  Grid<glm::dvec2> course =
      make_grid(lattice.cols, lattice.rows, [&](int col, int row) { return lattice.at(col, row); });
  // With cirques, a trough is a chain of basins and narrows.
  constexpr float swell = 0.9F;
  const Grid<float> basins =
      sample_noise({.scale = 1.6 * params.width, .octaves = 1}, mix(seed, "basins"), lattice);
  std::vector<Scoop> scoops;
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int cell = drainage.order[i];
    lowest[cell] = lowest[drainage.receiver[cell]];
    const float size = std::sqrt(std::max(ice[cell], 0.0F)) * float(lattice.spacing / params.width);
    if (size <= first_ice) continue;
    course[cell] = blend(course[cell], course[drainage.receiver[cell]], straightening);
    const float grown = saturate((size - cirque) / (full_glacier - cirque));
    const float depth =
        deepest * relief * float(params.strength) * blend(cirque_depth, 1.0F, grown);
    const float radius = float(params.width / 2) * blend(cirque_radius, 1.0F, std::sqrt(grown)) *
                         (1 + swell * float(params.cirques) * basins[cell]);
    // The smallest glaciers' scoops are lifted out of the ground, so that troughs fade in.
    const float absent = smoothstep(cirque, first_ice, size) * (depth + radius);
    scoops.push_back({course[cell], std::max(height[cell] - depth, lowest[cell]) + absent, radius});
  }
  return scoops;
}

/// The lowest of the scoops' parabolic walls (Harbor 1992) at each sample.
Grid<float> trough_heights(const std::vector<Scoop>& scoops, const Lattice& lattice,
                           float above_all) {
  Grid<float> trough(lattice.cols, lattice.rows, above_all);
  parallel_blocks(lattice.rows, rows_per_block, [&](int begin, int end) {
    const Lattice band = lattice.part(0, begin, lattice.cols, end - begin);
    for (const Scoop& scoop : scoops) {
      const glm::vec2 middle = band.cell_of(scoop.centre);
      const float cells = scoop.radius / float(lattice.spacing);
      band.for_each_in(
          Box{scoop.centre, scoop.centre}.grown(scoop_reach * scoop.radius), [&](int col, int row) {
            const float squared =
                (square(float(col) - middle.x) + square(float(row) - middle.y)) / square(cells);
            // The second term lifts the wall clear of all land before the scoop ends.
            const float wall = scoop.radius * squared / 2 +
                               above_all * square(square(square(squared / square(scoop_reach))));
            trough(col, begin + row) = std::min(trough(col, begin + row), scoop.bed + wall);
          });
    }
  });
  return trough;
}

/// Near the sea, planes the land to a low platform (a strandflat) with knobs of hard rock:
/// skerries.
void scour_strandflat(double amount, Seed seed, float relief, float sea_level, double width,
                      Field& height) {
  constexpr float band = 0.13F;          // of the relief, either side of the sea
  constexpr float knob_height = 0.045F;  // of the relief
  constexpr float flat_depth = 0.006F;   // of the relief
  constexpr float planed = 0.85F;
  const Grid<float> knobs = sample_noise({.scale = width / 2, .octaves = 4, .persistence = 0.55},
                                         mix(seed, "skerries"), height.lattice);
  const Grid<float> regional = smoothed(height.values, width / 2 / height.lattice.spacing);
  height.values = map_grids(
      [&](float here, float around, float knob) {
        const float near = smoothstep(band, 0.0F, std::abs(here - sea_level) / relief) *
                           smoothstep(band / 3, -band / 3, (around - sea_level) / relief);
        const float flat = sea_level + relief * (knob_height * knob - flat_depth);
        return blend(here, flat, planed * saturate(2 * float(amount) * near));
      },
      height.values, regional, knobs);
}

}  // namespace

Params describe(GlacierParams& p) {
  using enum Rank;
  return {
      {"strength", "Glaciers", &p.strength,
       "How deeply ice has carved the valleys into troughs; 0 for none.", main, within(0, 1)},
      {"snow_line", "Ice age snow line", &p.snow_line,
       "Glaciers began above this share of the relief.", main, within(0, 1)},
      {"width", "Trough width", &p.width, "Of the largest glaciers' floors.", more, within(10, 1e5),
       "m", slider(100, 2000)},
      {"cirques", "Cirques", &p.cirques,
       "How many of the hollows above the snow line are bowls with steep walls, between sharp "
       "ridges.",
       main, within(0, 1)},
      {"skerries", "Skerries", &p.skerries, "Low, bare islets off the coast.", more, within(0, 1)},
  };
}

ErodedHeights carve_troughs(const GlacierParams& params, Seed seed, float relief, float sea_level,
                            const Domain& domain, const Waterways& planned, ErodedHeights land) {
  constexpr float kept_detail = 0.8F;    // fraction of the small gullies left on the troughs' walls
  constexpr float crag_height = 0.055F;  // trough widths
  constexpr double full_strength = 0.25;   // weaker ice leaves a part of the land as it was
  constexpr double height_blur = 0.7;      // coarse cells
  constexpr double trough_blur = 0.4;      // coarse cells
  constexpr double crag_size = 0.7;        // trough widths
  constexpr float floor_roughness = 0.1F;  // relative to that of the walls
  constexpr float knobbly_floor = 0.7F;    // the same, with `cirques` at 1
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  if (sea_level > no_water)
    scour_strandflat(params.skerries * smoothstep(0.0, full_strength, params.strength), seed,
                     relief, sea_level, params.width, height);

  // Ice is routed at the preview's resolution, so that a preview has the same troughs.
  const Lattice coarse =
      lattice_around(lattice.box(), std::max(lattice.spacing, draft_lattice(domain.grid).spacing));
  const Grid<float> smooth =
      smoothed(height.values, height_blur * coarse.spacing / lattice.spacing);
  GlacierParams bounded = params;
  bounded.width = std::min(params.width, domain.tile_side() / 4);
  const std::vector<Scoop> scoops =
      follow_ice(bounded, mix(seed, "ice"), relief, coarse,
                 resample(smooth, lattice, coarse, Filter::linear), planned);
  const Grid<float> trough = smoothed(trough_heights(scoops, lattice, 2 * relief),
                                      trough_blur * coarse.spacing / lattice.spacing);
  const Grid<float> crags =
      sample_noise({.scale = crag_size * params.width, .octaves = 5, .persistence = 0.5},
                   mix(seed, "crags"), lattice);
  const auto share = float(smoothstep(0.0, full_strength, params.strength));
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float& here = height.values(col, row);
    const float steepness = saturate(glm::length(gradient_at(trough, col, row, lattice.spacing)));
    const float rough = kept_detail * (here - smooth(col, row)) +
                        crag_height * float(params.width) * crags(col, row);
    here = blend(here,
                 std::min(here, trough(col, row) + blend(blend(floor_roughness, knobbly_floor,
                                                               float(params.cirques)),
                                                         1.0F, steepness) *
                                                       rough),
                 share);
  });
  land.reshaped = true;
  return land;
}

}  // namespace comarca
