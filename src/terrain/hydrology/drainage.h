// Flow routing on a grid of heights: depression filling, D8 receivers and drainage area. The grid's
// rim and the sea are the outlets.
#pragma once

#include <array>

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"

namespace comarca {

/// Offsets to a cell's eight neighbours. The first four share an edge with it.
constexpr std::array<glm::ivec2, 8> neighbours{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// The distance to a diagonal neighbour, in cells.
constexpr float diagonal = 1.41421356F;

/// `neighbours` as offsets of the cell index, in a grid that is `cols` wide.
std::array<int, 8> neighbour_steps(int cols);

/// A grid of flags; non-zero is set.
using Mask = Grid<std::uint8_t>;

/// Marks the cells where water leaves the grid: the rim, and every cell below `sea_level`.
Mask find_outlets(const Grid<float>& height, float sea_level);

/// Marks the cell nearest to each of `places`. A place outside the lattice marks a cell on its rim.
void mark_places(Mask& mask, const Lattice& lattice, const std::vector<glm::dvec2>& places);

/// Random bits for each cell that depend only on its position. They weight the flow directions;
/// without them, channels run ruler-straight along the grid's axes.
Grid<std::uint32_t> make_flow_bias(const Lattice& lattice, Seed seed);

/// Fills every depression to its spill level (priority-flood, Barnes et al. 2014).
void fill_hollows(Grid<float>& height, const Mask& outlets);

/// Like `fill_hollows`, but the filled ground rises unevenly from its outlet, by about `rise`
/// metres a cell, so that every cell has a lower neighbour.
void fill_to_drain(Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
                   float rise);

/// A single-flow-direction (D8) drainage network.
struct Drainage {
  Grid<int> receiver;      ///< the index of the cell that each drains to; its own for an outlet
  Grid<float> run;         ///< the distance to the receiver, in cells
  std::vector<int> order;  ///< all cells but the outlets, each before its receiver
  Grid<float> area;        ///< drainage area in cells, the cell itself included
};

/// Computes `order` (a topological sort) and `area` from `receiver`.
void accumulate(Drainage& drainage);

/// Fills `drainage`. Each cell's receiver is its steepest lower neighbour, with the slopes weighted
/// by `flow_bias`.
void drain(const Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
           Drainage& drainage);

/// Flow accumulation: the sum of `weights` over each cell and all cells upstream of it.
Grid<float> gather(const Drainage& drainage, Grid<float> weights);

}  // namespace comarca
