// Named grids of values that describe the ground, such as wetness or scree.
#pragma once

#include <map>

#include "core/geometry/field.h"

namespace comarca {

/// Identifies a field. Values run from 0 to 1 unless noted. `field_catalogue` describes the fields
/// that users see.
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
  // Published by a stage, but only for sampling the ground: users do not see these.
  slope_east,    ///< rise over run
  slope_south,   ///< rise over run
  bareness,      ///< 1 on slopes without sediment, where gullies are cut
  dune_height,   ///< the fraction of their full height that dunes reach
  fill,          ///< metres of alluvium over the rock; negative by how far the hillside is above it
  creases,       ///< metres of the grid's heights that sampling replaces by sharp edges
  bed_strength,  ///< how far the thick beds of rock stand out
  scoured,       ///< 1 where ice has left bare, uneven rock
  revised,       ///< 1 where a revision has reshaped land that is otherwise sampled from its base

  // Derived from the sampled ground.
  aspect,
  temperature,
  rain,
  farmland,
  gravel,
  mud,
};

/// The fields that the stages of a solve have published, all on one lattice.
struct Fields {
  Lattice lattice;
  std::map<FieldId, Grid<float>> grids{};

  void publish(FieldId id, Grid<float> values) { grids.insert_or_assign(id, std::move(values)); }
  bool has(FieldId id) const { return grids.contains(id); }
  const Grid<float>& at(FieldId id) const { return grids.at(id); }

  /// Interpolates a field at every sample of `onto`. A field that no stage has published, such as
  /// `lava` in a world without volcanoes, is 0 everywhere.
  Grid<float> sample(FieldId id, const Lattice& onto) const {
    if (!has(id)) return {onto.cols, onto.rows};
    return resample(at(id), lattice, onto, Filter::linear);
  }

  Fields resampled(const Lattice& onto) const {
    Fields fields{onto};
    for (const auto& field : grids) fields.publish(field.first, sample(field.first, onto));
    return fields;
  }
};

/// The fields from which sampling makes sharp edges. Where later work has changed the heights,
/// those edges are gone.
constexpr std::array crease_fields{FieldId::fill, FieldId::creases, FieldId::bed_strength};

/// Fades the crease fields by `reworked`, from 0 to 1.
inline void fade_creases(const Grid<float>& reworked, Fields& fields) {
  for (const FieldId id : crease_fields) {
    if (fields.has(id))
      fields.publish(id, map_grids([](float value, float gone) { return value * (1 - gone); },
                                   fields.at(id), reworked));
  }
}

inline std::size_t memory_use(const Fields& fields) {
  std::size_t bytes = 0;
  for (const auto& field : fields.grids) bytes += bytes_in(field.second);
  return bytes;
}

}  // namespace comarca
