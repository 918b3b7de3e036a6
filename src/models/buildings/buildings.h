// Procedural meshes of castles, bridges, village buildings, field walls and roads.
#pragma once

#include <functional>
#include <string>

#include "models/mesh.h"
#include "populate/ground/sampled_ground.h"
#include "populate/scatter/rules.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// A building's level of detail. Coarse meshes have flat doors and windows, and no small timbers.
enum class Fineness : std::uint8_t { coarse, fine };

/// A castle's curtain wall, battlements, towers, gatehouse, keep and houses, varied by its seed.
/// All stand within the castle's grounds, on foundations that reach well below the surface.
Mesh build_castle(const Castle& castle, CastleStyle style, Fineness fineness);

/// A stone arch bridge, a timber trestle or the stepping stones of a ford, by the bridge's kind.
Mesh build_bridge(const Bridge& bridge);

/// A house, barn, church or mill at the origin, facing east. Its plinth reaches well below the
/// ground.
Mesh build_building(const Building& building, const Village& village, Fineness fineness);

/// A well, market stall, jetty or mill wheel, already placed and oriented in the world.
Mesh build_fixture(const Fixture& fixture, Hash seed);

/// A castle, bridge, village, group of field walls or road network, whose mesh is built on demand.
struct Structure {
  std::string kind;  ///< castle, bridge, village, walls or ways
  int index;         ///< in the settlement's list of that kind; 0 for walls and ways
  glm::dvec3 origin;
  Hash key;  ///< equal for structures with equal meshes
  std::function<Mesh(Fineness)> build;
};

/// The castles, bridges, villages and field walls that stand within `ground`. The first two
/// arguments must outlive the result. What has `models` gets only a plinth.
std::vector<Structure> structures_on(const SampledGround& ground, const Settlement& settlement,
                                     const BuildingModels& models = {});

/// The roads and lanes as strips of triangles just above the ground, for engines that cannot paint
/// them sharply on the terrain. Both arguments must outlive the result.
Structure ribbons_on(const SampledGround& ground, const Settlement& settlement);

}  // namespace comarca
