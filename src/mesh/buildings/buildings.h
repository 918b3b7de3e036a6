// The meshes of all that people build.
#pragma once

#include <functional>
#include <string>

#include "mesh/mesh.h"
#include "settlement/settlement.h"
#include "surface/ground.h"

namespace comarca {

/// From afar, openings are flat and small timbers are left out.
enum class Fineness : std::uint8_t { coarse, fine };

/// A curtain wall with battlements, towers, a gatehouse, a keep and houses, by the castle's seed.
/// All of it stands within the castle's grounds, on foundations that reach well under them.
Mesh build_castle(const Castle& castle, Fineness fineness);

/// Stone arches, a timber trestle, or the stepping stones of a ford.
Mesh build_bridge(const Bridge& bridge);

/// A house, barn, church or mill. It faces east, on a plinth that reaches well under the ground.
Mesh build_building(const Building& building, const Village& village, Fineness fineness);

/// Stands at the fixture's own place.
Mesh build_fixture(const Fixture& fixture, Hash seed);

/// Something built, whose mesh is made when it is wanted.
struct Structure {
  std::string kind;  ///< castle, bridge, village, walls or ways
  int index;         ///< in the settlement's list of castles, bridges or villages
  glm::dvec3 origin;
  Hash key;  ///< equal for equal meshes
  std::function<Mesh(Fineness)> build;
};

/// All that a settlement has on `ground`. Both must outlive the result.
std::vector<Structure> structures_on(const Ground& ground, const Settlement& settlement);

/// The roads and lanes as ribbons just above the ground, for engines that cannot paint them
/// sharply.
Structure ribbons_on(const Ground& ground, const Settlement& settlement);

}  // namespace comarca
