// A castle whose walls follow the edge of its hilltop, and step up and down with the rock.
#include <array>

#include "core/geometry/picture.h"
#include "models/buildings/masonry.h"
#include "models/buildings/plateau_castle.h"
#include "populate/settlement/castles/crags.h"

namespace comarca {
namespace {

constexpr float foundation = 11;  // metres below the ground, which is deeper than the scarp

/// Builds a castle's mesh at `planned_radius`, with its gate to the east. Lengths are metres.
class CragBuilder {
 public:
  CragBuilder(const Castle& castle, CastleStyle style, Fineness fineness)
      : random_(castle.seed), fineness_(fineness), is_earthen_(style == CastleStyle::desert) {
    for (const glm::dvec3 corner : castle.ward) {
      const glm::dvec3 offset = (corner - castle.position) * (planned_radius / castle.radius);
      ward_.emplace_back(glm::dot(on_map(offset), castle.gate), offset.y,
                         cross(castle.gate, on_map(offset)));
    }
    const std::array stones{Colour(168, 161, 146), Colour(178, 163, 134), Colour(150, 148, 143),
                            Colour(160, 146, 128)};
    const std::array roofs{Colour(136, 84, 66), Colour(86, 90, 100), Colour(116, 78, 62)};
    const std::array banners{Colour(190, 40, 40), Colour(44, 76, 170), Colour(224, 184, 50)};
    stone_ = {to_linear(stones[random_.below(int(stones.size()))]), Finish::stone};
    roof_ = {to_linear(roofs[random_.below(int(roofs.size()))]), Finish::roof};
    banner_ = {to_linear(banners[random_.below(int(banners.size()))]), Finish::plain};
    tower_sides_ = random_.chance(0.7F) ? 12 : 4;
    roof_chance_ = random_.range(0.1F, 1.1F);
    wall_height_ = random_.range(7.5F, 9.5F);
    if (!is_earthen_) return;
    const std::array earths{Colour(198, 150, 108), Colour(190, 132, 96), Colour(206, 168, 122)};
    stone_ = {to_linear(earths[random_.below(int(earths.size()))]), Finish::plaster};
    paving_ = {0.85F * stone_.colour, Finish::gravel};
    tower_sides_ = 4;
    roof_chance_ = 0;
  }

  Mesh build() && {
    Outline ring;
    for (const glm::vec3 corner : ward_) ring.push_back(on_map(corner));
    for (std::size_t i = 0; i < ring.size(); ++i) {
      mesh_.face(
          {{0, 0.08F, 0}, at_height(ring[(i + 1) % ring.size()], 0.08F), at_height(ring[i], 0.08F)},
          paving_);
    }
    for (std::size_t i = 0; i + 1 < ward_.size(); ++i) {
      curtain(ward_[i], ward_[i + 1]);
      if (i == 0) continue;
      const bool roofed = random_.chance(roof_chance_);
      const float top = wall_walk_height(ward_[i]) + random_.range(4.5F, 9.5F);
      tower(ward_[i], random_.range(3.5F, 4.6F), top, roofed);
      const glm::vec2 middle = (ring[i] + ring[i + 1]) / 2.0F;
      if (i + 2 < ring.size() && middle.x > -6 && glm::length(middle) > 17)
        hall(ring[i], ring[i + 1]);
    }
    gatehouse();
    keep();
    return std::move(mesh_);
  }

 private:
  /// The height of the wall-walk, which rises and falls with the rock.
  float wall_walk_height(glm::vec3 foot) const {
    return std::max(wall_height_ + 0.75F * foot.y, 3.5F);
  }

  /// Adds a stretch of curtain wall that steps down the slope, on a battered (sloping) base.
  void curtain(glm::vec3 from, glm::vec3 to) {
    const glm::vec2 along = glm::normalize(on_map(to - from));
    const int steps = 1 + int(std::abs(wall_walk_height(to) - wall_walk_height(from)) / 1.1F);
    const float half = glm::length(on_map(to - from)) / float(2 * steps);
    const glm::vec2 outside = perpendicular(along) * -1.05F;
    for (int i = 0; i < steps; ++i) {
      const glm::vec3 foot = blend(from, to, (float(i) + 0.5F) / float(steps));
      const glm::vec2 middle = on_map(foot);
      const Outline plan = rectangle(middle, {half, 1.3F}, along);
      const float batter = std::min(foot.y, 0.0F) + 2;
      mesh_.loft(rectangle(middle + outside, {half, 2.4F}, along), batter - foundation, plan,
                 batter, stone_);
      mesh_.prism(plan, batter, wall_walk_height(foot), stone_);
      add_merlons(mesh_, middle - along * half + outside, middle + along * half + outside,
                  wall_walk_height(foot) - 0.2F, stone_);
    }
  }

  /// Adds walls from `bottom` to `top`, divided into storeys about `storey` high. `openings(facade,
  /// turn, floor)` returns the openings of one side of one storey: `floor` is its height, and
  /// `stagger` the side's index plus the storey's, for staggering windows.
  template <class Openings>
  void storeys(const Outline& plan, float bottom, float top, float storey, const Material& wall,
               Openings openings) {
    const int count = std::max(round_to_int((top - bottom) / storey), 1);
    for (std::size_t side = 0; side < plan.size(); ++side) {
      const Facade facade(mesh_, plan, side);
      for (int i = 0; i < count; ++i) {
        const float floor = blend(bottom, top, float(i) / float(count));
        facade.pierce(floor, floor + (top - bottom) / float(count),
                      openings(facade, int(side) + i, floor), 0.55F, wall, fineness_);
      }
    }
  }

  /// Adds a tower. A wall tower rises from the ground and has a door onto the ward (courtyard). A
  /// turret starts at the height of `foot`, on corbels.
  void tower(glm::vec3 foot, float radius, float top, bool roofed, bool is_turret = false) {
    const glm::vec2 centre = on_map(foot);
    const Outline plan = circle(centre, radius * (tower_sides_ == 4 ? 1.15F : 1), tower_sides_,
                                glm::normalize(centre));
    const float base = is_turret ? foot.y : 0;
    if (is_turret) {
      mesh_.loft(inflated(plan, -0.7F * radius), base - 2.5F, plan, base, stone_);
    } else {
      mesh_.loft(inflated(plan, 0.45F * radius), std::min(foot.y, 0.0F) - foundation, plan, 0,
                 stone_);
    }
    storeys(plan, base, top - 2.2F, 4.6F, stone_,
            [&](const Facade& facade, int stagger, float floor) -> std::vector<Opening> {
              const bool faces_ward = glm::dot(facade.outward(), glm::normalize(centre)) < -0.97F;
              if (floor == 0 && faces_ward)
                return row_of({0, 0.1F, {1.15F, 2.3F}, door_, true}, 1, facade.length());
              return row_of({0, floor + 1.1F, {0.38F, 1.6F}, dark_},
                            floor > 0 && stagger % (1 + tower_sides_ / 5) == 0 ? 1 : 0,
                            facade.length());
            });
    const Outline gallery = inflated(plan, is_earthen_ ? -0.15F : 0.6F);
    mesh_.loft(plan, top - 2.2F, gallery, top - 1.4F, stone_);
    mesh_.prism(gallery, top - 1.4F, top, stone_);
    if (!roofed) return add_battlements(mesh_, inflated(gallery, -0.25F), top, stone_);
    const Outline skirt = inflated(plan, -0.1F * radius);
    mesh_.loft(inflated(gallery, 0.5F), top - 0.2F, skirt, top + 1.4F, roof_);
    mesh_.loft(skirt, top + 1.4F, Outline(plan.size(), centre), top + 2.3F * radius, roof_);
    if (random_.chance(0.35F)) add_flag(mesh_, centre, top + 2.3F * radius - 0.6F, dark_, banner_);
  }

  /// Adds two towers and a vaulted passage between them, with its doors open and its portcullis up.
  void gatehouse() {
    constexpr float half_width = 2;  // of the passage
    constexpr float spring = 3.3F;   // the height at which the vault starts to curve
    constexpr int slices = 12;
    const bool roofed = random_.chance(roof_chance_);
    const auto gate = float(gate_distance);
    const float top = wall_height_ + 2.5F;
    for (const float side : {1.0F, -1.0F}) {
      tower({gate, 0, side * float(gate_span) / 2}, 3.1F, wall_height_ + 6, roofed);
      mesh_.prism(rectangle({gate, side * (half_width + 1)}, {2.2F, 1}, {1, 0}), -foundation, top,
                  stone_);
      mesh_.prism(rectangle({gate - 1.2F, side * (half_width - 0.1F)}, {0.95F, 0.08F}, {1, 0}),
                  0.15F, spring + 0.3F, door_);
    }
    const auto soffit = [&](int slice) {
      const float across = 2 * float(slice) / slices - 1;
      return glm::vec2(half_width * across, spring + half_width * std::sqrt(1 - square(across)));
    };
    for (int i = 0; i < slices; ++i) {
      const glm::vec2 a = soffit(i);
      const glm::vec2 b = soffit(i + 1);
      const float out = gate + 2.2F;
      const float in = gate - 2.2F;
      mesh_.face({{out, b.y, b.x}, {out, a.y, a.x}, {out, top, a.x}, {out, top, b.x}}, stone_);
      mesh_.face({{in, a.y, a.x}, {in, b.y, b.x}, {in, top, b.x}, {in, top, a.x}}, stone_);
      mesh_.face({{in, a.y, a.x}, {out, a.y, a.x}, {out, b.y, b.x}, {in, b.y, b.x}}, stone_);
      if (i > 0) mesh_.beam({gate + 1.5F, 6, a.x}, {gate + 1.5F, spring + 0.5F, a.x}, 0.09F, dark_);
    }
    mesh_.beam({gate + 1.5F, spring + 1, -half_width}, {gate + 1.5F, spring + 1, half_width}, 0.1F,
               dark_);
    const Outline deck = rectangle({gate, 0}, {2.5F, half_width + 1}, {1, 0});
    mesh_.prism(deck, top - 0.6F, top + 0.05F, stone_);
    add_battlements(mesh_, inflated(deck, -0.2F), top, stone_);
    mesh_.prism(rectangle({gate + 2.25F, 0}, {0.05F, 0.8F}, {1, 0}), 6.2F, 8.8F, banner_);
    mesh_.prism(rectangle({gate + 1, 0}, {3.2F, half_width}, {1, 0}), -foundation, 0.07F, paving_);
  }

  /// Adds a hall against the curtain wall, with a door onto the ward.
  void hall(glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = glm::normalize(to - from);
    const glm::vec2 half{std::max(glm::distance(from, to) / 2 - 4.5F, 2.5F),
                         random_.range(2.4F, 3)};
    const glm::vec2 centre = (from + to) / 2.0F + perpendicular(along) * (half.y + 1.2F);
    const float eaves = random_.chance(0.6F) ? 6.2F : 3.6F;
    const Material plaster =
        is_earthen_ ? stone_ : Material{to_linear({204, 194, 170}), Finish::plaster};
    storeys(
        rectangle(centre, half, along), 0, eaves, 3.2F, plaster,
        [&](const Facade& facade, int /*stagger*/, float floor) {
          std::vector<Opening> row = row_of({0, floor + 1.1F, {0.8F, 1.2F}, glass_},
                                            int(facade.length() / 2.8F), facade.length());
          if (floor == 0 && !row.empty() && glm::dot(facade.outward(), perpendicular(along)) > 0.9F)
            row[0] = {row[0].middle, 0.1F, {1.2F, 2.2F}, door_, true};
          return row;
        });
    if (is_earthen_)
      return mesh_.prism(rectangle(centre, half + 0.15F, along), eaves, eaves + 0.5F, paving_);
    const Roof roof{centre, half, along, eaves, 1.1F, 0, roof_, plaster};
    add_roof(mesh_, roof);
    mesh_.prism(rectangle(centre + along * (0.4F * half.x), {0.45F, 0.45F}, along), eaves,
                roof.ridge() + 1.1F, stone_);
  }

  /// Adds the keep, which faces the gate across the ward.
  void keep() {
    const glm::vec2 half{random_.range(6, 7.5F), random_.range(6, 8)};
    const glm::vec2 centre(-half.x - 2, 0);
    const float top = random_.range(20, 27) * (is_earthen_ ? 0.75F : 1);
    const Outline plan = rectangle(centre, half, {1, 0});
    mesh_.prism(plan, -2 * foundation, 0, stone_);
    storeys(plan, 0, top, 5, stone_, [&](const Facade& facade, int /*stagger*/, float floor) {
      if (floor == 0)
        return row_of({0, 0.1F, {2, 3.3F}, door_, true}, facade.outward().x > 0.9F ? 1 : 0,
                      facade.length());
      const bool is_high = floor > 8;
      return row_of(
          {0, floor + 1.3F, {is_high ? 1.05F : 0.4F, 2}, is_high ? glass_ : dark_, is_high}, 3,
          facade.length());
    });
    mesh_.loft(plan, top - 0.9F, inflated(plan, 0.7F), top, stone_);
    add_battlements(mesh_, inflated(plan, 0.3F), top, stone_);
    if (is_earthen_) {
      for (const glm::vec2 corner : plan) tower(at_height(corner, -4.0F), 2.4F, top + 5.5F, false);
      return add_flag(mesh_, centre, top, dark_, banner_);
    }
    if (random_.chance(0.7F))
      add_roof(
          mesh_,
          {centre, glm::vec2(half.y, half.x) - 1.8F, {0, 1}, top + 0.6F, 1.2F, 1, roof_, stone_});
    const bool turrets = random_.chance(0.65F);
    for (const std::size_t corner : {0U, 2U, 3U}) {
      if (turrets)
        tower(at_height(plan[corner], top - 5), 1.8F, top + 4, roof_chance_ > 0.4F, true);
    }
    const float lookout = top + random_.range(7, 12);
    tower(at_height(plan[1], -4.0F), 2.9F, lookout, true);
    add_flag(mesh_, plan[1], lookout + 6, dark_, banner_);
  }

  Random random_;
  Fineness fineness_;
  bool is_earthen_;
  std::vector<glm::vec3> ward_;
  Mesh mesh_;
  Material stone_{};
  Material roof_{};
  Material banner_{};
  Material dark_{to_linear({34, 30, 28}), Finish::plain};
  Material glass_{to_linear({40, 44, 50}), Finish::glass};
  Material door_{to_linear({92, 66, 44}), Finish::planks};
  Material paving_{to_linear({138, 126, 104}), Finish::paving};
  int tower_sides_;
  float roof_chance_;
  float wall_height_;
};

}  // namespace

Mesh build_castle(const Castle& castle, CastleStyle style, Fineness fineness) {
  if (castle.ward.empty()) return build_plateau_castle(castle);
  Mesh mesh;
  mesh.append(CragBuilder(castle, style, fineness).build(), castle.gate,
              float(castle.radius / planned_radius));
  mesh.origin = castle.position;
  return mesh;
}

}  // namespace comarca
