#include "populate/rock/arch_sites.h"

#include "core/pipeline/key.h"

namespace comarca {
namespace {

constexpr int compass_points = 16;

/// An arch from `place` on a headland out into the sea. Any of these ranks above any on a ridge.
std::optional<Candidate> judge_headland(const DrainedTerrain& terrain, glm::dvec2 place,
                                        double span) {
  constexpr float least_height = 0.12F;  // spans over the sea
  constexpr float ideal_height = 0.45F;
  constexpr float deepest = 25;  // metres
  const Field& height = terrain.height;
  const float rise = (height.at(place) - terrain.sea_level) / float(span);
  if (rise < least_height || rise > 2 * ideal_height) return {};
  const auto is_sea = [&](glm::dvec2 way) {
    return height.at(place + way * (1.3 * span)) < terrain.sea_level;
  };
  if (!is_sea({1, 0}) && !is_sea({-1, 0}) && !is_sea({0, 1}) && !is_sea({0, -1})) return {};
  glm::dvec2 seaward(0);
  float wet = 0;
  for (int i = 0; i < compass_points; ++i) {
    const glm::dvec2 way = direction(double(i) / compass_points);
    if (!is_sea(way)) continue;
    seaward += way;
    wet += 1.0F / compass_points;
  }
  if (glm::length(seaward) < 1) return {};
  seaward = glm::normalize(seaward);
  const bool is_islet = height.at(place - seaward * (2 * span)) < terrain.sea_level;
  const auto depth_at = [&](double share) {
    return terrain.sea_level - height.at(place + seaward * (share * span));
  };
  if (depth_at(0.5) < 0 || depth_at(1) < 0 || depth_at(1) > deepest) return {};
  return Candidate{place, seaward,
                   (is_islet ? 2.0F : 3.0F) + 2 * wet - 2 * std::abs(rise - ideal_height)};
}

/// An arch over `place`, along a crest that falls away on both sides.
std::optional<Candidate> judge_ridge(const DrainedTerrain& terrain, glm::dvec2 place, double span) {
  constexpr double flank_run = 16;     // metres
  constexpr float least_flank = 0.2F;  // rise over run
  constexpr float steepest_crest = 0.25F;
  const Field& height = terrain.height;
  const float here = height.at(place);
  const auto below = [&](glm::dvec2 offset) { return here - height.at(place + offset); };
  // Most ground is far from convex, and is turned down at once.
  if (below({flank_run, 0}) + below({-flank_run, 0}) + below({0, flank_run}) +
              below({0, -flank_run}) <
          least_flank * flank_run ||
      here < terrain.still_water_at(place))
    return {};
  std::optional<Candidate> best;
  for (int i = 0; i < compass_points / 2; ++i) {
    const glm::dvec2 along = direction(double(i) / compass_points);
    const glm::dvec2 across = perpendicular(along) * flank_run;
    const float flank = std::min(below(across), below(-across)) / float(flank_run);
    const float crest =
        std::max(std::abs(below(along * (span / 2))), std::abs(below(-along * (span / 2)))) /
        float(span / 2);
    const float score = std::min(flank, 1.0F) - crest;
    if (flank > least_flank && crest < steepest_crest && (!best || score > best->score))
      best = Candidate{place - along * (span / 2), along, score};
  }
  return best;
}

}  // namespace

std::vector<Arch> site_arches(const ArchParams& params, const Prospect& land) {
  constexpr double ground_spacing = 2;      // metres
  constexpr Range width_shares{0.14, 0.2};  // of the span
  std::vector<Arch> arches;
  const auto judge = [&](glm::dvec2 place) {
    const std::optional<Candidate> headland = judge_headland(land.terrain, place, params.span);
    return headland ? headland : judge_ridge(land.terrain, place, params.span);
  };
  const auto accept = [&](const Candidate& site) {
    Random random(key_of(land.seed, site.place));
    const glm::dvec2 end = site.place + site.facing * (params.span * random.between(0.9, 1.15));
    const glm::dvec2 middle =
        (site.place + end) / 2.0 +
        perpendicular(site.facing) * (params.span * random.between(-0.06, 0.06));
    if (!land.is_wild(middle, params.span)) return false;
    const Path line{site.place, middle, end};
    const SampledGround ground =
        land.sample(lattice_around(bounds_of(line), ground_spacing).grown(1));
    arches.push_back(
        arch_along(line, params.span * random.between(width_shares.low, width_shares.high),
                   {ground.lattice, ground.height}, land.terrain.still_water_at(middle)));
    return true;
  };
  choose_places(land, "arches", params.count, judge, accept);
  return arches;
}

}  // namespace comarca
