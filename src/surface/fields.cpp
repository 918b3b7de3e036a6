#include "surface/fields.h"

#include "core/parallel.h"

namespace comarca {

const std::vector<FieldInfo>& field_catalogue() {
  static const std::vector<FieldInfo> catalogue{
      {"flow", "Flow", "0 is a crest; above 0.6 are stream beds."},
      {"sediment", "Sediment", "1 is a valley floor or a fan."},
      {"wetness", "Wetness", "High where water gathers."},
      {"curvature", "Curvature", "0 is a gully, 0.5 a plane and 1 a ridge."},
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
