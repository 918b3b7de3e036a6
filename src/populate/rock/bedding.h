// The thin beds and the joints that give each type of rock its look.
#pragma once

#include "populate/rock/rock_params.h"

namespace comarca {

/// Lengths are metres, before `Bedding::scale`.
struct RockStyle {
  float bed_thickness;
  float bed_recess;     ///< of the softest bed, behind the hardest
  float joint_spacing;  ///< along a face
  float block_jut;      ///< between neighbouring blocks of one bed
  float rib_jut;        ///< between neighbouring joints, through all beds
  float bevel;          ///< of a block's edges
  float swell;          ///< of the smooth unevenness
  float lean;           ///< metres outward for each metre up; negative for a face that lies back
  float top_spread;     ///< between the tops of neighbouring crags
  float banding;        ///< the difference in tone between beds, as a share
};

/// The beds of a world. A level is a height less the lift of the beds at that place, so a bed has
/// one level everywhere. Beds are numbered upward.
struct Bedding {
  Hash seed;
  RockType type;
  float scale;

  const RockStyle& style() const;
  float bottom_of(int bed) const;
  int bed_at(float level) const;
  /// Metres by which weathering has set a bed back.
  float recess_of(int bed) const;
  /// A factor on a bed's colour, about 1.
  float tone_of(int bed) const;

  /// Metres by which a face of rock is set back at a point, from 0 to `deepest_relief`.
  float relief_at(glm::dvec2 place, float level) const;
  static constexpr float deepest_relief = 1.7F;
};

inline auto members_of(const Bedding& bedding) {
  const auto& [seed, type, scale] = bedding;
  return std::tie(seed, type, scale);
}

/// Value noise from -1 to 1, with features 1 apart.
float solid_noise(Hash seed, glm::dvec3 point);

}  // namespace comarca
