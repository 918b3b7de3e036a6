// A floor is a surface of its own: the stream's bed, raised by its sediment and carried level to
// the sides. The ground is the higher of that surface and the rock, so the two meet at a crease.
#include "terrain/landforms/alluvium.h"

#include "noise/patches.h"
#include "terrain/erosion/slopes.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

/// The valleys to be filled.
struct Valleys {
  const Field& rock;
  const Grid<float>& estuary;  ///< metres to which sediment fills a valley that the sea has drowned
  RiverFloors planned;
  Drainage drainage{};
  Grid<float> basin{};  ///< the side of a square as large as each drainage area, in valley sizes
  Grid<float> grade{};  ///< rise over run of each cell's stream, averaged downstream
};

Valleys survey_valleys(const ErodedHeights& land, const Grid<float>& estuary, double valley_size,
                       Seed seed, float sea_level, const Waterways& planned) {
  constexpr float spill_grade = 1e-3F;
  constexpr float grade_memory = 0.8F;  // the weight of the grade downstream
  const Lattice& lattice = land.height.lattice;
  const auto cell = float(lattice.spacing);
  Valleys valleys{land.height, estuary, {planned, lattice}};
  const RiverFloors& floors = valleys.planned;
  Grid<float> filled = land.height.values;
  floors.pin(filled);
  filled = map_grids([](float rock, float silt) { return std::max(rock, silt); }, filled, estuary);
  Mask outlets = floors.pin_outlets(filled, sea_level);
  mark_places(outlets, lattice, land.sinks);
  const Grid<std::uint32_t> bias = make_flow_bias(lattice, seed);
  fill_to_drain(filled, outlets, bias, spill_grade * cell);
  Drainage& drainage = valleys.drainage;
  drain(filled, outlets, bias, drainage);
  floors.set_drainage_area(drainage.area);
  valleys.basin =
      map_grids([side = cell / float(valley_size)](float area) { return std::sqrt(area) * side; },
                drainage.area);
  valleys.grade = {lattice.cols, lattice.rows};
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int here = drainage.order[i];
    const int below = drainage.receiver[here];
    valleys.grade[here] = blend((filled[here] - filled[below]) / (cell * drainage.run[here]),
                                valleys.grade[below], grade_memory);
  }
  return valleys;
}

struct Floors {
  Grid<float> height;
  Grid<float> to_stream;  ///< metres down the drainage to a stream that has a floor
};

/// `deepest` is the depth in metres to which each cell's stream would bury a gentle valley.
Floors level_floors(const Valleys& valleys, const Grid<float>& deepest, float sea_level) {
  constexpr float first_basin = 0.22F;  // valley sizes
  constexpr float full_basin = 2.5F;
  constexpr float gentle_grade = 0.03F;  // steeper streams keep less of their sediment
  constexpr float steep_grade = 0.2F;
  constexpr float least_grade = 0.002F;  // of a floor along its stream
  // The grade that is added where the stream drains next to nothing.
  constexpr float side_valley_grade = 0.06F;
  constexpr float rock_share = 0.45F;    // of the rock's grade, that a floor has at most
  constexpr float camber = 0.02F;        // rise over run, away from the stream
  constexpr float coastal_share = 0.6F;  // of a bed's height above the sea, at most
  constexpr double blur_cells = 1.6;
  const Grid<float>& rock = valleys.rock.values;
  const Drainage& drainage = valleys.drainage;
  const auto cell = float(valleys.rock.lattice.spacing);
  Floors floors{
      map_grids(
          [=](float bed, float basin, float grade, float most, float silt) {
            const float size =
                std::sqrt(saturate((basin - first_basin) / (full_basin - first_basin)));
            const float depth = most * size * smoothstep(steep_grade, gentle_grade, grade);
            return std::max(bed + std::min(depth, coastal_share * std::max(bed - sea_level, 0.0F)),
                            silt);
          },
          rock, valleys.basin, valleys.grade, deepest, valleys.estuary),
      {rock.cols(), rock.rows()}};
  valleys.planned.pin(floors.height);
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int here = drainage.order[i];
    const int below = drainage.receiver[here];
    const float run = cell * drainage.run[here];
    // A floor that rose faster than the rock would bury a whole plain.
    const float steepest = rock_share * valleys.grade[here];
    if (valleys.basin[here] > first_basin) {
      floors.height[here] = std::max(
          floors.height[here],
          floors.height[below] +
              std::min(least_grade + side_valley_grade / square(1 + 2 * valleys.basin[here]),
                       steepest) *
                  run);
    } else {
      floors.height[here] =
          std::max(floors.height[below] + std::min(camber, steepest) * run, valleys.estuary[here]);
    }
    if (valleys.basin[here] < 1) floors.to_stream[here] = floors.to_stream[below] + run;
  }
  floors.height = smoothed(std::move(floors.height), blur_cells);
  floors.to_stream = smoothed(std::move(floors.to_stream), blur_cells);
  return floors;
}

/// The thickness in metres of the fans that steep side streams spread over the floors.
Grid<float> fan_thickness(const Valleys& valleys, const Floors& floors,
                          const Grid<float>& deepest) {
  constexpr float fan_grade = 0.085F;   // 5 degrees
  constexpr float least_basin = 0.12F;  // valley sizes
  constexpr float full_basin = 0.5F;
  constexpr float greatest_basin = 1.0F;
  constexpr float least_grade = 0.04F;
  constexpr float fan_stream_grade = 0.14F;
  constexpr float apex_depths = 2.2F;  // a fan's greatest thickness, over that of a floor
  constexpr double apex_blur = 0.7;    // cells
  constexpr float toe_grade = 0.12F;   // the main stream trims a fan that reaches it
  const auto cell = float(valleys.rock.lattice.spacing);
  // A fan needs room to spread. This is the share of the ground nearby that is floor.
  constexpr float narrow_valley = 0.15F;
  constexpr float open_valley = 0.4F;
  constexpr double room_cells = 6;
  const Grid<float> openness =
      smoothed(map_grids([](float floor, float rock) { return floor > rock ? 1.0F : 0.0F; },
                         floors.height, valleys.rock.values),
               room_cells);
  const Grid<float> apexes = map_grids(
      [](float rock, float floor, float basin, float grade, float most, float open) {
        const float apex = apex_depths * most * smoothstep(least_basin, full_basin, basin) *
                           smoothstep(least_grade, fan_stream_grade, grade);
        return basin < greatest_basin && rock - floor < apex
                   ? -apex * smoothstep(narrow_valley, open_valley, open)
                   : 0;
      },
      valleys.rock.values, floors.height, valleys.basin, valleys.grade, deepest, openness);
  return smoothed(
      map_grids([](float cone, float away) { return std::min(-cone, toe_grade * away); },
                limit_rise(apexes, fan_grade * cell), floors.to_stream),
      apex_blur);
}

/// The height in metres of the terraces: older floors, which the streams have since cut into. A
/// stream has swept them away over a belt that widens with its basin, and whose edge is a chain of
/// arcs.
Grid<float> terrace_heights(const Valleys& valleys, const Floors& floors,
                            const AlluviumRules& rules, Seed seed) {
  // In valley sizes.
  constexpr float highest_terrace = 0.012F;
  constexpr float arc_depth = 0.05F;
  constexpr float belt_width = 0.028F;  // half of it, for each valley size of the basin's width
  constexpr float widest_belt = 0.11F;
  constexpr float first_basin = 0.15F;
  constexpr float belt_basin = 0.7F;
  constexpr float belt_growth = 0.1F;  // the same as `belt_width`, where the belt begins

  constexpr double terrace_length = 1.6;  // rock sizes
  constexpr double arc_length = 0.3;      // rock sizes
  constexpr double belt_blur = 1.8;       // cells
  constexpr float riser_cells = 1.6F;
  const Lattice& lattice = valleys.rock.lattice;
  const auto cell = float(lattice.spacing);
  const auto valley = float(rules.valley_size);
  const Grid<float> to_belt = smoothed(
      limit_rise(map_grids(
                     [=](float basin) {
                       return basin > belt_basin
                                  ? valley *
                                        std::max(arc_depth - belt_growth * (basin - belt_basin),
                                                 -std::min(belt_width * basin, widest_belt))
                                  : valley;
                     },
                     valleys.basin),
                 cell),
      belt_blur);
  // A smaller stream cuts a notch, which tapers to its head.
  constexpr float notch_cells = 3.5F;  // from its middle to its brink
  constexpr double notch_blur = 0.7;   // cells
  const Grid<float> notches = smoothed(
      limit_rise(map_grids([](float basin) { return smoothstep(belt_basin, first_basin, basin); },
                           valleys.basin),
                 1 / notch_cells),
      notch_blur);
  return map_grids(
      [=, highest = highest_terrace * valley * float(rules.sediment), sea = rules.sea_level](
          float away, float arc, float presence, float floor, float notch) {
        const float height =
            std::min(highest * saturate(0.35F + 1.2F * presence), std::max(floor - sea, 0.0F) * 2);
        const float bite = arc_depth * valley * std::abs(arc);
        return height * std::min(smoothstep(0.0F, riser_cells * cell, away - bite), notch);
      },
      to_belt, sample_patches(arc_length * rules.rock_size, mix(seed, "arcs"), lattice),
      sample_patches(terrace_length * rules.rock_size, mix(seed, "terraces"), lattice),
      floors.height, notches);
}

/// `Valleys::estuary`: just over the sea where the base land is well above it, and falling to the
/// floor of the bays. The less sediment, the farther inland the sea reaches.
Grid<float> estuary_fill(const AlluviumRules& rules, const BaseLand& base, const Lattice& lattice) {
  constexpr float farthest_shore = 0.06F;  // valley sizes of the base's height over the sea
  constexpr float front_steepness = 0.6F;  // of a delta's front, relative to the base
  constexpr float marsh_height = 0.002F;   // valley sizes
  constexpr double shore_detail = 0.1;     // rock sizes
  constexpr double coarsest_cells = 9;
  if (rules.sea_level == no_water || !rules.fills_estuaries || rules.sediment == 0)
    return {lattice.cols, lattice.rows, no_water};
  const Lattice coarse =
      lattice_around(lattice.box(), std::clamp(shore_detail * rules.rock_size, lattice.spacing,
                                               coarsest_cells * lattice.spacing))
          .grown(2);
  const auto valley = float(rules.valley_size);
  return map_grids(
      [=, sea = rules.sea_level,
       shore = farthest_shore * valley *
               float((1 - rules.sediment) / (1 + rules.sediment) / std::sqrt(rules.sediment))](
          float uneroded) {
        return sea + std::min(front_steepness * (uneroded - sea - shore), marsh_height * valley);
      },
      resample(base.sample(coarse), coarse, lattice, Filter::smooth));
}

}  // namespace

ErodedHeights lay_alluvium(const AlluviumRules& rules, Seed seed, const BaseLand& base,
                           const Waterways& planned, ErodedHeights land) {
  constexpr float deepest_fill = 0.012F;  // valley sizes
  constexpr double reach_length = 1.5;    // rock sizes, over which the depth varies
  constexpr float depth_contrast = 0.9F;
  constexpr double bluff_length = 0.5;       // rock sizes
  constexpr float main_valley_width = 0.9F;  // valley sizes
  // The height of the spurs that a river trims, over the fill's depth.
  constexpr float bluff_depths = 1.3F;
  constexpr float least_bluff = 0.003F;  // valley sizes: lower hills are planed off everywhere
  constexpr float bluff_top = 2.6F;      // times that height, above which the slope is untouched
  constexpr float footslope_depths = 1.1F;
  constexpr float least_crispness = 0.15F;
  constexpr float edge_depth = 0.06F;  // cells, over which the field `sediment` rises
  constexpr double side_length = 0.2;  // valley sizes
  constexpr float full_grade = 0.35F;
  const Lattice& lattice = land.height.lattice;
  seed = mix(seed, "alluvium");
  const double valley_size = rules.valley_size;
  const Grid<float> estuary = estuary_fill(rules, base, lattice);
  const Valleys valleys =
      survey_valleys(land, estuary, valley_size, seed, rules.sea_level, planned);
  // Gentle land has shallow valleys, which a deep fill would bury.
  const Grid<float> grades = smoothed(
      make_grid(lattice.cols, lattice.rows,
                [&](int col, int row) {
                  return glm::length(gradient_at(land.height.values, col, row, lattice.spacing));
                }),
      side_length * valley_size / lattice.spacing);
  const Grid<float> deepest = map_grids(
      [usual = deepest_fill * float(rules.sediment * valley_size)](float noise, float grade) {
        return usual * (1 + depth_contrast * noise) * saturate(grade / full_grade);
      },
      sample_patches(reach_length * rules.rock_size, seed, lattice), grades);
  const Floors floors = level_floors(valleys, deepest, rules.sea_level);
  const Grid<float> surface = map_grids(
      [](float floor, float fan, float terrace) { return floor + std::max(fan, terrace); },
      floors.height, fan_thickness(valleys, floors, deepest),
      terrace_heights(valleys, floors, rules, seed));
  // Positive where the river has undercut the valley's side, and negative where soil has crept
  // down.
  const Grid<float> sides =
      sample_patches(bluff_length * rules.rock_size, mix(seed, "sides"), lattice);
  Grid<float> fill = map_grids(
      [main_valley = main_valley_width * float(valley_size),
       least = least_bluff * float(rules.sediment * valley_size)](
          float floor, float rock, float most, float side, float away) {
        const float bluff = (least + bluff_depths * most * smoothstep(-0.1F, 0.5F, side)) *
                                smoothstep(main_valley, main_valley / 3, away) +
                            1e-3F;
        return floor - rock + bluff * smoothstep(bluff_top * bluff, bluff, rock - floor);
      },
      surface, land.height.values, deepest, sides, floors.to_stream);
  land.fields.publish(FieldId::sediment,
                      map_grids([edge = edge_depth * float(lattice.spacing)](
                                    float depth) { return smoothstep(-edge, edge, depth); },
                                fill));
  const Grid<float> crispness =
      map_grids([](float side) { return smoothstep(-0.5F, -0.1F, side); }, sides);
  land.height.values = map_grids(
      [](float floor, float depth, float most, float crisp) {
        const float wedge = footslope_depths * most + 1e-3F;
        return floor + std::max(-depth, 0.0F) +
               (1 - crisp) * square(std::max(wedge - std::abs(depth), 0.0F)) / (4 * wedge);
      },
      surface, fill, deepest, crispness);
  fill = map_grids(
      [](float depth, float crisp) { return depth * blend(least_crispness, 1.0F, crisp); }, fill,
      crispness);
  Grid<float> laid = map_grids([](float depth) { return std::max(depth, 0.0F); }, fill);
  land.fields.publish(FieldId::creases, std::move(laid));
  land.fields.publish(FieldId::fill, std::move(fill));
  return land;
}

}  // namespace comarca
