// Least-cost routes over the land (Galin et al. 2010).
#pragma once

#include <optional>
#include "terrain/water/water.h"

namespace comarca {

/// The coarse grid that routes are searched on.
struct RouteMap {
  /// Whether a cell is dry land, needs a bridge, or cannot be entered.
  enum Passage : std::uint8_t { open, river, blocked };

  Lattice lattice;
  Grid<float> height;
  Mask passage;     ///< a `Passage` for each cell
  float max_grade;  ///< rise over run
};

/// The samples that roads over `area` are routed on, for land that is solved at `spacing`.
Lattice route_lattice(const Box& area, double spacing);

/// Samples the terrain on `lattice`, and marks its rivers. Cells in or beside still water are
/// blocked.
RouteMap make_route_map(const DrainedTerrain& terrain, const Lattice& lattice, double max_grade);

/// Labels connected components: two cells have the same label if a road can join them.
Grid<int> find_components(const RouteMap& map);

/// Extra cost terms for routing lanes, which make them reuse existing roads and wind on level land.
struct Guide {
  Mask worn;                  ///< the cells of existing roads and lanes, which are cheap to follow
  Grid<float> travel_cost{};  ///< an extra cost for each cell of length
};

/// The cells of the cheapest route from any of `sources` to any cell marked in `goals`, or empty if
/// there is none. With `toward`, the search is weighted A*: quicker, and nearly optimal.
std::vector<int> find_route(const RouteMap& map, const std::vector<int>& sources, const Mask& goals,
                            const Guide* guide = nullptr, std::optional<glm::ivec2> toward = {});

/// The cheapest route that passes each of `points` in turn, or none. It begins on one of `sources`
/// and ends on one of `goals`, where those are given. A point in still water is left out.
std::vector<int> route_through(const RouteMap& map, const Path& points, std::vector<int> sources,
                               const std::vector<int>& goals);

}  // namespace comarca
