#include "analysis/notes.h"

#include "analysis/absences.h"
#include "analysis/gazetteer.h"
#include "analysis/sketch_notes.h"
#include "populate/vegetation/hedgerows.h"
#include "world/markers.h"

namespace comarca {

std::vector<std::string> revision_notes(const Region& region, int revision) {
  const RevisionOutcome& outcome = *region.history->outcomes[revision];
  std::vector<std::string> notes;
  for (const std::string& remark : outcome.remarks)
    notes.push_back(region.recipe.revisions[revision].title(revision) + " " + remark);
  return notes;
}

namespace {

std::vector<std::string> marker_notes(const Region& region) {
  const Recipe& recipe = region.recipe;
  std::vector<std::string> notes;
  for (int i = 0; i < std::ssize(recipe.markers) && !recipe.map.endless; ++i) {
    const MarkerRule& rule = recipe.markers[i];
    if (rule.count == 0 && !recipe.map.limits().contains(rule.at))
      notes.push_back(fmt::format("The marker '{}' lies off the map, and is left out.", rule.name));
    if ((rule.count == 0) == (rule.at == glm::dvec2(0))) {
      notes.push_back(fmt::format("The marker '{}' {}.", rule.name,
                                  rule.count == 0
                                      ? "has no `at` or `count`, and stands in the map's corner"
                                      : "has a `count`, so its `at` is not used"));
    }
    if (const auto found = std::ranges::count(region.markers, i, &Marker::rule);
        found < rule.count) {
      notes.push_back(
          fmt::format("Only {} of {} markers '{}' have a place. Widen the ranges of `markers.{}`, "
                      "or lower its `spacing`.",
                      found, rule.count, rule.name, i));
    }
  }
  for (const Marker& marker : region.markers) {
    const MarkerRule& rule = recipe.markers[marker.rule];
    const double depth =
        rule.count == 0 ? recipe.sea_level() * recipe.map.relief - height_of(marker, region) : 0;
    if (depth > 0)
      notes.push_back(
          fmt::format("The marker '{}' lies {:.1f} m under sea level.", rule.name, depth));
  }
  if (std::ranges::none_of(recipe.markers, &MarkerRule::path)) return notes;
  if (recipe.map.endless) {
    notes.emplace_back("An endless world has no paths to markers. Draw a `road` revision.");
    return notes;
  }
  const ShapeIndex ways = index_works(region.settlement, recipe.map.box());
  for (const Marker& marker : region.markers) {
    constexpr double path_gap = 30;  // metres
    const MarkerRule& rule = recipe.markers[marker.rule];
    if (rule.path && !ways.any_within(marker.place, rule.pad / 2 + rule.size + path_gap))
      notes.push_back(
          fmt::format("No track can reach the marker '{}' at {:.0f}, {:.0f} from a road or lane.",
                      rule.name, marker.place.x, marker.place.y));
  }
  return notes;
}

std::vector<std::string> rock_notes(const Region& region) {
  constexpr double steepest_floor = 0.7;  // rise over run
  const Recipe& recipe = region.recipe;
  const RockSites& sites = region.rock_sites;
  std::vector<std::string> notes;
  for (const Passage& tunnel : sites.passages) {
    const Corridor& floor = tunnel.corridors.front();
    const auto is_steep = [&](const Station& from, const Station& to) {
      return std::abs(to.floor.y - from.floor.y) >
             steepest_floor * glm::distance(on_map(from.floor), on_map(to.floor));
    };
    if (const auto steep = std::ranges::adjacent_find(floor, is_steep);
        tunnel.is_tunnel && steep != floor.end())
      notes.push_back(
          fmt::format("A tunnel is too steep to walk at {:.0f}, {:.0f}. Put its ends at about one "
                      "height, on gentle ground.",
                      steep->floor.x, steep->floor.z));
  }
  if (recipe.map.endless) return notes;
  const int drawn =
      recipe.edits.shown([](StrokeKind kind) { return kind == StrokeKind::arch; }).size();
  if (const auto caves = std::ranges::count(sites.passages, false, &Passage::is_tunnel);
      caves < recipe.caves.count)
    notes.push_back(
        fmt::format("Only {} of {} caves have a steep hillside to open in. Lower `caves.count`, or "
                    "draw a `tunnel`.",
                    caves, recipe.caves.count));
  if (const auto arches = std::max<std::ptrdiff_t>(std::ssize(sites.arches) - drawn, 0);
      arches < recipe.arches.count)
    notes.push_back(
        fmt::format("Only {} of {} arches have a headland or a thin ridge. Lower `arches.count`, "
                    "or draw an `arch`.",
                    arches, recipe.arches.count));
  return notes;
}

}  // namespace

std::vector<std::string> notes_on(const Region& region, Job& job) {
  std::vector<std::string> all = absences(region, job);
  const auto add = [&](const std::vector<std::string>& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  add(unmet_strokes(region));
  for (int i = region.recipe.revisions.size() - 1; i >= 0; --i) add(revision_notes(region, i));
  add(marker_notes(region));
  add(rock_notes(region));
  add(region.settlement->notes);
  add(region.settlement->shortfalls);
  if (!region.recipe.names.given.empty()) add(name_places(region).notes);
  return all;
}

std::vector<std::string> notes_within(const Recipe& recipe, const Box& area, Generator& generator,
                                      Job& job) {
  std::vector<std::string> notes = unmet_strokes_in(recipe, area, generator, job);
  for (int i = 0; i < recipe.revisions.size(); ++i) {
    const Strokes::Entry& revision = recipe.revisions[i];
    if (revision.hidden || !revision.box.grown(revision.reach).overlaps(area)) continue;
    std::ranges::move(revision_notes(generator.solve(recipe, revision.box, Effort::bare, job), i),
                      std::back_inserter(notes));
  }
  return notes;
}

}  // namespace comarca
