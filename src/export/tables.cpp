// The text files of an export: world.json, features.json, cells.json, trees.csv and objects.csv.
#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "analysis/cells/cells.h"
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

/// A field of a CSV file. One that a spreadsheet would take for a formula gets an apostrophe.
std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@") == 0) text = fmt::format("'{}", text);
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::ostringstream field;
  field << std::quoted(text, '"', '"');
  return field.str();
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
  return band.rock->spare(
      stand_trees(band.region.woods->trees, band.ground, band.ground.lattice.box()));
}

void add_tree_table(RasterPass& pass, const std::string& name, std::string_view heading,
                    TreeLine line) {
  constexpr int trees_per_block = 8192;
  const auto file = std::make_shared<OutputFile>(pass.stage(name));
  file->write(heading);
  pass.watch_rock(Needs::woods, [file, line = std::move(line),
                                 written = std::size_t(0)](const Band& band) mutable {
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

void add_objects_csv(RasterPass& pass) {
  const auto file = std::make_shared<OutputFile>(pass.stage("objects.csv"));
  file->write("x,y,z,name,model,height,rotation_deg,up_x,up_y,up_z\n");
  pass.watch_objects([file, &recipe = pass.out.recipe](const Band& band) {
    for (std::size_t i = 0; i < band.objects.size(); ++i) {
      const ScatterRule& rule = recipe.scatter[i];
      std::vector<std::string> names(rule.look.variants());
      for (int variant = 0; std::string & name : names)
        name = csv_field(rule.name) + "," + csv_field(rule.look.name_of(variant++));
      fmt::memory_buffer text;
      for (const Object& object : band.objects[i]) {
        const glm::dvec3 p = object.position;
        const glm::vec3 up = object.up();
        fmt::format_to(std::back_inserter(text),
                       "{:.3f},{:.3f},{:.3f},{},{:.3f},{:.1f},{:.3f},{:.3f},{:.3f}\n", p.x,
                       p.y + recipe.map.floor, p.z, names[object.variant(int(names.size()))],
                       object.height, std::min(object.rotation, 359.9F), up.x, up.y, up.z);
      }
      file->write({text.data(), text.size()});
    }
  });
  pass.then([file] { file->close(); });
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

void write_cells_json(const ExportFolder& out) {
  const Region region = out.solve(out.lattice.box(), Effort::full);
  const Board board =
      out.job.timed("cells", [&] { return make_board(region, out.lattice.box(), out.job); });
  out.write("cells.json", cells_json(board, out.recipe.map.floor));
}

}  // namespace comarca
