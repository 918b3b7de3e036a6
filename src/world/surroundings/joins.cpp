#include "world/surroundings/joins.h"

#include "noise/noise.h"
#include "terrain/erosion/levels.h"

namespace comarca {
namespace {

constexpr double broad_reach = 0.25;  // map widths over which a difference in height fades
constexpr double fine_reach = 0.04;   // and its detail

/// For each sample of a lattice, the nearest place on a map and the distance to that.
class MapEdge {
 public:
  MapEdge(const Lattice& lattice, const Box& map)
      : lattice_(lattice), map_(map), side_(std::max(map.size().x, map.size().y)) {}

  double side() const { return side_; }

  /// The value of `field` at the nearest place.
  Grid<float> extend(const Field& field) const {
    return make_grid(lattice_.cols, lattice_.rows,
                     [&](int col, int row) { return field.at(nearest(col, row)); });
  }
  /// In map widths.
  Grid<float> distances() const {
    return make_grid(lattice_.cols, lattice_.rows, [&](int col, int row) {
      return float(glm::distance(lattice_.at(col, row), nearest(col, row)) / side_);
    });
  }
  Grid<float> broad_part(const Grid<float>& grid) const {
    return regional_mean(grid, lattice_, fine_reach * side_);
  }

 private:
  glm::dvec2 nearest(int col, int row) const {
    return glm::clamp(lattice_.at(col, row), map_.low, map_.high);
  }

  Lattice lattice_;
  Box map_;
  double side_;
};

float past_fine_reach(float away) { return smoothstep(0.0F, float(fine_reach), away); }

/// Lowers mountains right beside the map, which would hide it. They keep their ridges and valleys.
void open_view(const MapEdge& edge, const Grid<float>& away, const Grid<float>& rim,
               Grid<float>& height) {
  constexpr double steepest_rise = 0.45;  // rise over run from the map's edge
  const Grid<float> excess = map_grids(
      [&](float own, float base, float widths) {
        return std::max(own - base - float(steepest_rise * widths * edge.side()), 0.0F);
      },
      edge.broad_part(height), rim, away);
  height = map_grids(
      [](float own, float over, float widths) { return own - over * past_fine_reach(widths); },
      height, edge.broad_part(excess), away);
}

/// The places on the map's edge that lie in a hollow. Water leaves the map all along its edge, so
/// no lake or silt may stand there.
std::vector<glm::dvec2> hollows_on_edge(const Field& height, const Box& map, float sea_level) {
  constexpr float least_depth = 0.3F;  // metres
  Grid<float> filled = height.values;
  fill_hollows(filled, find_outlets(filled, sea_level));
  const double spacing = height.lattice.spacing;
  std::vector<glm::dvec2> places;
  for (int i = 0; i < filled.size(); ++i) {
    const glm::dvec2 place = height.lattice.at_index(i);
    if (filled[i] - height.values[i] > least_depth && map.grown(spacing / 2).contains(place) &&
        !map.grown(-1.5 * spacing).contains(place))
      places.push_back(place);
  }
  return places;
}

}  // namespace

Coastline with_lowered_peaks(const Coastline& coastline, const BaseLand& base,
                             const Lattice& survey, const Box& map) {
  constexpr float knee_share = 0.55F;  // of the map's range of noise: lower ground stays as it is
  constexpr double seen_widths = 4.5;  // beyond the map
  constexpr int samples = 161;
  constexpr int foot_samples = 3;  // from a peak to the foot of its mountain
  const auto range = std::ranges::minmax(base.unstretched(survey));
  const float knee = blend(range.min, range.max, knee_share);
  const Lattice seen =
      lattice_over(map.grown(seen_widths * std::max(map.size().x, map.size().y)), samples);
  const Grid<float> noise = base.unstretched(seen);
  // The share of its height above the knee that each mountain must lose.
  const Grid<float> excess = make_grid(seen.cols, seen.rows, [&](int col, int row) {
    float peak = range.max;
    for (int z = row - foot_samples; z <= row + foot_samples; ++z) {
      for (int x = col - foot_samples; x <= col + foot_samples; ++x)
        peak = std::max(peak, noise.clamped(x, z));
    }
    return peak > range.max ? (peak - range.max) / (peak - knee) : 0;
  });
  return {[=, lost = blurred(excess, 1)](Grid<float>& shares, const Lattice& lattice) {
    std::optional<Grid<float>> factors = coastline.shape(shares, lattice);
    shares = map_grids(
        [=](float share, float part, float widths) {
          return share - part * std::max(share - knee, 0.0F) * past_fine_reach(widths / 2);
        },
        shares, resample(lost, seen, lattice, Filter::smooth), MapEdge(lattice, map).distances());
    return factors;
  }};
}

ErodedHeights bend_to_map(ErodedHeights land, const DrainedTerrain& map, const Box& box,
                          bool sea_goes_on) {
  constexpr float first_hills = 15;  // metres over the sea
  const MapEdge edge(land.height.lattice, box);
  const Grid<float> away = edge.distances();
  const Grid<float> on_edge = edge.extend(map.height);
  const Grid<float> step = map_grids(std::minus<>(), on_edge, edge.extend(land.height));
  Grid<float>& height = land.height.values;
  height = map_grids(
      [](float own, float fine, float broad, float widths) {
        return own + blend(fine, broad, past_fine_reach(widths)) *
                         smoothstep(float(broad_reach), 0.0F, widths);
      },
      height, step, edge.broad_part(step), away);
  const Grid<float> rim = edge.broad_part(on_edge);
  open_view(edge, away, map_grids([&](float own) { return std::max(own, map.sea_level); }, rim),
            height);
  if (sea_goes_on) {
    height = map_grids(
        [&](float own, float coast, float widths) {
          return blend(own, std::min(own, 0.0F),
                       smoothstep(map.sea_level + first_hills, map.sea_level, coast) *
                           past_fine_reach(4 * widths));
        },
        height, rim, away);
  }
  for (auto& [id, values] : land.fields.grids) {
    if (!map.fields.has(id)) continue;
    // The form of a dune follows its height, which must change slowly.
    const float fade_rate = id == FieldId::dune_height || id == FieldId::sand ? 0.5F : 4;
    values = map_grids(
        [=](float mapped, float own, float widths) {
          return blend(mapped, own, past_fine_reach(fade_rate * widths));
        },
        edge.extend({map.fields.lattice, map.fields.at(id)}), values, away);
  }
  std::ranges::move(hollows_on_edge(land.height, box, map.sea_level),
                    std::back_inserter(land.sinks));
  land.reshaped = true;
  return land;
}

Mask continue_forests(const Woods& beyond, const Woods& map, Seed seed) {
  constexpr double mean_reach = 6;  // cells
  const Lattice& cells = beyond.cells;
  const Box box = cell_corners(map.cells).box();
  const Grid<float> waver = sample_fbm(mean_reach * cells.spacing, 2, mix(seed, "edge"), cells);
  return make_grid(cells.cols, cells.rows, [&](int col, int row) {
    const glm::dvec2 place = cells.at(col, row);
    const glm::dvec2 nearest = glm::clamp(place, box.low, box.high);
    if (glm::distance(place, nearest) > mean_reach * cells.spacing * (1 + waver(col, row)))
      return beyond.forest(col, row);
    const glm::ivec2 mirrored = map.cells.nearest(2.0 * nearest - place);
    return map.forest(mirrored.x, mirrored.y);
  });
}

}  // namespace comarca
