// The functions of the C API that open a world, change its recipe, and steer its requests.
#include "core/base/platform.h"
#include "library/handle.h"
#include "library/recipe_files.h"
#include "populate/ground/field_catalogue.h"
#include "recipe/recipe_json.h"
#include "world/recipe_changes.h"

using namespace comarca;  // C functions cannot be inside it

namespace {

NameLists names_in(const Recipe& recipe) {
  NameLists names;
  for (const Layer& layer : recipe.layers) names[COMARCA_LAYERS].push_back(layer.name);
  for (const Species& species : recipe.trees.species)
    names[COMARCA_SPECIES].push_back(species.name);
  names[COMARCA_FIELDS] = {"biome", "crop", "road"};
  for (const FieldInfo& field : field_catalogue()) names[COMARCA_FIELDS].emplace_back(field.name);
  names[COMARCA_FIELDS].emplace_back("holes");
  names[COMARCA_BIOMES].assign(biome_names.begin(), biome_names.end());
  names[COMARCA_CROPS].assign(crop_names.begin(), crop_names.end());
  for (const ScatterRule& rule : recipe.scatter) {
    names[COMARCA_SCATTER].push_back(rule.name);
    for (int variant = 0; variant < rule.look.variants(); ++variant)
      names[COMARCA_MODELS].push_back(rule.look.name_of(variant));
  }
  return names;
}

/// Makes a recipe the world's own, and returns where it differs from the last.
std::vector<Box> adopt_recipe(OpenWorld& open, const char* recipe_json) {
  Recipe recipe =
      parse_recipe(&required(recipe_json, "the recipe"), open.folder, open.preset).recipe;
  load_recipe_files(recipe);
  NameLists names = names_in(recipe);
  const std::scoped_lock lock(open.mutex);
  std::vector<Box> changed =
      open.current ? changed_rectangles(open.current->recipe, recipe) : std::vector<Box>();
  open.current = std::make_shared<SharedWorld>(std::move(recipe), open.threads, open.memory,
                                               open.current.get());
  if (open.names.empty() || open.names.back() != names) open.names.push_back(std::move(names));
  return changed;
}

}  // namespace

const char* comarca_version() { return COMARCA_VERSION; }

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
    if (known.threads < 0) throw InputError("threads must not be negative");
    const auto open = std::make_shared<OpenWorld>();
    open->preset = known.preset != nullptr ? known.preset : "default";
    open->folder = fs::absolute(
        path_from_utf8(known.folder != nullptr && *known.folder != '\0' ? known.folder : "."));
    open->threads = known.threads;
    open->memory = known.memory;
    adopt_recipe(*open, recipe_json);
    world = new comarca_world{open};
  });
  return world;
}

comarca_world* comarca_open_request(const comarca_world* world, int priority) {
  comarca_world* request = nullptr;
  guarded([&] {
    request = new comarca_world{required(world, "the world").open, {priority, true}};
  });
  return request;
}

void comarca_set_priority(comarca_world* request, int priority) {
  if (request != nullptr) request->caller.priority = priority;
}

void comarca_close(comarca_world* world) {
  if (world == nullptr) return;
  // Its prefetches are its only calls now. Those of its requests go on.
  world->caller.is_request = true;
  comarca_cancel(world);
  delete world;
}

int comarca_set_recipe(comarca_world* world, const char* recipe_json, comarca_rectangle** changed,
                       std::size_t* count) {
  return guarded([&] {
    required(changed, "changed") = nullptr;
    required(count, "count") = 0;
    std::vector<comarca_rectangle> rectangles;
    for (const Box& box : adopt_recipe(*required(world, "the world").open, recipe_json))
      rectangles.push_back({box.low.x, box.low.y, box.size().x, box.size().y});
    *changed = malloc_copy<comarca_rectangle>(rectangles);
    *count = rectangles.size();
  });
}

int comarca_prefetch(comarca_world* world, double x, double z, double width, double depth) {
  return guarded([&] {
    // The call is listed at once, so that a cancel that follows reaches it.
    auto call = std::make_unique<ApiCall>(world);
    const Box area = checked_box(x, z, width, depth);
    check_inside(call->recipe(), area, "the rectangle");
    if (std::max(width, depth) > widest_solve(call->recipe()) && call->recipe().map.endless)
      throw InputError(fmt::format("at most {:.10g} m a side are prefetched at once",
                                   widest_solve(call->recipe())));
    const std::scoped_lock lock(world->mutex);
    std::erase_if(world->prefetches, [](const std::future<void>& one) {
      return one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    world->prefetches.push_back(
        std::async(std::launch::async, [call = std::move(call), area]() mutable {
          const std::unique_ptr<ApiCall> own = std::move(call);
          own->world().prefetch(*own, area);
        }));
  });
}

int comarca_get_info(const comarca_world* world, comarca_info* info) {
  return guarded([&] {
    const ApiCall call(world);
    const Recipe& recipe = call.recipe();
    const MapParams& map = recipe.map;
    if (required(info, "info").size == 0) throw InputError("the info's size is not set");
    const comarca_info known{std::min(info->size, sizeof(comarca_info)),
                             map.tile().x,
                             map.tile().y,
                             map.floor,
                             map.floor + map.relief,
                             map.floor + recipe.sea_level() * map.relief,
                             int(map.endless),
                             int(recipe.layers.size()),
                             lattice_over(map.box(), map.resolution).spacing,
                             call.world().cached_bytes()};
    std::memcpy(info, &known, known.size);
  });
}

const char* comarca_name(const comarca_world* world, int list, int index) {
  if (world == nullptr || list < 0 || list > COMARCA_MODELS) return nullptr;
  const std::scoped_lock lock(world->open->mutex);
  const std::vector<std::string>& names = world->open->names.back()[list];
  return index >= 0 && index < std::ssize(names) ? names[index].c_str() : nullptr;
}

void comarca_free(void* memory) { std::free(memory); }

float comarca_progress(const comarca_world* world, char* stage, std::size_t capacity) {
  Job::Progress progress{"", -1};
  guarded([&] {
    progress = required(world, "the world").open->calls.progress(world->caller).value_or(progress);
  });
  if (stage != nullptr && capacity > 0) copy_text(progress.stage, stage, capacity);
  return progress.done;
}

void comarca_cancel(const comarca_world* world) {
  guarded([&] { required(world, "the world").open->calls.cancel(world->caller); });
}
