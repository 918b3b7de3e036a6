// Chooses the sites of castles, and levels the ground under them.
#pragma once

#include "core/pipeline/params.h"
#include "populate/settlement/placing.h"
#include "populate/settlement/roads/routes.h"

namespace comarca {

/// How a castle meets the terrain: on levelled ground, or following a hilltop (see crags.h).
enum class CastleGround : std::uint8_t { plateau, crag };

/// How a castle is built: of stone under steep roofs, of rammed earth under flat ones, or as its
/// climate suggests.
enum class CastleStyle : std::uint8_t { northern, desert, climate };

constexpr int most_castles = 64;

/// The recipe's castle settings. `describe` gives their units and limits.
struct CastleParams {
  int count = 4;
  double radius = 38;
  std::vector<glm::dvec2> placed;
  double leeway = 0;
  CastleGround ground = CastleGround::plateau;
  SitingMethod siting = SitingMethod::ranked;
  CastleStyle style = CastleStyle::northern;
};

Params describe(CastleParams& params);

/// The levelled ground that a castle stands on.
struct Plateau {
  glm::dvec3 position;  ///< its centre, at the levelled height
  double radius;        ///< metres: all of the castle's walls and towers stand within this
};

/// The ground is level out to this many radii from a castle's centre.
constexpr double plateau_radii = 1.15;
/// Castles that are placed by hand stand at least this many radii apart.
constexpr double least_placed_apart_radii = 3;

/// A sited castle: its ground, and what its model is built from.
struct Castle : Plateau {
  glm::dvec2 gate;  ///< the direction that its gate faces
  Hash seed;        ///< of its architecture
  /// On a crag, the corners of the curtain wall at ground height, from one side of the gate round
  /// to the other. Empty on a plateau.
  std::vector<glm::dvec3> ward{};
  double ditch_floor = 0;  ///< metres: the scarp round a crag is never cut below this height
  Hash id = 0;  ///< identifies it from one revision to the next; 0 in a world that has none
};

/// Whether a castle at `place` would stand clear of the map's edge and of all water.
bool has_room(glm::dvec2 place, double radius, const RouteMap& map);

/// The result of `site_castles`.
struct Siting {
  std::vector<Plateau> plateaus;
  std::vector<glm::dvec2> refused;  ///< the hand-placed positions where no castle fits
};

/// Sites the castles of `placed`, moving each by up to `params.leeway` if it has no room. Then adds
/// up to `params.count` more on the best-scoring sites, preferring those that roads can join.
Siting site_castles(const std::vector<glm::dvec2>& placed, const CastleParams& params,
                    const DrainedTerrain& terrain, const RouteMap& map);

/// Levels the ground under the castles, and eases it back into the land around.
void level_ground(const std::vector<Plateau>& plateaus, const Lattice& lattice,
                  Grid<float>& height);

}  // namespace comarca
