#include "render/view.h"

#include <array>

#include "surface/fields.h"

namespace comarca {

std::vector<std::string> view_mode_names() {
  std::vector<std::string> names{"shaded", "clay", "height", "slope", "layers", "wireframe"};
  for (const FieldInfo& field : field_catalogue()) names.emplace_back(field.name);
  return names;
}

Params describe(ViewSettings& v) {
  using enum Rank;
  return {
      {"mode", "Show", Choice(&v.mode, view_mode_names()),
       "The finished picture, or one property of the ground.", main},
      {"hour", "Time of day", &v.hour, "The sun rises at 6 and sets at 18.", main, within(6, 18),
       "h"},
      {"sun_turn", "Sun direction", &v.sun_turn,
       "Turns the sun's path. At 0, noon is in the south.", main, within(-180, 180), "degrees"},
      {"haze", "Haze", &v.haze, "How soon distance pales the land.", main, within(0, 1)},
      {"exposure", "Exposure", &v.exposure, "Brightens or darkens the picture.", main,
       within(0.25, 4)},
      {"quality", "Quality", Choice(&v.quality, {"auto", "low", "medium", "high", "ultra"}),
       "Auto picks the best level that keeps moving smoothly.", main},
  };
}

Budget budget_of(Quality quality) {
  constexpr std::array<Budget, 4> budgets{{
      {0, 5, 1.0F / 36, 0, 2048, 0, 4},
      {1, 8, 1.0F / 500, 36, 2048, 0, 4},
      {2, 13, 0, 60, 4096, 4, 4},
      {2, 18, 0, 90, 4096, 4, 8},
  }};
  return budgets[int(quality) - int(Quality::low)];
}

}  // namespace comarca
