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

}  // namespace

std::vector<std::string> notes_on(const Region& region, Job& job) {
  std::vector<std::string> all = absences(region, job);
  const auto add = [&](const std::vector<std::string>& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  add(unmet_strokes(region));
  for (int i = region.recipe.revisions.size() - 1; i >= 0; --i) add(revision_notes(region, i));
  add(marker_notes(region));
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
