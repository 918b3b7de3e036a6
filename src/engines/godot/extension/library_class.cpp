// The class ComarcaLibrary, which gives GDScript the C library. live.gd is its one user. Each
// method returns a String if it fails, which is the cause.
#include <comarca.h>

#include <memory>
#include <vector>

#include "engines/godot/extension/variant.h"

namespace comarca::godot {
namespace {

using WorldHandle = std::unique_ptr<comarca_world, decltype(&comarca_close)>;
using Arguments = std::vector<Variant>;

template <class T>
using Released = std::unique_ptr<T, decltype(&comarca_free)>;

Variant last_failure() { return Variant(comarca_last_error()); }

/// Takes the recipe's text, the folder of its files, and the bound on memory in bytes.
Variant open_world(WorldHandle& world, const Arguments& arguments) {
  const std::string folder = arguments[1].text();
  const comarca_options options{sizeof options, nullptr, folder.c_str(),
                                std::size_t(arguments[2].number()), 0};
  world.reset(comarca_open_with(arguments[0].text().c_str(), &options));
  return world ? Variant() : last_failure();
}

/// Returns the changed rectangles, each as x, z, width and depth.
Variant set_recipe(WorldHandle& world, const Arguments& arguments) {
  comarca_rectangle* changed = nullptr;
  std::size_t count = 0;
  if (comarca_set_recipe(world.get(), arguments[0].text().c_str(), &changed, &count) != COMARCA_OK)
    return last_failure();
  const Released<comarca_rectangle> owner(changed, comarca_free);
  return Variant::bytes(std::as_bytes(std::span(changed, count)));
}

Variant get_info(WorldHandle& world, const Arguments& /*arguments*/) {
  comarca_info info{};
  info.size = sizeof info;
  if (comarca_get_info(world.get(), &info) != COMARCA_OK) return last_failure();
  Variant all = Variant::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : {std::pair("width", info.width),
                                   {"depth", info.depth},
                                   {"sea_level", info.sea_level},
                                   {"endless", info.endless},
                                   {"spacing", info.spacing}})
    all.set(key, Variant(value));
  return all;
}

/// Files by their names. A picture is an Array of its pixels, columns, rows and channels.
template <class Get>
Variant files_from(Get get) {
  comarca_file* files = nullptr;
  std::size_t count = 0;
  if (get(&files, &count) != COMARCA_OK) return last_failure();
  const Released<comarca_file> owner(files, comarca_free);
  Variant all = Variant::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const comarca_file& file : std::span(files, count)) {
    const Variant bytes = Variant::bytes({static_cast<const std::byte*>(file.data), file.size});
    Variant picture = Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    picture.append(bytes);
    for (const int number : {file.columns, file.rows, file.channels})
      picture.append(Variant(number));
    all.set(file.name, file.channels > 0 ? picture : bytes);
  }
  return all;
}

Variant get_assets(WorldHandle& world, const Arguments& /*arguments*/) {
  return files_from([&](comarca_file** files, std::size_t* count) {
    return comarca_get_kit_assets(world.get(), files, count);
  });
}

/// Takes x, z, the spacing, columns, rows, the detail and the priority.
Variant get_kit(WorldHandle& world, const Arguments& arguments) {
  const auto whole = [&](int i) { return int(arguments[i].number()); };
  const WorldHandle request(comarca_open_request(world.get(), whole(6)), comarca_close);
  return files_from([&](comarca_file** files, std::size_t* count) {
    return comarca_get_kit(request.get(), arguments[0].number(), arguments[1].number(),
                           arguments[2].number(), whole(3), whole(4), whole(5), files, count);
  });
}

/// Takes x, z and the spacing of a cell, and returns its four altitudes as floats.
Variant get_cell(WorldHandle& world, const Arguments& arguments) {
  std::array<float, 4> metres{};
  if (comarca_sample_heights(world.get(), arguments[0].number(), arguments[1].number(),
                             arguments[2].number(), 2, 2, metres.data()) != COMARCA_OK)
    return last_failure();
  return Variant::bytes(std::as_bytes(std::span(metres)));
}

/// Takes x, z and the spacing, and returns an Array with the name of the biome there.
Variant get_biome(WorldHandle& world, const Arguments& arguments) {
  std::uint8_t biome = 0;
  if (comarca_sample_field(world.get(), "biome", arguments[0].number(), arguments[1].number(),
                           arguments[2].number(), 1, 1, &biome) != COMARCA_OK)
    return last_failure();
  Variant names = Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  names.append(Variant(comarca_name(world.get(), COMARCA_BIOMES, biome)));
  return names;
}

/// Takes x, z, the width and the depth, and returns the bytes of features.json.
Variant get_features(WorldHandle& world, const Arguments& arguments) {
  char* json = nullptr;
  if (comarca_get_features(world.get(), arguments[0].number(), arguments[1].number(),
                           arguments[2].number(), arguments[3].number(), &json) != COMARCA_OK)
    return last_failure();
  const Released<char> owner(json, comarca_free);
  return Variant::bytes(std::as_bytes(std::span(std::string_view(json))));
}

Variant cancel_calls(WorldHandle& world, const Arguments& /*arguments*/) {
  comarca_cancel(world.get());
  return {};
}

struct Method {
  const char* name;
  int arguments;
  Variant (*function)(WorldHandle&, const Arguments&);
};

constexpr std::array<Method, 9> methods{{{"open", 3, open_world},
                                         {"set_recipe", 1, set_recipe},
                                         {"get_info", 0, get_info},
                                         {"get_assets", 0, get_assets},
                                         {"get_kit", 7, get_kit},
                                         {"get_cell", 3, get_cell},
                                         {"get_biome", 3, get_biome},
                                         {"get_features", 4, get_features},
                                         {"cancel", 0, cancel_calls}}};
constexpr const char* class_name = "ComarcaLibrary";

void call_method(void* data, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr* values, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(data);
  if (count != method.arguments) {
    *error = {count < method.arguments ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              0, method.arguments};
    return;
  }
  Arguments arguments;
  for (const GDExtensionConstVariantPtr value : std::span(values, count))
    arguments.push_back(Variant::copy_of(value));
  method.function(*static_cast<WorldHandle*>(instance), arguments).copy_to(result);
}

GDExtensionObjectPtr create_instance(void* /*data*/, GDExtensionBool /*notify*/) {
  static Name base("RefCounted");
  static Name own(class_name);
  auto* const object = call_engine<GDExtensionInterfaceClassdbConstructObject2>(
      "classdb_construct_object2", base.get());
  call_engine<GDExtensionInterfaceObjectSetInstance>("object_set_instance", object, own.get(),
                                                     new WorldHandle(nullptr, comarca_close));
  return object;
}

void register_class(void* library, GDExtensionInitializationLevel level) {
  constexpr std::uint32_t any_type = 1U << 17U;  // PROPERTY_USAGE_NIL_IS_VARIANT
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  GDExtensionClassCreationInfo4 info{};
  info.is_exposed = 1;
  info.create_instance_func = create_instance;
  info.free_instance_func = [](void* /*data*/, GDExtensionClassInstancePtr instance) {
    delete static_cast<WorldHandle*>(instance);
  };
  call_engine<GDExtensionInterfaceClassdbRegisterExtensionClass4>(
      "classdb_register_extension_class4", library, Name(class_name).get(),
      Name("RefCounted").get(), &info);
  // Null is both an empty String and an empty StringName.
  std::uintptr_t nameless = 0;
  GDExtensionPropertyInfo returned{
      GDEXTENSION_VARIANT_TYPE_NIL, &nameless, &nameless, 0, &nameless, any_type};
  for (const Method& method : methods) {
    Name name(method.name);
    GDExtensionClassMethodInfo entry{};
    entry.name = name.get();
    entry.method_userdata = const_cast<Method*>(&method);
    entry.call_func = call_method;
    entry.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    entry.has_return_value = 1;
    entry.return_value_info = &returned;
    call_engine<GDExtensionInterfaceClassdbRegisterExtensionClassMethod>(
        "classdb_register_extension_class_method", library, Name(class_name).get(), &entry);
  }
}

void unregister_class(void* library, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE)
    call_engine<GDExtensionInterfaceClassdbUnregisterExtensionClass>(
        "classdb_unregister_extension_class", library, Name(class_name).get());
}

}  // namespace
}  // namespace comarca::godot

extern "C" COMARCA_API GDExtensionBool
comarca_godot_start(GDExtensionInterfaceGetProcAddress get_address,
                    GDExtensionClassLibraryPtr library, GDExtensionInitialization* start) {
  using namespace comarca::godot;
  connect_to_engine(get_address);
  *start = {GDEXTENSION_INITIALIZATION_SCENE, library, register_class, unregister_class};
  return 1;
}
