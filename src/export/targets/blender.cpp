// The Blender export: one glTF binary with everything in it, and the terrain as OBJ.
#include <fmt/format.h>

#include "core/base/error.h"
#include "export/map_picture.h"
#include "export/targets/targets.h"
#include "models/buildings/buildings.h"
#include "models/glb.h"
#include "models/materials.h"

namespace comarca {
namespace {

constexpr int most_mesh_samples = 2049;

std::string obj_text(const Surface& surface, glm::dvec3 origin) {
  std::string text = "o terrain\n";
  const auto line = std::back_inserter(text);
  for (const glm::vec3 p : surface.positions)
    fmt::format_to(line, "v {:.3f} {:.3f} {:.3f}\n", origin.x + p.x, origin.y + p.y,
                   origin.z + p.z);
  for (const glm::vec2 uv : surface.uvs) fmt::format_to(line, "vt {:.5f} {:.5f}\n", uv.x, 1 - uv.y);
  for (const glm::vec3 n : surface.normals)
    fmt::format_to(line, "vn {:.3f} {:.3f} {:.3f}\n", n.x, n.y, n.z);
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    fmt::format_to(line, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", surface.indices[i] + 1,
                   surface.indices[i + 1] + 1, surface.indices[i + 2] + 1);
  }
  return text;
}

Surface surface_of(const Mesh& mesh) {
  Surface surface;
  for (const Vertex& vertex : mesh.vertices) {
    surface.indices.push_back(unsigned(surface.positions.size()));
    surface.positions.push_back(vertex.position);
    surface.normals.push_back(vertex.normal);
    surface.colours.push_back(vertex.colour);
  }
  return surface;
}

void add_forests(Glb& glb, const Recipe& recipe, const std::vector<Tree>& trees,
                 glm::dvec3 origin) {
  for (int i = 0; i < std::ssize(recipe.trees.species); ++i) {
    const Species& species = recipe.trees.species[i];
    Instances instances;
    for (const Tree& tree : trees) {
      if (tree.species != i) continue;
      const glm::vec2 half_turn = glm::normalize(direction(tree.rotation / 720));
      instances.translations.emplace_back(tree.position - at_height(on_map(origin), 0.0));
      instances.rotations.emplace_back(0, half_turn.y, 0, half_turn.x);
      instances.scales.emplace_back(tree.width_scale, tree.height_scale, tree.width_scale);
    }
    if (instances.translations.empty()) continue;
    const std::vector<SpriteView> views = load_sprites(species.look, 2, exported_sprite_size);
    for (glm::vec3& scale : instances.scales)
      scale *= glm::vec3(views.front().spread, 1, views.front().spread);
    const int side = views.front().colour.cols();
    Picture atlas(2 * side, side);
    atlas.paste(views.front().colour, 0, 0);
    atlas.paste(views.back().colour, side, 0);
    glb.add(species.name, tree_cards(float(species.look.height)), origin,
            glb.textured(tinted(atlas, species.look.tint), true), instances);
  }
}

}  // namespace

void write_blender(const ExportFolder& out) {
  const Lattice& lattice = out.lattice;
  if (std::max(lattice.cols, lattice.rows) > most_mesh_samples) {
    throw InputError(
        fmt::format("a mesh has at most {} samples a side: lower --resolution, or use --tiles",
                    most_mesh_samples));
  }
  const Recipe& recipe = out.recipe;
  const Region region = out.solve(lattice.grown(1).box().grown(rock_reach(recipe)), Effort::full);
  const Patch patch = Generator().sample(region, lattice, out.job);
  const SampledGround& ground = *patch.ground;
  const glm::dvec3 origin = at_height(lattice.box().low, recipe.map.floor);
  const auto error = float(out.request.mesh_error);

  out.job.report("Reducing the mesh", 0);
  Glb glb;
  const Surface terrain = terrain_surface(ground, error);
  if (out.wants("obj")) out.write("terrain.obj", obj_text(terrain, origin));
  if (out.wants("height")) {
    glb.add("terrain", terrain, origin,
            glb.textured(map_grids(Palette(recipe, lattice.spacing), *patch.weights, ground.to_road,
                                   ground.ways, ground.crops),
                         false));
  }
  out.job.report("Writing", 0.6F);
  if (out.wants("water"))
    glb.add("water", water_surface(ground), origin, glb.plain({0.03, 0.12, 0.17, 0.85}, 0.1));
  if (out.wants("features")) {
    const int stone = glb.plain(glm::dvec4(1), 0.9);
    for (const Structure& structure : structures_on(ground, *region.settlement)) {
      const Mesh mesh = structure.build(Fineness::fine);
      glb.add(structure.kind, surface_of(mesh), mesh.origin + glm::dvec3(0, recipe.map.floor, 0),
              stone);
    }
  }
  if (out.wants("trees"))
    add_forests(glb, recipe, Surveyor().rock(region, lattice.box(), out.job)->spare(*patch.trees),
                origin);
  if (!glb.empty() || !(out.wants("obj") || out.wants("kit"))) out.write("world.glb", glb.bytes());
}

}  // namespace comarca
