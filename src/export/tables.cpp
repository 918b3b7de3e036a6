// The text files of an export: world.json and trees.csv.
#include <fmt/format.h>

#include "export/parts.h"
#include "formats/recipe/param_json.h"
#include "formats/recipe/recipe_file.h"

namespace comarca {

void write_world_json(const ExportFolder& out) {
  const MapParams& map = out.recipe.map;
  const Lattice& lattice = out.lattice;
  const auto tidy = [](double metres) { return std::round(metres * 1e6) / 1e6; };
  Json world{{"columns", lattice.cols},
             {"rows", lattice.rows},
             {"cell_size", lattice.spacing},
             {"cell_depth", lattice.cell_size().y},
             {"origin", {tidy(lattice.x(0)), tidy(lattice.z(0))}},
             {"height_min", out.lowest_altitude()},
             {"height_max", map.floor + out.heights.high},
             {"sea_level", map.floor + out.recipe.sea_level() * map.relief},
             {"layers", Json::array()},
             {"biomes", biome_names},
             {"crops", crop_names},
             {"recipe", Json::parse(recipe_text(out.recipe, {}))}};
  for (const Layer& layer : out.recipe.layers) world["layers"].push_back(layer.name);
  out.write("world.json", pretty_json(world));
}

void write_trees_csv(const ExportFolder& out, const std::vector<Tree>& trees,
                     const std::function<glm::dvec3(glm::dvec3)>& frame) {
  std::string text = "x,y,z,species,width_scale,height_scale,rotation_deg\n";
  for (const Tree& tree : trees) {
    const glm::dvec3 p = frame(tree.position + glm::dvec3(0, out.recipe.map.floor, 0));
    fmt::format_to(std::back_inserter(text), "{:.3f},{:.3f},{:.3f},{},{:.3f},{:.3f},{:.1f}\n", p.x,
                   p.y, p.z, out.recipe.trees.species[tree.species].name, tree.width_scale,
                   tree.height_scale, std::min(tree.rotation, 359.9F));
  }
  out.write("trees.csv", text);
}

}  // namespace comarca
