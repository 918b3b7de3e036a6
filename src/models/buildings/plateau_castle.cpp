// A castle on levelled ground, as chosen by `castles.ground=plateau`.
#include "models/buildings/plateau_castle.h"

#include "core/geometry/picture.h"
#include "models/buildings/masonry.h"
#include "populate/settlement/castles/crags.h"

namespace comarca {
namespace {

// Metres; the base of the walls, deep enough for coarsely sampled ground.
constexpr float footing = -9;
constexpr glm::vec2 gateward(1, 0);

/// Builds a castle's mesh at `planned_radius`, with its gate to the east. Lengths are metres.
class CastleBuilder {
 public:
  explicit CastleBuilder(Hash seed) : random_(seed) {
    const std::array stones{Colour(172, 165, 150), Colour(184, 168, 136), Colour(150, 148, 144)};
    const std::array roofs{Colour(138, 84, 66), Colour(88, 92, 102), Colour(118, 78, 62)};
    const std::array banners{Colour(190, 40, 40), Colour(44, 76, 170), Colour(224, 184, 50)};
    stone_ = {to_linear(stones[random_.below(3)]), Finish::stone};
    roof_ = {to_linear(roofs[random_.below(3)]), Finish::roof};
    banner_ = {to_linear(banners[random_.below(3)]), Finish::plain};
    tower_sides_ = random_.chance(0.7F) ? 14 : 4;
    roof_chance_ = random_.range(0.1F, 1.2F);
    wall_height_ = random_.range(8, 10.5F);
  }

  Mesh build() && {
    const int corners = 5 + random_.below(4);
    Outline ring{{29, 5.6F}};
    for (int i = 0; i < corners; ++i) {
      const double turns = 0.13 + 0.74 * i / (corners - 1) + random_.between(-0.015, 0.015);
      ring.emplace_back(direction(turns) * random_.between(28, 32));
    }
    ring.emplace_back(29, -5.6F);

    mesh_.prism(ring, footing, 0.12F, {to_linear({138, 126, 104}), Finish::paving});
    for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
      wall(ring[i], ring[i + 1]);
      if (i == 0) continue;
      const bool roofed = random_.chance(roof_chance_);
      const float height = wall_height_ + random_.range(4, 10);
      tower(ring[i], random_.range(3.8F, 4.9F), height, roofed);
      if (i + 2 < ring.size() && random_.chance(0.8F)) house_against(ring[i], ring[i + 1]);
    }
    gatehouse(ring.front(), ring.back());
    keep();
    return std::move(mesh_);
  }

 private:
  void wall(glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = glm::normalize(to - from);
    const glm::vec2 middle = (from + to) / 2.0F;
    const float half = glm::distance(from, to) / 2;
    const Outline plan = rectangle(middle, {half, 1.3F}, along);
    mesh_.loft(rectangle(middle, {half, 3}, along), footing, plan, 3, stone_);
    mesh_.prism(plan, 3, wall_height_, stone_);
    const glm::vec2 outside = perpendicular(along) * -1.2F;
    add_merlons(mesh_, from + outside, to + outside, wall_height_ - 0.2F, stone_);
  }

  /// Adds a row of dark windows, which stand just out from the wall between `from` and `to`.
  void windows(glm::vec2 from, glm::vec2 to, float sill, glm::vec2 size, int count) {
    const glm::vec2 along = glm::normalize(to - from);
    for (int i = 0; i < count; ++i) {
      const glm::vec2 middle = blend(from, to, (float(i) + 1) / (float(count) + 1));
      mesh_.prism(rectangle(middle, {size.x / 2, 0.07F}, along), sill, sill + size.y, dark_);
    }
  }

  void tower(glm::vec2 centre, float radius, float height, bool roofed) {
    const Outline plan = circle(centre, radius * (tower_sides_ == 4 ? 1.15F : 1), tower_sides_,
                                glm::normalize(centre));
    mesh_.loft(inflated(plan, 0.3F * radius), footing, plan, 3.5F, stone_);
    mesh_.prism(plan, 3.5F, height - 2.4F, stone_);
    const Outline gallery = inflated(plan, 0.6F);
    mesh_.loft(plan, height - 2.4F, gallery, height - 1.5F, stone_);
    mesh_.prism(gallery, height - 1.5F, height, stone_);
    for (std::size_t i = 0; i < plan.size(); i += 1 + plan.size() / 7) {
      for (int floor = 1; height - 5.2F * float(floor) > 4; ++floor) {
        windows(plan[i], plan[(i + 1) % plan.size()], height - 5.2F * float(floor), {0.4F, 1.6F},
                1);
      }
    }
    if (!roofed) return add_battlements(mesh_, inflated(gallery, -0.25F), height, stone_);
    const float apex = height + 2 * radius;
    mesh_.loft(inflated(gallery, 0.5F), height - 0.2F, Outline(plan.size(), centre), apex, roof_);
    if (random_.chance(0.4F)) add_flag(mesh_, centre, apex - 0.5F, dark_, banner_);
  }

  void gatehouse(glm::vec2 south, glm::vec2 north) {
    const bool roofed = random_.chance(roof_chance_);
    tower(south, 3.4F, wall_height_ + 6, roofed);
    tower(north, 3.4F, wall_height_ + 6, roofed);
    const glm::vec2 middle = (south + north) / 2.0F;
    const float top = wall_height_ + 2.5F;
    constexpr int slices = 16;
    for (int i = 0; i < slices; ++i) {
      const float across = (float(i) + 0.5F) / slices * 2 - 1;
      const float soffit = 3.6F + 2.6F * std::sqrt(saturate(1 - square(1.4F * across)));
      mesh_.prism(rectangle(middle + glm::vec2(0, 3.6F * across), {2, 3.6F / slices}, gateward),
                  soffit, top, stone_);
      if (i % 2 == 0) {  // the portcullis, drawn up
        mesh_.prism(rectangle(middle + glm::vec2(1, 3.6F * across), {0.06F, 0.06F}, gateward), 4, 7,
                    dark_);
      }
    }
    add_battlements(mesh_, rectangle(middle, {1.8F, 3.6F}, gateward), top, stone_);
    mesh_.prism(rectangle(middle + glm::vec2(2, 0), {0.08F, 0.9F}, gateward), 7, 9.8F, banner_);
  }

  /// Adds a gabled or hipped roof. `hip` is the metres by which the ridge stops short of each end.
  void roof(glm::vec2 centre, glm::vec2 half, glm::vec2 along, float eaves, float hip) {
    mesh_.loft(rectangle(centre, half + 0.4F, along), eaves - 0.2F,
               rectangle(centre, {half.x - hip, 0}, along), eaves + 1.15F * half.y, roof_);
  }

  void house_against(glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = glm::normalize(to - from);
    const float half_depth = random_.range(2.5F, 3.3F);
    const glm::vec2 half(glm::distance(from, to) * random_.range(0.2F, 0.28F), half_depth);
    const glm::vec2 centre = (from + to) / 2.0F + perpendicular(along) * (half.y + 1.6F);
    const float eaves = random_.range(4, 7.5F);
    const Outline plan = rectangle(centre, half, along);
    mesh_.prism(plan, footing, eaves, {to_linear({206, 196, 172}), Finish::plain});
    windows(plan[0], plan[1], eaves - 2.2F, {0.8F, 1.1F}, 4);
    windows(plan[0], plan[1], 0, {1.2F, 2}, 1);
    roof(centre, half, along, eaves, 1);
    mesh_.prism(rectangle(centre + along * (0.4F * half.x), {0.45F, 0.45F}, along), eaves,
                eaves + 1.15F * half.y + 1, stone_);
  }

  void keep() {
    const glm::vec2 centre{random_.range(-8, -4), random_.range(-3, 3)};
    const glm::vec2 half{random_.range(7.5F, 9.5F), random_.range(6, 7.5F)};
    const double skew = random_.between(-0.06, 0.06);
    const glm::vec2 along = direction(skew + 0.25 * random_.below(2));
    const float height = random_.range(20, 27);
    const Outline plan = rectangle(centre, half, along);
    mesh_.loft(inflated(plan, 2), footing, plan, 4, stone_);
    mesh_.prism(plan, 4, height, stone_);
    for (std::size_t i = 0; i < 4; ++i) {
      for (int floor = 1; floor <= 3; ++floor) {
        windows(plan[i], plan[(i + 1) % 4], height - 4.8F * float(floor), {0.9F, 2}, 3);
      }
    }
    add_battlements(mesh_, plan, height, stone_);
    if (random_.chance(0.7F)) roof(centre, half - 1.4F, along, height + 0.2F, 2.5F);
    const bool turrets = random_.chance(0.65F);
    for (std::size_t i = 1; i < 4 && turrets; ++i)
      tower(plan[i], 2.1F, height + 4, roof_chance_ > 0.4F);
    const float lookout = height + random_.range(7, 13);
    tower(plan[0], 3.1F, lookout, true);
    add_flag(mesh_, plan[0], lookout + 5.7F, dark_, banner_);
  }

  Random random_;
  Mesh mesh_;
  Material stone_{};
  Material roof_{};
  Material banner_{};
  Material dark_{to_linear({34, 30, 28}), Finish::plain};
  int tower_sides_;
  float roof_chance_;
  float wall_height_;
};

}  // namespace

Mesh build_plateau_castle(const Castle& castle) {
  Mesh mesh = CastleBuilder(castle.seed).build();
  mesh.origin = castle.position;
  const glm::vec2 gate = castle.gate;
  const auto turned = [&](glm::vec3 v) {
    return at_height(gate * v.x + perpendicular(gate) * v.z, v.y);
  };
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = turned(vertex.position) * (float(castle.radius) / float(planned_radius));
    vertex.normal = turned(vertex.normal);
  }
  return mesh;
}

}  // namespace comarca
