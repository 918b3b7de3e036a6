#include "populate/settlement/yielding.h"

#include <algorithm>

namespace comarca {

void remove_flooded(Settlement& settlement, const std::function<bool(glm::dvec2)>& is_flooded) {
  constexpr double probe_spacing = 6;  // metres
  const auto is_crossed = [&](const Path& line) {
    return std::ranges::any_of(respaced(line, probe_spacing), is_flooded);
  };
  for (Village& village : settlement.villages) {
    std::erase_if(village.buildings, [&](const Building& building) {
      return is_crossed(closed(building.footprint()));
    });
    const bool has_mill =
        std::ranges::count(village.buildings, Building::Kind::mill, &Building::kind) > 0;
    std::erase_if(village.fixtures, [&](const Fixture& fixture) {
      return fixture.kind == Fixture::Kind::wheel ? !has_mill : is_flooded(on_map(fixture.from));
    });
  }
  std::erase_if(settlement.parcels, [&](const Parcel& parcel) {
    return is_flooded(centroid_of(parcel.outline)) || is_crossed(closed(parcel.outline));
  });
  std::erase_if(settlement.boundaries, [&](const Boundary& boundary) {
    return std::ranges::any_of(boundary.points, is_flooded);
  });
}

Settlement on_raised_ground(Settlement settlement, const DrainedTerrain& terrain,
                            const std::function<float(glm::dvec2)>& rise) {
  constexpr float greatest_tilt = 3.5F;  // metres from corner to corner of a building
  const auto lift = [&](glm::dvec3& point) { point.y += rise(on_map(point)); };
  for (Lane& lane : settlement.lanes) std::ranges::for_each(lane.points, lift);
  for (Village& village : settlement.villages) {
    lift(village.position);
    std::erase_if(village.buildings, [&](const Building& building) {
      const auto [low, high] = std::ranges::minmax(building.footprint(), {}, rise);
      return rise(high) - rise(low) > greatest_tilt;
    });
    for (Building& building : village.buildings) lift(building.position);
    for (Fixture& fixture : village.fixtures) lift(fixture.from);
  }
  remove_flooded(settlement, [&](glm::dvec2 place) {
    const float risen = rise(place);
    return risen < 0 && terrain.height.at(place) + risen < terrain.still_water_at(place) + 0.5F;
  });
  return settlement;
}

}  // namespace comarca
