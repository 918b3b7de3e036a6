#include "populate/rock/bedding.h"

#include <array>

namespace comarca {

const RockStyle& Bedding::style() const {
  // Granite, limestone and sandstone. The columns are the members of `RockStyle`, in order.
  static constexpr std::array<RockStyle, 3> styles{{
      {6, 0.3F, 5, 0.7F, 1.5F, 0.6F, 0.9F, -0.2F, 7, 0.06F},
      {3.3F, 0.8F, 4.6F, 0.9F, 1.1F, 0.2F, 0.5F, -0.03F, 2, 0.14F},
      {2.1F, 1.4F, 6.5F, 0.4F, 0.8F, 0.25F, 0.6F, 0.02F, 1, 0.3F},
  }};
  return styles[int(type)];
}

float Bedding::bottom_of(int bed) const {
  constexpr float unevenness = 0.78F;  // thicknesses
  return (float(bed) + unevenness * (unit(mix(seed, bed, 0)) - 0.5F)) * style().bed_thickness *
         scale;
}

int Bedding::bed_at(float level) const {
  const int nearest = round_to_int(level / (style().bed_thickness * scale));
  return level < bottom_of(nearest) ? nearest - 1 : nearest;
}

float Bedding::recess_of(int bed) const {
  // Thin beds are the soft ones.
  const float thickness = (bottom_of(bed + 1) - bottom_of(bed)) / (style().bed_thickness * scale);
  return style().bed_recess * scale *
         saturate(1.1F - thickness + 0.9F * (unit(mix(seed, bed, 1)) - 0.3F));
}

float Bedding::tone_of(int bed) const {
  return 1 + style().banding * (2 * unit(mix(seed, bed, 2)) - 1);
}

float Bedding::relief_at(glm::dvec2 place, float level) const {
  constexpr double swell_size = 5;    // metres
  constexpr double joint_sway = 0.3;  // spacings
  const RockStyle& rock = style();
  const float swell = solid_noise(seed, at_height(place, double(level)) / swell_size);
  const int bed = bed_at(level + 0.3F * swell);
  const glm::dvec2 strike = direction(unit(seed));
  const glm::dvec2 block =
      glm::floor(glm::dvec2(glm::dot(place, strike), glm::dot(place, perpendicular(strike))) /
                     double(0.6F * rock.joint_spacing) +
                 joint_sway * swell + double(unit(mix(seed, bed, 3))));
  const float jut = unit(mix(mix(seed, Hash(bed)), std::int64_t(block.x), std::int64_t(block.y)));
  const float most = rock.bed_recess + rock.block_jut + rock.swell;
  // The sum of three draws is seldom near its ends, so it is stretched.
  constexpr float contrast = 1.7F;
  const float share =
      (recess_of(bed) / scale + rock.block_jut * jut + rock.swell * (0.5F + 0.5F * swell)) / most;
  return deepest_relief * saturate(0.5F + contrast * (share - 0.45F));
}

float solid_noise(Hash seed, glm::dvec3 point) {
  const glm::dvec3 corner = glm::floor(point);
  const glm::vec3 inside = point - corner;
  const glm::vec3 share = inside * inside * (3.0F - 2.0F * inside);
  const auto edge = [&](int east, int south) {
    const Hash column = mix(seed, std::int64_t(corner.x) + east, std::int64_t(corner.z) + south);
    const auto level = Hash(std::int64_t(corner.y));
    return blend(unit(mix(column, level)), unit(mix(column, level + 1)), share.y);
  };
  return 2 * blend(blend(edge(0, 0), edge(1, 0), share.x), blend(edge(0, 1), edge(1, 1), share.x),
                   share.z) -
         1;
}

}  // namespace comarca
