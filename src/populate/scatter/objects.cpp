// Each cell of a grid holds one candidate, jittered within it, and staggered from row to row. A
// candidate keeps half the spacing from its cell's edges, so no two need ever be compared.
#include "populate/scatter/objects.h"

#include <numbers>

#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double densest_clump = 4;  // times the mean density

/// The factor on the density at each sample. It averages 1, since each noise is as often above 0 as
/// under it.
Field clump_weights(const Scattering& rule, Seed seed, const Lattice& lattice) {
  constexpr float edge = 0.12F;  // of the noise
  if (rule.clumping == 0) return {};
  const auto noise = [&](const char* name) {
    return sample_noise({.type = NoiseType::perlin, .scale = rule.clump_size, .octaves = 2},
                        mix(seed, name), lattice);
  };
  return {lattice, map_grids(
                       [clumping = float(rule.clumping)](float one, float other) {
                         return blend(1.0F,
                                      float(densest_clump) * smoothstep(-edge, edge, one) *
                                          smoothstep(-edge, edge, other),
                                      clumping);
                       },
                       noise("clumps"), noise("gaps"))};
}

/// The side of the candidates' cells, in metres. Where the spacing allows, there are twice as many
/// as are kept, which hides the grid.
double cell_side(double peak_per_square_metre, double spacing) {
  constexpr double least_jitter = 1.1;  // spacings to a cell
  const double full = std::sqrt(1 / peak_per_square_metre);
  return std::max(std::clamp(2 * spacing, full / std::numbers::sqrt2, full),
                  least_jitter * spacing);
}

/// A cell of at least that side, of which a whole number fits a wrapped map.
glm::dvec2 fitted_cell(double side, Period period) {
  glm::dvec2 cell(side);
  for (const int axis : {0, 1}) {
    if (period.size[axis] >= side)
      cell[axis] = period.size[axis] / std::floor(period.size[axis] / side);
  }
  return cell;
}

/// Scatters one rule, block by block.
class Scatterer {
 public:
  Scatterer(const Scattering& rule, Seed seed, double density, const Strokes& brushes,
            const SiteSurvey& survey)
      : rule_(rule),
        seed_(seed),
        brushes_(brushes),
        survey_(survey),
        filter_(rule.where, survey, mix(seed, "borders")),
        clumps_(clump_weights(rule, seed, survey.ground.lattice)),
        cell_(
            fitted_cell(cell_side(density * blend(1.0, densest_clump, rule.clumping), rule.spacing),
                        seed.period)),
        chance_(float(density * cell_.x * cell_.y)) {}

  void fill(const Box& block, std::vector<Object>& objects) const {
    std::vector<const Stroke*> near;
    for (int i = 0; i < brushes_.size(); ++i) {
      if (brushes_[i].box.overlaps(block)) near.push_back(&brushes_[i]);
    }
    if (near.empty() && !filter_.may_hold_in(block)) return;
    const auto col_of = [&](double x) { return std::int64_t(std::floor(x / cell_.x)); };
    const auto row_of = [&](double z) { return std::int64_t(std::floor(z / cell_.y)); };
    const auto period_cols = std::int64_t(std::round(seed_.period.size.x / cell_.x));
    for (std::int64_t row = row_of(block.low.y); row <= row_of(block.high.y); ++row) {
      const double stagger = cell_.x * unit(mix(mix(seed_, "rows"), Hash(row)));
      for (std::int64_t col = col_of(block.low.x - stagger); col <= col_of(block.high.x - stagger);
           ++col) {
        Random random(mix(seed_, wrapped_index(col, period_cols), row));
        const glm::dvec2 jitter{random.between(0, 1), random.between(0, 1)};
        const glm::dvec2 place = glm::dvec2(double(col), double(row)) * cell_ +
                                 glm::dvec2(stagger, 0) + rule_.spacing / 2 +
                                 jitter * (cell_ - rule_.spacing);
        if (block.owns(place)) try_place(place, near, random, objects);
      }
    }
  }

 private:
  void try_place(glm::dvec2 place, const std::vector<const Stroke*>& brushes, Random& random,
                 std::vector<Object>& objects) const {
    constexpr float steepest_lean = 1.5F;  // rise over run
    const float roll = random.range(0, 1);
    const float chance = clumps_.values.empty() ? chance_ : chance_ * clumps_.at(place);
    if (roll >= chance) return;
    const float share = random.range(0, 1);
    // As with trees, a stroke applies where its weight exceeds a draw, and the last such one wins.
    const Stroke* last = nullptr;
    for (const Stroke* brush : brushes) {
      const double distance = brush->nearest(place).distance;
      if (share < brush->strength * smoothstep(brush->width / 2, brush->width / 4, distance))
        last = brush;
    }
    const bool is_wanted =
        last != nullptr ? last->kind == StrokeKind::scatter
                        : share < filter_.coverage_at(place) && filter_.has_distances_at(place);
    if (!is_wanted) return;
    // Small ones are the commonest.
    const float size_draw = random.range(0, 1);
    const auto height =
        float(blend(rule_.size.low, rule_.size.high, size_draw * std::sqrt(size_draw)));
    if (!survey_.has_room(place, rule_.on, rule_.clearance * height)) return;
    const SampledGround& ground = survey_.ground;
    glm::vec2 lean(0);
    if (rule_.tilt > 0 && rule_.on != Footing::water) {
      const glm::vec2 gradient = bilinear(ground.gradient, ground.lattice.cell_of(place));
      lean = -float(rule_.tilt) * gradient / std::max(glm::length(gradient) / steepest_lean, 1.0F);
    }
    objects.push_back(
        {at_height(place, 0.0), lean, height, random.range(0, 360), random.range(0, 1)});
  }

  const Scattering& rule_;
  Seed seed_;
  const Strokes& brushes_;
  const SiteSurvey& survey_;
  SiteFilter filter_;
  Field clumps_;     ///< empty if the rule has none
  glm::dvec2 cell_;  ///< metres
  float chance_;     ///< that a candidate is kept, at the mean density
};

}  // namespace

glm::mat3 Object::axes() const {
  const glm::vec2 turn = direction(rotation / 360);
  const glm::vec3 east = glm::normalize(glm::cross(up(), glm::vec3(turn.y, 0, turn.x)));
  return glm::mat3(east, up(), glm::cross(east, up())) * height;
}

std::vector<Object> scatter_objects(const Scattering& rule, Seed seed, double land_area,
                                    const Strokes& brushes, const SiteSurvey& survey,
                                    const Box& area) {
  constexpr double block_samples = 8;
  constexpr double square_metres_per_hectare = 1e4;
  const double density = std::min(rule.density / square_metres_per_hectare, rule.most / land_area);
  if (density == 0) return {};
  const Scatterer scatterer(rule, seed, density, brushes, survey);
  const double side = block_samples * survey.ground.lattice.spacing;
  const glm::dvec2 first = glm::floor(area.low / side);
  const glm::ivec2 blocks = glm::floor(area.high / side) - first + 1.0;
  std::vector<std::vector<Object>> lines(blocks.y);
  parallel_for(blocks.y, [&](int row) {
    for (int col = 0; col < blocks.x; ++col) {
      const glm::dvec2 index = first + glm::dvec2(col, row);
      const Box block{index * side, (index + 1.0) * side};
      if (block.overlaps(area)) scatterer.fill(block.clipped(area), lines[row]);
    }
  });
  std::vector<Object> objects;
  for (const std::vector<Object>& line : lines)
    objects.insert(objects.end(), line.begin(), line.end());
  return objects;
}

std::vector<Object> stand_objects(const Scattering& rule, const std::vector<Object>& objects,
                                  const SampledGround& ground) {
  std::vector<Object> standing;
  const Box area = ground.lattice.box();
  for (Object object : objects) {
    const glm::dvec2 place = on_map(object.position);
    if (!area.owns(place)) continue;
    object.position.y = ground.height_at(place) - rule.sink * object.height;
    if (rule.on == Footing::water)
      object.position.y +=
          std::max(on_triangles(ground.water_depth, ground.lattice.cell_of(place)), 0.0F);
    standing.push_back(object);
  }
  return standing;
}

}  // namespace comarca
