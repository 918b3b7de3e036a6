#include "populate/settlement/farmland/farmland.h"

#include <algorithm>

#include "core/geometry/shape_index.h"
#include "populate/settlement/farmland/farmable_land.h"
#include "terrain/climate/biomes.h"

namespace comarca {
namespace {

constexpr double hectare = 1e4;        // square metres
constexpr double terrace_grade = 0.2;  // rise over run: steeper fields are terraced, or grazed

/// The conditions on a piece of land that decide its crop and its fence.
struct LandQuality {
  double remoteness;   ///< 0 at the village's centre, and 1 at its reach
  double grade;        ///< rise over run
  glm::dvec2 contour;  ///< the direction along the slope
  double wetness;      ///< 0 to 1
  float temperature;   ///< degrees Celsius
  bool is_dry;         ///< whether the climate is dry
};

/// Lays out the fields and boundaries of one village.
class FieldPlanner {
 public:
  FieldPlanner(const FarmlandParams& params, const FarmlandInputs& task, const Climate& climate,
               int village, Hash redraw = 0)
      : params_(params),
        task_(task),
        climate_(climate),
        village_(task.settlement.villages[village]),
        reach_(task.reaches[village]),
        parish_(find_farmable_land(task, village)),
        random_(mix(village_.seed + redraw, "fields")) {}

  std::pair<std::vector<Parcel>, std::vector<Boundary>> work(bool with_gardens = true) && {
    // A field's area, as a share of the usual size.
    constexpr double central_size = 0.4;
    constexpr double size_per_reach = 0.9;  // added with distance from the village
    constexpr int slope_shrinkage = 2;      // for each unit of grade
    const SubdivisionRules rules{
        [&](glm::dvec2 place) { return parish_.gradient_at(place); },
        [&](glm::dvec2 place) {
          double remoteness = glm::distance(place, on_map(village_.position)) / reach_;
          if (task_.surplus > 0) remoteness = 0;  // all that is sown lies near by
          return params_.size * hectare * (central_size + size_per_reach * remoteness) /
                 (1 + slope_shrinkage * glm::length(parish_.gradient_at(place)));
        }};
    Subdivision division;
    for (const Tract& tract : parish_.tracts) subdivide(tract, rules, random_, division);
    for (const Path& piece : division.parcels) plant_field(piece);
    for (const Path& garden : village_.gardens) {
      if (with_gardens) plant_garden(garden);
    }
    for (const Path& cut : division.cuts) fence(cut);
    for (const Tract& tract : parish_.tracts) {
      for (const Path& ring : tract) fence(closed(ring));
    }
    for (Parcel& parcel : parcels_) parcel.owner = village_.seed;
    return {std::move(parcels_), std::move(boundaries_)};
  }

 private:
  LandQuality assess_land(const Path& piece) const {
    constexpr float dry_humidity = 0.38F;  // rain over potential evaporation
    const glm::dvec2 middle = centroid_of(piece);
    const DrainedTerrain& terrain = task_.terrain;
    double grade = glm::length(parish_.gradient_at(middle)) / 2;
    for (const glm::dvec2 corner : piece)
      grade +=
          glm::length(parish_.gradient_at(blend(middle, corner, 0.6))) / double(2 * piece.size());
    const float temperature = climate_.temperature_at(middle, parish_.height.at(middle));
    return {glm::distance(middle, on_map(village_.position)) / reach_,
            grade,
            perpendicular(glm::normalize(parish_.gradient_at(middle) + 1e-9)),
            bilinear(terrain.fields.at(FieldId::wetness), terrain.lattice.cell_of(middle)),
            temperature,
            climate_.rain_at(middle) < dry_humidity * potential_evaporation(temperature)};
  }

  Crop choose_crop(const LandQuality& land) {
    using enum Crop;
    // The chance that a field is ploughed.
    constexpr float too_cold_celsius = 1.0F;
    constexpr float warm_celsius = 8.0F;
    constexpr double central_factor = 1.35;
    constexpr double loss_per_reach = 0.6;
    constexpr double terraced_factor = 0.55;
    // Grass is hay meadow where the land is wet or level, and otherwise pasture.
    constexpr double wet_above = 0.62;
    constexpr double flat_grade = 0.05;  // rise over run
    constexpr double sloping_grade = 0.12;
    constexpr float wet_meadow_chance = 0.6F;
    constexpr float level_meadow_chance = 0.35F;
    constexpr float sloping_meadow_chance = 0.1F;
    // Orchards lie near the village and on slopes, and vineyards on warm slopes.
    constexpr double central_orchard_chance = 0.2;
    constexpr double orchard_chance_per_grade = 0.3;
    constexpr int vine_celsius = 9;
    constexpr float dry_vine_chance = 0.4F;
    constexpr float moist_vine_chance = 0.14F;
    const double warmth = smoothstep(too_cold_celsius, warm_celsius, land.temperature);
    const double ploughed = params_.arable * (central_factor - loss_per_reach * land.remoteness) *
                            warmth * (land.grade > terrace_grade ? terraced_factor : 1);
    const bool is_wet = land.wetness > wet_above && land.grade < flat_grade;
    if (is_wet && random_.chance(wet_meadow_chance)) return meadow;
    if (!random_.chance(float(ploughed)))
      return random_.chance(land.grade < sloping_grade ? level_meadow_chance
                                                       : sloping_meadow_chance)
                 ? meadow
                 : pasture;
    if (random_.chance(float(central_orchard_chance * smoothstep(0.7, 0.2, land.remoteness) +
                             orchard_chance_per_grade * land.grade)))
      return orchard;
    if (land.temperature > vine_celsius && land.grade > sloping_grade &&
        random_.chance(land.is_dry ? dry_vine_chance : moist_vine_chance))
      return vineyard;
    return random_arable_crop();
  }

  Crop random_arable_crop() {
    using enum Crop;
    constexpr std::array course{wheat,  wheat,  wheat,  wheat,  wheat,  wheat,  barley,
                                barley, barley, barley, barley, fallow, fallow, fallow,
                                fallow, roots,  roots,  roots,  flax};
    return course[random_.below(int(course.size()))];
  }

  Fence choose_fence(const LandQuality& land, Crop crop) {
    // Walls replace hedges on steep, cold or dry land, and near a village of stone.
    constexpr double wall_grade = 0.27;  // rise over run
    constexpr int wall_celsius = 6;
    constexpr double wall_remoteness = 0.45;
    const bool stony =
        land.grade > wall_grade || land.temperature < wall_celsius || land.is_dry ||
        (village_.vernacular == Vernacular::stone && land.remoteness < wall_remoteness);
    if (!random_.chance(float(is_tilled(crop) ? params_.hedges * (0.6 + 0.4 * params_.hedges)
                                              : params_.hedges)))
      return Fence::none;
    return stony ? Fence::wall : Fence::hedge;
  }

  /// Adds a parcel that fills `piece` but for the headland, unless its outline would be malformed.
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

  /// Gives a piece of land its crop. Far, steep, cold and marshy pieces stay wild, and so do
  /// slivers.
  void plant_field(const Path& piece) {
    constexpr double least_area = 500;    // square metres
    constexpr double least_width = 9;     // metres
    constexpr double copse_chance = 0.1;  // at the village's reach
    // Above this grade (rise over run), furrows follow the contour.
    constexpr double contour_plough_grade = 0.14;
    constexpr float strip_chance = 0.4F;  // that a tilled field is split into strips
    constexpr int strip_width = 24;       // metres
    constexpr float grass_strip_chance = 0.15F;
    // The terms of a piece's unsuitability. Remoteness and frost have weight 1.
    constexpr double slope_weight = 0.75;
    constexpr double marsh_weight = 0.5;
    constexpr double damp_wetness = 0.7;
    constexpr double marsh_wetness = 0.9;
    constexpr float cool_celsius = 2.0F;
    constexpr float frozen_celsius = -3.0F;
    // A piece stays wild above a random limit in this range.
    constexpr double min_tolerance = 0.95;
    constexpr double max_tolerance = 1.3;
    const double area = area_of(piece);
    if (area < least_area || 2 * area / perimeter_of(piece) < least_width) return;
    const LandQuality land = assess_land(piece);
    const double unsuitability =
        land.remoteness + slope_weight * square(land.grade / task_.steepest) +
        marsh_weight * smoothstep(damp_wetness, marsh_wetness, land.wetness) +
        smoothstep(cool_celsius, frozen_celsius, land.temperature);
    const bool is_copse = random_.chance(float(copse_chance * land.remoteness));
    if (unsuitability > random_.between(min_tolerance, max_tolerance) || is_copse) return;
    const Crop crop = choose_crop(land);
    const bool terraced = land.grade > terrace_grade && crop > Crop::meadow;
    Parcel parcel{{},
                  crop,
                  land.grade > contour_plough_grade ? land.contour : long_axis_of(piece),
                  choose_fence(land, crop),
                  terraced,
                  0};
    const bool in_strips =
        is_tilled(crop) && crop != Crop::vineyard && !terraced && random_.chance(strip_chance);
    if (!in_strips) return add(piece, parcel);
    for (const Path& strip : cut_strips(piece, parcel.furrows, strip_width, random_)) {
      parcel.crop = random_.chance(grass_strip_chance) ? Crop::meadow : random_arable_crop();
      add(strip, parcel);
    }
  }

  void plant_garden(const Path& plot) {
    constexpr float orchard_chance = 0.4F;
    const Crop crop = random_.chance(orchard_chance) ? Crop::orchard : Crop::garden;
    const Fence kind = village_.vernacular == Vernacular::timber_frame ? Fence::hedge : Fence::wall;
    parcels_.push_back({plot, crop, long_axis_of(plot), kind, false, random_.range(0, 1)});
    // The side toward the house stays open.
    const Path rim = inset(plot, -0.45 * headland_width);
    if (random_.chance(float(params_.hedges)))
      boundaries_.push_back({kind, {rim[1], rim[2], rim[3], rim[0]}});
  }

  /// Adds hedges or walls along the parts of a line that border a fenced field, with random gaps
  /// for gates.
  void fence(const Path& line) {
    constexpr double step = 4.5;     // metres
    constexpr float gates = 0.025F;  // the chance of a gap at each step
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
  const FarmlandInputs& task_;
  const Climate& climate_;
  const Village& village_;
  double reach_;
  FarmableLand parish_;
  Random random_;
  std::vector<Parcel> parcels_;
  ShapeIndex index_;  ///< the parcels other than gardens, tagged with their indices
  std::vector<Boundary> boundaries_;
};

/// The metres by which to extend the subdivided area. Cuts leave its rim at right angles, so an
/// area only a few fields across would be cut like a pie. A wider area is divided then, and only
/// the pieces within reach are planted.
double survey_margin(const FarmlandParams& params) {
  // In widths of a usual field.
  constexpr double shortest_reach = 2.5;
  constexpr double surplus = 4;
  const double field_width = std::sqrt(params.size * hectare);
  return params.reach > 0 && params.reach < shortest_reach * field_width ? surplus * field_width
                                                                         : 0;
}

/// The metres that the fields of each village spread.
std::vector<double> field_reaches(const FarmlandParams& params, const Settlement& settlement) {
  constexpr double usual_houses = 30;
  constexpr double fixed_share = 0.55;  // of the reach, whatever the village's size
  constexpr double growing_share = 0.45;
  constexpr double least_reach = 1;  // metres
  std::vector<double> reaches;
  for (const Village& village : settlement.villages) {
    reaches.push_back(std::max(
        params.reach * (fixed_share + growing_share * std::sqrt(village.houses / usual_houses)),
        least_reach));
  }
  return reaches;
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
  constexpr double least_country = 50;  // metres across
  if (std::min(bounds.size().x, bounds.size().y) < least_country) return settlement;
  const std::vector<double> reaches = field_reaches(params, settlement);
  const FarmlandInputs task{terrain,
                            settlement,
                            reaches,
                            survey_margin(params),
                            bounds,
                            grade_of(params.max_slope),
                            mix(seed, "parishes")};
  std::vector<std::pair<std::vector<Parcel>, std::vector<Boundary>>> parishes(reaches.size());
  parallel_for(int(parishes.size()), [&](int village) {
    job.check();
    parishes[village] = FieldPlanner(params, task, climate, village).work();
  });
  for (auto& [parcels, boundaries] : parishes) {
    std::ranges::move(parcels, std::back_inserter(settlement.parcels));
    std::ranges::move(boundaries, std::back_inserter(settlement.boundaries));
  }
  return settlement;
}

Settlement village_farmland(const FarmlandParams& params, Hash seed, const Box& bounds,
                            const DrainedTerrain& terrain, const Climate& climate,
                            const Settlement& settlement, const FarmRequest& request) {
  const std::vector<double> reaches = field_reaches(params, settlement);
  const FarmlandInputs task{terrain,
                            settlement,
                            reaches,
                            survey_margin(params),
                            bounds,
                            grade_of(params.max_slope),
                            mix(seed, "parishes"),
                            request.limit};
  Settlement farms;
  std::tie(farms.parcels, farms.boundaries) =
      FieldPlanner(params, task, climate, request.village, request.seed).work(request.with_gardens);
  return farms;
}

}  // namespace comarca
