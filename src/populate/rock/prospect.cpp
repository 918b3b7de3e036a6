#include "populate/rock/prospect.h"

#include "populate/vegetation/hedgerows.h"

namespace comarca {

bool Prospect::is_wild(glm::dvec2 place, double reach) const {
  const auto is_near = [&](const Castle& castle) {
    return glm::distance(on_map(castle.position), place) < plateau_radii * castle.radius + reach;
  };
  return std::ranges::none_of(settlement.castles, is_near) &&
         !index_works(settlement, Box{place, place}.grown(reach)).any_within(place, reach);
}

void choose_places(const Prospect& land, const char* purpose, int count,
                   const std::function<std::optional<Candidate>(glm::dvec2)>& judge,
                   const std::function<bool(const Candidate&)>& accept) {
  constexpr int trials = 8;              // along a cell
  constexpr double least_cell = 64;      // metres
  constexpr double most_cells = 64;      // along a bounded map, or tried along a region
  constexpr int endless_pitch = 4;       // cells from one that is tried to the next
  constexpr double endless_yield = 0.2;  // the usual share of those that hold a site
  constexpr int most_refusals = 12;      // for each site
  constexpr float luck = 0.25F;          // of a score, so that the sites are not all alike
  if (count == 0) return;
  const Box inside = land.limits.grown(-widest_site - 2 * land.terrain.lattice.spacing);
  if (inside.size().x <= 0 || inside.size().y <= 0) return;
  const double side =
      land.region_area
          ? least_cell
          : std::max(least_cell, std::max(inside.size().x, inside.size().y) / most_cells);
  const double pitch =
      land.region_area ? std::max(endless_pitch * side, std::sqrt(*land.region_area) / most_cells)
                       : side;
  const double share =
      land.region_area ? count * square(pitch) / (endless_yield * *land.region_area) : 1;
  const Lattice cells = lattice_around(inside, pitch);
  const Hash seed = mix(land.seed, purpose);

  std::vector<std::optional<Candidate>> bests(std::size_t(cells.cols) * cells.rows);
  parallel_cells(cells.cols, cells.rows, [&](int col, int row) {
    Random random(mix(seed, cells.first_col + col, cells.first_row + row));
    const glm::dvec2 corner = cells.at(col, row);
    if (random.between(0, 1) > share || !inside.contains(corner) || !inside.contains(corner + side))
      return;
    std::optional<Candidate>& best = bests[std::size_t(row) * cells.cols + col];
    for (int i = 0; i < trials * trials; ++i) {
      const std::optional<Candidate> one =
          judge(corner + (glm::dvec2(i % trials, i / trials) + 0.5) * (side / trials));
      if (one && (!best || one->score > best->score)) best = one;
    }
    if (best) best->score += random.range(0, luck);
  });
  std::vector<Candidate> ranked;
  for (const std::optional<Candidate>& best : bests) {
    if (best) ranked.push_back(*best);
  }
  if (land.region_area) return void(std::ranges::for_each(ranked, accept));

  std::ranges::stable_sort(ranked, std::greater(), &Candidate::score);
  Path taken;
  int refusals = 0;
  for (const Candidate& candidate : ranked) {
    if (std::ssize(taken) == count || refusals > most_refusals * count) break;
    if (std::ranges::any_of(taken, [&](glm::dvec2 other) {
          return glm::distance(other, candidate.place) < 2 * widest_site;
        }))
      continue;
    accept(candidate) ? taken.push_back(candidate.place) : void(++refusals);
  }
}

}  // namespace comarca
