#include "populate/settlement/yielding.h"

#include <fmt/format.h>

#include <algorithm>

namespace comarca {
namespace {

/// Takes the stretches that are under water out of the lanes.
void remove_flooded_lanes(Settlement& settlement,
                          const std::function<bool(glm::dvec2)>& is_flooded) {
  const auto is_wet = [&](glm::dvec3 point) { return is_flooded(on_map(point)); };
  std::vector<Lane> dry;
  for (const Lane& lane : settlement.lanes) {
    for (auto first = lane.points.begin(); first != lane.points.end();) {
      const auto after = std::find_if(first, lane.points.end(), is_wet);
      if (after - first > 1) dry.push_back({{first, after}, lane.width, lane.paving});
      first = std::find_if_not(after, lane.points.end(), is_wet);
    }
  }
  settlement.lanes = std::move(dry);
}

/// Adds a note on each village that has lost buildings, and one on the lost fields and lanes.
void note_losses(const Settlement& before, Settlement& after) {
  for (std::size_t i = 0; i < before.villages.size(); ++i) {
    const Village& village = before.villages[i];
    const std::size_t lost = village.buildings.size() - after.villages[i].buildings.size();
    if (lost == 0) continue;
    after.notes.push_back(
        fmt::format("Edits have flooded or tilted {} of the {} buildings of the village at {:.0f}, "
                    "{:.0f}, which are removed. As a revision, the same stroke rebuilds them.",
                    lost, village.buildings.size(), village.position.x, village.position.z));
  }
  std::erase_if(after.villages, [](const Village& village) { return village.buildings.empty(); });
  const auto lane_length = [](const Settlement& settlement) {
    double metres = 0;
    for (const Lane& lane : settlement.lanes) metres += distances_along(on_map(lane.points)).back();
    return metres;
  };
  const double lane = lane_length(before) - lane_length(after);
  const std::size_t fields = before.parcels.size() - after.parcels.size();
  if (lane >= 1)
    after.notes.push_back(
        fmt::format("Edits have flooded {:.0f} m of lane, which is removed.", lane));
  if (fields > 0)
    after.notes.push_back(
        fmt::format("Edits have flooded {} of the fields, which are removed.", fields));
}

}  // namespace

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
  const Settlement before = settlement;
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
  const auto is_flooded = [&](glm::dvec2 place) {
    const float risen = rise(place);
    return risen < 0 && terrain.height.at(place) + risen < terrain.still_water_at(place) + 0.5F;
  };
  remove_flooded(settlement, is_flooded);
  remove_flooded_lanes(settlement, is_flooded);
  note_losses(before, settlement);
  return settlement;
}

}  // namespace comarca
