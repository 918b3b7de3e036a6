// The functions of the C API that sample the land.
#include <cstring>

#include "library/handle.h"
#include "populate/ground/field_catalogue.h"
#include "world/rock/sites.h"

using namespace comarca;  // C functions cannot be inside it

namespace {

/// Samples `lattice` piece by piece. `make(piece)` gives a grid, and the first `parts` values of
/// each of its cells are copied to `out`.
template <class T, class Make>
void fill_samples(ApiCall& call, Effort effort, const Lattice& lattice, T* out, std::size_t parts,
                  Make make) {
  required(out, "the array");
  call.world().sample(call, lattice, effort, [&](const SharedWorld::Piece& piece) {
    const auto grid = make(piece);
    for (int row = 0; row < grid.rows(); ++row) {
      T* line = out + (std::size_t(piece.first.y + row) * lattice.cols + piece.first.x) * parts;
      for (int col = 0; col < grid.cols(); ++col)
        std::memcpy(line + col * parts, &grid(col, row), parts * sizeof(T));
    }
  });
}

/// Samples a field by name, which must be one of the world's `COMARCA_FIELDS`.
Grid<std::uint8_t> named_field(const SharedWorld::Piece& piece, std::string_view name) {
  const SampledGround& ground = piece.ground;
  if (name == "holes") return sample_holes(piece.region, ground.lattice);
  if (name == "biome")
    return map_grids([](Biome biome) { return std::uint8_t(biome); }, sample_biomes(ground));
  if (name == "crop")
    return map_grids([](auto sample) { return std::uint8_t(sample.crop()); }, ground.crops);
  if (name == "road") return map_grids(road_mask, ground.to_road, ground.ways);
  return sample_field(ground, std::ranges::find(field_catalogue(), name, &FieldInfo::name)->id);
}

void fill_heights(const comarca_world* world, Effort effort, const Lattice& lattice,
                  float* metres) {
  ApiCall call(world);
  fill_samples(call, effort, lattice, metres, 1,
               [floor = float(call.recipe().map.floor)](const SharedWorld::Piece& piece) {
                 return map_grids([&](float height) { return floor + height; },
                                  piece.ground.height);
               });
}

}  // namespace

int comarca_sample_heights(const comarca_world* world, double x, double z, double spacing,
                           int columns, int rows, float* metres) {
  return guarded([&] {
    fill_heights(world, Effort::bare, checked_lattice(x, z, spacing, columns, rows), metres);
  });
}

int comarca_sample_horizon(const comarca_world* world, double x, double z, double spacing,
                           int columns, int rows, float* metres) {
  return guarded([&] {
    fill_heights(world, Effort::preview, checked_lattice(x, z, spacing, columns, rows), metres);
  });
}

int comarca_sample_water(const comarca_world* world, double x, double z, double spacing,
                         int columns, int rows, float* metres) {
  return guarded([&] {
    ApiCall call(world);
    fill_samples(call, Effort::bare, checked_lattice(x, z, spacing, columns, rows), metres, 1,
                 [](const SharedWorld::Piece& piece) { return piece.ground.water_depth; });
  });
}

int comarca_sample_layers(const comarca_world* world, double x, double z, double spacing,
                          int columns, int rows, std::uint8_t* weights) {
  return guarded([&] {
    ApiCall call(world);
    fill_samples(call, Effort::bare, checked_lattice(x, z, spacing, columns, rows), weights,
                 call.recipe().layers.size(), [](const SharedWorld::Piece& piece) {
                   return sample_weights(piece.region, piece.ground);
                 });
  });
}

int comarca_sample_field(const comarca_world* world, const char* name, double x, double z,
                         double spacing, int columns, int rows, std::uint8_t* values) {
  return guarded([&] {
    std::vector<std::string> names;
    required(world, "the world");
    while (const char* known = comarca_name(world, COMARCA_FIELDS, int(names.size())))
      names.emplace_back(known);
    if (std::ranges::count(names, &required(name, "the name")) == 0)
      reject_name("the field", name, names);
    ApiCall call(world);
    fill_samples(call, Effort::bare, checked_lattice(x, z, spacing, columns, rows), values, 1,
                 [&](const SharedWorld::Piece& piece) { return named_field(piece, name); });
  });
}

int comarca_sample_trees(const comarca_world* world, double x, double z, double spacing,
                         int columns, int rows, comarca_tree** trees, std::size_t* count) {
  return guarded([&] {
    required(trees, "trees") = nullptr;
    required(count, "count") = 0;
    ApiCall call(world);
    std::vector<comarca_tree> found;
    const auto take = [&](const SharedWorld::Piece& piece) {
      const Box area = piece.ground.lattice.box();
      const Keyed<RockLayout> rock = Surveyor().rock(piece.region, area, piece.job);
      for (const Tree& tree :
           rock->spare(stand_trees(piece.region.woods->trees, piece.ground, area))) {
        const glm::dvec3 foot = tree.position;
        found.push_back({foot.x, foot.y + call.recipe().map.floor, foot.z, tree.width_scale,
                         tree.height_scale, tree.rotation, tree.species});
      }
    };
    call.world().sample(call, checked_lattice(x, z, spacing, columns, rows), Effort::full, take,
                        rock_reach(call.recipe()));
    *trees = malloc_copy<comarca_tree>(found);
    *count = found.size();
  });
}

int comarca_sample_objects(const comarca_world* world, double x, double z, double spacing,
                           int columns, int rows, comarca_object** objects, std::size_t* count) {
  return guarded([&] {
    required(objects, "objects") = nullptr;
    required(count, "count") = 0;
    ApiCall call(world);
    std::vector<comarca_object> found;
    const auto take = [&](const SharedWorld::Piece& piece) {
      int first_model = 0;
      for (int rule = 0; const auto& standing :
                         ObjectScatterer().objects_on(piece.region, piece.ground, piece.job)) {
        const int variants = call.recipe().scatter[rule].look.variants();
        for (const Object& object : standing) {
          const glm::dvec3 foot = object.position;
          const glm::vec3 up = object.up();
          found.push_back({foot.x,
                           foot.y + call.recipe().map.floor,
                           foot.z,
                           object.height,
                           object.rotation,
                           {up.x, up.y, up.z},
                           rule,
                           first_model + object.variant(variants)});
        }
        first_model += variants;
        ++rule;
      }
    };
    call.world().sample(call, checked_lattice(x, z, spacing, columns, rows), Effort::full, take,
                        survey_reach(call.recipe()));
    *objects = malloc_copy<comarca_object>(found);
    *count = found.size();
  });
}

int comarca_get_features(const comarca_world* world, double x, double z, double width, double depth,
                         char** json) {
  return guarded([&] {
    required(json, "json") = nullptr;
    ApiCall call(world);
    const std::string text = call.world().features(call, checked_box(x, z, width, depth));
    *json = malloc_copy<char>({text.c_str(), text.size() + 1});
  });
}
