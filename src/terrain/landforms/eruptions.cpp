#include "terrain/landforms/eruptions.h"

#include "core/geometry/curve.h"
#include "noise/noise.h"
#include "terrain/erosion/network.h"
#include "terrain/hydrology/drainage.h"
#include "terrain/landforms/lava_lobes.h"

namespace comarca {
namespace {

/// Opens a horseshoe in one side of the crater, as a collapse or a flow of lava leaves.
void breach_rim(const Volcano& volcano, Field& height) {
  // In crater radii.
  constexpr float length = 5;
  constexpr float deepest = 0.5F;
  constexpr float narrowest = 0.3F;
  constexpr float wall_width = 0.45F;

  constexpr float flare = 0.22F;  // widening for each unit of length
  const auto radius = float(volcano.crater_radius);
  Random random(mix(volcano.seed, "breach"));
  const glm::vec2 way = direction(random.between(0, 1));
  const float depth = deepest * radius * volcano.history * random.range(0.3F, 1);
  const float wall = std::max(wall_width, 2 * float(height.lattice.spacing) / radius);
  height.lattice.for_each_in(
      Box{volcano.centre, volcano.centre}.grown(1.2F * length * radius), [&](int col, int row) {
        const glm::vec2 offset = glm::vec2(height.lattice.at(col, row) - volcano.centre) / radius;
        const float along = glm::dot(offset, way);
        const float aside =
            std::abs(glm::dot(offset, perpendicular(way)) + 0.15F * float(sin_turns(0.37 * along)));
        height.values(col, row) -= depth * smoothstep(0.3F, 1.0F, along) *
                                   smoothstep(length, 1.0F, along) *
                                   smoothstep(wall, 0.0F, aside - narrowest - flare * along);
      });
}

/// Cuts a bowl into the summit.
void open_crater(const Volcano& volcano, Field& height) {
  constexpr float depth = 0.62F;         // crater radii
  constexpr float floor_radius = 0.25F;  // crater radii
  constexpr float rim_swing = 0.3F;      // amplitude of the rim's noise, in crater radii
  constexpr float notch_depth = 0.3F;    // crater radii
  constexpr float floor_grade = 1e-3F;   // makes the centre the lowest point
  const auto radius = float(volcano.crater_radius);
  const Box reach = Box{volcano.centre, volcano.centre}.grown(3 * radius);
  const Lattice around = lattice_around(reach, volcano.crater_radius / 12);
  const Field ragged{around, sample_fbm(volcano.crater_radius, 3, volcano.seed, around)};
  height.lattice.for_each_in(reach, [&](int col, int row) {
    const float away = float(glm::distance(height.lattice.at(col, row), volcano.centre)) / radius;
    const float wall = std::max(away * (1 + rim_swing * (1 + 1.5F * volcano.history) *
                                                ragged.at(height.lattice.at(col, row))) -
                                    floor_radius,
                                0.0F) /
                       (1 - floor_radius);
    const float bowl = volcano.summit - depth * radius * (1 - wall * std::sqrt(wall));
    // An old rim has crumbled into peaks and notches.
    height.values(col, row) -= volcano.history * notch_depth * radius *
                               smoothstep(2.2F, 1.0F, away) * smoothstep(0.3F, 0.9F, away) *
                               saturate(0.3F + 2 * ragged.at(height.lattice.at(col, row)));
    height.values(col, row) = std::min(height.values(col, row), bowl + floor_grade * radius * away);
  });
  if (volcano.history > 0) breach_rim(volcano, height);
}

/// Places a cinder cone on the flank, 0.42 to 0.85 radii from the centre. Only one that is near
/// `area` gets its true height, which is slow to find.
Volcano side_vent(const Volcano& volcano, int index, const BaseLand& base, const Box& area) {
  constexpr double grade = 0.36;         // from foot to rim
  constexpr double crater_share = 0.22;  // of the cone's radius
  Random random(mix(volcano.seed, index));
  const double bearing = random.between(0, 1);
  const glm::dvec2 centre =
      volcano.centre + direction(bearing) * volcano.radius * random.between(0.42, 0.85);
  const double radius = volcano.radius * random.between(0.09 - 0.05 * volcano.history, 0.15);
  const bool is_near = area.grown(2 * radius).contains(centre);
  const float ground = is_near ? base.sample(lattice_from(centre, {1, 1}, 1))[0] : 0;
  const Hash seed = random.next();
  // An old vent has worn down, and its crater has widened.
  const double worn = volcano.history * square(random.between(0, 1));
  return {centre,
          radius,
          crater_share * radius * (1 + worn / 2),
          ground + float(grade * radius * (1 - worn / 2)),
          seed,
          volcano.history};
}

/// The path of a lava flow from `source` down the cone, with its half-width as each point's y. It
/// depends on no solved heights, so neighbouring regions agree on it.
std::vector<glm::dvec3> lava_course(const Volcano& volcano, glm::dvec2 source, double length,
                                    Random& random) {
  constexpr int steps = 40;
  constexpr double widest = 0.05;  // half-width, in volcano radii
  const double sway = random.between(0, 1);
  const double swell = random.between(0, 1);
  std::vector<glm::dvec3> course;
  glm::dvec2 place = source;
  for (int i = 0; i <= steps; ++i) {
    const double run = double(i) / steps;
    const glm::dvec2 outward = glm::normalize(place - volcano.centre);
    // The flow widens from 15% at its source. Sine waves of unrelated frequencies vary its width
    // and its heading.
    const double width =
        widest * volcano.radius * blend(0.15, 1.0, run) * (1 + 0.35 * sin_turns(swell + 3.1 * run));
    course.push_back(at_height(place, width));
    const double veer = 0.45 * sin_turns(sway + 1.6 * run) + 0.3 * sin_turns(swell + 4.3 * run);
    place += glm::normalize(outward + veer * perpendicular(outward)) * (length / steps);
  }
  return course;
}

/// Paints a flow's coverage, from 0 to 1, into `lava`. `ragged` is noise that frays its edges.
void pour(const std::vector<glm::dvec3>& course, const Lattice& lattice, const Grid<float>& ragged,
          Grid<float>& lava) {
  constexpr float fraying = 0.9F;     // half-widths
  constexpr float edge_fade = 0.35F;  // half-widths
  sweep(
      course, lattice, [&](int segment) { return 2 * course[segment + 1].y; },
      [&](int col, int row, const Projection& nearest) {
        const double width =
            blend(course[nearest.segment].y, course[nearest.segment + 1].y, nearest.along);
        const auto inside = float(1 - nearest.distance / width) + fraying * ragged(col, row);
        lava(col, row) = std::max(lava(col, row), smoothstep(0.0F, edge_fade, inside));
      });
}

/// Opens the `craters` of `all` the volcanoes and of their vents, and lets their ash fall.
void open_craters(const std::vector<Volcano>& all, const std::vector<Volcano>& craters, Hash seed,
                  float sea_level, ErodedHeights& land) {
  constexpr float ash_grade = 0.004F;
  constexpr double ash_margin = 0.4;  // volcano radii beyond the foot
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  // Worn craters are opened before the ash falls, which fills the pits among their notches. Water
  // gets into a worn vent, so only a summit's crater is a sink.
  for (const Volcano& crater : craters) {
    if (crater.history > 0) open_crater(crater, height);
  }
  Mask outlets = find_outlets(height.values, sea_level);
  for (const Volcano& volcano : all) {
    if (volcano.history == 0 || !lattice.box().contains(volcano.centre)) continue;
    land.sinks.push_back(volcano.centre);
    mark_places(outlets, lattice, {volcano.centre});
  }
  // Ash fills the valleys that flows and vents have dammed.
  Grid<float> brims = height.values;
  fill_to_drain(brims, outlets, make_flow_bias(lattice, seed), ash_grade * float(lattice.spacing));
  for (const Volcano& volcano : all) {
    lattice.for_each_in(volcano.box().grown(ash_margin * volcano.radius),
                        [&](int col, int row) { height.values(col, row) = brims(col, row); });
  }
  for (const Volcano& crater : craters) {
    if (crater.history > 0) continue;
    open_crater(crater, height);
    if (lattice.box().contains(crater.centre)) land.sinks.push_back(crater.centre);
  }
}

}  // namespace

ErodedHeights erupt(const VolcanoField& volcanoes, float sea_level, const BaseLand& base,
                    const Waterways& planned, ErodedHeights land) {
  constexpr int summit_flows = 3;
  constexpr float lava_thickness = 0.005F;  // volcano radii
  constexpr float lava_fill = 0.75F;        // of the depth of the gullies that it covers
  constexpr double lobe_size = 0.09;        // volcano radii: the scale of the flows' ragged edges
  constexpr double source_distance = 1.2;   // crater radii from the centre to a summit flow
  constexpr double flow_reach = 1.25;       // volcano radii from the centre, with `lava` at 1
  constexpr double gully_blur = 0.03;       // volcano radii
  const VolcanoParams& params = volcanoes.params;
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  const std::vector<Volcano> all = volcanoes.near(lattice.box());
  const Grid<float> cones = planned_base(base, planned, lattice);
  Grid<float> lava(lattice.cols, lattice.rows);
  std::vector<Volcano> craters;
  for (const Volcano& volcano : all) {
    const Grid<float> ragged =
        sample_noise({.scale = lobe_size * volcano.radius, .octaves = 3, .persistence = 0.55},
                     volcano.seed, lattice);
    std::vector<Volcano> vents;
    Grid<float> flows(lattice.cols, lattice.rows);
    for (int i = 0; i < summit_flows + params.vents; ++i) {
      Random random(mix(mix(volcano.seed, "flows"), i));
      glm::dvec2 source = volcano.centre +
                          direction(random.between(0, 1)) * volcano.crater_radius * source_distance;
      if (i >= summit_flows)
        source = vents.emplace_back(side_vent(volcano, i, base, lattice.box())).centre;
      const double length = (flow_reach * volcano.radius - glm::distance(source, volcano.centre)) *
                            params.lava * random.between(0.7, 1.5);
      // Every fourth source has no flow.
      if (length <= 0 || i % 4 == 3) continue;
      volcano.history > 0
          ? spread_lobes(volcano, source, length, random.next(), {lattice, ragged}, flows)
          : pour(lava_course(volcano, source, length, random), lattice, ragged, flows);
    }
    const double cells = volcano.radius / lattice.spacing;
    const Grid<float> filled = smoothed(height.values, gully_blur * cells);
    parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
      const float near = volcano.nearness(lattice.at(col, row));
      float& here = height.values(col, row);
      const float covered = std::min(flows(col, row), 1.0F);
      here += covered * lava_fill * (filled(col, row) - here);
      // How much of the uneroded cone is restored. The summit is restored whatever its age.
      const float youth =
          std::max(float(1 - params.age) * smoothstep(0.0F, 0.5F - 0.4F * volcano.history, near),
                   smoothstep(0.45F + volcano.history / 4, 1.12F - volcano.history / 10, near));
      here = blend(here, cones(col, row), youth) +
             flows(col, row) * lava_thickness * (1 + volcano.history / 2) * float(volcano.radius) *
                 (1 + ragged(col, row));
      lava(col, row) = std::max(lava(col, row), covered);
    });
    for (const Volcano& vent : vents) raise_cone(vent, lattice, height.values);
    craters.insert(craters.end(), vents.begin(), vents.end());
    craters.push_back(volcano);
  }
  open_craters(all, craters, volcanoes.seed, sea_level, land);
  land.fields.publish(FieldId::lava, std::move(lava));
  land.reshaped = true;
  return land;
}

}  // namespace comarca
