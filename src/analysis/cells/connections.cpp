#include "analysis/cells/connections.h"

namespace comarca {
namespace {

void join(Board& board, Sides Cell::*network, int from, int to) {
  board.cells[from].*network |= 1U << unsigned(board.grid.side_toward(from, to));
  board.cells[to].*network |= 1U << unsigned(board.grid.side_toward(to, from));
}

bool has_side(Sides sides, int side) { return (sides >> unsigned(side) & 1U) != 0; }

/// Whether a river that reaches the cell needs to be laid no further.
bool is_drained(const Cell& cell) { return cell.terrain == CellTerrain::sea || cell.river != 0; }

/// Continues a run that ends inland, through lakes and down the land, to a cell that is drained. A
/// lake too small to be a cell leaves such an end.
void run_on(const Board& board, std::vector<int>& run) {
  constexpr float most_cost = 16;  // steps over level land
  constexpr float lake_cost = 0.02F;
  constexpr float climbing_cost = 10;  // for a grade of 1
  const auto step_cost = [&](int cell, int next) {
    const Cell& here = board.cells[cell];
    const Cell& there = board.cells[next];
    if (std::ranges::count(run, next) > 0) return barred;
    if (there.is_water()) return lake_cost;
    const float climb = here.is_water() ? 0 : std::max(there.height - here.height, 0.0F);
    return 1 + std::min(climbing_cost * climb / float(board.grid.pitch.x), most_cost / 4);
  };
  const auto is_goal = [&](int cell) { return is_drained(board.cells[cell]); };
  std::ranges::copy(cheap_way(board.grid, run.back(), is_goal, step_cost, most_cost),
                    std::back_inserter(run));
}

void lay_river(std::vector<int> run, Board& board) {
  const auto drained =
      std::ranges::find_if(run, [&](int cell) { return is_drained(board.cells[cell]); });
  if (drained != run.end()) {
    run.erase(drained + 1, run.end());
  } else if (!board.grid.is_on_rim(run.back())) {
    run_on(board, run);
  } else {
    while (run.size() > 1 && board.grid.is_on_rim(run.rbegin()[1])) run.pop_back();
  }
  for (std::size_t i = 1; i < run.size(); ++i) {
    join(board, &Cell::river, run[i - 1], run[i]);
    board.cells[run[i - 1]].downstream = run[i];
  }
}

/// Removes the ends of ways that lead to none of the `kept` cells.
void prune_dead_ends(const std::vector<bool>& kept, Board& board) {
  for (int end = 0; end < board.grid.size(); ++end) {
    for (int cell = end; !kept[cell] && std::has_single_bit(board.cells[cell].road);) {
      const int next =
          board.grid.neighbour(cell, std::countr_zero(std::exchange(board.cells[cell].road, 0)));
      board.cells[next].road &= ~(1U << unsigned(board.grid.side_toward(next, cell)));
      cell = next;
    }
  }
}

}  // namespace

void connect_rivers(const std::vector<River>& rivers, Board& board) {
  // A river's mouth is lower than those of its tributaries, which can then end in it.
  std::vector<const River*> by_mouth(rivers.size());
  std::ranges::transform(rivers, by_mouth.begin(), [](const River& river) { return &river; });
  std::ranges::stable_sort(by_mouth, {}, [](const River* river) {
    return std::pair(river->points.back().y, -river->widths.back());
  });
  for (const River* river : by_mouth) {
    for (std::vector<int>& run : board.grid.runs_along(on_map(river->points)))
      lay_river(std::move(run), board);
  }
}

void connect_roads(const Settlement& settlement, Board& board) {
  constexpr int shortest_loop = 12;  // steps
  const CellGrid& grid = board.grid;
  CellSearch search(grid);
  const auto has_road = [&](int cell, int side) { return has_side(board.cells[cell].road, side); };
  std::vector<bool> kept(grid.size());
  std::vector<int> passing(grid.size());  // the roads in each cell
  const auto lay = [&](const Path& line, bool is_road) {
    for (const std::vector<int>& run : grid.runs_along(line)) {
      for (const int cell : run) {
        // A road may end on the rim, or where it was drawn to. Other ends are joints.
        const bool is_end = cell == run.front() || cell == run.back();
        if (is_road)
          kept[cell] = grid.is_on_rim(cell) ? kept[cell] || is_end : is_end && passing[cell] == 0;
        passing[cell] += int(is_road);
      }
      for (std::size_t i = 1; i < run.size(); ++i) {
        if (!search.reaches(run[i - 1], run[i], shortest_loop, has_road))
          join(board, &Cell::road, run[i - 1], run[i]);
      }
    }
  };
  // A way starts on another, but perhaps in a cell whose corner the other has cut.
  const auto tie = [&](int cell) {
    for (int side = 0; side < grid.sides(); ++side) {
      const int next = grid.neighbour(cell, side);
      if (next >= 0 && board.cells[next].road != 0 && !board.cells[next].is_water() &&
          !search.reaches(cell, next, grid.size(), has_road))
        join(board, &Cell::road, cell, next);
    }
  };
  for (const Road& road : settlement.roads) lay(on_map(road.points), true);
  for (const Lane& lane : settlement.lanes) lay(on_map(lane.points), false);
  for (const CellSettlement& place : board.settlements) {
    kept[place.cell] = true;
    tie(place.cell);
  }
  for (const Lane& lane : settlement.lanes) {
    for (const glm::dvec3 end : {lane.points.front(), lane.points.back()}) {
      if (grid.covers(on_map(end))) tie(grid.cell_at(on_map(end)));
    }
  }
  prune_dead_ends(kept, board);
}

}  // namespace comarca
