#include "render/scene/debris.h"

namespace comarca {

std::vector<Placement> scatter_debris(const Ground& ground, const PaintTexels& paint,
                                      glm::dvec2 centre, double reach, glm::dvec3 origin,
                                      int first_kind) {
  constexpr double cell = 7;             // metres; each holds at most one
  constexpr int drift_cells = 6;         // boulders lie in drifts this wide
  constexpr float road_clearance = 8;    // metres
  constexpr float log_chance = 0.16F;    // in a closed forest
  constexpr float stream_chance = 0.5F;  // in the bed of a steep stream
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
        ground.crops(at.x, at.y).depth > 0 || depth > 0.9F || grade > 0.9F)
      continue;
    const glm::vec4 cover = glm::vec4(paint.cover(at.x, at.y)) / 255.0F;
    const float drift =
        unit(mix(mix(31, Hash(index.x / drift_cells)), Hash(index.y / drift_cells)));
    const float boulders = depth > -0.4F ? stream_chance * smoothstep(0.06F, 0.25F, grade)
                                         : 4 * cover.z * square(drift) * (0.25F + grade);
    const float lot = random.range(0, 1);
    const bool is_log = 1 - lot < log_chance * square(cover.a) && depth < 0;
    if (!is_log && lot >= std::min(boulders, 0.5F)) continue;
    const float size =
        is_log ? random.range(3, 9) : 0.9F + 3.2F * square(square(random.range(0, 1)));
    debris.push_back({at_height(place, double(ground.height_at(place))) - origin,
                      float(first_kind + int(is_log ? Debris::log : Debris::boulder)), size,
                      size * random.range(0.7F, 1.3F), random.range(0, 1), random.range(0, 1)});
  }
  return debris;
}

}  // namespace comarca
