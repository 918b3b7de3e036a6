#include "models/plants/models.h"

#include <algorithm>
#include <array>

#include "core/geometry/picture.h"
#include "models/plants/sprites.h"

namespace comarca {
namespace {

constexpr glm::vec3 up(0, 1, 0);
constexpr float golden_angle = 0.382F;  // turns; spreads boughs and fronds evenly round a stem

/// A plant model under construction, with its random generator.
class Plant : public PlantModel {
 public:
  explicit Plant(Hash seed) : random(seed) {}

  glm::vec3 any_direction() {
    const float y = random.range(-1, 1);
    return outward(random.range(0, 1)) * std::sqrt(1 - y * y) + up * y;
  }

  static glm::vec3 outward(float turns) { return at_height(direction(turns), 0.0); }

  /// Adds a tapering stem, as a limb and as splats, which sags by `droop` at its end.
  void stem(glm::vec3 from, glm::vec3 to, float radius, float tip, glm::vec3 colour,
            float droop = 0) {
    limbs.push_back({from, to, radius, tip, droop, colour});
    const int steps = int(glm::distance(from, to) * 2 * sprite_size) + 1;
    for (int i = 0; i <= steps; ++i) {
      const float t = float(i) / float(steps);
      splats.push_back({blend(from, to, t) - up * (droop * t * t), blend(radius, tip, t),
                        glm::vec3(0), colour * random.range(0.7F, 1.2F)});
    }
  }

  /// Adds a clump of leaves to a crown that is centred on `crown_centre`. Leaves on the underside
  /// of the clump or of the crown are darker.
  void clump(glm::vec3 centre, float radius, int leaves, glm::vec3 colour, glm::vec3 crown_centre) {
    const glm::vec3 own = colour * random.range(0.8F, 1.2F);
    leaf_colour = colour;
    const glm::vec3 out = glm::normalize(centre - crown_centre);
    sprays.push_back({centre - out * radius, centre + out * radius, radius, 0, out,
                      saturate(0.72F + 0.28F * out.y) * own.g / colour.g});
    for (int i = 0; i < leaves; ++i) {
      const glm::vec3 side = any_direction();
      const float reach = std::sqrt(random.range(0.1F, 1));
      const glm::vec3 place = centre + side * glm::vec3(1, 0.75F, 1) * (radius * reach);
      const glm::vec3 crown = glm::normalize(place - crown_centre);
      const float light = saturate(0.62F + 0.3F * side.y * reach + 0.25F * crown.y);
      splats.push_back({place, random.range(0.005F, 0.011F),
                        glm::normalize(crown + 0.7F * side + 0.45F * any_direction()),
                        own * light * random.range(0.8F, 1.25F)});
    }
  }

  /// Adds an ellipsoidal crown of leaf clumps, with half-axes `size`, and a branch to every third
  /// clump.
  void crown(glm::vec3 crown_centre, glm::vec3 size, int clumps, float radius, int leaves,
             glm::vec3 leaf, glm::vec3 bark) {
    for (int i = 0; i < clumps; ++i) {
      glm::vec3 side = any_direction();
      side.y = std::max(side.y, -0.7F);
      const glm::vec3 centre = crown_centre + side * size * random.range(0.6F, 1);
      const float fork =
          std::max(centre.y - 0.2F, (crown_centre.y - size.y) * random.range(0.7F, 1.3F));
      if (i % 3 == 0) stem(up * fork, centre + 0.05F * up, 0.008F, 0.003F, bark, 0.05F);
      clump(centre, radius * random.range(0.7F, 1.25F), leaves, leaf, crown_centre);
    }
  }

  Random random;
};

/// A trunk with 30 whorls of 7 drooping boughs, which shorten toward the top.
void grow_conifer(Plant& plant) {
  const glm::vec3 needle = plant.leaf_colour = to_linear({56, 78, 54});
  plant.stem(-0.06F * up, 0.97F * up, 0.016F, 0.003F, to_linear({80, 70, 60}));
  for (int bough = 0; bough < 210; ++bough) {
    const int whorl = bough / 7;
    const float level = 0.15F + 0.85F * float(whorl) / 30 + plant.random.range(-0.008F, 0.008F);
    const float length = (0.015F + 0.27F * (1 - level)) * plant.random.range(0.65F, 1.1F);
    const glm::vec3 side = Plant::outward(golden_angle * float(bough));
    plant.sprays.push_back({up * level, up * level + side * (1.12F * length) - up * (0.2F * length),
                            0.34F * length + 0.006F, 0.14F * length,
                            glm::normalize(side + 0.7F * up), 0.7F + 0.3F * level});
    for (int i = 0; i < 8 + int(520 * length); ++i) {
      const float t = std::sqrt(plant.random.range(0, 1));
      const glm::vec3 place =
          up * (level - 0.4F * length * t * (1.4F - 0.6F * t)) + side * (length * t) +
          plant.any_direction() * glm::vec3(1, 0.5F, 1) * (0.25F * length * (1.1F - t));
      plant.splats.push_back(
          {place, plant.random.range(0.003F, 0.007F),
           glm::normalize(side + 0.7F * up + 0.5F * plant.any_direction()),
           needle * (0.25F + 0.65F * t * t + 0.3F * level) * plant.random.range(0.75F, 1.25F)});
    }
  }
}

/// A leaning trunk with 22 arching fronds of paired leaflets.
void grow_palm(Plant& plant) {
  const glm::vec3 top(0.06F, 0.82F, 0.02F);
  plant.stem(-0.06F * up, top, 0.02F, 0.012F, to_linear({132, 112, 86}));
  for (int frond = 0; frond < 22; ++frond) {
    const glm::vec3 side = Plant::outward(golden_angle * float(frond));
    const float lift = plant.random.range(0, 0.42F);
    const glm::vec3 green = to_linear({76, 100, 50}) * (0.55F + 1.4F * lift);
    plant.leaf_colour = to_linear({76, 100, 50});
    plant.sprays.push_back({top, top + side * 0.4F + up * lift, 0.06F, 0.25F,
                            glm::normalize(side + up), 0.55F + lift});
    for (int i = 2; i < 24; ++i) {
      const float t = float(i) / 24;
      const glm::vec3 rib = top + side * (0.38F * t) + up * (lift * t - 0.24F * t * t);
      for (const float hand : {-1.0F, 1.0F}) {
        const glm::vec3 leaflet =
            (glm::cross(side, up) * hand + 0.5F * side) * (0.2F * t * (1.1F - t));
        plant.stem(rib, rib + leaflet, 0.005F, 0.003F, green, 0.04F);
      }
    }
  }
}

/// A tuft of arching leaves, and stalks with seed heads. `lean` is how far they spread sideways.
void grow_stalks(Plant& plant, int stalks, float lean, glm::vec3 leaf, glm::vec3 seed) {
  for (int i = 0; i < stalks; ++i) {
    const glm::vec3 side = Plant::outward(plant.random.range(0, 1));
    const glm::vec3 foot = side * plant.random.range(0, 0.45F - lean) - 0.08F * up;
    const glm::vec3 top =
        foot + side * plant.random.range(0, lean) + up * plant.random.range(0.55F, 1.02F);
    const glm::vec3 tone = leaf * plant.random.range(0.7F, 1.3F);
    if (i % 2 == 0) {
      plant.stem(foot, top, 0.005F, 0.003F, tone);
      plant.stem(top, top + 0.1F * up + 0.04F * side, 0.011F, 0.004F, seed, 0.02F);
    }
    const glm::vec3 node = blend(foot, top, plant.random.range(0, 0.9F - 2.5F * lean));
    plant.stem(node,
               node + Plant::outward(plant.random.range(0, 1)) * (0.1F + 0.7F * lean) +
                   up * (0.3F + 1.8F * lean),
               0.009F, 0.003F, tone, 0.1F + 0.8F * lean);
  }
  for (Splat& splat : plant.splats) splat.colour *= saturate(0.5F + 0.9F * splat.centre.y);
}

/// A rosette of 15 arching fronds of paired leaflets.
void grow_fern(Plant& plant) {
  constexpr int leaflets = 22;
  for (int frond = 0; frond < 15; ++frond) {
    const glm::vec3 side = Plant::outward(golden_angle * float(frond));
    const float lift = plant.random.range(0.9F, 1.9F);
    const glm::vec3 green = to_linear({78, 108, 50}) * (0.15F + 0.6F * lift);
    for (int i = 3; i < leaflets; ++i) {
      const float t = float(i) / leaflets;
      const glm::vec3 rib =
          side * (0.52F * t * std::sqrt(t)) + up * (lift * t - 0.95F * t * t - 0.06F);
      for (const float hand : {-1.0F, 1.0F}) {
        const glm::vec3 leaflet =
            (glm::cross(side, up) * hand + 0.4F * side) * (0.55F * t * (1.05F - t));
        plant.stem(rib, rib + leaflet, 0.011F, 0.003F, green * (0.4F + 0.8F * t), 0.04F);
      }
    }
  }
}

Plant grow_tree(Sprite kind) {
  Plant plant(mix(7, Hash(kind)));
  const glm::vec3 bark = to_linear({88, 82, 70});
  switch (kind) {
    case Sprite::conifer: grow_conifer(plant); break;
    case Sprite::palm: grow_palm(plant); break;
    case Sprite::broadleaf:
      plant.stem(-0.06F * up, 0.6F * up, 0.03F, 0.012F, bark);
      plant.crown(0.58F * up, {0.34F, 0.33F, 0.34F}, 58, 0.105F, 260, to_linear({74, 95, 50}),
                  bark);
      break;
    case Sprite::birch:
      plant.stem(-0.06F * up, 0.85F * up, 0.014F, 0.004F, to_linear({205, 202, 190}));
      plant.crown(0.62F * up, {0.19F, 0.33F, 0.19F}, 52, 0.07F, 95, to_linear({98, 116, 58}), bark);
      break;
    case Sprite::shrub:
      plant.crown(0.36F * up, {0.38F, 0.42F, 0.38F}, 44, 0.15F, 380, to_linear({84, 98, 56}), bark);
      break;
  }
  return plant;
}

}  // namespace

PlantModel model_tree(Sprite kind) { return grow_tree(kind); }

PlantModel model_herb(Herb kind) {
  Plant plant(mix(19, Hash(kind)));
  if (kind == Herb::fern) {
    grow_fern(plant);
  } else if (kind == Herb::reed) {
    grow_stalks(plant, 46, 0.1F, to_linear({104, 124, 66}), to_linear({112, 88, 66}));
  } else {  // a tussock: grey, to be tinted with the colour of the ground
    grow_stalks(plant, 80, 0.3F, glm::vec3(0.42F), {1.0F, 0.68F, 0.9F});
  }
  return plant;
}

PlantModel model_cover(int kind) {
  Plant plant(mix(11, Hash(kind)));
  // Adds one blade or stalk, at least `min_length` long, and returns its tip.
  const auto blade = [&](float min_length, float radius, glm::vec3 colour) {
    const float off_centre = plant.random.range(0, 0.36F);
    const glm::vec3 foot = Plant::outward(plant.random.range(0, 1)) * off_centre - 0.08F * up;
    const float length = plant.random.range(min_length, 1.05F);
    const glm::vec3 tip = foot * 1.15F + plant.any_direction() * 0.14F + up * length;
    plant.stem(foot, tip, radius, 0.003F, colour * plant.random.range(0.7F, 1.3F));
    return tip;
  };
  if (kind == 0) {  // grass: grey, to be tinted with the colour of the ground
    for (int i = 0; i < 70; ++i) blade(0.35F, 0.012F, glm::vec3(0.5F));
    for (Splat& splat : plant.splats) splat.colour *= 0.55F + 0.9F * splat.centre.y;
  } else if (kind == 1) {  // flowers
    const std::array petals{to_linear({240, 238, 226}), to_linear({236, 204, 70}),
                            to_linear({156, 128, 200})};
    for (int i = 0; i < 9; ++i) {
      const glm::vec3 head = blade(0.6F, 0.007F, to_linear({92, 120, 56}));
      for (int petal = 0; petal < 9; ++petal) {
        plant.splats.push_back({head + plant.any_direction() * 0.03F, 0.017F, up, petals[i % 3]});
      }
    }
  } else {  // a rock
    std::vector<glm::vec3>& facets = plant.facets;
    facets.resize(22);
    for (glm::vec3& facet : facets) facet = plant.any_direction();
    for (int i = 0; i < 30000; ++i) {
      const glm::vec3 side = plant.any_direction();
      const glm::vec3 facet =
          std::ranges::max(facets, {}, [&](glm::vec3 f) { return glm::dot(f, side); });
      const glm::vec3 place =
          side / glm::dot(facet, side) * glm::vec3(0.4F, 0.3F, 0.4F) + 0.08F * up;
      plant.splats.push_back(
          {place, 0.014F, facet,
           to_linear({132, 127, 118}) * plant.random.range(0.8F, 1.15F) * (0.7F + place.y)});
    }
  }
  return plant;
}

}  // namespace comarca
