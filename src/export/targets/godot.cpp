// The Godot export: a project with a scene that needs no plug-in, and files for the Terrain3D and
// HTerrain plug-ins.
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "core/base/assets.h"
#include "export/kit/kit.h"
#include "export/parts.h"
#include "export/targets/targets.h"
#include "export/targets/terrain3d.h"
#include "models/materials.h"
#include "world/rock/sites.h"

namespace comarca {
namespace {

void add_four_layer_map(RasterPass& pass) {
  const FourLayers four = choose_four_layers(pass.out.recipe, pass.out.job);
  pass.add_png("splat_four.png", Needs::weights, [four](const Band& band, int col, int row) {
    glm::ivec4 sums(0);
    for (int layer = 0; layer < max_layers; ++layer)
      sums[four.channel_of[layer]] += band.weights(col, row)[layer];
    return Rgba(sums);
  });
}

/// Terrain3D packs the two heaviest layers, their blend and a hole into the bits of a float.
float control_value(Weights weights, bool is_hole) {
  const auto take_heaviest = [&] {
    const auto heaviest = unsigned(std::ranges::max_element(weights) - weights.begin());
    return std::pair(heaviest, unsigned(std::exchange(weights[heaviest], 0)));
  };
  const auto [base, base_weight] = take_heaviest();
  const auto [overlay, overlay_weight] = take_heaviest();
  return std::bit_cast<float>(base << 27U | overlay << 22U |
                              255 * overlay_weight / (base_weight + overlay_weight) << 14U |
                              unsigned(is_hole) << 2U);
}

void add_control_map(RasterPass& pass) {
  const std::shared_ptr<RowWriter> writer =
      open_exr(pass.stage("control.exr"), pass.lattice.cols, pass.lattice.rows);
  pass.then([writer] { writer->finish(); });
  pass.watch(Needs::weights, [writer](const Band& band) {
    const Grid<float> control =
        map_grids(control_value, band.weights, sample_holes(band.region, band.ground.lattice));
    for (int row = 0; row < band.rows; ++row) writer->write(control.row(row).data());
  });
}

/// Terrain3D reads the colour map's alpha as a change of roughness, with none at a half.
constexpr std::uint8_t neutral_roughness = 128;

/// Whether the folder lies inside a project, which would ignore it if it had a project file of its
/// own.
bool is_inside_a_project(const fs::path& folder) {
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder) / "..");;
       above = above.parent_path()) {
    if (fs::exists(above / "project.godot")) return true;
    if (above == above.parent_path()) return false;
  }
}

/// Godot's default export filter passes only files of a type that it knows, and .bin is not one.
/// This picture has the same bytes, four to a pixel, followed by zeros that fill its last row.
void write_bytes_as_png(const fs::path& png, std::string bytes) {
  constexpr int cols = 1024;
  constexpr std::size_t row_bytes = cols * sizeof(Rgba);
  const std::size_t rows = bytes.size() / row_bytes + 1;
  bytes.resize(rows * row_bytes);
  const std::unique_ptr<RowWriter> writer = open_png(png, {cols, int(rows), 4, 8});
  for (std::size_t row = 0; row < rows; ++row) writer->write(&bytes[row * row_bytes]);
  writer->finish();
}

/// Makes Godot ship the files of this folder that the scene reads, byte for byte. The scene reads
/// them itself, so that no import setting can change their data and a new export needs no import.
/// Godot would also take a CSV file for a table of translations.
void keep_from_importing(const ExportFolder& out, const fs::path& kit) {
  for (const auto& [temporary, file] : out.files.list()) {
    const std::string extension = extension_of(file);
    const bool in_kit = file.parent_path() == kit || file.parent_path().parent_path() == kit;
    if (in_kit && extension == ".bin") {
      const fs::path png = fs::path(file) += ".png";
      write_bytes_as_png(out.files.stage(png), read_file(temporary, fs::file_size(temporary)));
      keep_unchanged(out, png);
    } else if ((in_kit && (extension == ".png" || extension == ".glb")) ||
               file == out.path_of("trees.csv") || file == out.path_of("trees_hterrain.csv")) {
      keep_unchanged(out, file);
    }
  }
}

}  // namespace

FourLayers choose_four_layers(const Recipe& recipe, Job& job) {
  constexpr int survey_samples = 129;
  std::vector<std::int64_t> totals(recipe.layers.size());
  if (totals.size() > 4) {
    // A revision must not change the channels of the land outside its zone.
    Recipe unrevised = recipe;
    unrevised.revisions = {};
    const Region region = Generator().solve(unrevised, recipe.map.box(), Effort::preview, job);
    for (const Weights& weights : sample_weights(
             region, sample_ground(region, lattice_over(recipe.map.box(), survey_samples), job))) {
      for (std::size_t layer = 0; layer < totals.size(); ++layer) totals[layer] += weights[layer];
    }
  }
  // Cliffs are tall but narrow, so their area on the map understates how much of them is seen. The
  // most widespread kind of rock always keeps a channel, and so does the base layer.
  int rock = -1;
  for (int layer = 0; layer < std::ssize(totals); ++layer) {
    if (is_rock(recipe.layers[layer].look.texture) && (rock < 0 || totals[layer] > totals[rock]))
      rock = layer;
  }
  // Until four are left, merge the least important layer into the one nearest in colour.
  std::vector<glm::vec3> colours;
  for (const Layer& layer : recipe.layers) colours.push_back(glm::sqrt(mean_colour(layer.look)));
  FourLayers four{std::vector<int>(totals.size())};
  std::iota(four.chosen.begin(), four.chosen.end(), 0);
  const auto colour_distance = [&](int a, int b) { return glm::distance(colours[a], colours[b]); };
  const auto nearest_in_colour = [&](int layer, bool or_itself) {
    return std::ranges::min(four.chosen, {}, [&](int other) {
      return other == layer ? (or_itself ? -1.0F : 9.0F) : colour_distance(layer, other);
    });
  };
  while (four.chosen.size() > 4) {
    const int dropped = std::ranges::min(four.chosen, {}, [&](int layer) {
      if (layer == 0 || layer == rock) return std::numeric_limits<float>::infinity();
      return float(totals[layer]) * square(colour_distance(layer, nearest_in_colour(layer, false)));
    });
    totals[nearest_in_colour(dropped, false)] += totals[dropped];
    std::erase(four.chosen, dropped);
  }
  for (int layer = 0; layer < std::ssize(totals); ++layer)
    four.channel_of[layer] =
        int(std::ranges::find(four.chosen, nearest_in_colour(layer, true)) - four.chosen.begin());
  return four;
}

void write_godot(const ExportFolder& out) {
  RasterPass hterrain(out, out.lattice);
  if (out.wants("height")) add_height_raw(hterrain, "height.raw", RowOrder::north_first);
  if (out.wants("layers")) {
    add_splat_maps(hterrain);
    add_four_layer_map(hterrain);
  }
  hterrain.run();
  if (out.wants("trees")) write_trees_on_each_surface(out, "trees_hterrain.csv");

  // Terrain3D has square cells, and regions of 2^n samples that share no edge.
  const Lattice square = lattice_over(out.lattice.box(), out.lattice.cols);
  RasterPass terrain3d(out, square.part(0, 0, square.cols - 1, square.rows - 1));
  if (out.wants("height")) add_height_exr(terrain3d, "height.exr");
  if (out.wants("layers")) {
    add_colour_map(terrain3d, neutral_roughness);
    add_control_map(terrain3d);
  }
  terrain3d.run();
  keep_from_importing(out, out.path_of("kit"));
}

void write_godot_project(const ExportFolder& out) {
  if (out.wants("layers")) write_terrain3d_textures(out);
  if (!out.wants("kit")) return;
  if (out.request.tiles != glm::ivec2(1))
    keep_from_importing(out, folder_of_kit_assets(out.request));
  write_godot_scripts(out, "comarca/", assets().at("engines/godot/world.tscn"));
}

void write_godot_scripts(const ExportFolder& out, const std::string& folder,
                         std::string_view scene) {
  constexpr std::string_view source = "engines/godot/";
  for (const auto& [name, text] : assets()) {
    const bool is_wanted =
        name.find(".gd") != std::string_view::npos &&
        (out.request.is_live ? !name.ends_with("/landscape.gd") : !name.ends_with("/live.gd"));
    if (name.starts_with(source) && is_wanted)
      out.write(folder + std::string(name.substr(source.size())), text);
  }
  out.write_once("world.tscn", scene);
  if (!is_inside_a_project(out.folder))
    out.write_once("project.godot", assets().at("engines/godot/project.template"));
}

void keep_unchanged(const ExportFolder& out, fs::path file) {
  out.files.write(file += ".import", "[remap]\n\nimporter=\"keep\"\n");
}

}  // namespace comarca
