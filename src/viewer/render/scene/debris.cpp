#include "viewer/render/scene/debris.h"

namespace comarca {

std::vector<Placement> scatter_debris(const SampledGround& ground, const PaintTexels& paint,
                                      glm::dvec2 centre, double reach, glm::dvec3 origin,
                                      int first_kind) {
  constexpr double cell = 7;               // metres; each cell holds at most one piece
  constexpr int cluster_cells = 6;         // boulders lie in clusters this many cells wide
  constexpr float road_clearance = 8;      // metres
  constexpr float log_chance = 0.16F;      // chance of a log per cell, under a closed canopy
  constexpr float stream_chance = 0.5F;    // chance of a boulder per cell of a steep stream bed
  constexpr float max_water_depth = 0.9F;  // metres
  constexpr float max_grade = 0.9F;        // rise over run
  constexpr float bank_height = 0.4F;      // metres above the water that count as stream bed
  constexpr float max_boulder_chance = 0.5F;
  const Lattice cells = lattice_around(Box{centre, centre}.grown(reach), cell);
  const Box inside = ground.lattice.box().grown(-cell);
  std::vector<Placement> debris;
  for (int i = 0; i < cells.cols * cells.rows; ++i) {
    const glm::i64vec2 index(cells.first_col + i % cells.cols, cells.first_row + i / cells.cols);
    Random random(mix(mix(29, Hash(index.x)), Hash(index.y)));
    const glm::dvec2 place =
        (glm::dvec2(index) + glm::dvec2{random.between(0, 1), random.between(0, 1)}) * cell;
    if (!inside.contains(place) || glm::distance(place, centre) > reach) continue;
    const glm::ivec2 at = ground.lattice.nearest(place);
    const float depth = ground.water_depth(at.x, at.y);
    const float grade = glm::length(ground.gradient(at.x, at.y));
    if (glm::length(ground.to_road(at.x, at.y)) < road_clearance ||
        ground.crops(at.x, at.y).depth > 0 || depth > max_water_depth || grade > max_grade)
      continue;
    const glm::vec4 cover = glm::vec4(paint.cover(at.x, at.y)) / 255.0F;
    const float cluster =
        unit(mix(mix(31, Hash(index.x / cluster_cells)), Hash(index.y / cluster_cells)));
    const float boulder_chance = depth > -bank_height
                                     ? stream_chance * smoothstep(0.06F, 0.25F, grade)
                                     : 4 * cover.z * square(cluster) * (0.25F + grade);
    const float roll = random.range(0, 1);
    const bool is_log = 1 - roll < log_chance * square(cover.a) && depth < 0;
    if (!is_log && roll >= std::min(boulder_chance, max_boulder_chance)) continue;
    // Metres. Most boulders are small.
    const float size =
        is_log ? random.range(3, 9) : 0.9F + 3.2F * square(square(random.range(0, 1)));
    debris.push_back({at_height(place, double(ground.height_at(place))) - origin,
                      float(first_kind + int(is_log ? Debris::log : Debris::boulder)), size,
                      size * random.range(0.7F, 1.3F), random.range(0, 1), random.range(0, 1)});
  }
  return debris;
}

}  // namespace comarca
