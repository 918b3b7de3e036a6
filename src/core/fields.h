// Named grids of values that describe the ground, such as wetness or scree.
#pragma once

#include <map>

#include "core/field.h"

namespace comarca {

/// `field_catalogue` describes those that users see. Values run from 0 to 1 unless said otherwise.
enum class FieldId : std::uint8_t {
  // Published by a stage of the solve.
  flow,
  sediment,
  wetness,
  curvature,
  beach,
  scree,
  lava,
  sand,
  // Published by a stage, for sampling alone.
  slope_east,   ///< rise over run
  slope_south,  ///< rise over run
  bareness,     ///< 1 on slopes without sediment, where gullies are cut
  dune_height,  ///< the share of their full height that dunes have
  // Derived from the sampled ground.
  aspect,
  temperature,
  rain,
  farmland,
};

/// The fields that the stages of a solve have published, all on one lattice.
struct Fields {
  Lattice lattice;
  std::map<FieldId, Grid<float>> grids{};

  void publish(FieldId id, Grid<float> values) { grids.insert_or_assign(id, std::move(values)); }
  bool has(FieldId id) const { return grids.contains(id); }
  const Grid<float>& at(FieldId id) const { return grids.at(id); }

  /// The field at every sample of `onto`. It is 0 everywhere in a world without its process, as
  /// `lava` is in one without volcanoes.
  Grid<float> sample(FieldId id, const Lattice& onto) const {
    if (!has(id)) return {onto.cols, onto.rows};
    return resample(at(id), lattice, onto, Filter::linear);
  }
};

inline std::size_t memory_use(const Fields& fields) {
  std::size_t bytes = 0;
  for (const auto& field : fields.grids) bytes += bytes_in(field.second);
  return bytes;
}

}  // namespace comarca
