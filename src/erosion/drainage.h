// Where water goes on a grid of heights. The grid's rim and the sea are its outlets.
#pragma once

#include <array>

#include "core/grid.h"
#include "core/hash.h"
#include "core/lattice.h"

namespace comarca {

/// The eight neighbours: first the four that share an edge.
constexpr std::array<glm::ivec2, 8> neighbours{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Cells to a neighbour that shares a corner.
constexpr float diagonal = 1.41421356F;

/// The same neighbours as steps in the index of a grid that is `cols` wide.
std::array<int, 8> neighbour_steps(int cols);

using Mask = Grid<std::uint8_t>;

/// The rim, and every cell below `sea_level`.
Mask find_outlets(const Grid<float>& height, float sea_level);

/// Marks the cells nearest to `places`, as far as the lattice reaches.
void mark_places(Mask& mask, const Lattice& lattice, const std::vector<glm::dvec2>& places);

/// Random bits for each cell that depend only on where it lies. They make water prefer some
/// directions, without which channels run ruler-straight along the grid.
Grid<std::uint32_t> make_flow_bias(const Lattice& lattice, Hash seed);

/// Raises every hollow to the level at which it spills (priority-flood, Barnes et al. 2014).
void fill_hollows(Grid<float>& height, const Mask& outlets);

/// The same, but the filled ground rises unevenly from its outlet, by about `rise` metres a cell,
/// so that every cell has a lower neighbour.
void fill_to_drain(Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
                   float rise);

struct Drainage {
  Grid<int> receiver;      ///< the cell that each drains to; itself for an outlet
  Grid<float> run;         ///< the distance to it, in cells
  std::vector<int> order;  ///< all cells that drain, each before its receiver
  Grid<float> area;        ///< cells drained through each, itself included
};

/// Orders the cells from the sources down by their receivers, and adds up the drainage area.
void accumulate(Drainage& drainage);

/// Sends each cell's water to one lower neighbour, the steepest as weighted by the flow_bias.
void drain(const Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
           Drainage& drainage);

/// The sum of `weights` over all that drains through each cell.
Grid<float> gather(const Drainage& drainage, Grid<float> weights);

}  // namespace comarca
