#include "export/tile_contents.h"

#include <fmt/format.h>

#include "analysis/gazetteer.h"
#include "export/kit/kit.h"
#include "export/manifest.h"
#include "world/revise/bounds.h"
#include "world/revise/outcome.h"

namespace comarca {
namespace {

/// Metres beyond a tile that its files show, as a village does that stands on its edge.
constexpr double overhang = 50;

/// The key of the revisions whose zones reach `area`, or the ground that its edits and revisions
/// read.
Hash key_of_revisions_in(const Region& region, const Box& area) {
  const Recipe& recipe = region.recipe;
  // A marker's track may cross any tile, and leads to the nearest way, which any revision may move.
  // On a wrapped map, a revision may also reach a tile from the other side.
  if (recipe.map.wraps() || std::ranges::any_of(recipe.markers, &MarkerRule::path))
    return key_of(recipe.revisions);
  std::vector<Box> read{area};
  const auto is_read = [&](const Box& box) {
    return std::ranges::any_of(read, [&](const Box& other) { return other.overlaps(box); });
  };
  for (int i = recipe.edits.size() - 1; i >= 0; --i) {
    if (is_read(recipe.edits[i].box)) read.push_back(recipe.edits[i].box);
  }
  Hash key = 0;
  for (int i = recipe.revisions.size() - 1; i >= 0; --i) {
    const Zone& zone = region.history->outcomes[i]->zone;
    if (std::ranges::none_of(read, [&](const Box& box) { return zone.overlaps(box); })) continue;
    read.push_back(revision_bounds(recipe, recipe.revisions[i]));
    key = key_of(key, recipe.revisions[i]);
  }
  return key;
}

/// The key of the villages and castles that reach into `area`, which are written whole and with
/// their names.
Hash key_of_places_in(const Region& region, const Box& area) {
  const Gazetteer names = name_places(region);
  const Settlement& settlement = region.settlement;
  Hash key = 0;
  for (int i = 0; i < std::ssize(settlement.villages); ++i) {
    Path houses;
    for (const Building& one : settlement.villages[i].buildings)
      houses.push_back(on_map(one.position));
    if (!houses.empty() && bounds_of(houses).overlaps(area))
      key = key_of(key, houses, names.name_of(PlaceKind::village, i));
  }
  for (int i = 0; i < std::ssize(settlement.castles); ++i) {
    const Castle& castle = settlement.castles[i];
    if (area.grown(castle.radius).contains(on_map(castle.position)))
      key = key_of(key, castle.position, castle.ward, names.name_of(PlaceKind::castle, i));
  }
  return key;
}

}  // namespace

std::string contents_fingerprint(const ExportFolder& tile) {
  Recipe unrevised = tile.recipe;
  unrevised.revisions = {};
  const Fingerprints parts = fingerprints_of(unrevised, tile.request);
  const Region region = tile.solve(tile.lattice.grown(1).box(), Effort::bare);
  const Box area = tile.lattice.grown(1).box().grown(std::max(overhang, survey_reach(tile.recipe)));
  Hash key = key_of(key_of_revisions_in(region, area), key_of_places_in(region, area),
                    region.rock_sites, tile.heights.low, tile.heights.high);
  for (const std::string& part : tile.parts) key = key_of(key, part, parts.at(part));
  if (tile.wants("kit")) key = key_of(key, kit_entries_beyond_tile(tile, region).dump());
  return fmt::format("{:016x}", key);
}

}  // namespace comarca
