// The text files of an export: world.json and trees.csv.
#include <fmt/format.h>

#include "analysis/features.h"
#include "core/base/parallel.h"
#include "export/parts.h"
#include "io/recipe/recipe_file.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

void add_named_trees_csv(RasterPass& pass, const std::string& name,
                         std::function<glm::dvec3(glm::dvec3)> frame) {
  const Recipe& recipe = pass.out.recipe;
  const auto line = [&recipe, frame = std::move(frame)](std::string& text, const Tree& tree,
                                                        std::size_t /*index*/) {
    const glm::dvec3 p = frame(tree.position + glm::dvec3(0, recipe.map.floor, 0));
    fmt::format_to(std::back_inserter(text), "{:.3f},{:.3f},{:.3f},{},{:.3f},{:.3f},{:.1f}\n", p.x,
                   p.y, p.z, recipe.trees.species[tree.species].name, tree.width_scale,
                   tree.height_scale, std::min(tree.rotation, 359.9F));
  };
  add_tree_table(pass, name, "x,y,z,species,width_scale,height_scale,rotation_deg\n", line);
}

}  // namespace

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

std::vector<Tree> trees_of(const Band& band) {
  return stand_trees(band.region.woods->trees, band.ground, band.ground.lattice.box());
}

void add_tree_table(RasterPass& pass, const std::string& name, std::string_view heading,
                    TreeLine line) {
  constexpr int trees_per_block = 8192;
  const auto file = std::make_shared<OutputFile>(pass.stage(name));
  file->write(heading);
  pass.watch(Needs::woods,
             [file, line = std::move(line), written = std::size_t(0)](const Band& band) mutable {
               const std::vector<Tree> trees = trees_of(band);
               std::vector<std::string> blocks(trees.size() / trees_per_block + 1);
               parallel_blocks(int(trees.size()), trees_per_block, [&](int begin, int end) {
                 for (int i = begin; i < end; ++i)
                   line(blocks[begin / trees_per_block], trees[i], written + i);
               });
               for (const std::string& block : blocks) file->write(block);
               written += trees.size();
             });
  pass.then([file] { file->close(); });
}

void add_trees_csv(RasterPass& pass, std::function<glm::dvec3(glm::dvec3)> frame) {
  add_named_trees_csv(pass, "trees.csv", std::move(frame));
}

void write_trees_on_each_surface(const ExportFolder& out, const std::string& oblong_name) {
  const auto write = [&](const Lattice& lattice, const std::string& name) {
    RasterPass pass(out, lattice);
    add_named_trees_csv(pass, name, std::identity());
    pass.run();
  };
  constexpr double rounding = 1e-9;
  write(lattice_over(out.lattice.box(), out.lattice.cols), "trees.csv");
  if (std::abs(out.lattice.stretch - 1) > rounding) write(out.lattice, oblong_name);
}

void write_features_json(const ExportFolder& out) {
  const Region region = out.generator.solve(out.recipe, out.lattice.box(), Effort::bare, out.job);
  out.write("features.json", features_json(region, out.lattice.box()));
}

}  // namespace comarca
