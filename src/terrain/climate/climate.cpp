#include "terrain/climate/climate.h"

#include <numbers>
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr int cells_per_map = 48;
constexpr int upwind_cells = 28;  // how far a mountain range casts its rain shadow
constexpr int lift_cells = 4;     // air that has risen within this many cells drops rain

/// The rain at one sample relative to open lowland: more where the air has just risen, and less
/// behind a barrier. Heights are fractions of the relief.
float orographic_factor(const Grid<float>& height, glm::ivec2 cell, glm::dvec2 upwind,
                        float shadow) {
  // barrier height discounted per cell of distance
  constexpr float recovery = 0.25F / upwind_cells;
  constexpr float half_shadow = 0.14F;  // the barrier behind which half the rain falls
  constexpr float lift_gain = 5;
  constexpr double fan = 0.2;  // tangent of the angle by which the wind varies
  // High ground counts as lifted by this fraction of its height.
  constexpr float altitude_lift = 0.1F;
  const float here = height(cell.x, cell.y);
  float barrier = 0;
  float before = 0;
  for (int step = 1; step <= upwind_cells; ++step) {
    const glm::dvec2 heading = upwind + perpendicular(upwind) * (fan * (step % 3 - 1));
    const glm::ivec2 far = cell + glm::ivec2(glm::round(heading * double(step)));
    const float there = height(far.x, far.y);
    // Barriers fade out over the last quarter of the search distance.
    const float fade = saturate(4 * (1 - float(step) / upwind_cells));
    barrier = std::max(barrier, (there - here - recovery * float(step)) * fade);
    if (step <= lift_cells) before += there / lift_cells;
  }
  const float lift = std::max(here - before, 0.0F) + altitude_lift * here;
  return (1 + shadow * lift_gain * lift) / (1 + 2 * shadow * barrier / half_shadow);
}

/// How the climate of one latitude differs from that of the map's middle.
struct Belt {
  double warmth;  ///< degrees Celsius
  float rain;     ///< a factor
};

Belt belt_at(const ClimateParams& params, const Box& map, Period period, double z) {
  constexpr double belt_swing = 15;         // degrees Celsius either way
  constexpr int gradient_distance = 10000;  // metres that `params.gradient` refers to
  constexpr double full_belts = 30;   // the `poles` from which rain follows the latitude fully
  constexpr double belt_rain = 0.75;  // the amplitude, as a share of the rain
  const double depth = map.size().y;
  double metres = z - map.centre().y;
  const double latitude = metres / depth / 2;  // turns
  if (period.wraps(1)) metres = depth * sin_turns(metres / depth) / (2 * std::numbers::pi);
  const double southward = params.gradient * metres / gradient_distance;
  // Air rises, and rain falls, at the equator and at 60 degrees. It sinks at 30 and at the poles.
  const double rising = direction(6 * latitude).x;
  return {belt_swing * sin_turns(southward / (2 * std::numbers::pi * belt_swing)) -
              params.poles * square(sin_turns(latitude)),
          float(1 + belt_rain * saturate(params.poles / full_belts) * rising)};
}

/// `value` of `climate` at a place, with the `member` of each imposed climate blended in.
float with_imposed(const Climate& climate, float ImposedClimate::*member, glm::dvec2 place,
                   float value) {
  for (const auto& patch : climate.imposed) {
    if (patch->share.lattice.box().contains(place))
      value = blend(value, (*patch).*member, patch->share.at(place));
  }
  return value;
}

Grid<float> with_imposed(const Climate& climate, float ImposedClimate::*member,
                         const Lattice& lattice, Grid<float> values) {
  for (const auto& patch : climate.imposed) {
    lattice.for_each_in(patch->share.lattice.box(), [&](int col, int row) {
      values(col, row) =
          blend(values(col, row), (*patch).*member, patch->share.at(lattice.at(col, row)));
    });
  }
  return values;
}

}  // namespace

Params describe(ClimateParams& p) {
  using enum Rank;
  return {
      {"temperature", "Temperature", &p.temperature,
       "The yearly mean at the foot of the relief, in the middle of the map.", main,
       within(-30, 45), "°C", slider(-10, 35)},
      {"rain", "Rain", &p.rain, "What falls on open lowland in a year.", main, within(0, 10000),
       "mm", slider(0, 3000)},
      {"wind", "Wind from", &p.wind,
       "The bearing that the wind comes from: 0 is north and 90 east.", main, within(0, 360),
       "degrees"},
      {"shadow", "Rain shadow", &p.shadow,
       "How much more falls to windward of a range, and how much less behind it.", main,
       within(0, 1)},
      {"lapse_rate", "Lapse rate", &p.lapse_rate,
       "How much colder it is a kilometre higher. Nature's is 6.5; more gives small hills the "
       "zones of great mountains.",
       more, within(0, 100), "°C", slider(0, 30)},
      {"gradient", "Colder to the north", &p.gradient,
       "By this much in 10 km. After 15 °C it turns, so an endless world has belts of climate.",
       more, within(-100, 100), "°C", slider(-20, 20)},
      {"poles", "Pole to pole", &p.poles,
       "How much colder the north and south edges are than the equator, which runs through the "
       "middle. It also brings belts of rain and desert. Earth's is about 45.",
       more, within(0, 100), "°C", slider(0, 60)},
      {"runoff", "Rivers follow rain", &p.runoff,
       "At 1, rivers are fed by the rain that does not evaporate. At 0, all land feeds them alike.",
       more, within(0, 1)},
  };
}

Grid<float> Climate::temperatures(const Lattice& lattice, const Grid<float>& height) const {
  return with_imposed(*this, &ImposedClimate::temperature, lattice,
                      map_grids([&](float base, float above) { return base - lapse_rate * above; },
                                resample(base_temperature.values, base_temperature.lattice, lattice,
                                         Filter::linear),
                                height));
}

Grid<float> Climate::rains(const Lattice& lattice) const {
  return with_imposed(*this, &ImposedClimate::rain, lattice,
                      resample(rain.values, rain.lattice, lattice, Filter::smooth));
}

float Climate::temperature_at(glm::dvec2 place, float height) const {
  return with_imposed(*this, &ImposedClimate::temperature, place,
                      base_temperature.at(place) - lapse_rate * height);
}

float Climate::aridity_at(glm::dvec2 place, float height) const {
  constexpr float steppe_humidity = 0.46F;  // rain over potential evaporation
  constexpr float desert_humidity = 0.34F;
  constexpr float cold = 6;  // degrees Celsius
  constexpr float warm = 10;
  const float temperature = temperature_at(place, height);
  const float fallen =
      with_imposed(*this, &ImposedClimate::rain, place, apparent_rain.value_or(rain.at(place)));
  return smoothstep(steppe_humidity, desert_humidity, fallen / potential_evaporation(temperature)) *
         smoothstep(cold, warm, temperature);
}

float Climate::rain_at(glm::dvec2 place) const {
  return with_imposed(*this, &ImposedClimate::rain, place, rain.at(place));
}

Climate find_climate(const ClimateParams& params, Seed seed, const Box& map, double relief,
                     float sea_level, const Lattice& lattice, const BaseLand& base,
                     bool ground_shows_it) {
  constexpr float local_warmth = 1.6F;  // amplitude of the noise, in degrees Celsius
  constexpr float local_rain = 0.3F;    // amplitude of the noise, as a fraction of the rain
  constexpr double local_size = 0.3;    // scale of the noise, in map widths
  constexpr double belt_drift = 0.08;   // how far the belts wander, in map depths
  const double side = std::max(map.size().x, map.size().y);
  const Lattice coarse =
      seed.period.dividing(lattice.box(), std::max(side / cells_per_map, lattice.spacing)).grown(3);
  const Lattice wider = coarse.grown(upwind_cells + 2);
  const Grid<float> height =
      map_grids([&](float ground) { return std::max(ground, sea_level) / float(relief); },
                base.sample(wider));
  const auto local = [&](const char* name) {
    return sample_noise({.scale = local_size * side, .octaves = 4, .persistence = 0.65},
                        mix(seed, name), coarse);
  };
  Climate climate{{coarse, local("rain")},
                  {coarse, local("warmth")},
                  params.downwind(),
                  float(params.lapse_rate / 1000),
                  params.poles > 0};
  if (!ground_shows_it && !climate.has_belts) climate.apparent_rain = float(params.rain);
  parallel_cells(coarse.cols, coarse.rows, [&](int col, int row) {
    const glm::ivec2 cell = glm::ivec2(col, row) + (upwind_cells + 2);
    float& rain = climate.rain.values(col, row);
    rain = float(params.rain) * (1 + local_rain * rain) *
           orographic_factor(height, cell, -params.downwind(), float(params.shadow));
    float& warmth = climate.base_temperature.values(col, row);
    const double drift = climate.has_belts ? belt_drift * map.size().y * warmth : 0;
    const Belt belt = belt_at(params, map, seed.period, coarse.z(row) + drift);
    rain *= belt.rain;
    warmth = float(params.temperature + belt.warmth) + local_warmth * warmth;
  });
  return climate;
}

Grid<float> runoff_of(const Climate& climate, const Field& height) {
  constexpr float usual_runoff = 450;  // millimetres a year
  // The Turc-Pike relation gives actual evaporation from rain and potential evaporation.
  return map_grids(
      [](float rain, float temperature) {
        const float evaporated =
            rain / std::sqrt(1 + square(rain / potential_evaporation(temperature)));
        return (rain - evaporated) / usual_runoff;
      },
      climate.rains(height.lattice), climate.temperatures(height.lattice, height.values));
}

}  // namespace comarca
