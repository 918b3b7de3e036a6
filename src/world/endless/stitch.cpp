#include "world/endless/stitch.h"

#include "core/base/parallel.h"
#include "populate/settlement/roads/bridging.h"
#include "populate/settlement/roads/crossings.h"
#include "populate/settlement/yielding.h"

namespace comarca {
namespace {

/// Rises from 0 to 1 across `low`, and falls across `high`. Two neighbours' weights add up to 1.
float weight_at(double x, double low, double high, double blend) {
  return float(smoothstep(low - blend, low + blend, x) - smoothstep(high - blend, high + blend, x));
}

void add_grids(const DrainedTerrain& part, const Box& core, double blend, DrainedTerrain& whole) {
  const Lattice& lattice = whole.lattice;
  const Lattice& own = part.lattice;
  for (const auto& field : part.fields.grids) {
    whole.fields.grids.try_emplace(field.first, lattice.cols, lattice.rows);
  }
  const glm::ivec2 shift(own.first_col - lattice.first_col, own.first_row - lattice.first_row);
  const glm::ivec2 first = glm::max(shift, 0);
  const glm::ivec2 end =
      glm::min(shift + glm::ivec2(own.cols, own.rows), glm::ivec2(lattice.cols, lattice.rows));
  if (first.x >= end.x || first.y >= end.y) return;
  std::vector<float> across(lattice.cols);
  for (int col = first.x; col < end.x; ++col)
    across[col] = weight_at(lattice.x(col), core.low.x, core.high.x, blend);
  parallel_blocks(end.y - first.y, rows_per_block, [&](int begin, int stop) {
    for (int row = first.y + begin; row < first.y + stop; ++row) {
      const float down = weight_at(lattice.z(row), core.low.y, core.high.y, blend);
      const auto add = [&](const Grid<float>& from, Grid<float>& to) {
        for (int col = first.x; col < end.x; ++col)
          to(col, row) += across[col] * down * from(col - shift.x, row - shift.y);
      };
      add(part.height.values, whole.height.values);
      for (const auto& [name, field] : part.fields.grids) {
        add(field, whole.fields.grids.at(name));
      }
      for (int col = first.x; col < end.x; ++col) {
        if (across[col] * down == 0) continue;
        float& level = whole.lake_level(col, row);
        level = std::max(level, part.lake_level(col - shift.x, row - shift.y));
      }
    }
  });
}

}  // namespace

Sampler region_weights(const Box& core, double blend) {
  return [=](const Lattice& lattice) {
    std::vector<float> across(lattice.cols);
    for (int col = 0; col < lattice.cols; ++col)
      across[col] = weight_at(lattice.x(col), core.low.x, core.high.x, blend);
    Grid<float> weights(Unfilled(), lattice.cols, lattice.rows);
    for (int row = 0; row < lattice.rows; ++row) {
      const float down = weight_at(lattice.z(row), core.low.y, core.high.y, blend);
      for (int col = 0; col < lattice.cols; ++col) weights(col, row) = across[col] * down;
    }
    return weights;
  };
}

void yield_to_rivers(Settlement& settlement, const DrainedTerrain& terrain,
                     const RoadParams& roads) {
  if (settlement.villages.empty() && settlement.roads.empty()) return;
  // A neighbour's stream may run where a region's own solve had none.
  const ShapeIndex rivers = index_rivers(terrain.rivers);
  bridge_open_crossings(settlement, terrain, rivers, roads.max_grade / 100);
  remove_flooded(settlement,
                 [&](glm::dvec2 place) { return rivers.nearest(place, 1).has_value(); });
}

DrainedTerrain join_terrains(const Waterways& trunks, const WaterParams& water,
                             const std::vector<Box>& cores,
                             const std::vector<Keyed<DrainedTerrain>>& terrains,
                             const Lattice& lattice, double blend) {
  const DrainedTerrain& first = *terrains.front();
  DrainedTerrain whole{{lattice, {lattice.cols, lattice.rows}},
                       first.reshaped,
                       lattice,
                       {lattice.cols, lattice.rows, no_water},
                       {lattice},
                       first.sea_level,
                       {},
                       visible_rivers(water, cores.front().size(), trunks)};
  whole.has_banks = first.has_banks;
  for (std::size_t i = 0; i < cores.size(); ++i) {
    const DrainedTerrain& part = *terrains[i];
    add_grids(part, cores[i], blend, whole);
    for (const StreamLayer& layer : part.streams)
      whole.streams.push_back({layer.streams, region_weights(cores[i], blend)});
    std::ranges::copy_if(part.rivers, std::back_inserter(whole.rivers), [&](const River& river) {
      return river.outfall && cores[i].owns(*river.outfall);
    });
    std::ranges::copy_if(part.lakes, std::back_inserter(whole.lakes), [&](const Lake& lake) {
      return cores[i].owns(bounds_of(lake.outline).centre());
    });
  }
  return whole;
}

Settlement join_settlements(const std::vector<Keyed<Settlement>>& parts,
                            const DrainedTerrain& terrain, const RoadParams& roads) {
  Settlement whole;
  whole.road_width = parts.front()->road_width;
  whole.road_surface = parts.front()->road_surface;
  whole.castle_style = parts.front()->castle_style;
  for (const Settlement& part : parts) {
    std::ranges::copy(part.castles, std::back_inserter(whole.castles));
    std::ranges::copy(part.roads, std::back_inserter(whole.roads));
    std::ranges::copy(part.bridges, std::back_inserter(whole.bridges));
    std::ranges::copy(part.notes, std::back_inserter(whole.notes));
    std::ranges::copy(part.villages, std::back_inserter(whole.villages));
    std::ranges::copy(part.lanes, std::back_inserter(whole.lanes));
    std::ranges::copy(part.parcels, std::back_inserter(whole.parcels));
    std::ranges::copy(part.boundaries, std::back_inserter(whole.boundaries));
  }
  yield_to_rivers(whole, terrain, roads);
  return whole;
}

}  // namespace comarca
