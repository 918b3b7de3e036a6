// Prints a hash of each part of the worlds that released format versions must keep giving. It needs
// only the generator, so that it can also be built with another compiler and standard library.
#include <fmt/format.h>
#include <hwy/targets.h>

#include "core/parallel.h"
#include "formats/recipe/settings.h"
#include "formats/recipe/versions.h"
#include "mesh/buildings/buildings.h"
#include "mesh/plants/sprites.h"
#include "surface/textures.h"
#include "world/generator.h"

namespace comarca {
namespace {

constexpr int pinned_samples = 257;

struct Pin {
  std::string name;
  std::string preset;
  std::vector<std::string> settings{};
  std::optional<Box> window{};
  bool imported = false;
};

std::vector<Pin> version_1_pins() {
  const Box across_borders{{-3000, -7000}, {3000, -1000}};
  const std::string placed = "castles.placed=[[1500,1500],[2600,2100],[900,2500]]";
  std::vector<Pin> pins;
  for (const char* name :
       {"default", "alpine", "canyon", "classic", "endless", "grove", "hills", "island"}) {
    pins.push_back({name, name});
  }
  pins.insert(
      pins.end(),
      {{"placed", "default", {"seed=7", "map.grid=257", "castles.count=1", placed}},
       {"lone-castle", "hills", {"map.grid=129", "castles.count=1", "forest.enabled=false"}},
       {"oblong", "default", {"map.size=3000,1700", "map.grid=200", "shape.terraces=6"}},
       {"uneroded", "default", {"map.grid=129", "erosion.enabled=false"}},
       {"import", "default", {"map.grid=257", "shape.coast=0"}, {}, true},
       {"import-uneroded", "classic", {"water.rivers=0.6", "water.lakes=1"}, {}, true},
       {"window", "endless", {"seed=5", "map.grid=129", placed}, across_borders},
       {"window-uneroded", "endless", {"map.grid=65", "erosion.enabled=false"}, across_borders},
       {"window-dry",
        "endless",
        {"map.grid=65", "erosion.enabled=false", "water.rivers=0", "forest.enabled=false"},
        across_borders}});
  return pins;
}

/// The newest version is not pinned until it is released, but compilers must agree on it.
std::vector<Pin> newest_worlds() {
  std::vector<Pin> worlds;
  for (const std::string& name : preset_names()) worlds.push_back({name, name, {"map.grid=257"}});
  worlds.push_back({"designed",
                    "default",
                    {R"(sketch=[
      {"kind": "ridge", "points": [[400, 800], [3000, 500]], "height": 500, "width": 900},
      {"kind": "lake", "points": [[1300, 1450], [2050, 1550], [1400, 1900]], "height": 170},
      {"kind": "road", "points": [[3000, 2000], [2400, 2300]]}])",
                     R"(edits=[{"kind": "smooth", "points": [[900, 900]], "width": 300},
      {"kind": "plant", "points": [[2500, 1500]], "width": 300}])"}});
  return worlds;
}

/// A ridge with a hollow in it, made without noise.
Keyed<Grid<float>> imported_land() {
  const Grid<float> shares = make_grid(97, 97, [](int col, int row) {
    const double waves = sin_turns(col / 61.0) * sin_turns(row / 47.0 + col / 230.0);
    return float(0.15 + 0.12 * waves + 0.6 * smoothstep(96.0, 0.0, double(row)));
  });
  return keyed(shares, 1);
}

class Digest {
 public:
  /// `T` must have no padding.
  template <class T>
  void add(const T& value) {
    hash_ = mix(hash_, std::string_view(reinterpret_cast<const char*>(&value), sizeof value));
  }
  template <class Range>
  void add_all(const Range& values) {
    for (const auto& value : values) add(value);
  }
  void print(const std::string& world, const char* part) {
    fmt::print("{} {} {:016x}\n", world, part, std::exchange(hash_, 0));
  }

 private:
  Hash hash_ = 0;
};

void print_features(const std::string& name, const Region& region) {
  Digest digest;
  for (const River& river : region.terrain->rivers) {
    digest.add_all(river.points);
    digest.add_all(river.widths);
  }
  for (const Lake& lake : region.terrain->lakes) {
    digest.add(lake.level);
    digest.add_all(lake.outline);
  }
  digest.print(name, "rivers-and-lakes");
  const Settlement& settlement = *region.settlement;
  for (const Castle& castle : settlement.castles) {
    digest.add(castle.position);
    digest.add(castle.gate);
    digest.add_all(build_castle(castle, Fineness::fine).vertices);
  }
  digest.print(name, "castles");
  for (const Road& road : settlement.roads) {
    digest.add_all(road.points);
    digest.add(settlement.castle_at(road.from).value_or(-1));
    digest.add(settlement.castle_at(road.to).value_or(-1));
  }
  for (const Bridge& bridge : settlement.bridges) {
    digest.add_all(build_bridge(bridge).vertices);
  }
  digest.print(name, "roads");
}

void print_world(const Pin& pin, int version) {
  const std::string name = fmt::format("{}@{}", pin.name, version);
  Recipe recipe = preset(pin.preset, version);
  for (const std::string& setting : pin.settings) apply_setting(recipe, setting);
  if (pin.imported) recipe.import.heights = imported_land();
  const Lattice lattice = lattice_over(pin.window.value_or(recipe.map.box()), pinned_samples);
  Job job;
  Generator generator;
  const Region region = generator.solve(recipe, lattice.box(), Effort::full, job);
  const Patch patch = generator.sample(region, lattice, job);

  Digest digest;
  digest.add_all(patch.ground->height);
  digest.print(name, "heights");
  digest.add_all(patch.ground->water_depth);
  digest.print(name, "water");
  for (const char* field : {"flow", "sediment", "wetness", "curvature"}) {
    digest.add_all(sample_field(*patch.ground, field));
  }
  digest.print(name, "fields");
  digest.add_all(*patch.weights);
  digest.print(name, "layers");
  digest.add_all(*patch.trees);
  digest.print(name, "trees");
  digest.add_all(sample_cover(region, *patch.ground, *patch.weights));
  digest.print(name, "cover");
  print_features(name, region);
}

/// Exports hold these pictures too.
void print_pictures() {
  Digest digest;
  for (int kind = 0; kind <= int(Sprite::palm); ++kind) {
    digest.add_all(bake_tree(Sprite(kind), 0).colour);
  }
  digest.print("pictures", "trees");
  for (int kind = 0; kind < std::ssize(cover_names); ++kind) {
    digest.add_all(bake_cover(kind).colour);
  }
  digest.print("pictures", "cover");
  using enum Texture;
  for (const GroundTexture& texture :
       builtin_textures({grass, heath, soil, sand, gravel, rock, sandstone, snow})) {
    digest.add_all(texture.colour);
  }
  digest.print("pictures", "textures");
}

}  // namespace
}  // namespace comarca

int main(int count, char** arguments) try {
  if (count > 1 && std::string_view(arguments[1]) == "--simd") {
    fmt::print("{}\n", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
    return 0;
  }
  if (count > 1 && std::string_view(arguments[1]) == "--newest") {
    for (const comarca::Pin& pin : comarca::newest_worlds())
      comarca::print_world(pin, comarca::format_version);
    return 0;
  }
  for (const comarca::Pin& pin : comarca::version_1_pins()) comarca::print_world(pin, 1);
  comarca::print_pictures();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
