// Writes IMPORT.md by filling in the target's template from src/engines.
#include <fmt/args.h>
#include <fmt/format.h>

#include "core/base/assets.h"
#include "export/engine_lattice.h"
#include "export/parts.h"
#include "export/targets/targets.h"
#include "export/targets/terrain3d.h"

namespace comarca {

void write_import_guide(const ExportFolder& out) {
  const MapParams& map = out.recipe.map;
  const Lattice& lattice = out.lattice;
  const Box box = lattice.box();
  const glm::dvec2 corner = glm::round(box.low * 1e6) / 1e6;  // as world.json has it
  const Terrain3dImport terrain3d = plan_terrain3d_import(out);
  const LandscapeComponent component = landscape_component(std::max(lattice.cols, lattice.rows));
  fmt::dynamic_format_arg_store<fmt::format_context> figures;
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, double>>{
           {"samples", lattice.cols},
           {"cells", lattice.cols - 1},
           {"width", box.size().x},
           {"depth", box.size().y},
           {"relief", out.height_span()},
           {"floor", out.lowest_altitude()},
           {"top", map.floor + out.heights.high},
           {"sea", map.floor + map.relief * out.recipe.sea_level()},
           {"west", corner.x},
           {"north", corner.y},
           {"unity_z", 0 - box.high.y},
           {"cell_width", lattice.cell_size().x},
           {"cell_depth", lattice.cell_size().y},
           {"square_cell", terrain3d.vertex_spacing},
           {"region_size", terrain3d.region_size},
           {"import_x", terrain3d.position.x},
           {"import_z", terrain3d.position.y},
           {"imported_west", terrain3d.corner.x},
           {"imported_north", terrain3d.corner.y},
           {"west_cm", 100 * box.low.x},
           {"north_cm", 100 * box.low.y},
           {"cell_width_cm", 100 * lattice.cell_size().x},
           {"cell_depth_cm", 100 * lattice.cell_size().y},
           {"unreal_z_scale", out.height_span() * 100 / 512},
           {"unreal_z", 100 * (out.lowest_altitude() + out.height_span() / 2)},
           {"rows", lattice.rows},
           {"section_cells", component.section_cells},
           {"sections", component.sections},
           {"all_columns", out.request.tiles.x * (lattice.cols - 1) + 1},
           {"all_rows", out.request.tiles.y * (lattice.rows - 1) + 1},
           {"mesh_error", out.request.mesh_error}}) {
    figures.push_back(fmt::arg(name, fmt::format("{:.10g}", value)));
  }
  std::string layers;
  for (const Layer& layer : out.recipe.layers)
    layers += (layers.empty() ? "`" : ", `") + layer.name + "`";
  figures.push_back(fmt::arg("layers", layers));
  std::string four;
  for (const int layer : out.request.target == Target::godot
                             ? choose_four_layers(out.recipe, out.job).chosen
                             : std::vector<int>())
    four += (four.empty() ? "`" : ", `") + out.recipe.layers[layer].name + "`";
  figures.push_back(fmt::arg("four_layers", four));
  out.write(
      "IMPORT.md",
      fmt::vformat(assets().at("engines/" + target_names[int(out.request.target)] + "/IMPORT.md"),
                   figures));
}

}  // namespace comarca
