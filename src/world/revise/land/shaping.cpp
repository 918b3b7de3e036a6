// Each form moves the smoothed ground toward a target and leaves the detail on top, so that the old
// spurs and gullies run on into the new slopes.
#include "world/revise/land/shaping.h"

#include <fmt/format.h>

#include "noise/noise.h"
#include "terrain/sketch/outlines.h"

namespace comarca {
namespace {

constexpr float least_land_height = 1.5F;  // metres above the sea

Grid<float> noise_over(const LocalGround& ground, double metres, Seed seed) {
  return sample_fbm(std::max(metres, 6.0 * ground.cell), 3, seed, ground.lattice);
}

/// Erosion in proportion to the change in height, but not under the sea.
Grid<float> erosion_by_change(const LocalGround& ground) {
  constexpr float slight_change = 1;  // metres
  constexpr float full_change = 18;
  constexpr float shore_height = 6;
  return map_grids(
      [sea = ground.sea_level](float now, float before) {
        return smoothstep(slight_change, full_change, std::abs(now - before)) *
               smoothstep(0.0F, shore_height, now - sea);
      },
      ground.height, ground.before);
}

/// The nearest point of a revision's line, for each cell.
struct LineFields {
  Grid<float> distance;  ///< metres
  Grid<float> target;    ///< the height that is asked for there
};

LineFields line_fields(const RevisionTask& task, const LocalGround& ground) {
  const Stroke& line = task.revision;
  const auto half_width = float(line.width / 2);
  LineFields fields{
      map_grids([&](float away) { return away + half_width; }, task.zone().distance.values),
      {ground.lattice.cols, ground.lattice.rows, wanted_height(task, line.points[0])}};
  if (line.heights.size() == 1) return fields;
  // Inside a bend the nearest point jumps, and its height with it.
  constexpr double smoothing_cells = 3;
  fields.target = smoothed(
      make_grid(ground.lattice.cols, ground.lattice.rows,
                [&](int col, int row) { return wanted_height(task, ground.lattice.at(col, row)); }),
      smoothing_cells);
  return fields;
}

/// Metres from a line to the foot of its slopes. They spread beyond its width to keep to a natural
/// grade, as far as the reach allows.
double slope_length(const RevisionTask& task, const LocalGround& ground) {
  constexpr double run_per_rise = 2.8;
  constexpr double least_widths = 0.8;
  constexpr double usable_share = 0.8;
  const Stroke& line = task.revision;
  double greatest = 0;
  for (const glm::dvec2 place : stations_along(line, 4 * ground.cell)) {
    greatest = std::max<double>(greatest,
                                std::abs(wanted_height(task, place) -
                                         bilinear(ground.before, ground.lattice.cell_of(place))));
  }
  return std::min(std::max(run_per_rise * greatest, least_widths * line.width),
                  line.width / 2 + usable_share * task.zone().usable_reach());
}

/// Moves the smoothed ground to a line's heights. `profile` gives the share of that move, from 1
/// on the line to 0 at a `distance / length` of 1.
template <class Profile>
double bend_to_line(const RevisionTask& task, float kept_detail, Profile profile,
                    LocalGround& ground) {
  constexpr float spur_swing = 0.5F;  // of the slope's length
  const double length = slope_length(task, ground);
  const LineFields line = line_fields(task, ground);
  const Grid<float> broad = smoothed(ground.before, length / 5 / ground.cell);
  const Grid<float> spurs =
      sample_fbm(std::max(length, 8.0 * ground.cell), 2, mix(task.seed(), "spurs"), ground.lattice);
  for (int i = 0; i < broad.size(); ++i) {
    const float away = line.distance[i] / float(length) * (1 - spur_swing * spurs[i]);
    const float share = profile(saturate(away)) * ground.fade[i];
    ground.height[i] += share * (line.target[i] - broad[i]) -
                        share * (1 - kept_detail) * (ground.before[i] - broad[i]);
  }
  return length;
}

/// The smooth surface that spans the ground where `edge` is negative, like a stretched membrane.
Grid<float> membrane_over(const LocalGround& ground, const Grid<float>& edge) {
  constexpr int passes_per_scale = 3;
  Grid<float> surface = ground.before;
  for (int cells = int(std::bit_ceil(unsigned(1 - std::ranges::min(edge) / ground.cell)));
       cells > 0; cells /= 2) {
    for (int pass = 0; pass < passes_per_scale; ++pass) {
      surface =
          map_grids([](float away, float smooth, float rim) { return away < 0 ? smooth : rim; },
                    edge, smoothed(surface, cells / 2.0), ground.before);
    }
  }
  return surface;
}

Volcano volcano_of(const RevisionTask& task, const LocalGround& ground) {
  const double radius = slope_length(task, ground);
  return {task.revision.points[0], radius,
          std::max(task.recipe.volcanoes.crater * task.revision.width / 2, 2.0 * ground.cell),
          wanted_height(task, task.revision.points[0]), task.seed()};
}

double size_of_outline(const RevisionTask& task) {
  return std::sqrt(std::abs(area_of(without_self_overlap(task.revision.points))));
}

}  // namespace

float wanted_height(const RevisionTask& task, glm::dvec2 place) {
  const MapParams& map = task.recipe.map;
  const double altitude = task.revision.height_at(task.revision.nearest(place));
  return float(std::clamp(altitude - map.floor, 0.0, map.relief));
}

Grid<float> edge_distances(const RevisionTask& task, const LocalGround& ground) {
  constexpr double wander = 0.26;        // of the outline's size, for a noise of 1
  constexpr double widest_wander = 80;   // metres
  constexpr float outward_bias = 0.15F;  // so that the outline itself is nearly all covered
  const double size = size_of_outline(task);
  const auto swing = float(task.revision.pinned ? 0 : std::min(wander * size, widest_wander));
  const Grid<float> inside =
      signed_distances(without_self_overlap(task.revision.points), ground.lattice,
                       std::min(size / 2, 40.0 * ground.cell));
  const Grid<float> edge = map_grids([](float near, float far) { return near < 0 ? near : far; },
                                     inside, task.zone().distance.values);
  return map_grids([&](float away, float noise) { return away + swing * (noise - outward_bias); },
                   blurred(edge, 1), noise_over(ground, size / 2, mix(task.seed(), "edge")));
}

NewForm raise_ridge(const RevisionTask& task, LocalGround& ground) {
  constexpr float kept_detail = 0.5F;
  const double length = bend_to_line(
      task, kept_detail, [](float away) { return square(1 - away) * (1 + 0.6F * away); }, ground);
  return {erosion_by_change(ground), length};
}

void restore_crest(const RevisionTask& task, LocalGround& ground) {
  const Stroke& line = task.revision;
  const double length = slope_length(task, ground);
  Grid<glm::vec2> errors(ground.lattice.cols, ground.lattice.rows, glm::vec2(0));  // sum, weight
  for (const glm::dvec2 place :
       stations_along(line, std::max<double>(line.width / 4, ground.cell))) {
    float highest = ground.height_at(place);
    ground.lattice.for_each_in(Box{place, place}.grown(line.width / 4), [&](int col, int row) {
      if (glm::distance(ground.lattice.at(col, row), place) < line.width / 4)
        highest = std::max(highest, ground.height(col, row));
    });
    const glm::vec2 error(wanted_height(task, place) - highest, 1);
    ground.lattice.for_each_in(Box{place, place}.grown(length), [&](int col, int row) {
      const double away = glm::distance(ground.lattice.at(col, row), place);
      errors(col, row) += error * float(square(smoothstep(length, 0.0, away)));
    });
  }
  for (int i = 0; i < errors.size(); ++i) {
    const float away = task.zone().distance.values[i] + float(line.width / 2);
    if (errors[i].y > 0)
      ground.height[i] +=
          errors[i].x / errors[i].y * smoothstep(float(length), 0.0F, away) * ground.fade[i];
  }
}

NewForm lower_valley(const RevisionTask& task, LocalGround& ground) {
  constexpr float kept_detail = 0.25F;
  constexpr float floor_share = 0.03F;  // of the slope's length
  const double length = bend_to_line(
      task, kept_detail, [](float away) { return smoothstep(1.0F, floor_share, away); }, ground);
  ground.height =
      map_grids([lowest = ground.sea_level + least_land_height](
                    float now, float before) { return std::min(std::max(now, lowest), before); },
                ground.height, ground.before);
  const auto floor = float(task.revision.width / 2);
  return {
      map_grids([&](float erosion, float away) { return erosion * smoothstep(-floor, 0.0F, away); },
                erosion_by_change(ground), task.zone().distance.values),
      length};
}

NewForm raise_volcano(const RevisionTask& task, LocalGround& ground) {
  constexpr float youth = 0.6F;  // the share of erosion that a new cone has had
  const Volcano volcano = volcano_of(task, ground);
  raise_cone(volcano, ground.lattice, ground.height);
  ground.height =
      map_grids([](float now, float before, float fade) { return blend(before, now, fade); },
                ground.height, ground.before, ground.fade);
  return {map_grids([](float erosion) { return youth * erosion; }, erosion_by_change(ground)),
          volcano.radius / 2};
}

Mask cut_crater(const RevisionTask& task, LocalGround& ground) {
  constexpr double depth = 0.55;  // crater radii
  constexpr double rim_radii = 2.2;
  const Volcano volcano = volcano_of(task, ground);
  Mask crater(ground.lattice.cols, ground.lattice.rows);
  for (int i = 0; i < crater.size(); ++i) {
    const double away =
        glm::distance(ground.lattice.at_index(i), volcano.centre) / volcano.crater_radius;
    if (away > rim_radii) continue;
    const double bowl =
        volcano.summit - depth * volcano.crater_radius * std::abs(1 - std::min(away * away, away));
    ground.set(i, blend(ground.height[i], float(bowl), float(smoothstep(rim_radii, 1.0, away))));
    crater[i] = 1;
  }
  return crater;
}

float level_within_reach(RevisionTask& task, const Grid<float>& edge, float wanted,
                         const char* consequence, const LocalGround& ground) {
  constexpr float steepest_bank = 0.45F;  // its mean grade
  constexpr float least_step = 15;        // metres that even the narrowest bank may rise
  double sum = 0;
  int cells = 0;
  for (int i = 0; i < edge.size(); ++i) {
    if (std::abs(edge[i]) > ground.cell) continue;
    sum += ground.before[i];
    ++cells;
  }
  if (cells == 0) return wanted;
  const auto rim = float(sum / cells);
  const float step = std::max(steepest_bank * float(task.zone().usable_reach()), least_step);
  if (std::abs(wanted - rim) <= step) return wanted;
  task.remark_short_reach(
      fmt::format("would lie {:.0f} m {} the land round it, which needs wider banks, so {}.",
                  std::abs(wanted - rim), wanted < rim ? "below" : "above", consequence),
      task.zone().guard() + std::abs(wanted - rim) / steepest_bank);
  return std::clamp(wanted, rim - step, rim + step);
}

NewForm level_area(const RevisionTask& task, const Grid<float>& edge, float level, float depth,
                   LocalGround& ground) {
  constexpr float bank_grade = 0.24F;   // the mean grade that is added to the ground beside it
  constexpr float shore_grade = 0.09F;  // at the water's edge
  constexpr float shore_height = 2.5F;  // metres that the shore rises at that grade
  constexpr float spur_swing = 0.7F;    // of the bank's width
  constexpr float swell_height = 5;     // metres, of a plain, for a noise of 1
  constexpr double detail_cells = 4;
  const float narrowest = 4 * ground.cell;
  const float widest = std::max(float(task.zone().usable_reach()), narrowest);
  const Grid<float> broad = smoothed(ground.before, detail_cells);
  const Grid<float> spurs = noise_over(ground, widest / 2, mix(task.seed(), "spurs"));
  const Grid<float> steps = smoothed(
      map_grids([&](float here) { return std::abs(here - level); }, broad), 2 * detail_cells);
  for (int i = 0; i < edge.size(); ++i) {
    const float shore = shore_grade * std::abs(edge[i]);
    const float limit = edge[i] < 0 ? -depth : shore_height;
    const float target = depth > 0 ? level + limit * shore / (std::abs(limit) + shore)
                                   : level + swell_height * spurs[i];
    const float bank = std::min(narrowest + steps[i] / bank_grade, widest);
    const float away = saturate(edge[i] / bank * (1 - spur_swing * spurs[i]));
    const float share =
        square(1 - away) * (1 + away) * (edge[i] < 0 ? ground.freedom : ground.fade)[i];
    ground.height[i] += share * (target - broad[i]) - square(share) * (ground.before[i] - broad[i]);
  }
  return {map_grids(
              [&](float erosion, float away) {
                return erosion * smoothstep(ground.cell, 1.5F * narrowest, away);
              },
              erosion_by_change(ground), edge),
          8.0 * narrowest};
}

NewForm shift_landform(RevisionTask& task, LocalGround& ground) {
  Path moved = task.revision.points;
  for (glm::dvec2& corner : moved) corner += task.revision.by;
  const double margin = task.zone().usable_reach() / 4;
  if (const double needed = task.zone().reach_for(moved, margin); needed > task.zone().reach) {
    task.remark_short_reach("moves its landform to the edge of its zone, where it fades out.",
                            needed + margin);
  }
  const Grid<float> edge = edge_distances(task, ground);
  const Grid<float> base = membrane_over(ground, edge);
  // The landform ends in a crease at its outline, which a blur near there rounds off.
  const Grid<float> sharp = map_grids(std::minus<>(), ground.before, base);
  const Grid<float> landform = map_grids(
      [&](float away, float exact, float soft) {
        return blend(exact, soft, smoothstep(-6 * ground.cell, 0.0F, away));
      },
      edge, sharp, smoothed(sharp, 2.5));
  const glm::dvec2 cells = task.revision.by / ground.lattice.spacing;
  Grid<float> erosion(edge.cols(), edge.rows());
  for (int i = 0; i < edge.size(); ++i) {
    const glm::dvec2 source = glm::dvec2(edge.cell(i)) - cells;
    ground.height[i] += ground.fade[i] * (bilinear(landform, source) - landform[i]);
    // The ground that was uncovered is smooth, and the landform is eroded already.
    const auto inside = [&](float away) {
      return smoothstep(2 * ground.cell, -3 * ground.cell, away);
    };
    erosion[i] = inside(edge[i]) * (1 - inside(bilinear(edge, source))) * ground.fade[i];
  }
  return {std::move(erosion), size_of_outline(task) / 2};
}

NewForm redraw_landform(const RevisionTask& task, LocalGround& ground) {
  constexpr double longest_wave = 900;  // metres: wider forms are the country's, and stay
  constexpr float noise_gain = 3.6F;    // gives the noise a standard deviation of about 1
  constexpr float shore_height = 10;    // metres: lower ground stays, and the coast with it
  const double wave = std::min(size_of_outline(task) * 0.6, longest_wave);
  const double cells = wave / 3 / ground.cell;
  const Grid<float> edge = edge_distances(task, ground);
  const Grid<float> broad = smoothed(ground.before, cells);
  const Grid<float> variance = smoothed(
      map_grids([](float here, float mean) { return square(here - mean); }, ground.before, broad),
      cells);
  const Grid<float> hills = noise_over(ground, wave, mix(task.seed(), "hills"));
  const float border = std::min(float(wave / 4), float(task.zone().usable_reach()));
  Grid<float> shares(edge.cols(), edge.rows());
  for (int i = 0; i < edge.size(); ++i) {
    const float above = ground.before[i] - std::max(ground.sea_level, ground.lake[i]);
    shares[i] = smoothstep(border, -border / 2, edge[i]) * smoothstep(0.0F, shore_height, above) *
                ground.fade[i];
    const float drawn = broad[i] + noise_gain * hills[i] * std::sqrt(std::max(variance[i], 0.0F));
    ground.height[i] =
        blend(ground.before[i], std::max(drawn, ground.sea_level + shore_height / 2), shares[i]);
  }
  return {std::move(shares), wave};
}

void apply_brush(const RevisionTask& task, LocalGround& ground) {
  Grid<float> brushed = ground.before;
  apply_brush(task.revision, task.recipe.map.floor, task.terrain().height, ground.lattice, brushed);
  for (int i = 0; i < brushed.size(); ++i) ground.set(i, brushed[i]);
}

}  // namespace comarca
