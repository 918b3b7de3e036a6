#include "export/forecast.h"
#include "world/rock/layout.h"

namespace comarca {

namespace {

/// The size model of one part, measured on the `default` preset at 1025 x 1025.
struct PartCost {
  std::string_view name;
  std::optional<Target> target;  ///< none for any target without an earlier row of its own
  const char* label;
  const char* files;
  double bytes_per_sample;
  double bytes_per_tree = 0;
  double bytes_per_house = 0;
  double fixed_bytes = 0;
  double rock_share = 0;  ///< of the bytes of rock.glb
};

constexpr std::array part_costs{
    PartCost{"height", Target::generic, "Heightmap", "height.png", 1.35},
    PartCost{"height", Target::unity, "Heightmap", "height.raw", 2},
    PartCost{"height", Target::unreal, "Heightmap", "height.png, height.r16", 3.35},
    PartCost{"height", Target::godot, "Heightmap", "height.raw, height.exr", 6},
    PartCost{"height", Target::blender, "Land as a mesh", "world.glb", 10},
    PartCost{"layers", Target::unity, "Texture layers", "splat_*.png, textures/", 1.3, 0, 0, 1e7},
    PartCost{"layers", Target::unreal, "Texture layers", "layer_*.png", 1.1},
    PartCost{"layers", Target::godot, "Texture layers", "splat_*.png, colour.png, control.exr", 4},
    PartCost{"layers", {}, "Texture layers", "splat_*.png, layer_*.png", 2.4},
    PartCost{"water", Target::blender, "Water as a mesh", "world.glb", 2},
    PartCost{"water", {}, "Where water is", "water.png", 0.01},
    PartCost{"trees", Target::unreal, "Tree positions", "trees.csv, trees_table.csv", 0, 119},
    PartCost{"trees", Target::blender, "Trees", "world.glb", 0, 44},
    PartCost{"trees", {}, "Tree positions", "trees.csv", 0, 51},
    PartCost{"objects", {}, "Scattered objects", "objects.csv", 0, 40},
    PartCost{"features", Target::blender, "Roads, rivers and buildings", "features.json, world.glb",
             0, 0, 75000},
    PartCost{"features", {}, "Roads, rivers and buildings", "features.json", 0, 0, 2600, 5e4},
    PartCost{"holes", {}, "Holes in the ground", "holes.png", 0.01},
    PartCost{"rock", {}, "Cliffs, caves and arches", "rock.glb", 0, 0, 0, 0, 1},
    PartCost{"masks", {}, "Flow, wetness and other masks", "mask_*.png", 2.6},
    PartCost{"cover", {}, "Grass, flowers and stones", "cover_*.png", 0.9},
    PartCost{"biomes", {}, "Biomes", "biome.png", 0.01},
    PartCost{"fields", {}, "Crops", "crops.png", 0.03},
    PartCost{"exr", {}, "Heightmap as OpenEXR", "height.exr", 4},
    PartCost{"geotiff", {}, "Heightmap as GeoTIFF", "height.tif", 4},
    PartCost{"raw", {}, "Heightmap as RAW", "height.raw", 2},
    PartCost{"normal", {}, "Normal map", "normal.png", 1.6},
    PartCost{"colour", {}, "Colour map", "colour.png", 0.7},
    PartCost{"kit", Target::godot, "The level, ready to play", "project.godot, world.tscn, kit/",
             8.5, 47, 108000, 1.2e7, 1.6},
    PartCost{"kit", {}, "Meshes and textures of the level", "kit/", 8.5, 47, 108000, 1.2e7, 1.6},
    PartCost{"obj", {}, "Land as OBJ", "terrain.obj", 39},
    PartCost{"cells", {}, "Cells for a strategy game", "cells.json", 0, 0, 0, 6e5},
    PartCost{"tiles", {}, "Tile map", "map.tmj, tileset.png", 0, 0, 0, 4e4},
};

/// The size of rock.glb for `area` square metres. Larger blocks need fewer triangles.
double bytes_of_rock(const Recipe& recipe, double area) {
  constexpr double per_square_metre = 2.4;  // with `rock.crags` at 1
  constexpr double per_site = 6e5;
  return per_square_metre * area * recipe.rock.crags / square(bedding_of(recipe).scale) +
         per_site * (recipe.caves.count + recipe.arches.count) * area /
             (recipe.map.size.x * recipe.map.size.y);
}

}  // namespace

ObjectCounts count_objects(const World& world) {
  constexpr double houses_per_castle = 20;
  const Box area = world.patch.ground->lattice.box();
  const glm::dvec2 map = world.region.recipe.map.size;
  const Settlement& built = *world.region.settlement;
  double houses = 0;
  for (const Castle& castle : built.castles)
    houses += area.contains(on_map(castle.position)) ? houses_per_castle : 0;
  for (const Village& village : built.villages)
    houses += area.contains(on_map(village.position)) ? double(village.buildings.size()) : 0;
  const double scale = map.x * map.y / (area.size().x * area.size().y);
  return {double(world.patch.trees->size()) * scale, houses * scale};
}

ExportForecast forecast_export(const Recipe& recipe, const ExportRequest& request,
                               ObjectCounts census) {
  std::vector<std::string> notes;
  ExportForecast forecast{plan_lattice(recipe, request, notes), {}};
  const glm::dvec2 size = forecast.lattice.box().size();
  const double maps = size.x * size.y / (recipe.map.size.x * recipe.map.size.y);
  const double samples = double(forecast.lattice.cols) * forecast.lattice.rows;

  auto [names, on_request] = parts_of(request.target);
  names.insert(names.end(), on_request.begin(), on_request.end());
  for (const std::string& name : names) {
    const PartCost& cost = *std::ranges::find_if(part_costs, [&](const PartCost& one) {
      return one.name == name && one.target.value_or(request.target) == request.target;
    });
    forecast.parts.push_back(
        {name, cost.label, cost.files,
         cost.bytes_per_sample * samples + cost.bytes_per_tree * census.trees * maps +
             cost.bytes_per_house * census.houses * maps +
             cost.rock_share * bytes_of_rock(recipe, size.x * size.y) + cost.fixed_bytes});
  }
  return forecast;
}

}  // namespace comarca
