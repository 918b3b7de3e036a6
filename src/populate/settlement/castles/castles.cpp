#include "populate/settlement/castles/castles.h"

#include "populate/settlement/local_maxima.h"

namespace comarca {
namespace {

constexpr double skirt_radii = 2.3;  // the levelling has faded out by here
constexpr double least_apart_radii = 6;
constexpr float roughest_site = 0.55F;  // height span under the walls, in radii

/// A candidate position for a castle.
struct Site {
  float score;
  glm::dvec2 place;
  int component;  ///< its connected component in the route map
};

/// The lowest (x) and highest (y) ground under a castle.
glm::vec2 height_range_under(glm::dvec2 place, double radius, const Field& height) {
  glm::vec2 span(height.at(place));
  for (const glm::ivec2 side : neighbours) {
    const float ground = height.at(place + glm::normalize(glm::dvec2(side)) * radius);
    span = {std::min(span.x, ground), std::max(span.y, ground)};
  }
  return span;
}

Plateau plateau_at(glm::dvec2 place, double radius, const DrainedTerrain& terrain) {
  constexpr float fill_share = 0.6F;  // of the way from the lowest ground to the highest
  const glm::vec2 span = height_range_under(place, radius, terrain.height);
  const double level =
      std::max(blend(span.x, span.y, fill_share), terrain.still_water_at(place) + 1);
  return {at_height(place, level), radius};
}

/// Returns every usable site, best first. High, level ground near water scores well.
std::vector<Site> rank_sites(double radius, const DrainedTerrain& terrain, const RouteMap& map) {
  constexpr int neighbourhood_radii = 4;  // over which height and water are averaged
  constexpr double edge_margin = 0.08;    // of the map's shorter side
  // The terms of the score. Prominence is the height above the neighbourhood, in radii.
  constexpr int prominence_weight = 2;
  constexpr float max_prominence = 0.8F;
  constexpr float roughness_weight = 1.5F;
  constexpr int water_weight = 5;  // on the share of the neighbourhood that is water
  constexpr float max_water_score = 0.8F;
  const Lattice& lattice = map.lattice;
  const auto cells = [&](double radii) {
    return std::clamp(int(radii * radius / lattice.spacing), 1, 64);
  };
  const Grid<float> surroundings = blurred(map.height, cells(neighbourhood_radii));
  const Grid<float> water = blurred(
      map_grids([](std::uint8_t way) { return way == RouteMap::open ? 0.0F : 1.0F; }, map.passage),
      cells(neighbourhood_radii));
  const Grid<int> components = find_components(map);
  const Box inner =
      lattice.box().grown(-edge_margin * std::min(lattice.box().size().x, lattice.box().size().y));

  std::vector<Site> sites;
  for (int row = 0; row < lattice.rows; row += 2) {
    for (int col = 0; col < lattice.cols; col += 2) {
      const glm::dvec2 place = lattice.at(col, row);
      if (map.passage(col, row) != RouteMap::open || !inner.contains(place)) continue;
      const glm::vec2 span = height_range_under(place, radius, terrain.height);
      const float roughness = (span.y - span.x) / float(radius);
      if (roughness > roughest_site || !has_room(place, radius, map)) continue;
      const float prominence = (map.height(col, row) - surroundings(col, row)) / float(radius);
      const float score = prominence_weight * std::min(prominence, max_prominence) -
                          roughness_weight * roughness +
                          std::min(water_weight * water(col, row), max_water_score);
      sites.push_back({score, place, components(col, row)});
    }
  }
  std::ranges::stable_sort(sites, std::greater<>(), &Site::score);

  // Roads cannot leave a connected component, so the one with the most sites comes first.
  std::vector<int> sites_in(components.size());
  for (const Site& site : sites) ++sites_in[site.component];
  std::ranges::stable_sort(sites, std::greater<>(),
                           [&](const Site& site) { return sites_in[site.component]; });
  return sites;
}

/// The local maxima among `sites`, which are as `rank_sites` gives them, in order of merit. Those
/// in the main component still come first.
std::vector<Site> local_sites(const std::vector<Site>& sites, double radius, double side) {
  constexpr float spread = 0.6F;  // score for each doubling of the distance from a better site
  // A fixed liking for each place settles near ties, which a small change in the land would tip.
  constexpr float liking = 0.6F;
  constexpr double farthest = 0.35;  // of the map's side
  std::vector<ScoredPlace> places(sites.size());
  std::ranges::transform(sites, places.begin(), [](const Site& site) {
    return ScoredPlace{site.place, site.score + liking * unit(key_of(site.place))};
  });
  std::vector<Site> maxima;
  for (const int index :
       rank_local_maxima(places, least_apart_radii * radius, spread, farthest * side))
    maxima.push_back(sites[index]);
  std::stable_partition(maxima.begin(), maxima.end(), [&](const Site& site) {
    return site.component == sites.front().component;
  });
  return maxima;
}

}  // namespace

Params describe(CastleParams& p) {
  using enum Rank;
  return {
      {"count", "Sited by seed", &p.count, "How many to site, besides those placed by hand.", main,
       within(0, most_castles), "", slider(0, 12)},
      {"radius", "Radius", &p.radius, "From a castle's middle to its outer walls.", more,
       within(12, 100), "m"},
      {"placed", "Placed by hand", list_of_places(&p.placed), "Castles at given places.", more,
       within(0, most_castles), "castles"},
      {"leeway", "Leeway", &p.leeway,
       "How far a castle that was placed by hand may move to stand clear of water, as under "
       "another seed.",
       more, within(0, 1000), "m", slider(0, 300)},
      {"ground", "Ground", Choice(&p.ground, {"plateau", "crag"}),
       "On a `crag`, the walls follow the hilltop's edge above a scarp. On a `plateau`, the ground "
       "is levelled and eased into the land around."},
      describe_siting(&p.siting),
      {"style", "Style", Choice(&p.style, {"northern", "desert", "climate"}),
       "Of a castle on a crag: stone under steep roofs, rammed earth under flat ones, or whichever "
       "suits its climate."},
  };
}

bool has_room(glm::dvec2 place, double radius, const RouteMap& map) {
  const double reach = plateau_radii * radius + map.lattice.spacing;
  if (!map.lattice.box().grown(-reach).contains(place)) return false;
  bool dry = true;
  map.lattice.for_each_in(Box{place, place}.grown(reach), [&](int col, int row) {
    dry = dry && (map.passage(col, row) == RouteMap::open ||
                  glm::distance(map.lattice.at(col, row), place) > reach);
  });
  return dry;
}

Siting site_castles(const std::vector<glm::dvec2>& placed, const CastleParams& params,
                    const DrainedTerrain& terrain, const RouteMap& map) {
  // The spacing, as a share of the side of the square that each castle would have to itself.
  constexpr double spacing_share = 0.55;
  const double radius = params.radius;
  Siting siting;
  std::vector<Plateau>& plateaus = siting.plateaus;
  const auto clear_by = [&](double distance, glm::dvec2 place) {
    return std::ranges::all_of(plateaus, [&](const Plateau& other) {
      return glm::distance(on_map(other.position), place) >= distance;
    });
  };
  for (const glm::dvec2 place : placed) {
    const auto fits = [&](glm::dvec2 at) {
      return has_room(at, radius, map) && clear_by(least_placed_apart_radii * radius, at);
    };
    if (const std::optional<glm::dvec2> site = nearest_where(place, params.leeway, fits)) {
      plateaus.push_back(plateau_at(*site, radius, terrain));
    } else {
      siting.refused.push_back(place);
    }
  }
  if (params.count == 0) return siting;

  const std::size_t wanted = plateaus.size() + params.count;
  const std::vector<Site> sites = rank_sites(radius, terrain, map);
  const glm::dvec2 size = map.lattice.box().size();
  if (params.siting == SitingMethod::local) {
    for (const Site& site : local_sites(sites, radius, std::max(size.x, size.y))) {
      if (plateaus.size() < wanted && clear_by(least_apart_radii * radius, site.place))
        plateaus.push_back(plateau_at(site.place, radius, terrain));
    }
  }
  // If there are too few local maxima, the rest are ranked.
  const double far_apart = spacing_share * std::sqrt(size.x * size.y / double(wanted));
  // Relax the spacing before leaving the main component: crowded castles are better than one that
  // no road can reach.
  for (const bool anywhere : {false, true}) {
    for (const double share : {1.0, 0.7, 0.45, 0.0}) {
      const double apart = std::max(share * far_apart, least_apart_radii * radius);
      for (const Site& site : sites) {
        const bool reachable = anywhere || site.component == sites.front().component;
        if (plateaus.size() < wanted && reachable && clear_by(apart, site.place)) {
          plateaus.push_back(plateau_at(site.place, radius, terrain));
        }
      }
    }
  }
  return siting;
}

void level_ground(const std::vector<Plateau>& plateaus, const Lattice& lattice,
                  Grid<float>& height) {
  // Plateaus come last, so that no neighbour's skirt disturbs one.
  for (const double reach : {skirt_radii, plateau_radii}) {
    for (const Plateau& castle : plateaus) {
      const glm::dvec2 middle = on_map(castle.position);
      lattice.for_each_in(
          Box{middle, middle}.grown(1.01 * reach * castle.radius), [&](int col, int row) {
            const double away = glm::distance(lattice.at(col, row), middle) / castle.radius;
            if (away > reach) return;
            height(col, row) = blend(float(castle.position.y), height(col, row),
                                     float(smoothstep(plateau_radii, skirt_radii, away)));
          });
    }
  }
}

}  // namespace comarca
