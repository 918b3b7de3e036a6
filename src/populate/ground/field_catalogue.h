// The catalogue of the fields that users see, and their sampling on the ground.
#pragma once

#include "core/pipeline/params.h"
#include "populate/ground/sampled_ground.h"
#include "terrain/climate/biomes.h"

namespace comarca {

/// Describes a field that users can see. Layer rules, the viewer's overlays and the exported masks
/// all iterate over `field_catalogue`.
struct FieldInfo {
  FieldId id;
  std::string_view name;  ///< in recipes, file names and the C library
  std::string_view label;
  std::string_view help;
  Range span{0, 1};  ///< the values that 0 and 255 stand for
  std::string_view unit{};
  double blend = 0.14;  ///< the width of a layer's fade at each end of its range, in `unit`
  bool cyclic = false;  ///< the ends of the span meet, as on a compass
  /// Computes the field, in `unit`, on `rows` rows of the ground from row `top`. If null, the field
  /// is one that a stage published, from 0 to 1.
  Grid<float> (*derive)(const SampledGround& ground, int top, int rows) = nullptr;
};

const std::vector<FieldInfo>& field_catalogue();

/// Samples a field on `rows` rows of the ground from row `top`, as bytes that cover the field's
/// `span`.
Grid<std::uint8_t> sample_field(const SampledGround& ground, FieldId id, int top, int rows);

inline Grid<std::uint8_t> sample_field(const SampledGround& ground, FieldId id) {
  return sample_field(ground, id, 0, ground.lattice.rows);
}

/// The share of each biome on `rows` rows of the ground from row `top`.
Grid<BiomeShares> sample_biome_shares(const SampledGround& ground, int top, int rows);

/// The dominant biome at each sample.
Grid<Biome> sample_biomes(const SampledGround& ground);

}  // namespace comarca
