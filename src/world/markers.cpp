#include "world/markers.h"

#include "world/revise/ways/way_network.h"
#include "world/starts.h"
#include "world/survey.h"

namespace comarca {
namespace {

Seed seed_of(const Region& region, const MarkerRule& rule) {
  return {key_of(region.seed().hash, "marker", rule.name, rule.seed), region.seed().period};
}

double reach_of(const MarkerRule& rule) {
  constexpr double leeway = 8;  // metres
  return std::max(rule.where.reach(), rule.pad) + leeway;
}

/// Each try is surveyed by itself, since a window holds few.
Path endless_places(const Region& region, const MarkerRule& rule, Job& job) {
  const Hash seed = seed_of(region, rule);
  Path places = marker_tries(rule, seed, region.recipe.map.tile(), region.terrain->lattice.box());
  std::erase_if(places, [&](glm::dvec2 place) {
    const SiteSurvey survey = survey_sites(region, {place, place}, reach_of(rule), job);
    return !suits_marker(rule, SiteFilter(rule.where, survey, seed), survey, place);
  });
  return places;
}

/// The places of each of the recipe's markers.
std::vector<Path> site_all(const Region& region, Job& job) {
  const MapParams& map = region.recipe.map;
  std::vector<Path> places;
  std::optional<SiteSurvey> survey;
  for (const MarkerRule& rule : region.recipe.markers) {
    if (rule.count > 0 && !map.endless && !survey) survey = survey_sites(region, map.box(), 0, job);
    places.push_back(rule.count == 0 ? Path{map.period().wrapped(rule.at)}
                     : survey        ? site_markers(rule, seed_of(region, rule), *survey, map.box())
                                     : endless_places(region, rule, job));
  }
  return places;
}

}  // namespace

std::vector<Marker> find_markers(const Region& region, const Lazy<Woods>& woods, TileCache& cache,
                                 Job& job) {
  const std::vector<MarkerRule>& rules = region.recipe.markers;
  const bool needs_woods = std::ranges::any_of(rules, [](const MarkerRule& rule) {
    return rule.count > 0 && (rule.where.forest.low > 0 || rule.where.forest.high < 1);
  });
  const auto make = [&]() -> TileCache::Value {
    Region surveyed = region;
    if (needs_woods) surveyed.woods = woods.get();
    return std::make_shared<const std::vector<Path>>(site_all(surveyed, job));
  };
  const Hash key = key_of("markers", region.ground_source, needs_woods ? woods.key : 0,
                          region.recipe.map.floor, rules);
  const auto places =
      std::static_pointer_cast<const std::vector<Path>>(cache.find_or_make(key, job, make));
  cache.retain(key, places, bytes_in(*places));
  std::vector<Marker> markers;
  for (int rule = 0; rule < std::ssize(rules); ++rule) {
    for (const glm::dvec2 place : (*places)[rule]) {
      if (region.terrain->lattice.box().contains(place)) markers.push_back({rule, place});
    }
  }
  return markers;
}

void add_starts(Region& region, const Lazy<Woods>& woods, TileCache& cache, Job& job) {
  const auto make = [&]() -> TileCache::Value {
    Region wooded = region;
    wooded.woods = woods.get();
    return std::make_shared<const Starts>(
        job.timed("starts", [&] { return find_starts(wooded, job); }));
  };
  const Hash key = key_of("starts", region.ground_source, woods.key, region.recipe.starts);
  const auto starts = std::static_pointer_cast<const Starts>(cache.find_or_make(key, job, make));
  cache.retain(key, starts, bytes_in(starts->places, starts->assets));
  for (const glm::dvec2 place : starts->places)
    region.markers.push_back({Marker::start_rule, place});
  region.fairness = starts->fairness;
}

std::vector<Stroke> paths_to_markers(const Region& region) {
  constexpr double shortest = 8;  // metres
  if (region.recipe.map.endless) return {};
  const WayNetwork network(region.settlement);
  std::vector<Stroke> paths;
  for (const Marker& marker : region.markers) {
    const MarkerRule& rule = region.recipe.rule_of(marker);
    const std::optional<WayPoint> nearest =
        rule.path ? network.nearest(marker.place, 2 * region.recipe.map.side()) : std::nullopt;
    if (!nearest) continue;
    const glm::dvec2 way = on_map(network.at(*nearest));
    // The track ends short of a model, and at the edge of a pad, which a way would keep from
    // levelling.
    const double gap = std::max(rule.pad > 0 ? rule.pad / 2 + shortest / 2 : 0,
                                rule.model.empty() ? 0 : rule.size);
    if (glm::distance(way, marker.place) < gap + shortest) continue;
    paths.push_back({.kind = StrokeKind::road,
                     .points = {way, marker.place + glm::normalize(way - marker.place) * gap},
                     .name = rule.name,
                     .is_revision = true,
                     .is_track = true});
  }
  return paths;
}

Strokes pads_of_markers(const Region& region) {
  std::vector<Stroke> edits;
  for (const Marker& marker : region.markers) {
    const MarkerRule& rule = region.recipe.rule_of(marker);
    // A stroke acts fully over the inner half of its width.
    const double width = 2 * std::max(rule.pad, rule.model.empty() ? 0 : rule.size);
    if (width == 0) continue;
    if (rule.pad > 0)
      edits.push_back({StrokeKind::flatten,
                       {marker.place},
                       {region.recipe.map.floor + height_of(marker, region)},
                       2 * rule.pad});
    for (const StrokeKind kind : {StrokeKind::clear, StrokeKind::sweep})
      edits.push_back({kind, {marker.place}, {}, width});
  }
  return Strokes(std::move(edits));
}

double height_of(const Marker& marker, const Region& region) {
  const Lattice lattice = lattice_around({marker.place, marker.place}, 1).grown(1);
  return Field{lattice, sample_heights(region.ground_source, lattice)}.at(marker.place);
}

}  // namespace comarca
