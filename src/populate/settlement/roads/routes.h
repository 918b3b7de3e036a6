// Least-cost routes over the land (Galin et al. 2010).
#pragma once

#include <optional>
#include "terrain/water/water.h"

namespace comarca {

/// The land as a road builder sees it.
struct RouteMap {
  enum Passage : std::uint8_t { open, river, blocked };

  Lattice lattice;
  Grid<float> height;
  Mask passage;
  float max_grade;  ///< rise over run
};

/// The samples that roads over `area` are routed on, for land that is solved at `spacing`.
Lattice route_lattice(const Box& area, double spacing);

RouteMap make_route_map(const DrainedTerrain& terrain, const Lattice& lattice, double max_grade);

/// Labels each cell so that two have the same label where a road can join them.
Grid<int> find_components(const RouteMap& map);

/// What a lane knows that a road does not.
struct Guide {
  Mask worn;                  ///< the cells of the ways that exist, which are cheap to follow
  Grid<float> travel_cost{};  ///< an extra cost for each cell of length, which makes a lane wind on
                              ///< level land
};

/// The cells of the cheapest route from any of `sources` to any cell marked in `goals`, or none.
/// Searching `toward` one cell is quicker, and nearly as good.
std::vector<int> find_route(const RouteMap& map, const std::vector<int>& sources, const Mask& goals,
                            const Guide* guide = nullptr, std::optional<glm::ivec2> toward = {});

/// The cheapest route that passes each of `points` in turn, or none. It begins on one of `sources`
/// and ends on one of `goals`, where those are given. A point in still water is left out.
std::vector<int> route_through(const RouteMap& map, const Path& points, std::vector<int> sources,
                               const std::vector<int>& goals);

}  // namespace comarca
