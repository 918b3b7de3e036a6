// Prints a hash of each part of the worlds that released format versions must keep giving. It needs
// only the generator, so that it can also be built with another compiler and standard library.
#include <fmt/format.h>
#include <hwy/targets.h>

#include "analysis/gazetteer.h"
#include "models/buildings/buildings.h"
#include "models/plants/sprites.h"
#include "populate/layers/textures.h"
#include "recipe/settings.h"
#include "recipe/versions.h"
#include "world/generator.h"
#include "world/rock/pieces.h"
#include "world/rock/sites.h"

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

std::vector<Pin> version_2_pins() {
  const Box across_borders{{-3000, -7000}, {3000, -1000}};
  const std::string sketch = R"(sketch=[
    {"kind": "ridge", "points": [[300, 1750], [1400, 1650], [2500, 1850]],
     "height": [440, 380, 330], "width": 900},
    {"kind": "valley", "points": [[3300, 700], [3350, 1500], [3150, 2300]],
     "height": [210, 150, 100], "width": 600},
    {"kind": "volcano", "points": [[650, 3000]], "height": 400, "width": 1500},
    {"kind": "lake", "points": [[1250, 500], [1900, 400], [2150, 700], [1750, 950], [1350, 850]],
     "height": 190},
    {"kind": "sea", "points": [[1600, 4096], [1900, 3500], [2600, 3400], [3200, 4096]]},
    {"kind": "plain", "points": [[2500, 2600], [3000, 2550], [3100, 3000], [2600, 3050]],
     "height": 85},
    {"kind": "river",
     "points": [[1750, 950], [1900, 1500], [1800, 2300], [2050, 2900], [2100, 3500]]},
    {"kind": "road", "points": [[2800, 2800], [2200, 2600], [1500, 2500]]}])";
  const std::string lowland_sketch = R"(sketch=[
    {"kind": "ridge", "points": [[400, 800], [3000, 500]], "height": 500, "width": 900},
    {"kind": "lake", "points": [[1300, 1450], [2050, 1550], [1400, 1900]], "height": 170},
    {"kind": "road", "points": [[3000, 2000], [2400, 2300]]}])";
  const std::string edits = R"(edits=[
    {"kind": "raise", "points": [[700, 2100], [1100, 2300]], "height": 20, "width": 300},
    {"kind": "lower", "points": [[3300, 900]], "height": 15, "width": 250},
    {"kind": "smooth", "points": [[900, 900]], "width": 300},
    {"kind": "flatten", "points": [[2900, 2920]], "height": 86, "width": 120},
    {"kind": "ramp", "points": [[2000, 600], [2300, 900]], "width": 60},
    {"kind": "paint", "points": [[2900, 2920]], "layer": "gravel", "width": 90},
    {"kind": "plant", "points": [[2500, 1500]], "width": 300},
    {"kind": "clear", "points": [[2600, 2700], [3000, 2900]], "width": 400}])";
  const std::string coarse = "map.grid=257";
  std::vector<Pin> pins;
  for (const char* name : {"default", "alpine", "canyon", "classic", "dunes", "endless", "farmland",
                           "fjord", "grove", "hills", "island", "mesa", "realm", "volcano"}) {
    pins.push_back({name, name});
  }
  pins.insert(
      pins.end(),
      {{"sketched", "default", {"seed=3", coarse, "map.relief=600", sketch}},
       {"sketched-lowland", "default", {coarse, lowland_sketch}},
       {"edited", "default", {"seed=11", coarse, edits}},
       {"placed",
        "farmland",
        {"seed=7", coarse, "castles.placed=[[1500,1500]]", "villages.placed=[[2200,1900]]"}},
       {"oblong", "default", {"seed=4", "map.size=3000,1700", "map.grid=200"}},
       {"import", "default", {coarse, "shape.coast=0"}, {}, true},
       {"window", "endless", {"seed=5", "map.grid=129"}, across_borders},
       {"window-designed",
        "endless",
        {"seed=8", "map.grid=129", lowland_sketch, edits},
        Box{{-1000, -1000}, {3500, 3500}}}});
  return pins;
}

std::vector<Pin> version_3_pins() {
  const std::string revisions = R"(revisions=[
    {"kind": "ridge", "points": [[2550, 1450], [3150, 1500]], "height": 200, "width": 400},
    {"kind": "valley", "points": [[1000, 1500], [1300, 2050]], "height": [85, 55], "width": 350},
    {"kind": "volcano", "points": [[700, 2700]], "height": 260, "width": 600},
    {"kind": "plain", "points": [[1600, 600], [1900, 600], [1750, 900]], "height": 190},
    {"kind": "lake", "points": [[3110, 1850], [3290, 1800], [3200, 1990]], "height": 88},
    {"kind": "sea", "points": [[2350, 2350], [2800, 2350], [2900, 2550], [2400, 2600]]},
    {"kind": "river", "points": [[3800, 1500], [3400, 1700], [2800, 1800]]},
    {"kind": "road", "points": [[1079, 1181], [1300, 1050], [1625, 1248]]},
    {"kind": "village", "points": [[3000, 2250]]},
    {"kind": "castle", "points": [[2480, 1680]]},
    {"kind": "remove", "points": [[3000, 2250]]},
    {"kind": "shift", "points": [[300, 300], [700, 300], [500, 700]], "by": [90, 40]},
    {"kind": "reroll", "points": [[1500, 1500], [2100, 1500], [1800, 2100]], "seed": 2},
    {"kind": "biome", "points": [[3300, 2400], [3800, 2400], [3500, 2900]], "biome": "desert"},
    {"kind": "lower", "points": [[2200, 1130], [2500, 1060]], "height": 20, "width": 250}])";
  return {
      {"default", "default"},
      {"glade", "glade"},
      {"close-up", "default", {"map.grid=257"}, Box{{2000, 2000}, {2128, 2128}}},
      {"alpine", "alpine", {"map.grid=257"}},
      {"canyon", "canyon", {"map.grid=257"}},
      {"mesa", "mesa", {"map.grid=257"}},
      {"volcano", "volcano", {"map.grid=257"}},
      {"small", "default", {"map.grid=129", "map.size=600,400"}},
      {"import", "default", {"map.grid=129", "shape.coast=0"}, {}, true},
      {"high", "default", {"map.grid=257", "map.relief=3000"}},
      {"revised", "default", {"seed=3", "map.grid=257", revisions}},
      {"wrapped", "default", {"map.grid=129", "map.wrap=both", "map.size=4096,3000", revisions}},
      {"planet", "default", {"map.grid=129", "map.wrap=x", "climate.poles=40", "starts.count=4"}},
      {"window-revised",
       "endless",
       {"seed=8", "map.grid=129", revisions},
       Box{{0, 0}, {4000, 4000}}}};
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
  void add_mesh(const Mesh& mesh) {
    for (const Vertex& vertex : mesh.vertices) {
      add(std::array{vertex.position.x, vertex.position.y, vertex.position.z, vertex.normal.x,
                     vertex.normal.y, vertex.normal.z, vertex.colour.r, vertex.colour.g,
                     vertex.colour.b, float(vertex.finish)});
    }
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
    digest.add_mesh(build_castle(
        castle, settlement.style_of(castle, *region.ground_source->climate), Fineness::fine));
  }
  digest.print(name, "castles");
  for (const Road& road : settlement.roads) {
    digest.add_all(road.points);
    digest.add(settlement.castle_at(road.from).value_or(-1));
    digest.add(settlement.castle_at(road.to).value_or(-1));
  }
  for (const Bridge& bridge : settlement.bridges) {
    digest.add_mesh(build_bridge(bridge));
  }
  digest.print(name, "roads");
}

void print_villages(const std::string& name, const Region& region) {
  const Settlement& settlement = *region.settlement;
  Digest digest;
  for (const Village& village : settlement.villages) {
    digest.add(village.position);
    digest.add(village.form);
    for (const Building& building : village.buildings) {
      digest.add(building.kind);
      digest.add(building.position);
      digest.add_all(building.footprint());
      digest.add(building.storeys);
    }
    for (const Fixture& fixture : village.fixtures)
      digest.add_all(std::array{fixture.from, fixture.to});
  }
  digest.print(name, "villages");
  for (const Lane& lane : settlement.lanes) digest.add_all(lane.points);
  digest.print(name, "lanes");
  for (const Parcel& parcel : settlement.parcels) {
    digest.add_all(parcel.outline);
    digest.add(parcel.crop);
  }
  for (const Boundary& boundary : settlement.boundaries) digest.add_all(boundary.points);
  digest.print(name, "farmland");
  for (const PlaceName& place : name_places(region).places) digest.add_all(place.name);
  digest.print(name, "names");
}

/// The objects and rock in the middle of `area`, and all its caves and arches.
void print_furnishings(const std::string& name, const Region& region, const Box& area, Job& job) {
  constexpr double reach = 400;  // metres
  const Box middle = Box{area.centre(), area.centre()}.grown(reach).clipped(area);
  ObjectScatterer scatterer;
  Digest digest;
  for (const auto& objects : scatterer.scatter(region, middle, job)) {
    for (const Object& object : *objects)
      digest.add(key_of(object.position, object.height, object.rotation, object.draw));
  }
  digest.print(name, "objects");
  Crags crags;
  crags.add(region, scatterer.surveyor.survey(region, middle, job),
            scatterer.surveyor.rock(region, middle, job), middle);
  for (const RockPiece& piece :
       mesh_rock(region, crags, {[&](const Box& box) { return box.overlaps(area); }}, job))
    digest.add_all(piece.levels[0].vertices);
  digest.add_all(sample_holes(region, lattice_over(area, pinned_samples)));
  digest.print(name, "rock");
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
  for (const FieldId field :
       {FieldId::flow, FieldId::sediment, FieldId::wetness, FieldId::curvature}) {
    digest.add_all(sample_field(*patch.ground, field));
  }
  digest.print(name, "fields");
  using PinnedWeights = std::array<std::uint8_t, 8>;  // no pinned world has more layers
  digest.add_all(map_grids(
      [](const Weights& all) {
        return std::bit_cast<std::array<PinnedWeights, max_layers / 8>>(all)[0];
      },
      *patch.weights));
  digest.print(name, "layers");
  digest.add_all(*patch.trees);
  digest.print(name, "trees");
  digest.add_all(sample_cover(region, *patch.ground, *patch.weights));
  digest.print(name, "cover");
  print_features(name, region);
  if (version >= 2) print_villages(name, region);
  if (version >= 3) print_furnishings(name, region, lattice.box(), job);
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
  for (const comarca::Pin& pin : comarca::version_1_pins()) comarca::print_world(pin, 1);
  comarca::print_pictures();
  for (const comarca::Pin& pin : comarca::version_2_pins()) comarca::print_world(pin, 2);
  for (const comarca::Pin& pin : comarca::version_3_pins()) comarca::print_world(pin, 3);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
