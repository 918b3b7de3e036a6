#pragma once

#include "core/params.h"
#include "settlement/routes.h"

namespace comarca {

struct CastleParams {
  int count = 4;
  double radius = 38;
  std::vector<glm::dvec2> placed;
};

Params describe(CastleParams& params);

struct Castle {
  glm::dvec3 position;  ///< the middle of its levelled ground
  double radius;        ///< all of its walls and towers stand within this
  glm::dvec2 gate;      ///< the direction that its gate faces
  Hash seed;            ///< of its architecture
};

/// The ground is level to this many radii from a castle's middle.
constexpr double plateau_radii = 1.15;

Castle castle_at(glm::dvec2 place, const Terrain& terrain, double radius, Hash seed);

/// Whether a castle at `place` would stand clear of the map's edge and of all water.
bool has_room(glm::dvec2 place, double radius, const RouteMap& map);

/// The placed castles, then up to `count` more on the best sites that a road can reach.
/// `notes` gains a sentence for each placed castle that could not be built.
std::vector<Castle> site_castles(const CastleParams& params, Hash seed, const Terrain& terrain,
                                 const RouteMap& map, std::vector<std::string>& notes);

/// Levels the ground under the castles, and eases it back into the land around.
void level_ground(const std::vector<Castle>& castles, const Lattice& lattice, Grid<float>& height);

}  // namespace comarca
