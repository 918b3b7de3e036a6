#include "analysis/cells/cells.h"

#include "analysis/cells/connections.h"
#include "analysis/cells/corridors.h"
#include "analysis/gazetteer.h"
#include "populate/ground/field_catalogue.h"
#include "world/sample/patch.h"

namespace comarca {
namespace {

/// The ground under a board, finely enough to show its straits and passes.
struct BoardSamples {
  SampledGround ground;
  Grid<int> cell_of;
  Mask sea;
  Mask lake;
  Grid<float> slope;  ///< degrees
};

BoardSamples sample_board(const Region& region, const CellGrid& grid, Job& job) {
  constexpr double least_samples = 3;    // along a cell
  constexpr double most_samples = 1024;  // along the board, unless its cells need more
  const glm::dvec2 size = grid.area.size();
  const double usual =
      std::max(region.terrain->lattice.spacing, std::max(size.x, size.y) / most_samples);
  const glm::ivec2 count = glm::ceil(size / glm::min(grid.pitch / least_samples, usual));
  const Lattice lattice = cell_middles(lattice_filling(grid.area, count + 1));
  BoardSamples samples{survey_ground(region.ground_source, lattice, job), {}, {}, {}, {}};
  const DrainedTerrain& terrain = region.terrain;
  const Grid<float>& height = samples.ground.height;
  const Grid<float> still = make_grid(count.x, count.y, [&](int col, int row) {
    return terrain.still_water_at(lattice.at(col, row));
  });
  samples.cell_of = make_grid(count.x, count.y,
                              [&](int col, int row) { return grid.cell_at(lattice.at(col, row)); });
  samples.sea = map_grids(
      [&](float ground, float level) {
        return std::uint8_t(ground < level && level == terrain.sea_level);
      },
      height, still);
  samples.lake = map_grids(
      [&](float ground, float level) {
        return std::uint8_t(ground < level && level > terrain.sea_level);
      },
      height, still);
  samples.slope = map_grids([](glm::vec2 gradient) { return degrees_of(glm::length(gradient)); },
                            samples.ground.gradient);
  return samples;
}

/// Sums over the samples of one cell.
struct Tally {
  float samples = 0;
  float sea = 0;
  float lake = 0;
  float bed = 0;  ///< the heights of its water's samples
  float slope = 0;
  Cell land{};  ///< the heights and shares of the others
  BiomeShares biomes{};

  float dry() const { return samples - sea - lake; }
};

std::vector<Tally> tally_cells(const Region& region, const CellGrid& grid,
                               const BoardSamples& samples) {
  const SampledGround& ground = samples.ground;
  const Grid<Biome> biomes = sample_biomes(ground);
  const Grid<Weights> weights = sample_weights(region, ground);
  const Field& crowns = region.woods->canopy;
  const Grid<float> canopy =
      resample(crowns.values, crowns.lattice, ground.lattice, Filter::linear);
  const std::vector<Layer>& layers = region.recipe.layers;
  std::vector<Tally> tallies(grid.size());
  for (int i = 0; i < canopy.size(); ++i) {
    Tally& tally = tallies[samples.cell_of[i]];
    ++tally.samples;
    ++tally.biomes[int(biomes[i])];
    if (samples.sea[i] + samples.lake[i] > 0) {
      ++(samples.sea[i] != 0 ? tally.sea : tally.lake);
      tally.bed += ground.height[i];
      continue;
    }
    tally.slope += samples.slope[i];
    tally.land.height += ground.height[i];
    tally.land.forest += canopy[i];
    tally.land.farmland += float(ground.crops[i].crop() != Crop::none);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      const Texture texture = layers[layer].look.texture;
      if (texture == Texture::snow) tally.land.snow += from_byte(weights[i][layer]);
      if (texture == Texture::sand) tally.land.sand += from_byte(weights[i][layer]);
    }
  }
  return tallies;
}

/// `elevation` is the share of the way from the sea, or the lowest land, to the highest.
CellTerrain land_terrain(const Tally& tally, float elevation) {
  // Degrees. High ground counts as steeper than it is.
  constexpr float hill_slope = 12;
  constexpr float mountain_slope = 36;
  constexpr float summit_bonus = 22;
  constexpr float level_slope = 5;  // a plain at any height
  const float slope = tally.slope / std::max(tally.dry(), 1.0F);
  const float ruggedness = slope + summit_bonus * elevation * saturate(slope / level_slope - 1);
  return ruggedness >= mountain_slope ? CellTerrain::mountain
         : ruggedness >= hill_slope   ? CellTerrain::hills
                                      : CellTerrain::plain;
}

/// Gives each cell the terrain that most of it has, and then restores what was too narrow for that.
class TerrainChooser {
 public:
  TerrainChooser(const BoardSamples& samples, const std::vector<Tally>& tallies, float sea_level,
                 Board& board)
      : samples_(samples), tallies_(tallies), board_(board), locked_(board.grid.size()) {
    constexpr float lake_share = 0.4F;  // lakes are small, and would often be lost at a half
    lowest_ = std::max(std::ranges::min(samples.ground.height), sea_level);
    highest_ = std::ranges::max(samples.ground.height);
    for (int i = 0; i < board.grid.size(); ++i) {
      const Tally& tally = tallies[i];
      board.cells[i].terrain =
          tally.sea > tally.samples / 2 ? CellTerrain::sea
          : tally.lake + tally.sea > lake_share * tally.samples && tally.lake > tally.sea
              ? CellTerrain::lake
              : as_land(i);
    }
  }

  /// Makes a cell land that can be entered, for good.
  void settle(int cell) {
    board_.cells[cell].terrain = std::min(as_land(cell), CellTerrain::hills);
    locked_[cell] = true;
  }

  bool is_strait(int cell) const { return locked_[cell] && board_.cells[cell].is_water(); }

  void keep_straits_and_isthmuses() {
    constexpr int least_saving = 4;  // steps
    // A harbour often lies on a strait, which then goes round its cell.
    const std::vector<bool> settled = std::exchange(locked_, std::vector<bool>(locked_.size()));
    const std::vector<int> straits =
        corridors(samples_.sea, cells_from(CellTerrain::sea, CellTerrain::sea), least_saving);
    locked_ = settled;
    for (const int cell : straits) flood(cell);
    for (const int cell : straits) {
      if (settled[cell]) flood_round(cell);
    }
    const Mask land = map_grids([](bool sea, bool lake) { return std::uint8_t(!sea && !lake); },
                                samples_.sea, samples_.lake);
    for (const int cell :
         corridors(land, cells_from(CellTerrain::plain, CellTerrain::mountain), least_saving))
      settle(cell);
  }

  void keep_passes() {
    constexpr float steepest_pass = 24;  // degrees
    constexpr int least_saving = 10;     // steps
    locked_ = cells_from(CellTerrain::sea, CellTerrain::lake);
    const Mask gentle =
        map_grids([](float slope, bool sea,
                     bool lake) { return std::uint8_t(slope < steepest_pass && !sea && !lake); },
                  samples_.slope, samples_.sea, samples_.lake);
    for (const int cell :
         corridors(gentle, cells_from(CellTerrain::plain, CellTerrain::hills), least_saving))
      settle(cell);
  }

  /// Opens the way over the fewest mountains from `from` to one of `goals`, if land leads there.
  void link(int from, std::span<const int> goals) {
    constexpr float open_cost = 0.02F;  // of a mountain's
    const auto step_cost = [&](int /*cell*/, int next) {
      if (board_.cells[next].is_water()) return barred;
      return board_.cells[next].terrain == CellTerrain::mountain ? 1 : open_cost;
    };
    const auto is_goal = [&](int cell) { return std::ranges::count(goals, cell) > 0; };
    for (const int cell :
         cheap_way(board_.grid, from, is_goal, step_cost, float(board_.grid.size())))
      settle(cell);
  }

 private:
  /// Makes a cell sea for good, unless it is locked or off the board.
  void flood(int cell) {
    if (cell < 0 || locked_[cell]) return;
    board_.cells[cell].terrain = CellTerrain::sea;
    locked_[cell] = true;
  }

  /// Joins the sea on all sides of a cell, and spares the longest run of land round it.
  void flood_round(int cell) {
    const CellGrid& grid = board_.grid;
    std::vector<int> ring;
    for (int side = 0; side < grid.sides(); ++side) {
      const int next = grid.neighbour(cell, side);
      ring.push_back(next);
      if (grid.sides() == 4) ring.push_back(next < 0 ? next : grid.neighbour(next, (side + 1) % 4));
    }
    const auto is_sea = [&](int one) {
      return one >= 0 && board_.cells[one].terrain == CellTerrain::sea;
    };
    std::vector<int> flooded;
    for (std::size_t turn = 0; turn < ring.size(); ++turn) {
      std::rotate(ring.begin(), ring.begin() + 1, ring.end());
      const auto shore = std::ranges::find_if(ring, is_sea);
      if (shore != ring.end() && (flooded.empty() || ring.end() - shore < std::ssize(flooded)))
        flooded.assign(shore, ring.end());
    }
    for (const int one : flooded) flood(one);
  }

  CellTerrain as_land(int cell) const {
    const Tally& tally = tallies_[cell];
    const float height = tally.land.height / std::max(tally.dry(), 1.0F);
    return land_terrain(tally, saturate((height - lowest_) / std::max(highest_ - lowest_, 1e-3F)));
  }

  std::vector<bool> cells_from(CellTerrain first, CellTerrain last) const {
    std::vector<bool> chosen;
    for (const Cell& cell : board_.cells)
      chosen.push_back(cell.terrain >= first && cell.terrain <= last);
    return chosen;
  }

  std::vector<int> corridors(const Mask& samples, std::vector<bool> cells, int least_saving) const {
    return find_corridors(
        {board_.grid, samples_.cell_of, samples, std::move(cells), locked_, least_saving});
  }

  const BoardSamples& samples_;
  const std::vector<Tally>& tallies_;
  Board& board_;
  std::vector<bool> locked_;
  float lowest_ = 0;
  float highest_ = 0;
};

void add_places(const Region& region, Board& board) {
  using Kind = CellSettlement::Kind;
  const Settlement& settlement = region.settlement;
  for (const PlaceName& place : name_places(region).places) {
    if (!board.grid.covers(place.at) ||
        (place.kind != PlaceKind::castle && place.kind != PlaceKind::village))
      continue;
    const Village* village =
        place.kind == PlaceKind::village ? &settlement.villages[place.index] : nullptr;
    const Kind kind = village == nullptr                     ? Kind::castle
                      : village->is_town()                   ? Kind::town
                      : village->form == Village::Form::farm ? Kind::farm
                                                             : Kind::village;
    board.settlements.push_back({kind, place.name, board.grid.cell_at(place.at)});
  }
  std::ranges::stable_sort(board.settlements, std::greater(), &CellSettlement::kind);
}

/// Gives each start the nearest cell of land that has no settlement and no other start.
void add_starts(const Region& region, Board& board) {
  const CellGrid& grid = board.grid;
  std::vector<bool> taken(grid.size());
  for (const CellSettlement& place : board.settlements) taken[place.cell] = true;
  for (const Marker& marker : region.markers) {
    if (!marker.is_start() || !grid.covers(marker.place)) continue;
    const int own = grid.cell_at(marker.place);
    std::pair nearest(std::numeric_limits<double>::max(), own);
    for (int cell = 0; taken[own] && cell < grid.size(); ++cell) {
      if (!taken[cell] && !board.cells[cell].is_water())
        nearest = std::min(nearest, {grid.period.distance(grid.centre(cell), marker.place), cell});
    }
    taken[nearest.second] = true;
    board.starts.push_back(nearest.second);
  }
}

/// Lets each start reach the others, and a settlement, wherever land leads there.
void link_starts(const Board& board, TerrainChooser& terrain) {
  std::vector<int> settled;
  std::ranges::transform(board.settlements, std::back_inserter(settled), &CellSettlement::cell);
  const std::span starts(board.starts);
  for (std::size_t i = 0; i < starts.size(); ++i) terrain.link(starts[i], starts.first(i));
  for (const int start : starts) terrain.link(start, settled);
}

/// Fills in a cell whose terrain is known.
void describe_cell(const Tally& tally, Cell& cell) {
  const float dry = std::max(tally.dry(), 1.0F);
  const float wet = tally.sea + tally.lake;
  cell.biome = Biome(std::ranges::max_element(tally.biomes) - tally.biomes.begin());
  cell.height = (cell.is_water() && wet > 0) || tally.dry() == 0 ? tally.bed / std::max(wet, 1.0F)
                                                                 : tally.land.height / dry;
  if (cell.is_water()) return;
  for (const auto share : {&Cell::forest, &Cell::farmland, &Cell::snow, &Cell::sand})
    cell.*share = tally.land.*share / dry;
}

}  // namespace

Board make_board(const Region& region, const Box& area, Job& job) {
  const CellGrid grid(region.recipe.cells, region.recipe.map, area);
  Board board{grid, std::vector<Cell>(grid.size())};
  const BoardSamples samples = sample_board(region, grid, job);
  const std::vector<Tally> tallies = tally_cells(region, grid, samples);
  add_places(region, board);
  TerrainChooser terrain(samples, tallies, region.terrain->sea_level, board);
  for (const CellSettlement& place : board.settlements) terrain.settle(place.cell);
  add_starts(region, board);
  for (const int start : board.starts) terrain.settle(start);
  terrain.keep_straits_and_isthmuses();
  connect_roads(region.settlement, board);
  for (int i = 0; i < grid.size(); ++i) {
    // A road keeps to the shore, unless that would close a strait: it then crosses on a bridge.
    if (board.cells[i].road != 0 && !terrain.is_strait(i)) terrain.settle(i);
  }
  terrain.keep_passes();
  link_starts(board, terrain);
  for (int i = 0; i < grid.size(); ++i) describe_cell(tallies[i], board.cells[i]);
  connect_rivers(region.terrain->rivers, board);
  return board;
}

}  // namespace comarca
