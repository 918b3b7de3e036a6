// Meshes of wells, market stalls, jetties with their boats, and mill wheels. Each is built at the
// origin, facing east, in metres.
#include <array>

#include "core/geometry/picture.h"
#include "models/buildings/masonry.h"

namespace comarca {
namespace {

Material old_oak() { return {to_linear({98, 80, 60}), Finish::plain}; }
Material weathered_boards() { return {to_linear({138, 120, 96}), Finish::planks}; }

void add_well(Mesh& mesh) {
  const Material stone{to_linear({160, 153, 138}), Finish::rubble};
  mesh.prism(circle({0, 0}, 1.05F, 10, {1, 0}), -2, 0.85F, stone);
  mesh.prism(circle({0, 0}, 0.75F, 10, {1, 0}), 0.8F, 0.87F, {glm::vec3(0.01F), Finish::plain});
  for (const float side : {0.9F, -0.9F})
    mesh.beam({0, 0.8F, side}, {0, 2.4F, side}, 0.16F, old_oak());
  mesh.beam({0, 1.7F, -1}, {0, 1.7F, 1}, 0.14F, old_oak());
  add_roof(mesh, {{0, 0},
                  {1, 0.55F},
                  {0, 1},
                  2.35F,
                  0.9F,
                  0,
                  {to_linear({126, 84, 66}), Finish::roof},
                  old_oak()});
}

/// Adds a market stall: a table of wares under a striped awning.
void add_stall(Mesh& mesh, Random& random) {
  constexpr int stripes = 7;
  const std::array dyes{Colour(166, 62, 50), Colour(66, 96, 134), Colour(196, 152, 62),
                        Colour(82, 116, 78)};
  const Material dye{to_linear(dyes[random.below(int(dyes.size()))]), Finish::plain};
  const Material linen{to_linear({226, 218, 198}), Finish::plain};
  for (const glm::vec2 corner : rectangle({0, 0}, {0.8F, 1.2F}, {1, 0})) {
    mesh.beam(at_height(corner, -1.0F), at_height(corner, 2.3F - 0.25F * corner.x), 0.08F,
              old_oak());
  }
  mesh.prism(rectangle({0.3F, 0}, {0.5F, 1.15F}, {1, 0}), -1, 0.8F, weathered_boards());
  for (int i = 0; i < stripes; ++i) {
    const float left = 2.8F * float(i) / stripes - 1.4F;
    const float right = left + 2.8F / stripes;
    mesh.face({{-1, 2.57F, left}, {-1, 2.57F, right}, {1.1F, 2.05F, right}, {1.1F, 2.05F, left}},
              i % 2 == 0 ? dye : linen);
    mesh.face(
        {{1.1F, 2.05F, left}, {1.1F, 2.05F, right}, {1.1F, 1.85F, right}, {1.1F, 1.85F, left}},
        i % 2 == 0 ? dye : linen);
    const Outline heap = circle({0.35F, 0.36F * (left + right)}, 0.2F, 5, {1, 0});
    mesh.loft(heap, 0.8F, inflated(heap, -0.1F), 0.98F,
              {to_linear(dyes[random.below(int(dyes.size()))]), Finish::plaster});
  }
}

void add_boat(Mesh& mesh, glm::vec3 place, Random& random) {
  const float length = random.range(2.2F, 3.2F);
  Outline gunwale;
  for (const glm::vec2 corner : {glm::vec2(1, 0),
                                 {0.55F, 0.26F},
                                 {-0.3F, 0.32F},
                                 {-0.9F, 0.2F},
                                 {-0.9F, -0.2F},
                                 {-0.3F, -0.32F},
                                 {0.55F, -0.26F}})
    gunwale.push_back(on_map(place) + corner * length);
  const Material hull{to_linear(random.chance(0.5F) ? Colour(92, 70, 52) : Colour(70, 96, 112)),
                      Finish::logs};
  mesh.loft(inflated(gunwale, -0.45F), place.y - 0.2F, gunwale, place.y + 0.45F, hull);
  mesh.prism(inflated(gunwale, -0.18F), place.y + 0.44F, place.y + 0.47F, weathered_boards());
  if (length > 2.6F)
    mesh.beam(place + glm::vec3(0.6F, 0, 0), place + glm::vec3(0.6F, 5, 0), 0.1F, old_oak());
}

/// Adds a jetty with three boats. It runs `end.x` metres east, to water at the height `end.y`.
void add_jetty(Mesh& mesh, glm::vec2 end, Random& random) {
  constexpr float half_width = 1.3F;  // metres
  constexpr float deck_height = 1;
  const int bays = int(end.x / 3) + 1;
  const auto deck = [&](int bay, float across, float lift) {
    return glm::vec3(end.x * float(bay) / float(bays),
                     blend(0.1F, end.y + deck_height, smoothstep(1.0F, 5.0F, float(bay))) + lift,
                     across);
  };
  for (int bay = 0; bay < bays; ++bay) {
    mesh.face({deck(bay, -half_width, 0), deck(bay, half_width, 0), deck(bay + 1, half_width, 0),
               deck(bay + 1, -half_width, 0)},
              weathered_boards());
    for (const float side : {half_width, -half_width}) {
      mesh.beam(deck(bay, side, -0.1F), deck(bay + 1, side, -0.1F), 0.24F, old_oak());
      mesh.beam(deck(bay + 1, side, -6), deck(bay + 1, side, 0.55F), 0.26F, old_oak());
    }
  }
  for (const glm::vec2 berth : {glm::vec2(-3, 2.7F), {-5, -2.7F}, {-11, 2.8F}})
    add_boat(mesh, {end.x + berth.x, end.y, berth.y}, random);
}

/// Adds an undershot water wheel `end.x` metres east, over water at the height `end.y`, with its
/// axle running back to the mill.
void add_wheel(Mesh& mesh, glm::vec2 end) {
  constexpr float radius = 2.3F;  // metres
  constexpr int paddles = 14;
  const glm::vec3 hub(end.x, end.y + radius - 0.4F, 0);
  mesh.beam({-0.2F, hub.y, 0}, hub + glm::vec3(1.1F, 0, 0), 0.32F, old_oak());
  const Material stone{to_linear({150, 146, 134}), Finish::rubble};
  mesh.prism(rectangle({(end.x - 0.8F) / 2, 0}, {std::abs(end.x - 0.8F) / 2, 1.5F}, {1, 0}),
             end.y - 2, hub.y - 0.2F, stone);
  mesh.beam({end.x + 1, end.y - 2, 0}, {end.x + 1, hub.y, 0}, 0.3F, old_oak());
  const auto rim = [&](int paddle, float along, float out) {
    const glm::vec2 spoke = direction(double(paddle) / paddles);
    return hub + glm::vec3(along, spoke * out);
  };
  for (int i = 0; i < paddles; ++i) {
    mesh.face({rim(i, -0.55F, radius - 0.6F), rim(i, 0.55F, radius - 0.6F),
               rim(i, 0.55F, radius + 0.1F), rim(i, -0.55F, radius + 0.1F)},
              weathered_boards());
    for (const float side : {0.5F, -0.5F}) {
      mesh.beam(rim(i, side, radius - 0.2F), rim(i + 1, side, radius - 0.2F), 0.2F, old_oak());
      if (i % 2 == 0) mesh.beam(rim(i, side, 0), rim(i, side, radius - 0.2F), 0.12F, old_oak());
    }
  }
}

}  // namespace

Mesh build_fixture(const Fixture& fixture, Hash seed) {
  Random random(seed);
  const glm::vec3 reach = glm::vec3(fixture.to - fixture.from) + glm::vec3(1e-3F, 0, 0);
  const glm::vec2 end(glm::length(on_map(reach)), reach.y);
  Mesh facing_east;
  switch (fixture.kind) {
    case Fixture::Kind::well: add_well(facing_east); break;
    case Fixture::Kind::stall: add_stall(facing_east, random); break;
    case Fixture::Kind::jetty: add_jetty(facing_east, end, random); break;
    case Fixture::Kind::wheel: add_wheel(facing_east, end); break;
  }
  Mesh mesh;
  mesh.append(facing_east, on_map(reach) / end.x);
  mesh.origin = fixture.from;
  return mesh;
}

}  // namespace comarca
