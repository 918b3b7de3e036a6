#include "world/starts.h"

#include <numeric>
#include <set>
#include "core/geometry/flood.h"
#include "core/pipeline/job.h"
#include "populate/ground/field_catalogue.h"

namespace comarca {
namespace {

constexpr int survey_cells = 256;  // along the map
constexpr int candidate_step = 4;  // cells between the places that are tried

/// The map as a player sees it. On a wrapped axis it has each place once.
struct PlayedLand {
  Lattice lattice;
  Period period;
  Mask walkable;
  Mask buildable;
  /// 1 on flat land, beside fresh water, and under trees.
  std::array<Grid<float>, 3> assets;
};

PlayedLand survey_land(const Region& region, Job& job) {
  constexpr double flat_degrees = 10;
  constexpr double steepest_site = 14;  // degrees
  constexpr double steepest_walk = 40;
  constexpr double watered_cells = 3;  // from a river or a lake
  const MapParams& map = region.recipe.map;
  const Period period = map.period();
  const Lattice lattice = period.once(period.dividing(map.box(), map.side() / survey_cells));
  const SampledGround ground = survey_ground(region.ground_source, lattice, job);
  const DrainedTerrain& terrain = region.terrain;
  const Grid<float> zeros(lattice.cols, lattice.rows);
  PlayedLand land{lattice,
                  period,
                  {lattice.cols, lattice.rows},
                  {lattice.cols, lattice.rows},
                  {zeros, zeros,
                   resample(region.woods->canopy.values, region.woods->canopy.lattice, lattice,
                            Filter::linear)}};
  const auto water = [&](std::span<const glm::dvec3> line) {
    sweep(
        line, lattice, [&](int /*segment*/) { return watered_cells * lattice.spacing; },
        [&](int col, int row, const Projection& /*nearest*/) { land.assets[1](col, row) = 1; });
  };
  for (const River& river : terrain.rivers) water(river.points);
  for (const Lake& lake : terrain.lakes) water(at_height(closed(lake.outline), 0));
  const Grid<Biome> biomes = sample_biomes(ground);
  const auto is_polar = [](Biome biome) { return biome <= Biome::tundra; };
  const bool is_all_polar = std::ranges::count_if(biomes, is_polar) > biomes.size() * 3 / 4;
  for (int i = 0; i < zeros.size(); ++i) {
    const bool is_frozen = is_polar(biomes[i]) && !is_all_polar;
    const bool is_land = ground.height[i] > terrain.still_water_at(lattice.at_index(i));
    const float slope = degrees_of(glm::length(ground.gradient[i]));
    land.walkable[i] = std::uint8_t(is_land && slope < steepest_walk);
    land.buildable[i] =
        std::uint8_t(is_land && !is_frozen && ground.water_depth[i] < 0 && slope < steepest_site);
    land.assets[0][i] = float(is_land && !is_frozen && slope < flat_degrees);
    land.assets[1][i] *= float(is_land);
  }
  return land;
}

/// The walkable ground that starts may stand on: the largest piece if that is most of the land, and
/// otherwise each piece that is large enough for a player.
Mask inhabited_land(const PlayedLand& land, int players) {
  constexpr double mainland_share = 0.6;
  const Components pieces =
      find_components(land.walkable, {land.period.wraps(0), land.period.wraps(1)});
  if (pieces.sizes.empty()) return land.walkable;
  const double all = std::accumulate(pieces.sizes.begin(), pieces.sizes.end(), 0.0);
  const double largest = std::ranges::max(pieces.sizes);
  const double least =
      largest >= mainland_share * all ? largest : std::min(all / (2 * players), largest);
  return map_grids(
      [&](int piece) { return std::uint8_t(piece >= 0 && pieces.sizes[piece] >= least); },
      pieces.labels);
}

/// A place that a player could start at.
struct StartSite {
  glm::dvec2 place;
  glm::vec3 assets;  ///< the shares of the ground round it
  glm::vec3 worth;   ///< those, against what a good site has, with diminishing returns

  float score() const { return worth.x + worth.y + worth.z; }
};

/// The mean of each asset within `radius` cells of a cell. Ground off the map has none.
glm::vec3 assets_round(const PlayedLand& land, glm::ivec2 cell, int radius) {
  const glm::ivec2 period = land.period.cells(land.lattice);
  glm::vec3 sum(0);
  int count = 0;
  for (int south = -radius; south <= radius; ++south) {
    const auto row = int(wrapped_index(cell.y + south, period.y));
    const auto half = int(std::sqrt(radius * radius - south * south));
    count += 2 * half + 1;
    for (int east = -half; east <= half; ++east) {
      const auto col = int(wrapped_index(cell.x + east, period.x));
      if (land.walkable.contains(col, row))
        sum +=
            glm::vec3(land.assets[0](col, row), land.assets[1](col, row), land.assets[2](col, row));
    }
  }
  return sum / float(count);
}

std::vector<StartSite> find_sites(const PlayedLand& land, int players) {
  constexpr double own_share = 0.3;    // of the side of a player's share of the land, as a radius
  constexpr double good_rank = 0.9;    // the percentile of a good site
  constexpr float least_good = 0.01F;  // an asset that is rarer than this hardly counts
  const Mask inhabited = inhabited_land(land, players);
  const auto area = double(std::ranges::count(inhabited, 1));
  const int radius = std::max(round_to_int(own_share * std::sqrt(area / std::max(players, 2))), 1);
  std::vector<glm::ivec2> cells;
  Mask taken(inhabited.cols() / candidate_step + 1, inhabited.rows() / candidate_step + 1);
  for (int i = 0; i < inhabited.size(); ++i) {
    const glm::ivec2 cell = inhabited.cell(i);
    const glm::dvec2 from_edge =
        glm::min(cell, glm::ivec2(inhabited.cols(), inhabited.rows()) - 1 - cell);
    const bool is_inland = (land.period.wraps(0) || from_edge.x > radius / 2.0) &&
                           (land.period.wraps(1) || from_edge.y > radius / 2.0);
    if (is_inland && inhabited[i] != 0 && land.buildable[i] != 0 &&
        std::exchange(taken(cell.x / candidate_step, cell.y / candidate_step), 1) == 0)
      cells.push_back(cell);
  }
  std::vector<StartSite> sites(cells.size());
  parallel_blocks(int(cells.size()), rows_per_block, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) {
      // The ground that a player reaches first counts for more.
      const glm::vec3 near = assets_round(land, cells[i], radius / 2);
      sites[i] = {
          land.lattice.at(cells[i]), (near + assets_round(land, cells[i], radius)) / 2.0F, {}};
    }
  });
  for (int asset = 0; asset < 3 && !sites.empty(); ++asset) {
    std::vector<float> shares(sites.size());
    std::ranges::transform(sites, shares.begin(),
                           [&](const StartSite& site) { return site.assets[asset]; });
    const auto good = shares.begin() + std::ptrdiff_t(good_rank * double(shares.size()));
    std::ranges::nth_element(shares, good);
    for (StartSite& site : sites)
      site.worth[asset] = std::sqrt(site.assets[asset] / std::max(*good, least_good));
  }
  return sites;
}

/// Chooses sets of sites, and rates them.
class StartChooser {
 public:
  using Choice = std::vector<int>;

  StartChooser(const std::vector<StartSite>& sites, Period period, int players)
      : sites_(sites), period_(period), players_(std::min(players, int(sites.size()))) {}

  /// Each next site is the farthest from those before it, among the `count` that are most like the
  /// first (Gonzalez 1985).
  Choice spread_from(int first, int count) const {
    std::vector<std::pair<float, int>> alike(sites_.size());
    for (int i = 0; i < std::ssize(sites_); ++i)
      alike[i] = {glm::distance(sites_[i].worth, sites_[first].worth), i};
    std::ranges::partial_sort(alike, alike.begin() + count);
    std::vector<double> gaps(count, std::numeric_limits<double>::max());
    Choice chosen{first};
    while (std::ssize(chosen) < players_) {
      for (int i = 0; i < count; ++i)
        gaps[i] = std::min(gaps[i], gap(chosen.back(), alike[i].second));
      chosen.push_back(alike[std::ranges::max_element(gaps) - gaps.begin()].second);
    }
    return chosen;
  }

  /// Metres between the two nearest of the sites.
  double separation(const Choice& chosen) const {
    double least = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) least = std::min(least, gap(chosen[i], chosen[k]));
    }
    return least;
  }

  double fairness(const Choice& chosen) const {
    const auto [poorest, richest] =
        std::ranges::minmax(chosen, {}, [&](int i) { return sites_[i].score(); });
    return sites_[richest].score() > 0 ? sites_[poorest].score() / sites_[richest].score() : 1;
  }

  /// Higher for sites that are apart, alike in each asset, and rich. `widest` is the greatest
  /// separation that the land allows.
  double merit(const Choice& chosen, double widest) const {
    constexpr double ample_share = 0.8;  // of `widest`: more separation is worth little
    constexpr double crowding_cost = 3;
    constexpr double separation_worth = 0.3;
    constexpr double difference_cost = 0.6;
    constexpr double wealth_worth = 0.35;
    glm::vec3 least(sites_[chosen[0]].worth);
    glm::vec3 most = least;
    for (const int i : chosen) {
      least = glm::min(least, sites_[i].worth);
      most = glm::max(most, sites_[i].worth);
    }
    const double apart = separation(chosen) / widest;
    return fairness(chosen) + separation_worth * apart -
           crowding_cost * std::max(ample_share - apart, 0.0) -
           difference_cost * glm::length(most - least) +
           wealth_worth * glm::dot(glm::min(least, 1.0F), glm::vec3(1));
  }

  /// Swaps single sites for others, for as long as that raises the merit.
  void improve(Choice& chosen, double widest) const {
    constexpr int most_rounds = 4;
    double best = merit(chosen, widest);
    for (int round = 0; round < most_rounds * players_; ++round) {
      int& moved = chosen[round % players_];
      for (int site = 0; site < std::ssize(sites_); ++site) {
        const int before = std::exchange(moved, site);
        const double now = merit(chosen, widest);
        now > best ? void(best = now) : void(moved = before);
      }
    }
  }

  Choice choose() const {
    constexpr int trials = 48;
    constexpr std::array alike_shares{1.0, 0.3, 0.1};  // of the sites
    const auto count = int(sites_.size());
    std::vector<Choice> choices(trials * alike_shares.size());
    parallel_for(int(choices.size()), [&](int i) {
      choices[i] = spread_from(i % trials * count / trials,
                               std::max(int(alike_shares[i / trials] * count), players_));
    });
    double widest = 0;
    for (const Choice& one : choices) widest = std::max(widest, separation(one));
    std::ranges::stable_sort(choices, std::greater(),
                             [&](const Choice& one) { return merit(one, widest); });
    // Improving takes a time that grows as the cube of the players.
    choices.resize(std::clamp(trials / players_, 1, int(choices.size())));
    parallel_for(int(choices.size()), [&](int i) { improve(choices[i], widest); });
    return std::ranges::max(choices, {}, [&](const Choice& one) { return merit(one, widest); });
  }

 private:
  double gap(int a, int b) const { return period_.distance(sites_[a].place, sites_[b].place); }

  const std::vector<StartSite>& sites_;
  Period period_;
  int players_;
};

}  // namespace

Starts find_starts(const Region& region, Job& job) {
  const int players = region.recipe.starts.count;
  const PlayedLand land = survey_land(region, job);
  const std::vector<StartSite> sites = find_sites(land, players);
  if (sites.empty()) return {};
  job.check();
  const StartChooser chooser(sites, land.period, players);
  const StartChooser::Choice chosen = chooser.choose();
  Starts starts{{}, {}, chooser.fairness(chosen)};
  for (const int i : std::set(chosen.begin(), chosen.end())) {
    starts.places.push_back(sites[i].place);
    starts.assets.push_back(sites[i].assets);
  }
  return starts;
}

}  // namespace comarca
