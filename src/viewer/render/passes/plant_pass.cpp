#include "viewer/render/passes/plant_pass.h"
#include "viewer/render/scene/debris.h"

namespace comarca {
namespace {

constexpr int trees_per_batch = 16;
constexpr int cover_per_block = 144;     // as in shaders/plants/scatter.glsl
constexpr float tuft_block = 4;          // metres; as in shaders/plants/cover.vert
constexpr float herb_block = 16;         // metres; as in shaders/plants/herb.vert
constexpr float herb_reach = 3.2F;       // the range of herbs, as a multiple of that of grass tufts
constexpr float min_tree_share = 0.15F;  // the least share of a distant chunk's trees that is drawn

}  // namespace

PlantPass::PlantPass()
    : trees_(Instancer::of_quads(trees_per_batch)), cover_(Instancer::of_quads(cover_per_block)) {}

void PlantPass::draw(const Pass& pass) {
  const Budget& budget = pass.budget;
  pass.for_each_copy([&](const Pass& copy) { draw_near_trees(copy, *pass.scene.data().trees); });
  if (pass.altitude < budget.mesh_range)
    draw_debris(pass, on_map(pass.anchor) + glm::dvec2(on_map(pass.eye)), budget.mesh_range);
  draw_tufts_and_herbs(pass, pass.scene.land);
  if (pass.is_surrounded) {
    pass.use(pass.scene.surroundings);
    draw_near_trees(pass, *pass.scene.data().outer_trees);
    draw_tufts_and_herbs(pass, pass.scene.surroundings);
    pass.use(pass.scene.land);
  }
  pass.for_each_copy([&](const Pass& copy) { draw_billboards(copy); });
}

void PlantPass::draw_tufts_and_herbs(const Pass& pass, const LandTextures& land) {
  draw_cover(pass, land, "plants/herb.vert", herb_block, herb_reach * pass.budget.cover_range);
  draw_cover(pass, land, "plants/cover.vert", tuft_block, pass.budget.cover_range);
}

void PlantPass::draw_near_trees(const Pass& pass, const TreeData& trees) {
  const SceneData& data = pass.scene.data();
  const glm::vec3 origin = at_height(trees.area.low, 0.0) - pass.anchor;
  const glm::vec3 eye = pass.eye - origin;
  const float range = pass.budget.mesh_range;
  std::vector<Placement> close;
  for (const TreeData::Chunk& chunk : trees.chunks) {
    if (glm::distance(glm::clamp(eye, chunk.low, chunk.high), eye) >= range) continue;
    for (Placement tree : std::span(trees.trees).subspan(chunk.first, chunk.count)) {
      tree.foot += origin;
      const float size = float(data.world.region.recipe.trees.species[int(tree.kind)].look.height) *
                         std::max(tree.width_scale, tree.height_scale) *
                         data.plants->sprite_spreads[int(tree.kind)];
      if (glm::distance(tree.foot, pass.eye) < range &&
          pass.frustum.intersects(tree.foot - 0.6F * size, tree.foot + 1.1F * size))
        close.push_back(tree);
    }
  }
  draw_meshes(pass, std::move(close));
}

void PlantPass::draw_debris(const Pass& pass, glm::dvec2 centre, double reach) {
  const SceneData& data = pass.scene.data();
  if (pass.budget.mesh_range == 0 || !data.world.region.recipe.scatter.empty()) return;
  draw_meshes(pass, scatter_debris(*views_of(data.world).front()->patch.ground,
                                   *data.levels.front().paint, centre, reach, pass.anchor,
                                   int(data.world.region.recipe.trees.species.size())));
}

void PlantPass::draw_meshes(const Pass& pass, std::vector<Placement> plants) {
  if (plants.empty()) return;
  std::ranges::sort(plants, {}, [&](const Placement& plant) {
    return std::pair(plant.kind, glm::distance(plant.foot, pass.eye));
  });
  const gl::Program& program =
      pass.use("plants/mesh.vert", pass.depth_only ? "common/depth.frag" : "plants/mesh.frag");
  program.set("u_species_count", int(pass.scene.data().world.region.recipe.trees.species.size()));
  program.set("u_from_sun", pass.depth_only ? 1 : 0);
  const auto batch_of = [&](const Placement& plant) {
    constexpr float finest_share = 0.35F;  // of the range of meshes
    const bool is_far = glm::distance(plant.foot, pass.eye) > finest_share * pass.budget.mesh_range;
    return std::pair(int(plant.kind),
                     int(is_far && pass.scene.plant_buffers()[int(plant.kind)].lods() > 1));
  };
  for (auto first = plants.begin(), last = first; first != plants.end(); first = last) {
    const std::pair<int, int> batch = batch_of(*first);
    last = std::find_if(first, plants.end(),
                        [&](const Placement& plant) { return batch_of(plant) != batch; });
    const ModelBuffers& buffers = pass.scene.plant_buffers()[batch.first];
    if (buffers.lods() == 0) continue;
    program.set("u_is_foliage", int(buffers.is_foliage()));
    buffers.bind();
    placements_.fill(GL_ARRAY_BUFFER, std::span(first, last), GL_STREAM_DRAW);
    gl::float_attribute(4, 4, sizeof(Placement), offsetof(Placement, foot), true);
    gl::float_attribute(5, 4, sizeof(Placement), offsetof(Placement, width_scale), true);
    pass.stats.triangles += buffers.draw(batch.second, int(last - first));
    ++pass.stats.draw_calls;
  }
}

void PlantPass::draw_billboards(const Pass& pass) {
  const SceneData& data = pass.scene.data();
  draw_billboards(pass, *data.trees, 0);
  if (!pass.is_surrounded) return;
  pass.use(pass.scene.surroundings);
  draw_billboards(pass, *data.outer_trees, int(data.trees->trees.size()));
  pass.use(pass.scene.land);
}

void PlantPass::draw_billboards(const Pass& pass, const TreeData& trees, int first) {
  const glm::vec3 origin = at_height(trees.area.low, 0.0) - pass.anchor;
  float tallest = 0;
  int meshed_species = 0;  // a bit for each species that has a mesh
  for (int i = 0; const Species& species : pass.scene.data().world.region.recipe.trees.species) {
    tallest = std::max(tallest, 1.2F * float(species.look.height));
    meshed_species |= int(species.look.file.empty() || !species.look.model.empty()) << i++;
  }

  std::vector<std::pair<float, const TreeData::Chunk*>> visible;
  for (const TreeData::Chunk& chunk : trees.chunks) {
    const glm::vec3 low = origin + chunk.low - tallest;
    const glm::vec3 high = origin + chunk.high + 2 * tallest;
    const float distance = glm::distance(glm::clamp(pass.eye, low, high), pass.eye);
    if (pass.frustum.intersects(low, high) && (pass.depth_only || distance < pass.tree_range))
      visible.emplace_back(distance, &chunk);
  }
  std::ranges::sort(visible);

  std::vector<glm::vec4> batches;  // each is a `Batch` of shaders/plants/tree.vert
  for (const auto& [distance, chunk] : visible) {
    // Where trees look smaller than the budget allows, fewer and wider ones are drawn instead.
    const float undersize =
        pass.depth_only ? 0 : pass.budget.min_tree_size * distance / (tallest * pass.focal_length);
    const float share = std::max(1 / square(std::max(undersize, 1.0F)), min_tree_share);
    const int count = int(std::ceil(share * float(chunk->count)));
    for (int i = 0; i < count; i += trees_per_batch) {
      batches.emplace_back(first + chunk->first + i, std::min(count - i, trees_per_batch),
                           std::sqrt(float(chunk->count) / float(count)), 0);
    }
  }
  const gl::Program& program = pass.use(
      "plants/tree.vert", pass.depth_only ? "plants/plant_depth.frag" : "plants/plant.frag");
  program.set("u_origin", origin);
  program.set("u_meshed_species", meshed_species);
  program.set("u_sprite_widths", pass.scene.data().plants->sprite_widths);
  program.set("u_sprite_spreads", pass.scene.data().plants->sprite_spreads);
  program.set("u_from_sun", pass.depth_only ? 1 : 0);
  trees_.draw(batches, pass.stats);
}

void PlantPass::draw_cover(const Pass& pass, const LandTextures& land, const char* shader,
                           float block_size, float range) {
  if (pass.altitude >= range) return;
  const ShapeTexels& shape = *land.levels().front().shape;
  const Box on_the_map = pass.scene.data().world.box().grown(-block_size);
  const Box near = Box{on_map(pass.eye), on_map(pass.eye)}.grown(range + block_size);
  const glm::dvec2 first = glm::floor(near.low / double(block_size));
  const int across = int(near.size().x / block_size) + 1;

  std::vector<glm::vec4> blocks;  // each holds a block's north-west corner and the draw range
  for (int i = 0; i < across * across; ++i) {
    const glm::vec2 corner = (first + glm::dvec2(i % across, i / across)) * double(block_size);
    const glm::dvec2 middle = glm::dvec2(corner + block_size / 2) + on_map(pass.anchor);
    if (&land == &pass.scene.surroundings && on_the_map.contains(middle)) continue;
    const glm::vec3 centre =
        at_height(corner + block_size / 2, bilinear(shape.surface, shape.lattice.cell_of(middle)));
    if (glm::distance(centre, pass.eye) < range + block_size &&
        pass.frustum.intersects(centre - block_size, centre + block_size)) {
      blocks.emplace_back(corner, range, 0);
    }
  }
  std::ranges::sort(blocks, {}, [&](glm::vec4 block) {
    return glm::distance(glm::vec2(block), on_map(pass.eye));
  });
  pass.use(shader, "plants/plant.frag");
  cover_.draw(blocks, pass.stats);
}

}  // namespace comarca
