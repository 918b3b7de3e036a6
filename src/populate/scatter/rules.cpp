#include "populate/scatter/rules.h"

#include "core/base/platform.h"
#include "terrain/base/map.h"

namespace comarca {
namespace {

constexpr Range model_counts = within(0, 32);

List model_list(std::vector<SourceFile>* files) {
  return {files, [](SourceFile& file) { return Param{"", "Model", &file}; }};
}

Params joined(Params first, Params second) {
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

}  // namespace

double SiteRule::reach() const {
  double most = 0;
  for (const Interval range : {water_distance, road_distance, building_distance})
    most = std::max(most, range.high < farthest_feature ? range.high : range.low);
  return most;
}

std::vector<SourceFile> named_among(std::vector<SourceFile> files) {
  std::erase_if(files, std::mem_fn(&SourceFile::empty));
  return files;
}

std::vector<SourceFile> ObjectLook::files() const { return named_among(models); }

int ObjectLook::variants() const {
  constexpr int built_in_variants = 3;
  const bool has_variants = shape != ObjectShape::reeds && shape != ObjectShape::fern;
  return !files().empty() ? int(files().size()) : has_variants ? built_in_variants : 1;
}

std::string ObjectLook::name_of(int variant) const {
  return files().empty() ? object_shape_names[int(shape)] : utf8_of(files()[variant].path.stem());
}

Params describe(SiteRule& p) {
  using enum Rank;
  constexpr Range distances = within(0, farthest_feature);
  Params ground = describe(p.ground);
  for (Param& param : ground) {
    if (param.key != "slope") param.rank = more;
    if (param.key != "opacity") continue;
    param.label = "By rule";
    param.help = "The share that the ranges place. At 0, only a brush does.";
  }
  return joined({{"water_distance", "From water", &p.water_distance,
                  "To the edge of a sea, lake or river, from either side. 250 is no limit.", main,
                  distances, "m"},
                 {"road_distance", "From roads", &p.road_distance,
                  "To the edge of a road or lane. 250 is no limit.", main, distances, "m"},
                 {"building_distance", "From buildings", &p.building_distance,
                  "To a house or castle. 250 is no limit.", main, distances, "m"},
                 {"forest", "Forest", &p.forest, "From 0 in the open to 1 under a closed canopy.",
                  main, within(0, 1)}},
                std::move(ground));
}

Params describe(Scattering& p) {
  using enum Rank;
  return joined(
      {{"density", "Density", &p.density, "Objects on a hectare where the ranges hold.", main,
        within(0, 100000), "", slider(0.1, 3000)},
       {"size", "Size", &p.size, "The height of the smallest and of the largest.", main,
        within(0.01, 200), "m", slider(0.05, 20)},
       {"spacing", "Spacing", &p.spacing,
        "The least distance between two. It wins over the density.", main, within(0, 1000), "m",
        slider(0, 30)},
       {"clumping", "Clumping", &p.clumping, "At 1 they gather in clumps, with none between.", main,
        within(0, 1)},
       {"clump_size", "Clump size", &p.clump_size, "From one clump to the next.", more,
        within(8, 5000), "m", slider(8, 400)},
       {"on", "Stands on", Choice(&p.on, {"land", "shallows", "water"}),
        "`shallows` is the bed under up to a metre of water, and the wet bank. `water` is its "
        "surface.",
        main},
       {"tilt", "Tilt", &p.tilt, "At 0 they stand upright, and at 1 square to the slope.", main,
        within(0, 1)},
       {"sink", "Sink", &p.sink, "The share of its height that each is sunk.", main, within(0, 1)},
       {"clearance", "Clearance", &p.clearance,
        "How far each keeps from roads and buildings, in its own heights. Raise it for wide "
        "models.",
        more, within(0, 20), "", slider(0, 8)},
       {"most", "At most", &p.most,
        "On a map too wide for this many at their density, that is lowered.", more, within(1, 2e7),
        "", slider(1000, 2e7)},
       {"seed", "Seed", &p.seed, "Another number gives other places.", more, within(0, 9999), "",
        slider(0, 99)}},
      describe(p.where));
}

Params describe(ObjectLook& p) {
  using enum Rank;
  return {
      {"shape", "Shape", Choice(&p.shape, {object_shape_names.begin(), object_shape_names.end()}),
       "The built-in model, if `models` has none.", main},
      {"models", "Your models", model_list(&p.models), "glTF files. Each object takes one of them.",
       main, model_counts, "files"},
      {"tint", "Tint", &p.tint, "Multiplies the model's colours.", main},
      {"solid", "Solid", &p.solid, "Whether it has collision in an engine.", main},
  };
}

Params describe(ScatterRule& p) {
  return joined(joined({{"name", "Name", &p.name,
                         "Names its objects in exports, and seeds their places.", Rank::main}},
                       describe(p.look)),
                describe(p.scattering));
}

Params describe(MarkerRule& p) {
  using enum Rank;
  const auto tag = [](std::string& word) { return Param{"", "Tag", &word}; };
  Params where = describe(p.where);
  std::erase_if(where, [](const Param& param) { return param.key == "opacity"; });
  for (Param& param : where) param.rank = more;
  return joined(
      {{"name", "Name", &p.name, "Shown on the map, and the name of its node in an engine.", main},
       {"tags", "Tags", List(&p.tags, tag), "Words for your game's scripts.", main, within(0, 32),
        "tags"},
       {"at", "Place", &p.at, "East and south, if `count` is 0.", more,
        within(-endless_reach, endless_reach), "m", slider(0, 4096)},
       {"count", "Count", &p.count,
        "How many are placed where the ranges hold. In an endless world, the places that each "
        "region tries.",
        main, within(0, 1000), "", slider(0, 30)},
       {"spacing", "Spacing", &p.spacing, "The least distance between two of those.", main,
        within(0, 1e5), "m", slider(0, 2000)},
       {"model", "Model", &p.model, "A glTF file that stands there.", main},
       {"size", "Model's height", &p.size, "The model is scaled to it.", main, within(0.01, 500),
        "m", slider(0.5, 50)},
       {"bearing", "Faces", &p.bearing, "The way that its front looks: 0 is north and 90 east.",
        main, within(0, 360), "degrees"},
       {"pad", "Pad", &p.pad, "The width of level ground round it, which has no trees or objects.",
        main, within(0, 200), "m", slider(0, 60)},
       {"path", "Path", &p.path, "Whether a track joins it to the nearest road or lane.", main},
       {"seed", "Seed", &p.seed, "Another number gives other places.", more, within(0, 9999), "",
        slider(0, 99)}},
      std::move(where));
}

Params describe(BuildingModels& p) {
  constexpr std::array labels{"Houses", "Barns", "Churches", "Mills"};
  constexpr const char* help = "glTF files. Each building takes one, scaled to fit its footprint.";
  Params params;
  for (std::size_t kind = 0; kind < p.of_kind.size(); ++kind)
    params.push_back({building_names[kind], labels[kind], model_list(&p.of_kind[kind]), help,
                      Rank::main, model_counts, "files"});
  params.push_back(
      {"castle", "Castles", model_list(&p.castle), help, Rank::main, model_counts, "files"});
  return params;
}

}  // namespace comarca
