#include "viewer/render/view.h"

#include <array>

#include "populate/ground/field_catalogue.h"
#include "viewer/render/gl/driver.h"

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
      {"hour", "Time of day", &v.hour, "The sun rises at 6 and sets at 18.", main,
       within(5.5, 18.5), "h"},
      {"sun_turn", "Sun direction", &v.sun_turn,
       "Turns the sun's path. At 0, noon is in the south.", main, within(-180, 180), "degrees"},
      {"haze", "Haze", &v.haze, "How soon distance pales the land.", main, within(0, 1)},
      {"mist", "Valley mist", &v.mist, "It is thickest at dawn, and nearly gone by the afternoon.",
       main, within(0, 1)},
      {"clouds", "Clouds", &v.clouds, "How much of the sky they cover.", main, within(0, 1)},
      {"wind", "Wind", &v.wind, "How hard it bends the trees and ruffles the water.", main,
       within(0, 1)},
      {"surroundings", "Surroundings", Choice(&v.surroundings, {"off", "on"}),
       "Land and sea beyond the map, which are never exported. Without them the map is a cut "
       "block.",
       main},
      {"exposure", "Exposure", &v.exposure, "Brightens or darkens the picture.", main,
       within(0.25, 4)},
      {"quality", "Quality", Choice(&v.quality, {"auto", "low", "medium", "high", "ultra"}),
       "Auto picks the best level that keeps moving smoothly.", main},
      {"time", "Moment", &v.time, "The moment that wind, water and clouds are shown at.", more,
       within(0, 1e9), "s", slider(0, 600)},
  };
}

Budget budget_of(Quality quality) {
  // Low, medium, high and ultra. The columns are the members of `Budget`, in order.
  constexpr std::array<Budget, 4> budgets{{
      {0, 5, 1.0F / 36, 1500, 1.0F / 45, 0, 0, 2048, 0, 4},
      {1, 8, 1.0F / 500, 0, 1.0F / 130, 36, 70, 2048, 0, 4},
      {2, 13, 0, 0, 1.0F / 280, 60, 140, 4096, 4, 4},
      {2, 18, 0, 0, 1.0F / 500, 90, 220, 4096, 4, 8},
  }};
  Budget budget = budgets[int(quality) - int(Quality::low)];
  budget.shadow_size = std::min(budget.shadow_size, gl::limits().target_size);
  if (budget.multisamples > gl::limits().multisamples) budget.multisamples = 0;
  return budget;
}

}  // namespace comarca
