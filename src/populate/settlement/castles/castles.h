#pragma once

#include "core/pipeline/params.h"
#include "populate/settlement/roads/routes.h"

namespace comarca {

enum class CastleGround : std::uint8_t { plateau, crag };

constexpr int most_castles = 64;

struct CastleParams {
  int count = 4;
  double radius = 38;
  std::vector<glm::dvec2> placed;
  double leeway = 0;
  CastleGround ground = CastleGround::plateau;
};

Params describe(CastleParams& params);

/// The levelled ground that a castle stands on.
struct Plateau {
  glm::dvec3 position;  ///< its middle
  double radius;        ///< all of the castle's walls and towers stand within this
};

/// The ground is level to this many radii from a castle's middle.
constexpr double plateau_radii = 1.15;
/// Castles that are placed by hand stand at least this many radii apart.
constexpr double least_placed_apart_radii = 3;

struct Castle : Plateau {
  glm::dvec2 gate;  ///< the direction that its gate faces
  Hash seed;        ///< of its architecture
  /// On a crag, the corners of its walls at the ground's height there, from the gate round to the
  /// gate. On a plateau it is empty.
  std::vector<glm::dvec3> ward{};
  double ditch_floor = 0;  ///< the lowest that the ground round a crag is cut
};

/// Whether a castle at `place` would stand clear of the map's edge and of all water.
bool has_room(glm::dvec2 place, double radius, const RouteMap& map);

struct Siting {
  std::vector<Plateau> plateaus;
  std::vector<glm::dvec2> refused;  ///< the given places that have no room
};

/// The given places, each moved by up to the leeway if it has no room, then up to the count more
/// on the best sites that a road can reach.
Siting site_castles(const std::vector<glm::dvec2>& placed, const CastleParams& params,
                    const DrainedTerrain& terrain, const RouteMap& map);

/// Levels the ground under the castles, and eases it back into the land around.
void level_ground(const std::vector<Plateau>& plateaus, const Lattice& lattice,
                  Grid<float>& height);

}  // namespace comarca
