#include "render/plant_pass.h"

namespace comarca {
namespace {

constexpr int trees_per_batch = 16;
constexpr float cover_block = 4;         // metres; as in shaders/plants/cover.vert
constexpr int cover_per_block = 144;     // likewise
constexpr float min_tree_share = 0.15F;  // of a distant plot's trees that are still drawn

}  // namespace

PlantPass::PlantPass()
    : trees_(Instancer::of_quads(trees_per_batch)), cover_(Instancer::of_quads(cover_per_block)) {}

void PlantPass::draw_trees(const Pass& pass) {
  const TreeData& trees = *pass.scene.data().trees;
  const glm::vec3 origin = at_height(trees.area.low, 0.0) - pass.anchor;
  float tallest = 0;
  for (const Species& species : pass.scene.data().world.region.recipe.trees.species) {
    tallest = std::max(tallest, 1.2F * float(species.look.height));
  }

  std::vector<std::pair<float, const TreeData::Plot*>> visible;
  for (const TreeData::Plot& plot : trees.plots) {
    const glm::vec3 low = origin + plot.low - tallest;
    const glm::vec3 high = origin + plot.high + 2 * tallest;
    if (pass.frustum.sees(low, high))
      visible.emplace_back(glm::distance(glm::clamp(pass.eye, low, high), pass.eye), &plot);
  }
  std::ranges::sort(visible);

  std::vector<glm::vec4> batches;  // each is a `Batch` of shaders/plants/tree.vert
  for (const auto& [distance, plot] : visible) {
    // Where trees look smaller than the budget allows, fewer and wider ones are drawn instead.
    const float undersize =
        pass.depth_only ? 0 : pass.budget.min_tree_size * distance / (tallest * pass.focal_length);
    const float share = std::max(1 / square(std::max(undersize, 1.0F)), min_tree_share);
    const int count = int(std::ceil(share * float(plot->count)));
    for (int i = 0; i < count; i += trees_per_batch) {
      batches.emplace_back(plot->first + i, std::min(count - i, trees_per_batch),
                           std::sqrt(float(plot->count) / float(count)), 0);
    }
  }
  const gl::Program& program = pass.use(
      "plants/tree.vert", pass.depth_only ? "plants/plant_depth.frag" : "plants/plant.frag");
  program.set("u_origin", origin);
  program.set("u_from_sun", pass.depth_only ? 1 : 0);
  trees_.draw(batches, pass.stats);
}

void PlantPass::draw_cover(const Pass& pass) {
  const float range = pass.budget.cover_range;
  if (pass.altitude >= range) return;
  const ShapeTexels& shape = *pass.scene.data().sheets.front().shape;
  const Box near = Box{on_map(pass.eye), on_map(pass.eye)}.grown(range + cover_block);
  const glm::dvec2 first = glm::floor(near.low / double(cover_block));
  const int across = int(near.size().x / cover_block) + 1;

  std::vector<glm::vec4> blocks;  // each is a north-west corner and the range
  for (int i = 0; i < across * across; ++i) {
    const glm::vec2 corner = (first + glm::dvec2(i % across, i / across)) * double(cover_block);
    const glm::dvec2 middle = glm::dvec2(corner + cover_block / 2) + on_map(pass.anchor);
    const glm::vec3 centre =
        at_height(corner + cover_block / 2, bilinear(shape.surface, shape.lattice.cell_of(middle)));
    if (glm::distance(centre, pass.eye) < range + cover_block &&
        pass.frustum.sees(centre - cover_block, centre + cover_block)) {
      blocks.emplace_back(corner, range, 0);
    }
  }
  std::ranges::sort(blocks, {}, [&](glm::vec4 block) {
    return glm::distance(glm::vec2(block), on_map(pass.eye));
  });
  pass.use("plants/cover.vert", "plants/plant.frag");
  cover_.draw(blocks, pass.stats);
}

}  // namespace comarca
