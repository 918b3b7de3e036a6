#include "world/revise/land/local_ground.h"

#include "core/geometry/flood.h"
#include "terrain/landforms/scree.h"
#include "terrain/refine/find_streams.h"
#include "terrain/water/terrain_fields.h"

namespace comarca {
namespace {

/// The column and row of `part`'s first sample in `whole`.
glm::ivec2 corner_of(const Lattice& part, const Lattice& whole) {
  return {part.first_col - whole.first_col, part.first_row - whole.first_row};
}

template <class T>
Grid<T> cropped_to(const Lattice& part, const Grid<T>& grid, const Lattice& whole) {
  const glm::ivec2 corner = corner_of(part, whole);
  return grid.crop(corner.x, corner.y, part.cols, part.rows);
}

/// Each lake's level on its cells and on those around them, as `DrainedTerrain::lake_level` has it.
Grid<float> lake_levels_with_shores(const LocalGround& ground) {
  const Grid<float> wet =
      map_grids([](float level, float bed) { return bed < level ? level : no_water; }, ground.lake,
                ground.height);
  return make_grid(wet.cols(), wet.rows(), [&](int col, int row) {
    float level = wet(col, row);
    if (level > no_water) return level;
    for (const glm::ivec2 side : neighbours)
      level = std::max(level, wet.clamped(col + side.x, row + side.y));
    return level;
  });
}

/// Drainage areas in cells. The rivers bring theirs from beyond the zone.
Grid<float> drainage_areas(const LocalGround& ground, const RevisionTask& task) {
  constexpr float spill_grade = 2e-4F;
  const Mask outlets = find_outlets(ground.height, ground.sea_level);
  const Grid<std::uint32_t> bias = make_flow_bias(ground.lattice, task.seed());
  Grid<float> filled = ground.height;
  fill_to_drain(filled, outlets, bias, spill_grade * ground.cell);
  Drainage drainage;
  drain(filled, outlets, bias, drainage);
  for (const River& river : task.terrain().rivers) {
    for (std::size_t i = 0; i < river.points.size(); ++i) {
      if (!ground.lattice.box().contains(on_map(river.points[i]))) continue;
      float& area = drainage.area[ground.index_at(on_map(river.points[i]))];
      const double drained = catchment_of(river.widths[i], task.recipe.water.river_width);
      area = std::max(area, float(drained) / square(ground.cell));
    }
  }
  return std::move(drainage.area);
}

/// The fields of the new ground, as the solve would have published them.
Fields derive_fields(const LocalGround& ground, const Grid<float>& lake_level,
                     const RevisionTask& task) {
  constexpr float bare_grade = 0.14F;  // sediment lies on gentler ground
  constexpr float buried_grade = 0.04F;
  const Lattice& lattice = ground.lattice;
  Fields fields = find_scree({{lattice, ground.height}, {lattice}}).fields;
  const Grid<float> gentle = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return smoothstep(bare_grade, buried_grade,
                      glm::length(gradient_at(ground.height, col, row, lattice.spacing)));
  });
  fields.publish(FieldId::sediment, blurred(gentle, 1));
  publish_terrain_fields(ground.height, drainage_areas(ground, task), lake_level, fields);
  for (const FieldId cleared : {FieldId::beach, FieldId::dune_height, FieldId::scoured})
    fields.publish(cleared, {lattice.cols, lattice.rows});
  for (const FieldId cleared : crease_fields) fields.publish(cleared, {lattice.cols, lattice.rows});
  if (!task.terrain().reshaped) fields.publish(FieldId::revised, {lattice.cols, lattice.rows, 1});
  return fields;
}

/// How fully each cell was disturbed, from 0 to 1.
Grid<float> disturbance(const LocalGround& ground, const RevisionTask& task) {
  constexpr float slight_rise = 0.2F;  // metres
  constexpr float full_rise = 2.5F;
  constexpr float gain = 1.6F;  // so that the weight is 1 all over a changed patch, after the blur
  Grid<float> weights = map_grids(
      [](float rise, float lake, float old_lake) {
        return lake != old_lake ? 1 : smoothstep(slight_rise, full_rise, std::abs(rise));
      },
      task.rise, ground.lake, ground.lake_before);
  return map_grids([](float weight, float free) { return saturate(gain * weight) * free; },
                   blurred(std::move(weights), 1), ground.freedom);
}

/// Blends the fields into the terrain's, by `weights`.
void store_fields(const LocalGround& ground, const Grid<float>& lake_level,
                  const Grid<float>& weights, RevisionTask& task) {
  Fields& all = task.terrain().fields;
  if (!task.terrain().reshaped)
    all.grids.try_emplace(FieldId::revised, all.lattice.cols, all.lattice.rows);
  const glm::ivec2 corner = corner_of(ground.lattice, all.lattice);
  for (const auto& [id, values] : derive_fields(ground, lake_level, task).grids) {
    if (!all.has(id)) continue;
    Grid<float>& whole = all.grids.at(id);
    for (int row = 0; row < weights.rows(); ++row) {
      for (int col = 0; col < weights.cols(); ++col) {
        float& value = whole(corner.x + col, corner.y + row);
        if (weights(col, row) > 0) value = blend(value, values(col, row), weights(col, row));
      }
    }
  }
}

/// Finds the small streams of the new ground, which replace the old ones by `weights`.
void store_streams(const LocalGround& ground, const Grid<float>& lake_level, const Field& weights,
                   RevisionTask& task) {
  constexpr double margin_cells = 4;
  DrainedTerrain& terrain = task.terrain();
  std::optional<Box> changed;
  for (int i = 0; i < weights.values.size(); ++i) {
    const Box cell{weights.lattice.at_index(i), weights.lattice.at_index(i)};
    if (weights.values[i] > 0) changed = changed.value_or(cell).joined(cell);
  }
  if (terrain.streams.empty() || !changed) return;
  const auto [first, end] = ground.lattice.span_of(changed->grown(margin_cells * ground.cell));
  const Lattice kept = ground.lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const Field height{ground.lattice, ground.height};
  const Grid<float> sediment = terrain.fields.sample(FieldId::sediment, ground.lattice);
  const WaterParams& water = task.recipe.water;
  const Grid<float> runoff = runoff_of(task.country.climate, height);
  std::vector<River> rivers;
  std::ranges::copy_if(terrain.rivers, std::back_inserter(rivers), [&](const River& river) {
    return bounds_of(on_map(river.points)).overlaps(ground.lattice.box());
  });
  const StreamSite site{height,           lake_level,
                        sediment,         task.unrevised.detail->geology.weakness(height),
                        runoff,           rivers,
                        ground.sea_level, water.brook_area(),
                        water.river_width};
  terrain.streams.push_back(
      {std::make_shared<const Streams>(find_streams(site, kept, task.recipe.world_seed())),
       [near = Field{kept, weights.crop(kept)}](const Lattice& lattice) {
         return resample(near.values, near.lattice, lattice, Filter::linear);
       },
       true});
}

}  // namespace

LocalGround::LocalGround(const RevisionTask& task)
    : lattice(task.zone().lattice()),
      cell(float(lattice.spacing)),
      sea_level(task.terrain().sea_level),
      before(task.terrain().height.crop(lattice)),
      height(before),
      lake_before(map_grids([](float level, float bed) { return bed < level ? level : no_water; },
                            cropped_to(lattice, task.terrain().lake_level, task.terrain().lattice),
                            before)),
      lake(lake_before) {
  constexpr float faded_share = 0.4F;  // of the usable reach
  constexpr float edge_cells = 3;
  constexpr double castle_skirt_radii = 2.4;
  const Zone& zone = task.zone();
  const auto ramp = [&, edge = float(zone.reach - zone.guard())](float width) {
    return map_grids([=](float away) { return smoothstep(edge, edge - width, away); },
                     zone.distance.values);
  };
  fade = ramp(std::max(faded_share * float(zone.usable_reach()), edge_cells * cell));
  freedom = ramp(edge_cells * cell);
  // A castle that shapes ground beyond the zone cannot move, so its own ground must stay.
  for (const Castle& castle : task.settlement().castles) {
    const glm::dvec2 middle = on_map(castle.position);
    const double skirt = castle_skirt_radii * castle.radius;
    if (zone.allows(middle, skirt)) continue;
    lattice.for_each_in(Box{middle, middle}.grown(2 * skirt), [&](int col, int row) {
      const double away = glm::distance(lattice.at(col, row), middle);
      fade(col, row) *= float(smoothstep(skirt / 2, 2 * skirt, away));
      freedom(col, row) *= float(smoothstep(skirt / 2, skirt, away));
    });
  }
}

float LocalGround::water_near(glm::dvec2 place, double radius) const {
  float level = no_water;
  lattice.for_each_in(Box{place, place}.grown(radius), [&](int col, int row) {
    level = std::max(level, water_over(height.index(col, row)));
  });
  return level;
}

std::vector<std::vector<int>> LocalGround::connected_parts(
    const std::function<bool(int)>& belongs) const {
  std::vector<std::vector<int>> parts;
  Mask seen(lattice.cols, lattice.rows);
  for (int first = 0; first < seen.size(); ++first) {
    std::vector<int> part;
    const auto enter = [&](int index) {
      if (seen[index] != 0 || !belongs(index)) return false;
      seen[index] = 1;
      part.push_back(index);
      return true;
    };
    if (!enter(first)) continue;
    flood(lattice.cols, lattice.rows, {first}, enter);
    parts.push_back(std::move(part));
  }
  return parts;
}

void store_ground(const LocalGround& ground, RevisionTask& task) {
  constexpr float noticed_rise = 0.3F;  // metres
  DrainedTerrain& terrain = task.terrain();
  task.rise = map_grids(std::minus<>(), ground.height, ground.before);

  // The heights may go on beyond the map's edge, where they rise as the edge does.
  Field& heights = terrain.height;
  const glm::ivec2 in_heights = corner_of(ground.lattice, heights.lattice);
  heights.lattice.for_each_in(ground.lattice.box().grown(3 * ground.cell), [&](int col, int row) {
    const glm::ivec2 at = glm::ivec2(col, row) - in_heights;
    float& here = heights.values(col, row);
    here = ground.height.contains(at.x, at.y) ? ground.height(at.x, at.y)
                                              : here + task.rise.clamped(at.x, at.y);
  });

  const Grid<float> levels = lake_levels_with_shores(ground);
  const glm::ivec2 corner = corner_of(ground.lattice, terrain.lattice);
  for (int i = 0; i < levels.size(); ++i) {
    if (ground.freedom[i] == 0) continue;
    const glm::ivec2 at = corner + levels.cell(i);
    const bool is_new_level = std::exchange(terrain.lake_level(at.x, at.y), levels[i]) != levels[i];
    if (is_new_level || std::abs(task.rise[i]) > noticed_rise) task.disturbed[i] = 1;
  }
  const Field weights{ground.lattice, disturbance(ground, task)};
  store_fields(ground, levels, weights.values, task);
  store_streams(ground, levels, weights, task);
}

}  // namespace comarca
