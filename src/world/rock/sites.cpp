#include "world/rock/sites.h"

#include "populate/rock/arch_sites.h"
#include "populate/rock/carved_mesh.h"
#include "populate/rock/caves.h"
#include "world/rock/layout.h"
#include "world/sample/patch.h"

namespace comarca {
namespace {

Field heights_within(const Region& region, const Box& area) {
  constexpr double spacing = 2;  // metres
  const Lattice lattice = lattice_around(area, spacing);
  return {lattice, sample_heights(region.ground_source, lattice)};
}

Prospect prospect_of(const Region& region, Job& job) {
  const MapParams& map = region.recipe.map;
  return {region.seed(),
          region.terrain,
          region.settlement,
          [&](const Lattice& lattice) { return sample_ground(region, lattice, job); },
          map.endless ? region.terrain->lattice.box() : map.box(),
          map.endless ? std::optional(square(map.side())) : std::nullopt};
}

/// Whether revisions or edits have changed the ground at a site's `footings`, or have built there.
bool is_disturbed(const Path& footings, const Region& unedited, const Region& finished, Job& job) {
  constexpr float tolerance = 0.75F;  // metres
  constexpr double room = 8;          // metres
  if (unedited.ground_source.key == finished.ground_source.key) return false;
  const Box area = bounds_of(footings).grown(1);
  const Field before = heights_within(unedited, area);
  const Field after = heights_within(finished, area);
  return !prospect_of(finished, job).is_wild(footings.front(), room) ||
         std::ranges::any_of(footings, [&](glm::dvec2 place) {
           return std::abs(after.at(place) - before.at(place)) > tolerance;
         });
}

/// The places that a cave depends on: its approach and its mouth. Whatever becomes of the hill
/// over it, it has a roof of its own.
Path footings_of(const Passage& cave) {
  return {on_map(cave.mouth().floor), on_map(cave.corridors.front().front().floor)};
}

void add_drawn(const Region& region, const Strokes& strokes, RockSites& sites) {
  for (int i = 0; i < strokes.size(); ++i) {
    const Strokes::Entry& stroke = strokes[i];
    const Box area = stroke.box.grown(approach_length(stroke.width) + 1);
    if (stroke.kind == StrokeKind::hole) {
      sites.holes.push_back(stroke);
    } else if (!area.overlaps(region.terrain->lattice.box())) {
      continue;
    } else if (stroke.kind == StrokeKind::tunnel) {
      sites.passages.push_back(
          tunnel_along(stroke.points, stroke.width, heights_within(region, area)));
      sites.passages.back().name = stroke.name;
    } else {
      const float water = region.terrain->still_water_at(stroke.box.centre());
      sites.arches.push_back(
          arch_along(stroke.points, stroke.width, heights_within(region, area), water));
      sites.arches.back().name = stroke.name;
    }
  }
}

bool has_natural_sites(const Recipe& recipe) {
  return recipe.caves.count + recipe.arches.count > 0 && has_room_for_rock(recipe.map);
}

Keyed<RockSites> cached_sites(Hash key, TileCache& cache, Job& job,
                              const std::function<RockSites()>& make) {
  constexpr std::size_t bytes_per_site = 4096;
  const auto sites = std::static_pointer_cast<const RockSites>(
      cache.find_or_make(key, job, [&]() -> TileCache::Value {
        return std::make_shared<const RockSites>(job.timed("rock/sites", make));
      }));
  cache.retain(key, sites, bytes_per_site * (1 + sites->passages.size() + sites->arches.size()));
  return {sites, key};
}

}  // namespace

Keyed<RockSites> find_rock_sites(const Region& unedited, const Region& finished, TileCache& cache,
                                 Job& job) {
  const Recipe& recipe = finished.recipe;
  const Strokes drawn = recipe.shown_edits(shapes_rock);
  if (!has_natural_sites(recipe) && drawn.empty()) return finished.rock_sites;
  const Keyed natural = cached_sites(
      key_of("rock sites", unedited.ground_source, recipe.caves, recipe.arches), cache, job, [&] {
        const Prospect land = prospect_of(unedited, job);
        RockSites sites;
        if (!has_natural_sites(recipe)) return sites;
        side_by_side([&] { sites.passages = site_caves(recipe.caves, land); },
                     [&] { sites.arches = site_arches(recipe.arches, land); });
        return sites;
      });
  RockSites sites = *cached_sites(
      key_of(natural, finished.ground_source, drawn, drawn.names_key()), cache, job, [&] {
        RockSites kept = natural;
        std::erase_if(kept.passages, [&](const Passage& cave) {
          return is_disturbed(footings_of(cave), unedited, finished, job);
        });
        std::erase_if(kept.arches, [&](const Arch& arch) {
          return is_disturbed(arch.line, unedited, finished, job);
        });
        add_drawn(finished, drawn, kept);
        return kept;
      });
  // The key is that of the result, so that a brush stroke elsewhere leaves it as it is.
  const Hash key = key_of(sites.passages, sites.arches, sites.holes);
  return keyed(std::move(sites), key);
}

Box ground_read_by_rock(const Recipe& recipe, const Box& area, double known) {
  // A site's cell, and what it reads round that.
  constexpr double site_reach = 2 * widest_site + 46;  // metres
  Box needed = has_natural_sites(recipe) ? area.grown(std::max(site_reach - known, 0.0)) : area;
  const Strokes drawn = recipe.shown_edits(shapes_rock);
  for (int i = 0; i < drawn.size(); ++i) {
    const Box box = drawn[i].box.grown(approach_length(drawn[i].width) + passage_margin);
    if (drawn[i].kind != StrokeKind::hole && box.overlaps(area)) needed = needed.joined(box);
  }
  return needed;
}

Grid<std::uint8_t> sample_holes(const Region& region, const Lattice& lattice) {
  Grid<std::uint8_t> holes(lattice.cols, lattice.rows);
  const double cell = std::max(lattice.cell_size().x, lattice.cell_size().y);
  const RockSites& sites = region.rock_sites;
  for (const Passage& passage : sites.passages) {
    const auto [first, end] = lattice.span_of(passage.box().grown(cell));
    if (first.x >= end.x || first.y >= end.y) continue;
    const Lattice part = lattice.part(first.x, first.y, end.x - first.x, end.y - first.y).grown(1);
    holes.paste(
        map_grids([](std::uint8_t old, std::uint8_t added) { return std::max(old, added); },
                  holes.crop(first.x, first.y, end.x - first.x, end.y - first.y),
                  passage_holes(passage, {part, sample_heights(region.ground_source, part)})),
        first.x, first.y);
  }
  for (int i = 0; i < sites.holes.size(); ++i) {
    // A hole that is narrower than a cell still takes the samples that are nearest to it.
    const Strokes::Entry& hole = sites.holes[i];
    const double reach = hole.is_outline() ? 0 : std::max(0.71 * cell - hole.width / 2, 0.0);
    lattice.for_each_in(hole.box.grown(reach), [&](int col, int row) {
      if (gap_to_hole(hole, lattice.at(col, row)) <= reach) holes(col, row) = 255;
    });
  }
  return holes;
}

}  // namespace comarca
