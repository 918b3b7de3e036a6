#include "analysis/features.h"

#include "analysis/gazetteer.h"
#include "recipe/param_json.h"
#include "world/markers.h"

namespace comarca {
namespace {

/// To a tenth of a millimetre, which keeps the file short.
double rounded(double metres) { return std::round(metres * 1e4) / 1e4; }

/// The ground under the fields and their boundaries, which have no heights of their own.
Field farmed_ground(const Region& region, const Box& area) {
  constexpr double finest = 4;  // metres
  constexpr double most_cells = 2048;
  Box box{area.centre(), area.centre()};
  for (const Parcel& parcel : region.settlement->parcels) {
    if (bounds_of(parcel.outline).overlaps(area)) box = box.joined(bounds_of(parcel.outline));
  }
  double spacing = finest;
  while (std::max(box.size().x, box.size().y) > most_cells * spacing) spacing *= 2;
  const Lattice lattice = lattice_around(box, spacing).grown(2);
  return {lattice, sample_heights(region.ground_source, lattice)};
}

/// Castles, roads and bridges are all listed, for roads refer to castles by their numbers. Of the
/// rest, only what reaches into the area is. A wrapped map lists its castles, villages and bridges
/// once, and a line or an outline that crosses an edge on both sides.
class FeatureWriter {
 public:
  FeatureWriter(const Region& region, const Box& area)
      : region_(region),
        terrain_(region.terrain),
        settlement_(region.settlement),
        names_(name_places(region)),
        ground_(farmed_ground(region, area)),
        floor_(region.recipe.map.floor),
        area_(area),
        period_(region.recipe.map.period()) {}

  Json all() const {
    return {{"rivers", rivers()},         {"lakes", lakes()},          {"castles", castles()},
            {"roads", roads()},           {"bridges", bridges(false)}, {"fords", bridges(true)},
            {"villages", villages()},     {"lanes", lanes()},          {"fields", fields()},
            {"boundaries", boundaries()}, {"markers", markers()},      {"caves", passages(false)},
            {"tunnels", passages(true)},  {"arches", arches()}};
  }

 private:
  Json point(glm::dvec3 p) const { return {rounded(p.x), rounded(p.y + floor_), rounded(p.z)}; }
  static Json heading(glm::dvec2 way) { return {rounded(way.x), 0, rounded(way.y)}; }
  Json points(const std::vector<glm::dvec3>& course) const {
    Json list = Json::array();
    for (const glm::dvec3 p : course) list.push_back(point(p));
    return list;
  }
  Json draped(const Path& path) const {
    Json list = Json::array();
    for (const glm::dvec2 place : path)
      list.push_back(point(at_height(place, double(ground_.at(place)))));
    return list;
  }
  /// Whether a place lies beyond an edge where the map wraps.
  bool is_copy(glm::dvec3 place) const { return period_.wrapped(on_map(place)) != on_map(place); }

  /// The castles on the map come before their copies.
  std::optional<int> original_castle_at(Place end) const {
    end.position = at_height(period_.wrapped(on_map(end.position)), end.position.y);
    const auto castle = std::ranges::find_if(settlement_.castles, [&](const Castle& one) {
      constexpr double rounding = 1e-6;  // metres
      return glm::distance(one.position, end.position) < rounding;
    });
    if (end.kind != Place::Kind::castle || castle == settlement_.castles.end()) return {};
    return int(castle - settlement_.castles.begin());
  }

  bool touches(const Path& path) const { return bounds_of(path).overlaps(area_); }

  /// The list of `entry(item)`, but for those that are null.
  template <class Item, class Entry>
  static Json list_of(const std::vector<Item>& items, Entry entry) {
    Json list = Json::array();
    for (const Item& item : items) {
      if (Json value = entry(item); !value.is_null()) list.push_back(std::move(value));
    }
    return list;
  }

  template <class Item>
  Json name(PlaceKind kind, const Item& item, const std::vector<Item>& items) const {
    const std::string found = names_.name_of(kind, int(&item - items.data()));
    return found.empty() ? Json() : Json(found);
  }

  Json rivers() const {
    return list_of(terrain_.rivers, [&](const River& river) -> Json {
      if (!touches(on_map(river.points))) return {};
      return {{"points", points(river.points)},
              {"widths", list_of(river.widths, rounded)},
              {"name", name(PlaceKind::river, river, terrain_.rivers)}};
    });
  }

  Json lakes() const {
    return list_of(terrain_.lakes, [&](const Lake& lake) -> Json {
      if (!touches(lake.outline)) return {};
      return {{"level", rounded(lake.level + floor_)},
              {"outline", points(at_height(lake.outline, lake.level))},
              {"name", name(PlaceKind::lake, lake, terrain_.lakes)}};
    });
  }

  Json castles() const {
    return list_of(settlement_.castles, [&](const Castle& castle) -> Json {
      if (is_copy(castle.position)) return {};
      return {{"position", point(castle.position)},
              {"radius", castle.radius},
              {"gate", heading(castle.gate)},
              {"name", name(PlaceKind::castle, castle, settlement_.castles)},
              {"ward", points(castle.ward)}};
    });
  }

  Json roads() const {
    const auto end = [&](const Place& place) {
      const std::optional<int> castle = original_castle_at(place);
      return castle ? Json(*castle) : Json();
    };
    return list_of(settlement_.roads, [&](const Road& road) -> Json {
      if (period_.any() &&
          std::ranges::all_of(road.own(), [&](glm::dvec3 one) { return is_copy(one); }))
        return {};
      return {{"from", end(road.from)},
              {"to", end(road.to)},
              {"width", settlement_.road_width},
              {"points", points(road.points)}};
    });
  }

  Json bridges(bool fords) const {
    return list_of(settlement_.bridges, [&](const Bridge& bridge) -> Json {
      if ((bridge.kind == Bridge::Kind::ford) != fords ||
          is_copy(bridge.deck[bridge.deck.size() / 2]))
        return {};
      return {{"position", point(bridge.deck[bridge.deck.size() / 2])},
              {"points", points(bridge.deck)},
              {"width", bridge.width}};
    });
  }

  Json villages() const {
    const auto building = [&](const Building& one) -> Json {
      return {{"kind", building_names[int(one.kind)]},
              {"position", point(one.position)},
              {"footprint", points(at_height(one.footprint(), one.position.y))},
              {"facing", heading(one.facing)},
              {"storeys", one.storeys}};
    };
    const auto fixture = [&](const Fixture& one) -> Json {
      return {{"kind", fixture_names[int(one.kind)]},
              {"position", point(one.from)},
              {"toward", point(one.to)}};
    };
    return list_of(settlement_.villages, [&](const Village& village) -> Json {
      Path places{on_map(village.position)};
      for (const Building& one : village.buildings) places.push_back(on_map(one.position));
      if (!touches(places) || is_copy(village.position)) return {};
      return {{"name", name(PlaceKind::village, village, settlement_.villages)},
              {"position", point(village.position)},
              {"form", village_form_names[int(village.form)]},
              {"buildings", list_of(village.buildings, building)},
              {"fixtures", list_of(village.fixtures, fixture)}};
    });
  }

  Json lanes() const {
    return list_of(settlement_.lanes, [&](const Lane& lane) -> Json {
      if (!touches(on_map(lane.points))) return {};
      return {{"width", lane.width},
              {"surface", paving_names[int(lane.paving)]},
              {"points", points(lane.points)}};
    });
  }

  Json fields() const {
    return list_of(settlement_.parcels, [&](const Parcel& parcel) -> Json {
      if (!touches(parcel.outline)) return {};
      return {{"crop", crop_names[int(parcel.crop)]},
              {"outline", draped(parcel.outline)},
              {"furrows", heading(parcel.furrows)},
              {"terraced", parcel.terraced}};
    });
  }

  Json boundaries() const {
    constexpr double tolerance = 0.2;  // metres
    return list_of(settlement_.boundaries, [&](const Boundary& boundary) -> Json {
      if (!touches(boundary.points)) return {};
      return {{"kind", fence_names[int(boundary.fence)]},
              {"points", draped(simplified(boundary.points, tolerance))}};
    });
  }

  Json markers() const {
    return list_of(region_.markers, [&](const Marker& marker) -> Json {
      if (!area_.contains(marker.place)) return {};
      const MarkerRule& rule = region_.recipe.rule_of(marker);
      return {{"name", rule.name},
              {"tags", rule.tags},
              {"position", point(at_height(marker.place, height_of(marker, region_)))},
              {"bearing", rule.bearing},
              {"pad", rule.pad}};
    });
  }

  Json corridor(const Corridor& stations) const {
    return {
        {"points", list_of(stations, [&](const Station& station) { return point(station.floor); })},
        {"widths",
         list_of(stations, [](const Station& station) { return rounded(station.width); })},
        {"heights",
         list_of(stations, [](const Station& station) { return rounded(station.height()); })}};
  }

  Json passages(bool tunnels) const {
    const std::vector<Passage>& all = region_.rock_sites->passages;
    return list_of(all, [&](const Passage& passage) -> Json {
      if (passage.is_tunnel != tunnels || !passage.box().overlaps(area_)) return {};
      Json entry = corridor(passage.corridors.front());
      entry["name"] = name(PlaceKind::cave, passage, all);
      entry["branches"] = Json::array();
      for (const Corridor& branch : std::span(passage.corridors).subspan(1))
        entry["branches"].push_back(corridor(branch));
      return entry;
    });
  }

  Json arches() const {
    const std::vector<Arch>& all = region_.rock_sites->arches;
    return list_of(all, [&](const Arch& arch) -> Json {
      if (!arch.box().overlaps(area_)) return {};
      return {{"name", name(PlaceKind::arch, arch, all)},
              {"points", points(arch.span())},
              {"width", rounded(arch.width)},
              {"crown", rounded(arch.crown + floor_)}};
    });
  }

  const Region& region_;
  const DrainedTerrain& terrain_;
  const Settlement& settlement_;
  Gazetteer names_;
  Field ground_;
  double floor_;
  Box area_;
  Period period_;
};

}  // namespace

std::string features_json(const Region& region, const Box& area) {
  return FeatureWriter(region, area).all().dump() + "\n";
}

}  // namespace comarca
