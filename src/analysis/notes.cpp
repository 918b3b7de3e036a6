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
    if (rule.count == 0 && !recipe.map.limits().contains(recipe.map.period().wrapped(rule.at)))
      notes.push_back(fmt::format("The marker '{}' lies off the map, and is left out.", rule.name));
    if ((rule.count == 0) == (rule.at == glm::dvec2(0))) {
      notes.push_back(rule.count == 0
                          ? fmt::format("The marker '{0}' has no `markers.{1}.at` or "
                                        "`markers.{1}.count`, and stands in the map's corner.",
                                        rule.name, i)
                          : fmt::format("The marker '{0}' has a `markers.{1}.count`, so its "
                                        "`markers.{1}.at` is not used.",
                                        rule.name, i));
    }
    if (const auto found = std::ranges::count(region.markers, i, &Marker::rule);
        found < rule.count) {
      notes.push_back(fmt::format(
          "Only {0} of {1} markers '{2}' have a place. Widen the ranges of `markers.{3}`, "
          "or lower `markers.{3}.spacing`.",
          found, rule.count, rule.name, i));
    }
  }
  for (const Marker& marker : region.markers) {
    const MarkerRule& rule = recipe.rule_of(marker);
    const double depth =
        rule.count == 0 ? recipe.sea_level() * recipe.map.relief - height_of(marker, region) : 0;
    if (depth > 0)
      notes.push_back(
          fmt::format("The marker '{}' lies {:.1f} m under sea level.", rule.name, depth));
  }
  if (const auto starts = std::ranges::count_if(region.markers, &Marker::is_start);
      starts < recipe.starts.count)
    notes.push_back(
        recipe.map.endless
            ? "An endless world has no starts. Turn `map.endless` off."
            : fmt::format("Only {} of {} starts have dry, gentle ground. Lower `starts.count`.",
                          starts, recipe.starts.count));
  if (std::ranges::none_of(recipe.markers, &MarkerRule::path)) return notes;
  if (recipe.map.endless) {
    notes.emplace_back("An endless world has no paths to markers. Draw a `road` revision.");
    return notes;
  }
  const ShapeIndex ways = index_works(region.settlement, recipe.map.box());
  for (const Marker& marker : region.markers) {
    constexpr double path_gap = 30;  // metres
    const MarkerRule& rule = recipe.rule_of(marker);
    if (rule.path && !ways.any_within(marker.place, rule.pad / 2 + rule.size + path_gap))
      notes.push_back(
          fmt::format("No track can reach the marker '{}' at {:.0f}, {:.0f} from a road or lane.",
                      rule.name, marker.place.x, marker.place.y));
  }
  return notes;
}

/// The buildings in a hole or under an arch, or at the mouths of a tunnel.
int buildings_in_the_way(const Stroke& stroke, const Settlement& settlement) {
  const auto is_in_the_way = [&](const Building& building) {
    const glm::dvec2 place = on_map(building.position);
    return stroke.kind != StrokeKind::tunnel
               ? gap_to_hole(stroke, place) < building.half_size.x
               : std::min(glm::distance(place, stroke.points.front()),
                          glm::distance(place, stroke.points.back())) <
                     stroke.width + building.half_size.x;
  };
  int count = 0;
  for (const Village& village : settlement.villages)
    count += int(std::ranges::count_if(village.buildings, is_in_the_way));
  return count;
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
  const Strokes strokes = recipe.edits.shown(shapes_rock);
  for (int i = 0; i < strokes.size(); ++i) {
    if (const int buildings = buildings_in_the_way(strokes[i], region.settlement); buildings > 0)
      notes.push_back(
          fmt::format("The {} at {:.0f}, {:.0f} is drawn over {} of the buildings there. Move it, "
                      "or move them with a revision.",
                      info_of(strokes[i].kind).name, strokes[i].points[0].x, strokes[i].points[0].y,
                      buildings));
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
