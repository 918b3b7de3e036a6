// A board as JSON and as text.
#include "analysis/cells/cells.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

double rounded_to(double value, double steps) { return std::round(value * steps) / steps; }

Json address_of(const CellGrid& grid, int cell) {
  return cell < 0 ? Json() : Json{grid.coordinates(cell).x, grid.coordinates(cell).y};
}

Json neighbours_at(const CellGrid& grid, int cell, Sides sides) {
  Json list = Json::array();
  for (; sides != 0; sides &= sides - 1)
    list.push_back(address_of(grid, grid.neighbour(cell, std::countr_zero(sides))));
  return list;
}

Json cell_json(const Board& board, int index, double floor) {
  constexpr double hundredths = 100;
  const Cell& cell = board.cells[index];
  const CellSettlement* place = board.settlement_in(index);
  return {{"terrain", cell_terrain_names[int(cell.terrain)]},
          {"height", rounded_to(floor + cell.height, hundredths)},
          {"biome", biome_names[int(cell.biome)]},
          {"forest", rounded_to(cell.forest, hundredths)},
          {"farmland", rounded_to(cell.farmland, hundredths)},
          {"snow", rounded_to(cell.snow, hundredths)},
          {"river", neighbours_at(board.grid, index, cell.river)},
          {"downstream", address_of(board.grid, cell.downstream)},
          {"road", neighbours_at(board.grid, index, cell.road)},
          {"settlement", place != nullptr ? Json(place - board.settlements.data()) : Json()}};
}

/// A cell's letter and emoji.
std::pair<const char*, const char*> symbols_of(const Board& board, int index) {
  constexpr float mostly = 0.5F;
  const Cell& cell = board.cells[index];
  if (std::ranges::count(board.starts, index) > 0) return {"S", "🚩"};
  if (const CellSettlement* place = board.settlement_in(index))
    return place->kind == CellSettlement::Kind::castle ? std::pair("C", "🏰") : std::pair("H", "🏠");
  if (cell.road != 0) return {"#", "🟦"};
  if (cell.is_water()) return {"~", "🌊"};
  if (cell.river != 0) return {"r", "💧"};
  if (cell.terrain == CellTerrain::mountain) return {"^", "🗻"};
  if (cell.forest > mostly) return {"T", "🌲"};
  if (cell.farmland > mostly) return {"=", "🌾"};
  return cell.terrain == CellTerrain::hills ? std::pair("n", "🟤") : std::pair(".", "🟫");
}

}  // namespace

std::string cells_json(const Board& board, double floor) {
  constexpr double micrometres = 1e6;
  const CellGrid& grid = board.grid;
  const auto metres = [&](glm::dvec2 both) {
    return Json{rounded_to(both.x, micrometres), rounded_to(both.y, micrometres)};
  };
  Json json{{"shape", grid.shape == CellShape::hex ? "hex" : "square"},
            {"columns", grid.cols},
            {"rows", grid.rows},
            {"wrap", grid.period.wraps(1) ? "both"
                     : grid.period.any()  ? "x"
                                          : "none"},
            {"first_centre", metres(grid.centre(0))},
            {"pitch", metres(grid.pitch)},
            {"starts", Json::array()},
            {"settlements", Json::array()},
            {"cells", Json::array()}};
  for (const int start : board.starts) json["starts"].push_back(address_of(grid, start));
  for (const CellSettlement& place : board.settlements) {
    json["settlements"].push_back({{"name", place.name},
                                   {"kind", cell_settlement_names[int(place.kind)]},
                                   {"cell", address_of(grid, place.cell)}});
  }
  Json& cells = json["cells"];
  for (int i = 0; i < grid.size(); ++i) cells.push_back(cell_json(board, i, floor));
  return json.dump() + "\n";
}

std::string cells_text(const Board& board, bool ascii) {
  std::string text;
  for (int i = 0; i < board.grid.size(); ++i) {
    const glm::ivec2 at = board.grid.coordinates(i);
    if (at.x == 0 && at.y % 2 == 1 && board.grid.shape == CellShape::hex) text += ' ';
    const auto [letter, emoji] = symbols_of(board, i);
    (text += ascii ? letter : emoji) += at.x + 1 < board.grid.cols ? ' ' : '\n';
  }
  return text;
}

}  // namespace comarca
