// The C API. Each function checks its arguments, and turns exceptions into status codes.
#include <comarca.h>
#include <fmt/format.h>
#include <cstring>
#include "core/base/error.h"
#include "core/base/platform.h"
#include "library/recipe_files.h"
#include "library/shared_world.h"
#include "populate/ground/field_catalogue.h"
#include "recipe/recipe_json.h"
#include "world/rock/sites.h"

using namespace comarca;  // C functions cannot be inside it

struct comarca_world {  // NOLINT(readability-identifier-naming): its name in C
  std::unique_ptr<SharedWorld> shared;
  std::array<std::vector<std::string>, COMARCA_MODELS + 1> names;
};

namespace {

// An array, since a thread's destructors do not run safely in every DLL.
thread_local std::array<char, 2048> last_error{};

/// Copies UTF-8 text with a terminator, truncating it at a character boundary if it must.
void copy_text(std::string_view text, char* to, std::size_t capacity) {
  const auto is_continuation = [&](std::size_t i) {
    return i < text.size() && (std::uint8_t(text[i]) & 0xC0U) == 0x80;
  };
  std::size_t length = std::min(text.size(), capacity - 1);
  while (length > 0 && is_continuation(length)) --length;
  to[text.copy(to, length)] = '\0';
}

int failure(int status, const char* message) {
  copy_text(message, last_error.data(), last_error.size());
  return status;
}

/// Runs `work`, and returns a status code. An exception's message goes to `last_error`.
template <class Work>
int guarded(Work work) noexcept {
  try {
    work();
    return COMARCA_OK;
  } catch (const InputError& error) {
    return failure(COMARCA_BAD_INPUT, error.what());
  } catch (const Cancelled& error) {
    return failure(COMARCA_CANCELLED, error.what());
  } catch (const std::bad_alloc&) {
    return failure(COMARCA_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return failure(COMARCA_FAILED, error.what());
  } catch (...) {
    return failure(COMARCA_FAILED, "an unknown error");
  }
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(fmt::format("{} is NULL", name));
  return *pointer;
}

SharedWorld& shared_of(const comarca_world* world) { return *required(world, "the world").shared; }

Lattice checked_lattice(double x, double z, double spacing, int columns, int rows) {
  constexpr int most_samples = 32769;
  constexpr double finest = 1e-4;  // metres
  if (std::min(columns, rows) < 1 || std::max(columns, rows) > most_samples)
    throw InputError(fmt::format("columns and rows must be from 1 to {}, not {} and {}",
                                 most_samples, columns, rows));
  if (!(spacing >= finest && spacing <= endless_reach))
    throw InputError(
        fmt::format("spacing must be from {} to {} m, not {}", finest, endless_reach, spacing));
  if (!Box().grown(endless_reach).contains({x, z}))
    throw InputError(fmt::format("{},{} is outside the world", x, z));
  return lattice_from({x, z}, {columns, rows}, spacing);
}

/// Samples `lattice` piece by piece. `make(piece)` gives a grid, and the first `parts` values of
/// each of its cells are copied to `out`.
template <class T, class Make>
void fill_samples(const comarca_world* world, const Lattice& lattice, T* out, std::size_t parts,
                  Make make) {
  required(out, "the array");
  shared_of(world).sample(lattice, Effort::bare, [&](const SharedWorld::Piece& piece) {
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

/// Copies `items` into memory that the caller releases with `comarca_free`.
template <class T>
T* malloc_copy(std::span<const T> items) {
  void* memory = std::malloc(std::max<std::size_t>(items.size_bytes(), 1));
  if (memory == nullptr) throw std::bad_alloc();
  return std::ranges::copy(items, static_cast<T*>(memory)).out - items.size();
}

comarca_world open_world(const char* recipe_json, const comarca_options& options) {
  if (options.threads < 0) throw InputError("threads must not be negative");
  const fs::path folder = fs::absolute(
      path_from_utf8(options.folder != nullptr && *options.folder != '\0' ? options.folder : "."));
  Recipe recipe = parse_recipe(&required(recipe_json, "the recipe"), folder,
                               options.preset != nullptr ? options.preset : "default")
                      .recipe;
  load_recipe_files(recipe);
  comarca_world world;
  for (const Layer& layer : recipe.layers) world.names[COMARCA_LAYERS].push_back(layer.name);
  for (const Species& species : recipe.trees.species)
    world.names[COMARCA_SPECIES].push_back(species.name);
  world.names[COMARCA_FIELDS] = {"biome", "crop", "road"};
  for (const FieldInfo& field : field_catalogue())
    world.names[COMARCA_FIELDS].emplace_back(field.name);
  world.names[COMARCA_FIELDS].emplace_back("holes");
  world.names[COMARCA_BIOMES].assign(biome_names.begin(), biome_names.end());
  world.names[COMARCA_CROPS].assign(crop_names.begin(), crop_names.end());
  for (const ScatterRule& rule : recipe.scatter) {
    world.names[COMARCA_SCATTER].push_back(rule.name);
    for (int variant = 0; variant < rule.look.variants(); ++variant)
      world.names[COMARCA_MODELS].push_back(rule.look.name_of(variant));
  }
  world.shared = std::make_unique<SharedWorld>(std::move(recipe), options.threads, options.memory);
  return world;
}

}  // namespace

const char* comarca_version() { return COMARCA_VERSION; }

const char* comarca_last_error() { return last_error.data(); }

comarca_world* comarca_open(const char* recipe_json) {
  return comarca_open_with(recipe_json, nullptr);
}

comarca_world* comarca_open_with(const char* recipe_json, const comarca_options* options) {
  comarca_world* world = nullptr;
  guarded([&] {
    keep_code_loaded();
    comarca_options known{};
    if (options != nullptr && options->size == 0) throw InputError("the options' size is not set");
    if (options != nullptr) std::memcpy(&known, options, std::min(options->size, sizeof known));
    world = new comarca_world(open_world(recipe_json, known));
  });
  return world;
}

void comarca_close(comarca_world* world) { delete world; }

int comarca_get_info(const comarca_world* world, comarca_info* info) {
  return guarded([&] {
    const Recipe& recipe = shared_of(world).recipe;
    const MapParams& map = recipe.map;
    if (required(info, "info").size == 0) throw InputError("the info's size is not set");
    const comarca_info known{std::min(info->size, sizeof(comarca_info)),
                             map.tile().x,
                             map.tile().y,
                             map.floor,
                             map.floor + map.relief,
                             map.floor + recipe.sea_level() * map.relief,
                             int(map.endless),
                             int(recipe.layers.size())};
    std::memcpy(info, &known, known.size);
  });
}

const char* comarca_name(const comarca_world* world, int list, int index) {
  if (world == nullptr || list < 0 || list >= std::ssize(world->names)) return nullptr;
  return index >= 0 && index < std::ssize(world->names[list]) ? world->names[list][index].c_str()
                                                              : nullptr;
}

int comarca_sample_heights(const comarca_world* world, double x, double z, double spacing,
                           int columns, int rows, float* metres) {
  return guarded([&] {
    const auto floor = float(shared_of(world).recipe.map.floor);
    fill_samples(world, checked_lattice(x, z, spacing, columns, rows), metres, 1,
                 [&](const SharedWorld::Piece& piece) {
                   return map_grids([&](float height) { return floor + height; },
                                    piece.ground.height);
                 });
  });
}

int comarca_sample_water(const comarca_world* world, double x, double z, double spacing,
                         int columns, int rows, float* metres) {
  return guarded([&] {
    fill_samples(world, checked_lattice(x, z, spacing, columns, rows), metres, 1,
                 [](const SharedWorld::Piece& piece) { return piece.ground.water_depth; });
  });
}

int comarca_sample_layers(const comarca_world* world, double x, double z, double spacing,
                          int columns, int rows, std::uint8_t* weights) {
  return guarded([&] {
    fill_samples(world, checked_lattice(x, z, spacing, columns, rows), weights,
                 shared_of(world).recipe.layers.size(), [](const SharedWorld::Piece& piece) {
                   return sample_weights(piece.region, piece.ground);
                 });
  });
}

int comarca_sample_field(const comarca_world* world, const char* name, double x, double z,
                         double spacing, int columns, int rows, std::uint8_t* values) {
  return guarded([&] {
    const std::vector<std::string>& names = required(world, "the world").names[COMARCA_FIELDS];
    if (std::ranges::count(names, &required(name, "the name")) == 0)
      reject_name("the field", name, names);
    fill_samples(world, checked_lattice(x, z, spacing, columns, rows), values, 1,
                 [&](const SharedWorld::Piece& piece) { return named_field(piece, name); });
  });
}

int comarca_sample_trees(const comarca_world* world, double x, double z, double spacing,
                         int columns, int rows, comarca_tree** trees, std::size_t* count) {
  return guarded([&] {
    required(trees, "trees") = nullptr;
    required(count, "count") = 0;
    SharedWorld& shared = shared_of(world);
    std::vector<comarca_tree> found;
    const auto take = [&](const SharedWorld::Piece& piece) {
      const Box area = piece.ground.lattice.box();
      const Keyed<RockLayout> rock = Surveyor().rock(piece.region, area, piece.job);
      for (const Tree& tree :
           rock->spare(stand_trees(piece.region.woods->trees, piece.ground, area))) {
        const glm::dvec3 foot = tree.position;
        found.push_back({foot.x, foot.y + shared.recipe.map.floor, foot.z, tree.width_scale,
                         tree.height_scale, tree.rotation, tree.species});
      }
    };
    shared.sample(checked_lattice(x, z, spacing, columns, rows), Effort::full, take,
                  rock_reach(shared.recipe));
    *trees = malloc_copy<comarca_tree>(found);
    *count = found.size();
  });
}

int comarca_sample_objects(const comarca_world* world, double x, double z, double spacing,
                           int columns, int rows, comarca_object** objects, std::size_t* count) {
  return guarded([&] {
    required(objects, "objects") = nullptr;
    required(count, "count") = 0;
    SharedWorld& shared = shared_of(world);
    std::vector<comarca_object> found;
    const auto take = [&](const SharedWorld::Piece& piece) {
      int first_model = 0;
      for (int rule = 0; const auto& standing :
                         ObjectScatterer().objects_on(piece.region, piece.ground, piece.job)) {
        const int variants = shared.recipe.scatter[rule].look.variants();
        for (const Object& object : standing) {
          const glm::dvec3 foot = object.position;
          const glm::vec3 up = object.up();
          found.push_back({foot.x,
                           foot.y + shared.recipe.map.floor,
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
    shared.sample(checked_lattice(x, z, spacing, columns, rows), Effort::full, take,
                  survey_reach(shared.recipe));
    *objects = malloc_copy<comarca_object>(found);
    *count = found.size();
  });
}

int comarca_get_features(const comarca_world* world, double x, double z, double width, double depth,
                         char** json) {
  return guarded([&] {
    required(json, "json") = nullptr;
    if (!(width > 0 && depth > 0)) throw InputError("the width and depth must be more than 0");
    const std::string text = shared_of(world).features({{x, z}, {x + width, z + depth}});
    *json = malloc_copy<char>({text.c_str(), text.size() + 1});
  });
}

void comarca_free(void* memory) { std::free(memory); }

float comarca_progress(const comarca_world* world, char* stage, std::size_t capacity) {
  Job::Progress progress{"", -1};
  guarded([&] { progress = shared_of(world).progress().value_or(progress); });
  if (stage != nullptr && capacity > 0) copy_text(progress.stage, stage, capacity);
  return progress.done;
}

void comarca_cancel(const comarca_world* world) {
  guarded([&] { shared_of(world).cancel(); });
}
