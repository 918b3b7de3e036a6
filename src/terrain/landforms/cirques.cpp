// A cirque is a bowl about three times as long as its headwall is high (Evans 2006), with a gentle
// floor that opens downhill. Where two meet, an arete is left between them.
#include "terrain/landforms/cirques.h"

#include "noise/noise.h"

namespace comarca {
namespace {

struct Cirque {
  glm::dvec2 centre;
  glm::vec2 uphill;  ///< a unit vector
  float floor;       ///< metres: the height at its centre
  float radius;      ///< metres from the centre to the foot of the wall
};

/// The lowest place of `ground` within `reach` metres of `place`.
glm::dvec2 lowest_near(glm::dvec2 place, double reach, const Field& ground) {
  constexpr int tries = 12;
  glm::dvec2 lowest = place;
  for (int i = 0; i < tries; ++i) {
    const glm::dvec2 other =
        place + direction(double(i) / tries) * (i % 2 == 0 ? reach : reach / 2);
    if (ground.at(other) < ground.at(lowest)) lowest = other;
  }
  return lowest;
}

/// At most one in each square of a world-wide grid, in the hollow nearest to a hashed place.
std::vector<Cirque> site_cirques(const GlacierParams& params, Seed seed, float relief,
                                 const Field& height) {
  // In trough widths.
  constexpr double spacing = 0.95;
  constexpr float least_radius = 0.2F;
  constexpr float greatest_radius = 0.5F;
  constexpr double slope_blur = 0.3;

  constexpr float snow_band = 0.12F;  // of the relief
  constexpr float depth = 0.2F;       // radii under the hollow
  const Lattice& lattice = height.lattice;
  const Field broad{lattice, smoothed(height.values, slope_blur * params.width / lattice.spacing)};
  const Field hollows{
      lattice, map_grids(std::minus<>(),
                         smoothed(height.values, slope_blur * params.width / lattice.spacing / 4),
                         broad.values)};
  const Lattice squares =
      seed.period.dividing(lattice.box(), std::max(spacing * params.width, 8 * lattice.spacing));
  std::vector<Cirque> cirques;
  squares.for_each_in(squares.box(), [&](int col, int row) {
    Random random(seed.of_cell(squares, col, row));
    const glm::dvec2 offset{random.between(-0.4, 0.4), random.between(-0.4, 0.4)};
    const glm::dvec2 centre =
        lowest_near(squares.at(col, row) + offset * squares.spacing, squares.spacing / 4, hollows);
    const float size = random.range(least_radius, greatest_radius) * float(params.width);
    // A cirque grows in as the snow line falls, so that no slider makes one jump.
    const float radius =
        size *
        smoothstep(-snow_band, snow_band, broad.at(centre) / relief - float(params.snow_line)) *
        saturate(4 * (1.25F * float(params.cirques) - random.range(0, 1)));
    const glm::ivec2 cell = lattice.nearest(centre);
    const glm::vec2 slope = gradient_at(broad.values, cell.x, cell.y, lattice.spacing);
    if (radius > 0)
      cirques.push_back({centre, slope / (glm::length(slope) + 1e-6F),
                         height.at(centre) - depth * radius + (size - radius) / 2, radius});
  });
  return cirques;
}

}  // namespace

ErodedHeights dig_cirques(const GlacierParams& params, Seed seed, float relief,
                          ErodedHeights land) {
  constexpr float floor_grade = 0.22F;
  constexpr float wall_grade = 1.05F;
  constexpr float reach = 3;      // radii
  constexpr float mouth = 0.55F;  // the share of a distance downhill that counts toward the wall
  constexpr double knob_size = 0.35;    // trough widths
  constexpr float knob_height = 0.04F;  // trough widths
  constexpr float wall_sway = 0.3F;     // radii
  constexpr float kept_gullies = 0.35F;
  constexpr float buried_gullies = 0.6F;
  constexpr float ice_band = 0.12F;     // of the relief
  constexpr float scoured_depth = 12;   // metres
  constexpr double crest_cells = 0.55;  // a sharper crest would show the grid
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  seed = mix(seed, "cirques");
  const Grid<float> knobs = sample_noise({.fractal = Fractal::billow,
                                          .scale = knob_size * params.width,
                                          .octaves = 4,
                                          .persistence = 0.5},
                                         seed, lattice);
  const Grid<float> sway =
      sample_noise({.scale = params.width / 2, .octaves = 3}, mix(seed, "walls"), lattice);
  const Grid<float> smooth =
      smoothed(height.values, knob_size * params.width / 4 / lattice.spacing);
  Grid<float> cut(lattice.cols, lattice.rows);
  for (const Cirque& cirque : site_cirques(params, seed, relief, height)) {
    lattice.for_each_in(
        Box{cirque.centre, cirque.centre}.grown(reach * cirque.radius), [&](int col, int row) {
          const glm::vec2 offset = glm::vec2(lattice.at(col, row) - cirque.centre) / cirque.radius;
          const float up = glm::dot(offset, cirque.uphill);
          const float away =
              glm::length(offset - cirque.uphill * (std::min(up, 0.0F) * (1 - mouth))) *
              (1 + wall_sway * sway(col, row));
          // A hyperbola: level in the middle, and straight up the wall.
          const float wall = wall_grade * (std::sqrt(std::sqrt(1 + square(square(away)))) - 1);
          const float bowl = cirque.floor + cirque.radius * (floor_grade * up + wall) +
                             knob_height * float(params.width) * knobs(col, row) +
                             kept_gullies * (height.values(col, row) - smooth(col, row));
          cut(col, row) =
              std::max(cut(col, row), (height.values(col, row) - bowl) *
                                          smoothstep(reach, 0.7F * reach, glm::length(offset)));
        });
  }
  cut = smoothed(std::move(cut), crest_cells);
  // The ice between the cirques has buried the gullies, and left knobs of bare rock.
  const Grid<float> ice = map_grids(
      [line = float(params.snow_line) * relief, band = ice_band * relief,
       amount = float(params.cirques)](float ground, float depth) {
        return std::max(amount * smoothstep(line - band, line + band, ground),
                        smoothstep(0.0F, scoured_depth, depth));
      },
      smooth, cut);
  height.values = map_grids(
      [knob_metres = knob_height * float(params.width)](float here, float around, float depth,
                                                        float cover, float knob) {
        return here - depth +
               cover * smoothstep(scoured_depth, 0.0F, depth) *
                   (buried_gullies * std::max(around - here, 0.0F) + knob_metres * knob);
      },
      height.values, smooth, cut, ice, knobs);
  land.fields.publish(FieldId::scoured, ice);
  land.reshaped = true;
  return land;
}

}  // namespace comarca
