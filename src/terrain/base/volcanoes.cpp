#include "terrain/base/volcanoes.h"
#include "core/base/math.h"

namespace comarca {
namespace {

void raise_one(const Volcano& volcano, const Lattice& lattice, Grid<float>& height) {
  lattice.for_each_in(volcano.box(), [&](int col, int row) {
    // The flanks are concave: they steepen toward the summit, and bury more of the older land.
    const float near = volcano.nearness(lattice.at(col, row));
    float& here = height(col, row);
    here = std::max(here, blend(here, volcano.summit, near * near * (1.25F - 0.25F * near)));
  });
}

/// The stump of an earlier cone, which stands out of one flank as a shoulder.
Volcano older_cone(const Volcano& volcano) {
  constexpr double offset = 0.33;  // radii
  constexpr double size = 0.65;
  constexpr double stump_radius = 0.1;   // radii
  constexpr float least_height = 0.35F;  // of the summit's
  constexpr float greatest_height = 0.7F;
  Random random(mix(volcano.seed, "older cone"));
  const glm::dvec2 centre =
      volcano.centre + direction(random.between(0, 1)) * (offset * volcano.radius);
  return {centre,
          size * volcano.radius,
          stump_radius * volcano.radius,
          volcano.summit * blend(least_height, greatest_height, volcano.history) *
              std::min(4 * volcano.history, 1.0F),
          random.next(),
          volcano.history};
}

/// The copies of a wrapped map's volcanoes that overlap `area`.
std::vector<Volcano> copies_near(VolcanoField field, const Box& area) {
  const Period period = std::exchange(field.seed.period, {});
  std::vector<Volcano> found;
  for (const Volcano& own : field.near(period.grown(field.limits, glm::length(field.tile)))) {
    if (own.box().overlaps(area)) found.push_back(own);
    for (const glm::dvec2 shift : period.shifts(own.box(), area))
      found.emplace_back(own).centre += shift;
  }
  return found;
}

}  // namespace

Params describe(VolcanoParams& p) {
  using enum Rank;
  return {
      {"count", "Volcanoes", &p.count,
       "How many stand on the map, or in each region. The first is the largest.", main,
       within(0, 16), "", slider(0, 6)},
      {"summit", "Summit", &p.summit, "The largest one's height, as a share of the relief.", main,
       within(0, 1)},
      {"width", "Width", &p.width, "Across the largest one's foot; at most twice the map's size.",
       main, within(10, 1e6), "m", slider(400, 12000)},
      {"crater", "Crater", &p.crater, "Its width, as a share of the volcano's.", more,
       within(0.01, 0.5)},
      {"age", "Age", &p.age, "How deeply gullies have cut the cone.", more, within(0, 1)},
      {"vents", "Side vents", &p.vents, "Cinder cones on each volcano's flanks.", more,
       within(0, 16)},
      {"history", "History", &p.history,
       "Makes cones lopsided, with an older cone beside them, breached craters and broad lobes of "
       "lava. At 0 they are perfect.",
       more, within(0, 1)},
      {"lava", "Lava", &p.lava, "How far the flows run. They are the field `lava`.", more,
       within(0, 1)},
  };
}

double Volcano::flank_distance(glm::dvec2 place) const {
  constexpr double lopsided = 0.22;  // the greatest stretch, by one wave round the cone
  constexpr double ribbed = 0.09;    // and by each of two shorter ones
  const double distance = glm::distance(place, centre);
  if (history == 0) return distance;
  const double turns = turns_of(place - centre);
  const auto wave = [&](int count) {
    return 1 + sin_turns(count * turns + unit(mix(seed, -count)));
  };
  return distance * (1 + history * (lopsided * wave(1) + ribbed * (wave(2) + wave(5) / 2)) / 2);
}

std::vector<Volcano> VolcanoField::near(const Box& area) const {
  constexpr double first_offset = 0.08;  // the central volcano's greatest offset, in tiles
  // the other volcanoes' greatest offset from their tile's middle
  constexpr double later_offset = 0.42;
  constexpr double least_size = 0.35;          // relative to the central volcano
  constexpr double greatest_later_size = 0.7;  // for all but the first volcano of a tile
  constexpr double least_summit = 0.25;  // relative height that a volcano of size 0 would have
  if (seed.period.any()) return copies_near(*this, area);
  std::vector<Volcano> found;
  std::ranges::copy_if(sketched, std::back_inserter(found),
                       [&](const Volcano& one) { return one.box().overlaps(area); });
  for (Volcano& drawn : found) drawn.history = float(params.history);
  if (params.count == 0) return found;
  const double radius = std::min(params.width / 2, std::min(tile.x, tile.y));
  const Box reach = area.grown(radius);
  const glm::ivec2 first = glm::floor(glm::max(reach.low, limits.low) / tile);
  const glm::ivec2 end = glm::ceil(glm::min(reach.high, limits.high) / tile);
  for (int row = first.y; row < end.y; ++row) {
    for (int col = first.x; col < end.x; ++col) {
      for (int i = 0; i < params.count; ++i) {
        Random random(mix(mix(mix(seed, "volcanoes"), col, row), i));
        const bool central = i == 0 && col == 0 && row == 0;
        const glm::dvec2 offset{random.between(-1, 1), random.between(-1, 1)};
        const double size =
            central ? 1 : random.between(least_size, i == 0 ? 1 : greatest_later_size);
        const Volcano volcano{
            (glm::dvec2(col, row) + 0.5 + offset * (central ? first_offset : later_offset)) * tile,
            size * radius,
            size * radius * params.crater,
            float(params.summit * relief * blend(least_summit, 1.0, size)),
            random.next(),
            float(params.history)};
        if (volcano.box().overlaps(area)) found.push_back(volcano);
      }
    }
  }
  return found;
}

void raise_cone(const Volcano& volcano, const Lattice& lattice, Grid<float>& height) {
  if (volcano.history > 0) raise_one(older_cone(volcano), lattice, height);
  raise_one(volcano, lattice, height);
}

}  // namespace comarca
