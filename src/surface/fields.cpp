#include "surface/fields.h"

#include "core/parallel.h"

namespace comarca {

namespace {

/// The bearing of the way downhill, in turns from north toward east. Level ground faces north.
float aspect_at(const Ground& ground, int col, int row) {
  const glm::vec2 uphill = ground.gradient(col, row);
  const float east = -uphill.x;
  const float north = uphill.y;
  constexpr float least_grade = 1e-12F;
  const float off_meridian = degrees_of(std::abs(east) / std::max(std::abs(north), least_grade));
  const float from_north = north < 0 ? 180 - off_meridian : off_meridian;
  return (east < 0 ? 360 - from_north : from_north) / 360;
}

}  // namespace

const std::vector<FieldInfo>& field_catalogue() {
  static const std::vector<FieldInfo> catalogue{
      {"flow", "Flow", "0 is a crest; above 0.6 are stream beds."},
      {"sediment", "Sediment", "1 is a valley floor or a fan."},
      {"wetness", "Wetness", "High where water gathers."},
      {"curvature", "Curvature", "0 is a gully, 0.5 a plane and 1 a ridge."},
      {.name = "aspect",
       .label = "Aspect",
       .help = "The way that a slope faces: 90 is east and 180 south. For north, give -45 to 45.",
       .span = {0, 360},
       .unit = "degrees",
       .blend = 30,
       .cyclic = true,
       .derive = aspect_at},
  };
  return catalogue;
}

Grid<std::uint8_t> sample_field(const Ground& ground, std::string_view name, int top, int rows) {
  const int cols = ground.lattice.cols;
  if (const auto refined = ground.refined_fields.find(name);
      refined != ground.refined_fields.end()) {
    return refined->second.crop(0, top, cols, rows);
  }
  const auto info = std::ranges::find(field_catalogue(), name, &FieldInfo::name);
  if (info != field_catalogue().end() && info->derive != nullptr) {
    return make_grid(cols, rows, [&](int col, int row) {
      return to_byte(info->derive(ground, col, top + row));
    });
  }
  return map_grids([](float share) { return to_byte(share); },
                   ground.solved_fields->sample(name, ground.lattice.part(0, top, cols, rows)));
}

}  // namespace comarca
