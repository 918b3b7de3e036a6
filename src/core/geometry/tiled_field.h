#pragma once

#include <functional>
#include <map>

#include "core/geometry/field.h"

namespace comarca {

/// Gives the values on any lattice.
using Sampler = std::function<Grid<float>(const Lattice&)>;

/// A field without bounds, sampled one tile at a time where it is read. For one thread at a time.
class TiledField {
 public:
  TiledField() = default;
  /// The samples have the spacing and phase of `lattice`, and go on beyond it.
  TiledField(Lattice lattice, Sampler sampler) : lattice_(lattice), sampler_(std::move(sampler)) {
    lattice_.first_col = lattice_.first_row = 0;
  }

  float at(glm::dvec2 place) {
    const glm::dvec2 first = glm::floor(lattice_.cell_of(place) / tile_cells) * tile_cells;
    Field& tile = tiles_[{std::int64_t(first.x), std::int64_t(first.y)}];
    if (tile.values.empty()) {
      Lattice part = lattice_.part(0, 0, int(tile_cells) + 1, int(tile_cells) + 1);
      part.first_col = std::int64_t(first.x);
      part.first_row = std::int64_t(first.y);
      tile = {part, sampler_(part)};
    }
    return tile.at(place);
  }

  /// Changes to a sampler whose values differ from the last one's only within `changed`.
  void update(Sampler sampler, const Box& changed) {
    sampler_ = std::move(sampler);
    std::erase_if(tiles_,
                  [&](const auto& tile) { return tile.second.lattice.box().overlaps(changed); });
  }

 private:
  static constexpr double tile_cells = 32;

  Lattice lattice_;
  Sampler sampler_;
  std::map<std::pair<std::int64_t, std::int64_t>, Field> tiles_;  ///< by their first sample
};

}  // namespace comarca
