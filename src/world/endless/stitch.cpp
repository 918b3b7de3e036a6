#include "world/endless/stitch.h"

#include "core/parallel.h"

namespace comarca {
namespace {

/// Rises from 0 to 1 across `low`, and falls across `high`. Two neighbours' weights add up to 1.
float weight_at(double x, double low, double high, double blend) {
  return float(smoothstep(low - blend, low + blend, x) - smoothstep(high - blend, high + blend, x));
}

void add_piece(const Piece& piece, double blend, Terrain& whole) {
  const Lattice& lattice = whole.lattice;
  const Lattice& own = piece.terrain.lattice;
  const glm::ivec2 shift(own.first_col - lattice.first_col, own.first_row - lattice.first_row);
  const glm::ivec2 first = glm::max(shift, 0);
  const glm::ivec2 end =
      glm::min(shift + glm::ivec2(own.cols, own.rows), glm::ivec2(lattice.cols, lattice.rows));
  if (first.x >= end.x || first.y >= end.y) return;
  std::vector<float> across(lattice.cols);
  for (int col = first.x; col < end.x; ++col)
    across[col] = weight_at(lattice.x(col), piece.core.low.x, piece.core.high.x, blend);
  parallel_blocks(end.y - first.y, rows_per_block, [&](int begin, int stop) {
    for (int row = first.y + begin; row < first.y + stop; ++row) {
      const float down = weight_at(lattice.z(row), piece.core.low.y, piece.core.high.y, blend);
      const auto add = [&](const Grid<float>& from, Grid<float>& to) {
        for (int col = first.x; col < end.x; ++col)
          to(col, row) += across[col] * down * from(col - shift.x, row - shift.y);
      };
      add(piece.terrain.height.values, whole.height.values);
      for (const auto& [name, field] : piece.terrain.fields.grids) {
        add(field, whole.fields.grids.at(name));
      }
      for (int col = first.x; col < end.x; ++col) {
        if (across[col] * down == 0) continue;
        float& level = whole.lake_level(col, row);
        level = std::max(level, piece.terrain.lake_level(col - shift.x, row - shift.y));
      }
    }
  });
}

}  // namespace

Terrain stitch(const std::vector<Piece>& pieces, const Lattice& lattice, double blend) {
  const Grid<float> zeros(lattice.cols, lattice.rows);
  Terrain whole{{lattice, zeros},
                lattice,
                {lattice.cols, lattice.rows, no_water},
                {lattice},
                pieces.front().terrain.sea_level,
                {},
                {}};
  for (const Piece& piece : pieces) {
    for (const auto& field : piece.terrain.fields.grids)
      whole.fields.grids.try_emplace(field.first, zeros);
  }
  for (const Piece& piece : pieces) add_piece(piece, blend, whole);
  return whole;
}

Terrain cropped(Terrain terrain, const Lattice& part) {
  const auto crop = [&](Grid<float>& grid) {
    grid = Field{terrain.lattice, std::move(grid)}.crop(part);
  };
  crop(terrain.lake_level);
  for (auto& field : terrain.fields.grids) crop(field.second);
  terrain.height = {part, terrain.height.crop(part)};
  terrain.lattice = terrain.fields.lattice = part;
  return terrain;
}

void append(Settlement& whole, const Settlement& part) {
  for (Road road : part.roads) {
    for (std::optional<int>* end : {&road.from, &road.to}) {
      if (*end) **end += int(whole.castles.size());
    }
    whole.roads.push_back(std::move(road));
  }
  std::ranges::copy(part.castles, std::back_inserter(whole.castles));
  std::ranges::copy(part.bridges, std::back_inserter(whole.bridges));
  std::ranges::copy(part.notes, std::back_inserter(whole.notes));
}

}  // namespace comarca
