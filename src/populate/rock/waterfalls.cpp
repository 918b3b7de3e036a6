#include "populate/rock/waterfalls.h"

#include "core/pipeline/key.h"
#include "populate/rock/crag_sites.h"

namespace comarca {
namespace {

/// A river as a function of the metres along it.
class RiverProfile {
 public:
  explicit RiverProfile(const River& river)
      : river_(river), along_(distances_along(on_map(river.points))) {}

  double length() const { return along_.back(); }
  double station(std::size_t point) const { return along_[point]; }
  double width_at(double metres) const { return river_.widths[segment_at(metres)]; }
  double drop(double from, double run) const { return at(from).y - at(from + run).y; }

  glm::dvec3 at(double metres) const {
    const std::size_t i = segment_at(metres);
    return blend(river_.points[i], river_.points[i + 1],
                 saturate((metres - along_[i]) / std::max(along_[i + 1] - along_[i], 1e-9)));
  }

 private:
  std::size_t segment_at(double metres) const {
    return std::upper_bound(along_.begin() + 1, along_.end() - 1, metres) - along_.begin() - 1;
  }

  const River& river_;
  std::vector<double> along_;
};

Waterfall waterfall_between(glm::dvec3 lip, glm::dvec3 foot, double width, Hash seed) {
  const glm::dvec2 run = on_map(foot - lip);
  const auto half = float(glm::length(run) / 2);
  const float shoulder =
      2.5F +
      half * (0.25F + 0.5F * unit(mix(seed, "shoulder")));  // metres of rock beside the water
  return {{RockStack::Form::waterfall_ledge, seed, on_map(lip) + run / 2.0, glm::normalize(run),
           float(width / 2) + shoulder, half + 0.5F, half + 3, float(lip.y)},
          float(width),
          float(lip.y - foot.y),
          false};
}

/// Adds the flight that begins `from` metres along the river, and returns where it ends.
double add_flight(const RiverProfile& river, double from, Hash seed,
                  std::vector<Waterfall>& falls) {
  constexpr Range runs{7, 34};        // metres
  constexpr double last_drop = 2.5;   // metres: a lower fall needs no pool
  constexpr double pool_length = 10;  // metres, of the last
  for (bool is_first = true; from + runs.low / 2 < river.length(); is_first = false) {
    const glm::dvec3 lip = river.at(from);
    // A river's length differs between the windows of an endless world, so its sums may differ in
    // their last bits.
    const Hash own = key_of(seed, glm::floor(on_map(lip) / 4.0 + 0.37));
    double run = blend(runs.low, runs.high, square<double>(unit(own)));
    // A ledge ends where the river's slope eases.
    while (run > runs.low && (from + run > river.length() ||
                              river.drop(from + run - runs.low / 2, runs.low / 2) < last_drop / 2))
      run -= 1;
    const bool is_last = river.drop(from, runs.low) < last_drop;
    if (is_last) run = pool_length;
    const glm::dvec3 foot = river.at(from + run);
    from += run;
    if (glm::distance(on_map(lip), on_map(foot)) < 1) break;
    falls.push_back(waterfall_between(lip, foot, river.width_at(from), own));
    falls.back().is_plunge_pool = !is_first;
    if (is_last) break;
  }
  return from;
}

}  // namespace

std::vector<Waterfall> site_waterfalls(const std::vector<River>& rivers, Hash seed,
                                       const SiteSurvey& survey, const Box& area) {
  constexpr double trial_run = 12;    // metres
  constexpr double least_drop = 6.5;  // over that run
  std::vector<Waterfall> falls;
  for (const River& river : rivers) {
    if (river.points.size() < 2 || !bounds_of(on_map(river.points)).overlaps(area)) continue;
    const RiverProfile profile(river);
    double done = 0;
    // The first point is a spring or a lake's outlet, which a ledge would block.
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      const double here = profile.station(i);
      if (here >= done && profile.drop(here, trial_run) > least_drop)
        done = add_flight(profile, here, seed, falls);
    }
  }
  std::erase_if(falls, [&](const Waterfall& fall) {
    return !area.owns(fall.ledge.place) || !is_clear_of_works(fall.ledge, survey);
  });
  if (falls.empty()) return {};
  const Field height{survey.ground.lattice, survey.ground.height};
  for (Waterfall& fall : falls) fall.ledge.stand_on(height);
  return falls;
}

RockMesh waterfall_mesh(const Waterfall& fall, glm::dvec2 origin) {
  constexpr int cols = 7;
  constexpr int pool_rows = 8;
  constexpr int fall_rows = 9;
  constexpr float throw_per_root_drop = 0.62F;  // metres forward: 1.4 m/s over the lip
  constexpr float surface = 0.12F;              // metres over the ledge's top
  constexpr float splash = 1.2F;                // metres by which the water spreads where it lands
  const RockStack& ledge = fall.ledge;
  RockMesh mesh;
  // `bow` pushes the middle of a row forward, so that the fall has a body from the side.
  const auto add_row = [&](float forward, float down, float half_width, float bow, float foam) {
    for (int col = 0; col < cols; ++col) {
      const float across = 1 - 2 * float(col) / (cols - 1);
      const glm::vec2 offset =
          ledge.offset_of({across * half_width, forward + bow * (0.5F - square(across))});
      mesh.vertices.push_back(
          {at_height(glm::vec2(ledge.place - origin) + offset, ledge.top + surface - down),
           {},
           to_byte(col == 0 || col == cols - 1 ? 0 : 1),
           to_byte(foam),
           {}});
    }
  };
  const float half = fall.width / 2 + 0.6F;
  for (int row = 0; row < pool_rows; ++row) {
    const float share = float(row) / (pool_rows - 1);
    const float bulge = smoothstep(0.0F, 0.3F, share) * smoothstep(1.0F, 0.65F, share);
    const float plunge =
        fall.is_plunge_pool ? smoothstep(12.0F, 4.0F, share * (ledge.back + ledge.front)) : 0.1F;
    add_row(blend(1 - ledge.back, ledge.front, share), 0,
            blend(half, std::min(0.75F * ledge.half_width + 1, half + 5), bulge), 0,
            std::max(0.8F * plunge, blend(0.2F, 0.5F, smoothstep(0.7F, 1.0F, share))));
  }
  const float drop = fall.drop + 2 * surface;
  for (int row = 1; row <= fall_rows; ++row) {
    const float share = float(row) / fall_rows;
    const float spread =
        splash * (0.4F * share + smoothstep(0.75F, 1.0F, share)) * saturate(drop / 8);
    add_row(ledge.front + share * (0.6F + throw_per_root_drop * std::sqrt(drop)),
            drop * square(share), half + spread, share * (0.5F + spread), blend(0.6F, 1.0F, share));
  }
  mesh.join_rows(pool_rows + fall_rows, cols, false);
  mesh.find_normals();
  for (int i = 0; RockVertex & vertex : mesh.vertices)
    vertex.normal.w =
        std::int8_t(std::min(8 * half, 120.0F) * (1 - 2 * float(i++ % cols) / (cols - 1)));
  return mesh;
}

}  // namespace comarca
