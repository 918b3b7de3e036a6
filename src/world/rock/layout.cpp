#include "world/rock/layout.h"

#include "core/geometry/polygon.h"
#include "populate/rock/abutments.h"
#include "populate/rock/crag_sites.h"
#include "world/survey.h"

namespace comarca {
namespace {

/// Marks the stretches of a passage whose rock comes up to the ground.
void index_mouths(const Passage& passage, const SiteSurvey& survey, ShapeIndex& footprint) {
  constexpr double buttress = 6.5;  // metres beside and over the passage
  constexpr double verge = 3;       // metres beside its approach
  for (const Corridor& corridor : passage.corridors) {
    for (const Station& station : corridor) {
      const glm::dvec2 place = on_map(station.floor);
      if (survey.ground.lattice.box().contains(place) &&
          survey.ground.height_at(place) < station.floor.y + station.height() + 2 * buttress)
        footprint.add_line(std::array{station.floor, station.floor},
                           station.width / 2 + (station.is_roofed ? buttress : verge));
    }
  }
}

/// Whether a stack would reach into a passage, an arch's window or a hole.
bool is_in_the_way(const RockStack& stack, const RockSites& sites, const std::vector<Box>& boxes) {
  constexpr double leeway = 4.5;  // metres
  const Box around = Box{stack.place, stack.place}.grown(stack_reach);
  if (std::ranges::none_of(boxes, [&](const Box& box) { return box.overlaps(around); }))
    return false;
  const Path outline = stack.outline();
  const auto is_near = [&](glm::dvec2 place, double radius) {
    return signed_distance(outline, place) < radius + leeway;
  };
  const auto meets = [&](const Station& station) {
    return station.floor.y < stack.top + leeway &&
           station.floor.y + station.height() + leeway > stack.foot() &&
           is_near(on_map(station.floor), station.width / 2);
  };
  for (const Passage& passage : sites.passages) {
    if (std::ranges::any_of(passage.corridors, [&](const Corridor& corridor) {
          return std::ranges::any_of(corridor, meets);
        }))
      return true;
  }
  for (const Arch& arch : sites.arches) {
    const std::vector<glm::dvec3> span = arch.span();
    for (std::size_t i = span.size() / 4; i < span.size() - span.size() / 4; ++i) {
      if (is_near(on_map(span[i]), arch.width)) return true;
    }
  }
  for (int i = 0; i < sites.holes.size(); ++i) {
    if (gap_to_hole(sites.holes[i], stack.place) < std::max(stack.half_width, stack.front))
      return true;
  }
  return false;
}

}  // namespace

bool has_room_for_rock(const MapParams& map) {
  constexpr double least_region = 256;  // metres
  return !map.endless || map.side() >= least_region;
}

bool has_rock(const Recipe& recipe) {
  const bool is_wanted = recipe.rock.crags > 0 || recipe.rock.waterfalls ||
                         recipe.caves.count + recipe.arches.count > 0;
  return (is_wanted && has_room_for_rock(recipe.map)) || !recipe.edits.shown(shapes_rock).empty();
}

/// Crags are larger on a map whose ground is known more coarsely, which also bounds their number.
Bedding bedding_of(const Recipe& recipe) {
  constexpr double usual_spacing = 4;  // metres
  return {mix(Hash(recipe.seed), "bedding"), recipe.rock.type,
          float(recipe.rock.size *
                std::sqrt(std::max(survey_spacing(recipe.map) / usual_spacing, 1.0)))};
}

Geology geology_of(const Region& region) {
  const std::optional<Detail>& detail = region.ground_source->detail;
  return detail ? detail->geology : Geology{region.seed(), region.recipe.erosion.rock_size};
}

double rock_reach(const Recipe& recipe) {
  return has_rock(recipe) ? 2.5 * stack_reach * std::max(bedding_of(recipe).scale, 1.0F) : 0;
}

std::vector<Tree> RockLayout::spare(std::vector<Tree> trees) const {
  std::erase_if(trees, [&](const Tree& tree) { return covers(on_map(tree.position)); });
  return trees;
}

RockLayout lay_out_rock(const Region& region, const SiteSurvey& survey, const Box& area) {
  const Recipe& recipe = region.recipe;
  const RockSites& sites = region.rock_sites;
  const Bedding bedding = bedding_of(recipe);
  const Box reached = area.grown(stack_reach * std::max(bedding.scale, 1.0F));
  RockLayout layout{
      site_crags(recipe.rock, bedding, geology_of(region), survey, reached, recipe.map.limits()),
      {},
      {}};
  if (recipe.rock.waterfalls)
    layout.waterfalls = site_waterfalls(region.terrain->rivers, bedding.seed, survey, reached);

  std::vector<Box> boxes = sites.openings();
  for (const Arch& arch : sites.arches) boxes.push_back(arch.box());
  std::erase_if(layout.stacks,
                [&](const RockStack& stack) { return is_in_the_way(stack, sites, boxes); });
  std::erase_if(layout.waterfalls,
                [&](const Waterfall& fall) { return is_in_the_way(fall.ledge, sites, boxes); });
  for (const Waterfall& fall : layout.waterfalls) layout.stacks.push_back(fall.ledge);
  if (!sites.passages.empty() || !sites.arches.empty()) {
    const Field height{survey.ground.lattice, survey.ground.height};
    std::vector<RockStack> abutments;
    for (const Passage& passage : sites.passages)
      add_abutments(passage, height, reached, abutments);
    for (const Arch& arch : sites.arches) add_abutments(arch, height, reached, abutments);
    std::ranges::copy_if(abutments, std::back_inserter(layout.stacks), [&](const RockStack& stack) {
      return !survey.ways.any_within(stack.place, stack.half_width);
    });
  }

  for (const RockStack& stack : layout.stacks) layout.footprint.add_polygon(stack.outline());
  for (const Passage& passage : sites.passages) index_mouths(passage, survey, layout.footprint);
  for (const Arch& arch : sites.arches)
    layout.footprint.add_line(at_height(arch.line, 0), 0.8 * arch.width + 3);
  for (int i = 0; i < sites.holes.size(); ++i) {
    const Stroke& hole = sites.holes[i];
    Path line = hole.is_outline() ? closed(hole.points) : hole.points;
    if (hole.is_outline()) layout.footprint.add_polygon(hole.points);
    line.push_back(line.back());
    // A heightmap's hole may be a cell wider than it was drawn.
    layout.footprint.add_line(at_height(line, 0),
                              hole.width / 2 + 1.5 * survey.ground.lattice.spacing);
  }
  return layout;
}

}  // namespace comarca
