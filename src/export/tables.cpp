// The text files of an export: world.json, features.json and trees.csv.
#include <fmt/format.h>

#include "export/kit.h"
#include "formats/recipe/param_json.h"
#include "formats/recipe/recipe_file.h"

namespace comarca {
namespace {

/// To a tenth of a millimetre, which keeps the files short.
double rounded(double metres) { return std::round(metres * 1e4) / 1e4; }

class FeatureWriter {
 public:
  explicit FeatureWriter(const ExportFolder& out)
      : floor_(out.recipe.map.floor), area_(out.lattice.box()) {}

  Json point(glm::dvec3 p) const { return {rounded(p.x), rounded(p.y + floor_), rounded(p.z)}; }

  Json points(const std::vector<glm::dvec3>& course) const {
    Json list = Json::array();
    for (const glm::dvec3 p : course) list.push_back(point(p));
    return list;
  }

  bool touches(const Path& path) const { return bounds_of(path).overlaps(area_); }

  Json rivers(const Terrain& terrain) const {
    Json list = Json::array();
    for (River river : terrain.rivers) {
      if (!touches(on_map(river.points))) continue;
      std::ranges::transform(river.widths, river.widths.begin(), rounded);
      list.push_back({{"points", points(river.points)}, {"widths", river.widths}});
    }
    return list;
  }

  Json lakes(const Terrain& terrain) const {
    Json list = Json::array();
    for (const Lake& lake : terrain.lakes) {
      if (!touches(lake.outline)) continue;
      Json outline = Json::array();
      for (const glm::dvec2 place : lake.outline)
        outline.push_back(point(at_height(place, lake.level)));
      list.push_back({{"level", rounded(lake.level + floor_)}, {"outline", outline}});
    }
    return list;
  }

 private:
  double floor_;
  Box area_;
};

}  // namespace

void write_world_json(const ExportFolder& out) {
  const MapParams& map = out.recipe.map;
  const Lattice& lattice = out.lattice;
  const auto tidy = [](double metres) { return std::round(metres * 1e6) / 1e6; };
  Json world{{"columns", lattice.cols},
             {"rows", lattice.rows},
             {"cell_size", lattice.spacing},
             {"cell_depth", lattice.cell_size().y},
             {"origin", {tidy(lattice.x(0)), tidy(lattice.z(0))}},
             {"height_min", out.lowest_altitude()},
             {"height_max", map.floor + out.heights.high},
             {"sea_level", map.floor + out.recipe.sea_level() * map.relief},
             {"layers", Json::array()},
             {"biomes", biome_names},
             {"recipe", Json::parse(recipe_text(out.recipe, {}))}};
  for (const Layer& layer : out.recipe.layers) world["layers"].push_back(layer.name);
  out.write("world.json", pretty_json(world));
}

void write_features_json(const ExportFolder& out) {
  const Region region = out.generator.solve(out.recipe, out.lattice.box(), Effort::bare, out.job);
  const Settlement& settlement = *region.settlement;
  const FeatureWriter writer(out);
  Json features{{"rivers", writer.rivers(*region.terrain)},
                {"lakes", writer.lakes(*region.terrain)},
                {"castles", Json::array()},
                {"roads", Json::array()},
                {"bridges", Json::array()}};
  for (const Castle& castle : settlement.castles) {
    features["castles"].push_back({{"position", writer.point(castle.position)},
                                   {"radius", castle.radius},
                                   {"gate", {rounded(castle.gate.x), 0, rounded(castle.gate.y)}}});
  }
  const auto end = [&](const Place& place) {
    const std::optional<int> castle = settlement.castle_at(place);
    return castle ? Json(*castle) : Json();
  };
  for (const Road& road : settlement.roads) {
    features["roads"].push_back({{"from", end(road.from)},
                                 {"to", end(road.to)},
                                 {"width", settlement.road_width},
                                 {"points", writer.points(road.points)}});
  }
  for (const Bridge& bridge : settlement.bridges) {
    features["bridges"].push_back({{"position", writer.point(bridge.deck[bridge.deck.size() / 2])},
                                   {"points", writer.points(bridge.deck)}});
  }
  out.write("features.json", features.dump() + "\n");
}

void write_trees_csv(const ExportFolder& out, const std::vector<Tree>& trees,
                     const std::function<glm::dvec3(glm::dvec3)>& frame) {
  std::string text = "x,y,z,species,width_scale,height_scale,rotation_deg\n";
  for (const Tree& tree : trees) {
    const glm::dvec3 p = frame(tree.position + glm::dvec3(0, out.recipe.map.floor, 0));
    fmt::format_to(std::back_inserter(text), "{:.3f},{:.3f},{:.3f},{},{:.3f},{:.3f},{:.1f}\n", p.x,
                   p.y, p.z, out.recipe.trees.species[tree.species].name, tree.width_scale,
                   tree.height_scale, std::min(tree.rotation, 359.9F));
  }
  out.write("trees.csv", text);
}

}  // namespace comarca
