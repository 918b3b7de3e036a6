#include "populate/settlement/farmland/farmland.h"

#include <algorithm>

#include "core/geometry/shape_index.h"
#include "populate/settlement/farmland/parish.h"
#include "terrain/climate/biomes.h"

namespace comarca {
namespace {

constexpr double hectare = 1e4;        // square metres
constexpr double terrace_grade = 0.2;  // rise over run: steeper fields are terraced, or grazed

/// What a farmer would know of a piece of land.
struct Appraisal {
  double remoteness;  ///< 1 at the village's reach
  double grade;
  glm::dvec2 contour;
  double wetness;
  float temperature;
  bool is_dry;
};

class Farmer {
 public:
  Farmer(const FarmlandParams& params, const ParishTask& task, const Climate& climate, int village)
      : params_(params),
        task_(task),
        climate_(climate),
        village_(task.settlement.villages[village]),
        reach_(task.reaches[village]),
        parish_(survey_parish(task, village)),
        random_(mix(village_.seed, "fields")) {}

  std::pair<std::vector<Parcel>, std::vector<Boundary>> work() && {
    const SubdivisionRules rules{[&](glm::dvec2 place) { return parish_.gradient_at(place); },
                                 [&](glm::dvec2 place) {
                                   double remoteness =
                                       glm::distance(place, on_map(village_.position)) / reach_;
                                   if (task_.surplus > 0)
                                     remoteness = 0;  // all that is sown lies near by
                                   return params_.size * hectare * (0.4 + 0.9 * remoteness) /
                                          (1 + 2 * glm::length(parish_.gradient_at(place)));
                                 }};
    Subdivision division;
    for (const Tract& tract : parish_.tracts) subdivide(tract, rules, random_, division);
    for (const Path& piece : division.parcels) sow(piece);
    for (const Path& garden : village_.gardens) plant_garden(garden);
    for (const Path& cut : division.cuts) fence(cut);
    for (const Tract& tract : parish_.tracts) {
      for (const Path& ring : tract) fence(closed(ring));
    }
    return {std::move(parcels_), std::move(boundaries_)};
  }

 private:
  Appraisal appraise(const Path& piece) const {
    const glm::dvec2 middle = centroid_of(piece);
    const DrainedTerrain& terrain = task_.terrain;
    double grade = glm::length(parish_.gradient_at(middle)) / 2;
    for (const glm::dvec2 corner : piece)
      grade +=
          glm::length(parish_.gradient_at(blend(middle, corner, 0.6))) / double(2 * piece.size());
    const float temperature =
        climate_.base_temperature.at(middle) - climate_.lapse_rate * parish_.height.at(middle);
    return {glm::distance(middle, on_map(village_.position)) / reach_,
            grade,
            perpendicular(glm::normalize(parish_.gradient_at(middle) + 1e-9)),
            bilinear(terrain.fields.at(FieldId::wetness), terrain.lattice.cell_of(middle)),
            temperature,
            climate_.rain.at(middle) < 0.38F * potential_evaporation(temperature)};
  }

  Crop choose_crop(const Appraisal& land) {
    using enum Crop;
    const double warmth = smoothstep(1.0F, 8.0F, land.temperature);
    const double ploughed = params_.arable * (1.35 - 0.6 * land.remoteness) * warmth *
                            (land.grade > terrace_grade ? 0.55 : 1);
    const bool is_wet = land.wetness > 0.62 && land.grade < 0.05;
    if (is_wet && random_.chance(0.6F)) return meadow;
    if (!random_.chance(float(ploughed)))
      return random_.chance(land.grade < 0.12 ? 0.35F : 0.1F) ? meadow : pasture;
    if (random_.chance(float(0.2 * smoothstep(0.7, 0.2, land.remoteness) + 0.3 * land.grade)))
      return orchard;
    if (land.temperature > 9 && land.grade > 0.12 && random_.chance(land.is_dry ? 0.4F : 0.14F))
      return vineyard;
    return rotation();
  }

  Crop rotation() {
    using enum Crop;
    constexpr std::array course{wheat,  wheat,  wheat,  wheat,  wheat,  wheat,  barley,
                                barley, barley, barley, barley, fallow, fallow, fallow,
                                fallow, roots,  roots,  roots,  flax};
    return course[random_.below(int(course.size()))];
  }

  Fence choose_fence(const Appraisal& land, Crop crop) {
    const bool stony = land.grade > 0.27 || land.temperature < 6 || land.is_dry ||
                       (village_.vernacular == Vernacular::stone && land.remoteness < 0.45);
    if (!random_.chance(float(is_tilled(crop) ? params_.hedges * (0.6 + 0.4 * params_.hedges)
                                              : params_.hedges)))
      return Fence::none;
    return stony ? Fence::wall : Fence::hedge;
  }

  void add(const Path& piece, Parcel parcel) {
    parcel.outline = inset(piece, headland_width / 2);
    parcel.tone = random_.range(0, 1);
    // At a sharp corner, the inset outline can stray over the piece's own.
    const auto strays = [&](glm::dvec2 corner) { return signed_distance(piece, corner) > -0.2; };
    const auto is_swallowed = [&](glm::dvec2 corner) { return encloses(parcel.outline, corner); };
    if (parcel.outline.empty() || std::ranges::any_of(parcel.outline, strays) ||
        std::ranges::any_of(piece, is_swallowed))
      return;
    index_.add_polygon(parcel.outline, int(parcels_.size()));
    parcels_.push_back(std::move(parcel));
  }

  /// Far, steep, cold and marshy pieces stay wild, and so do slivers.
  void sow(const Path& piece) {
    constexpr double least_area = 500;  // square metres
    constexpr double least_width = 9;   // metres
    const double area = area_of(piece);
    if (area < least_area || 2 * area / perimeter_of(piece) < least_width) return;
    const Appraisal land = appraise(piece);
    const double toil = land.remoteness + 0.75 * square(land.grade / task_.steepest) +
                        0.5 * smoothstep(0.7, 0.9, land.wetness) +
                        smoothstep(2.0F, -3.0F, land.temperature);
    const bool is_copse = random_.chance(float(0.1 * land.remoteness));
    if (toil > random_.between(0.95, 1.3) || is_copse) return;
    const Crop crop = choose_crop(land);
    const bool terraced = land.grade > terrace_grade && crop > Crop::meadow;
    Parcel parcel{{},
                  crop,
                  land.grade > 0.14 ? land.contour : long_axis_of(piece),
                  choose_fence(land, crop),
                  terraced,
                  0};
    const bool in_strips =
        is_tilled(crop) && crop != Crop::vineyard && !terraced && random_.chance(0.4F);
    if (!in_strips) return add(piece, parcel);
    for (const Path& strip : cut_strips(piece, parcel.furrows, 24, random_)) {
      parcel.crop = random_.chance(0.15F) ? Crop::meadow : rotation();
      add(strip, parcel);
    }
  }

  void plant_garden(const Path& plot) {
    const Crop crop = random_.chance(0.4F) ? Crop::orchard : Crop::garden;
    const Fence kind = village_.vernacular == Vernacular::timber_frame ? Fence::hedge : Fence::wall;
    parcels_.push_back({plot, crop, long_axis_of(plot), kind, false, random_.range(0, 1)});
    // The side toward the house stays open.
    const Path rim = inset(plot, -0.45 * headland_width);
    if (random_.chance(float(params_.hedges)))
      boundaries_.push_back({kind, {rim[1], rim[2], rim[3], rim[0]}});
  }

  /// Builds along those stretches of a line that a fenced field borders, with a gap for a gate now
  /// and then.
  void fence(const Path& line) {
    constexpr double step = 4.5;     // metres
    constexpr float gates = 0.025F;  // of the steps
    bool continues = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Path points = respaced({line[i - 1], line[i]}, step);
      const glm::dvec2 aside = perpendicular(heading_at(points, 0)) * headland_width;
      for (std::size_t k = 1; k < points.size(); ++k) {
        Fence kind = Fence::none;
        for (const double side : {1.0, -1.0}) {
          const auto beside =
              index_.any_within((points[k - 1] + points[k]) / 2.0 + aside * side, 0);
          if (beside) kind = std::max(kind, parcels_[*beside].fence);
        }
        if (random_.chance(gates)) kind = Fence::none;
        if (kind != Fence::none && (!continues || boundaries_.back().fence != kind))
          boundaries_.push_back({kind, {points[k - 1]}});
        continues = kind != Fence::none;
        if (continues) boundaries_.back().points.push_back(points[k]);
      }
    }
  }

  const FarmlandParams& params_;
  const ParishTask& task_;
  const Climate& climate_;
  const Village& village_;
  double reach_;
  Parish parish_;
  Random random_;
  std::vector<Parcel> parcels_;
  ShapeIndex index_;  ///< of the parcels but for the gardens, by their numbers
  std::vector<Boundary> boundaries_;
};

/// Cuts leave the rim of the surveyed land squarely, so a rim that is only a few fields across
/// would be cut like a pie. A wider area is divided then, and only the pieces within reach are
/// sown.
double surplus_for(const FarmlandParams& params) {
  // In widths of a usual field.
  constexpr double shortest_reach = 2.5;
  constexpr double surplus = 4;
  const double field_width = std::sqrt(params.size * hectare);
  return params.reach > 0 && params.reach < shortest_reach * field_width ? surplus * field_width
                                                                         : 0;
}

}  // namespace

Params describe(FarmlandParams& p) {
  using enum Rank;
  return {
      {"reach", "Reach", &p.reach,
       "How far the fields of a village of 30 houses spread. A town's spread further. At 0 there "
       "are only gardens.",
       main, within(0, 2000), "m", slider(0, 1000)},
      {"size", "Field size", &p.size,
       "Of a usual field. Those near the village and on slopes are smaller.", main, within(0.2, 20),
       "ha", slider(0.3, 4)},
      {"arable", "Arable", &p.arable,
       "About the share of fields that are ploughed or planted. The rest are grass.", main,
       within(0, 1)},
      {"hedges", "Hedges and walls", &p.hedges, "About the share of fields that are enclosed.",
       more, within(0, 1)},
      {"max_slope", "Steepest", &p.max_slope,
       "Steeper ground stays wild. Crops are terraced from 11 degrees on.", more, within(1, 35),
       "degrees"},
  };
}

Settlement lay_out_farmland(const FarmlandParams& params, Hash seed, const Box& bounds,
                            const DrainedTerrain& terrain, const Climate& climate,
                            Settlement settlement, Job& job) {
  constexpr double usual_houses = 30;
  constexpr double least_reach = 1;     // metres
  constexpr double least_country = 50;  // metres across
  if (std::min(bounds.size().x, bounds.size().y) < least_country) return settlement;
  std::vector<double> reaches;
  for (const Village& village : settlement.villages) {
    reaches.push_back(std::max(
        params.reach * (0.55 + 0.45 * std::sqrt(village.houses / usual_houses)), least_reach));
  }
  const ParishTask task{terrain,
                        settlement,
                        reaches,
                        surplus_for(params),
                        bounds,
                        grade_of(params.max_slope),
                        mix(seed, "parishes")};
  std::vector<std::pair<std::vector<Parcel>, std::vector<Boundary>>> parishes(reaches.size());
  parallel_for(int(parishes.size()), [&](int village) {
    job.check();
    parishes[village] = Farmer(params, task, climate, village).work();
  });
  for (auto& [parcels, boundaries] : parishes) {
    std::ranges::move(parcels, std::back_inserter(settlement.parcels));
    std::ranges::move(boundaries, std::back_inserter(settlement.boundaries));
  }
  return settlement;
}

}  // namespace comarca
