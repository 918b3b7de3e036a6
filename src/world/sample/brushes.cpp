#include "world/sample/brushes.h"

#include "core/geometry/tiled_field.h"
#include "world/sample/ground_source.h"

namespace comarca {
namespace {

// In stroke widths.
constexpr double smoothing_spacing = 1.0 / 12;
constexpr int smoothing_radius = 2;  // of those cells
constexpr double smoothing_reach = (2 * smoothing_radius + 3) * smoothing_spacing;

/// Calls `visit(col, row, weight, run)` for each sample that a stroke covers. `run` is the share of
/// the stroke's length before the nearest point.
template <class Visit>
void for_each_covered(const Strokes::Entry& stroke, const Lattice& lattice, Visit visit) {
  const auto [first, end] = lattice.span_of(stroke.box);
  if (first.x >= end.x || first.y >= end.y) return;
  const Lattice part = lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const std::vector<double> along = distances_along(stroke.points);
  std::vector<glm::dvec3> line;
  for (std::size_t i = 0; i < along.size(); ++i)
    line.push_back(at_height(stroke.points[i], along[i] / std::max(along.back(), 1e-9)));
  if (line.size() == 1) line.push_back(line[0]);
  Grid<glm::dvec2> nearest(part.cols, part.rows, {stroke.width, 0});  // distance, run
  sweep(
      line, part, [&](int /*segment*/) { return stroke.width / 2; },
      [&](int col, int row, const Projection& to) {
        if (to.distance < nearest(col, row).x)
          nearest(col, row) = {to.distance,
                               blend(line[to.segment].y, line[to.segment + 1].y, to.along)};
      });
  for (int row = 0; row < part.rows; ++row) {
    for (int col = 0; col < part.cols; ++col) {
      const float weight = stroke_weight(stroke, nearest(col, row).x);
      if (weight > 0) visit(first.x + col, first.y + row, weight, float(nearest(col, row).y));
    }
  }
}

/// The ground that a `smooth` or a `ramp` reads: all round the first, and both ends of the second.
std::vector<Field> read_ground(const Sampler& ground, const Strokes::Entry& stroke) {
  constexpr double most_cells = 1024;
  const auto on = [&](const Lattice& lattice) { return Field{lattice, ground(lattice)}; };
  if (stroke.kind == StrokeKind::ramp)
    return {on(lattice_from(stroke.points.front(), {1, 1}, 1)),
            on(lattice_from(stroke.points.back(), {1, 1}, 1))};
  const glm::dvec2 size = stroke.box.size();
  const double spacing =
      std::max(smoothing_spacing * stroke.width, std::max(size.x, size.y) / most_cells);
  return {on(lattice_around(stroke.box, spacing).grown(2 * smoothing_radius + 2))};
}

std::shared_ptr<const Field> target_from(std::vector<Field> read, const Stroke& stroke) {
  if (stroke.kind == StrokeKind::smooth)
    return std::make_shared<const Field>(
        Field{read[0].lattice, blurred(std::move(read[0].values), smoothing_radius)});
  Grid<float> ends(2, 1);
  for (const int end : {0, 1}) ends[end] = read[end].values[0];
  return std::make_shared<const Field>(Field{{}, std::move(ends)});
}

bool reads_ground(const Stroke& stroke) {
  return stroke.kind == StrokeKind::smooth || stroke.kind == StrokeKind::ramp;
}

/// The highest lake whose shore lies beside a place that is itself outside the lake's cells.
float lake_beside(const DrainedTerrain& terrain, glm::dvec2 place) {
  const glm::ivec2 cell = terrain.lattice.nearest(place);
  if (terrain.lake_level(cell.x, cell.y) > no_water) return no_water;
  float level = no_water;
  for (const glm::ivec2 side : neighbours)
    level = std::max(level, terrain.lake_level.clamped(cell.x + side.x, cell.y + side.y));
  return level;
}

void keep_sound(const GroundSource& source, const Lattice& lattice, const Grid<float>& before,
                Grid<float>& height) {
  // In metres.
  constexpr float verge = 1.5F;
  constexpr float shortest_slope = 3;
  constexpr float longest_slope = 60;
  constexpr float lake_freeboard = 0.3F;

  constexpr float run_per_rise = 1.4F;
  const DrainedTerrain& terrain = *source.terrain;
  const Settlement& settlement = *source.settlement;
  Grid<float> clearances = bank_distances(terrain.rivers, lattice, verge + longest_slope);
  const auto keep = [&](std::span<const glm::dvec3> course, double paved) {
    sweep(
        course, lattice, [&](int /*segment*/) { return paved + verge + longest_slope; },
        [&](int col, int row, const Projection& to) {
          clearances(col, row) = std::min(clearances(col, row), float(to.distance - paved));
        });
  };
  for (const Road& road : settlement.roads) keep(road.own(), settlement.road_width / 2);
  for (const Bridge& bridge : settlement.bridges) keep(bridge.deck, bridge.width / 2);
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float& here = height(col, row);
    const float old = before(col, row);
    if (here == old) return;
    const glm::dvec2 place = lattice.at(col, row);
    float clearance = clearances(col, row);
    for (const Castle& castle : settlement.castles) {
      clearance = std::min(clearance, float(glm::distance(on_map(castle.position), place) -
                                            plateau_radii * castle.radius));
    }
    const float slope =
        std::min(shortest_slope + run_per_rise * std::abs(here - old), longest_slope);
    const float kept = smoothstep(verge + slope, verge, clearance);
    here = std::max(kept > 0 ? blend(old, here, 1 - kept) : here,
                    std::min(old, lake_beside(terrain, place) + lake_freeboard));
  });
}

/// Changes `height` by one stroke. `target` is its entry of `Edits::targets`.
void apply_stroke(const Strokes::Entry& stroke, const Field* target, double floor,
                  const Lattice& lattice, Grid<float>& height) {
  const float amount = stroke.heights.empty() ? 0 : float(stroke.heights[0]);
  const auto [first, end] = lattice.span_of(stroke.box);
  Grid<float> smooth;
  if (stroke.kind == StrokeKind::smooth && first.x < end.x && first.y < end.y) {
    smooth =
        resample(target->values, target->lattice,
                 lattice.part(first.x, first.y, end.x - first.x, end.y - first.y), Filter::smooth);
  }
  for_each_covered(stroke, lattice, [&, corner = first](int col, int row, float weight, float run) {
    float& here = height(col, row);
    switch (stroke.kind) {
      case StrokeKind::raise: here += weight * amount; break;
      case StrokeKind::lower: here -= weight * amount; break;
      case StrokeKind::flatten: here = blend(amount - float(floor), here, 1 - weight); break;
      case StrokeKind::ramp:
        here = blend(here, blend(target->values[0], target->values[1], run), weight);
        break;
      default: here = blend(here, smooth(col - corner.x, row - corner.y), weight);
    }
  });
}

}  // namespace

GroundSource with_edits(GroundSource source, const Strokes& strokes, double floor,
                        const Edits* earlier, Job& job) {
  const GroundSource plain = source;
  std::vector<Box> boxes(strokes.size());
  for (int i = 0; i < strokes.size(); ++i) boxes[i] = strokes[i].box;
  const auto edits = std::make_shared<Edits>(Edits{strokes, floor, BoxTree(boxes)});
  source.edits = edits;
  auto& targets = edits->targets;
  if (earlier != nullptr) {
    targets.assign(earlier->targets.begin(),
                   earlier->targets.begin() + common_prefix(earlier->strokes, strokes));
  }
  std::vector<int> readers;
  for (auto i = int(targets.size()); i < strokes.size(); ++i) {
    if (reads_ground(strokes[i]) && boxes[i].overlaps(source.terrain->height.lattice.box()))
      readers.push_back(i);
  }
  const Sampler unedited = [&](const Lattice& lattice) { return sample_heights(plain, lattice); };
  parallel_in_order(int(readers.size()), 4 * thread_count(), [&](int reader) -> Continuation {
    job.check();
    const int index = readers[reader];
    return [&, index, read = read_ground(unedited, strokes[index])]() mutable {
      // `sculpt` applies as many strokes as there are targets, so each sees only those before it.
      targets.resize(index);
      for (Field& part : read) sculpt(source, part.lattice, part.values);
      targets.push_back(target_from(std::move(read), strokes[index]));
      return true;
    };
  });
  targets.resize(strokes.size());
  return source;
}

Box ground_read_by(const Strokes& strokes, Box area) {
  std::vector<Box> read{area};
  for (int i = strokes.size() - 1; i >= 0; --i) {
    const Strokes::Entry& stroke = strokes[i];
    if (!reads_ground(stroke) || !stroke.box.overlaps(area)) continue;
    if (std::ranges::none_of(read, [&](const Box& box) { return box.overlaps(stroke.box); }))
      continue;
    read.push_back(stroke.box.grown(smoothing_reach * stroke.width));
    area = area.joined(read.back());
  }
  return area;
}

void sculpt(const GroundSource& source, const Lattice& lattice, Grid<float>& height) {
  const Edits& edits = *source.edits;
  Grid<float> before;
  for (const int i : edits.boxes.overlapping(lattice.box())) {
    if (i >= std::ssize(edits.targets)) break;
    const Strokes::Entry& stroke = edits.strokes[i];
    const Field* target = edits.targets[i].get();
    if (!changes_heights(stroke.kind) || (reads_ground(stroke) && target == nullptr)) continue;
    if (before.empty()) before = height;
    apply_stroke(stroke, target, edits.floor, lattice, height);
  }
  if (!before.empty()) keep_sound(source, lattice, before, height);
}

void apply_brush(const Stroke& stroke, double floor, const Field& ground, const Lattice& lattice,
                 Grid<float>& height) {
  const Strokes::Entry entry(stroke);
  const Sampler before = [&](const Lattice& onto) {
    return resample(ground.values, ground.lattice, onto, Filter::linear);
  };
  apply_stroke(
      entry, reads_ground(stroke) ? target_from(read_ground(before, entry), entry).get() : nullptr,
      floor, lattice, height);
}

void paint_layers(const Strokes& strokes, const std::vector<Layer>& layers, const Lattice& lattice,
                  Grid<Weights>& weights) {
  const Box box = lattice.box();
  for (int i = 0; i < strokes.size(); ++i) {
    const Strokes::Entry& stroke = strokes[i];
    if (stroke.kind != StrokeKind::paint || !stroke.box.overlaps(box)) continue;
    const auto layer = std::ranges::find(layers, stroke.target, &Layer::name) - layers.begin();
    for_each_covered(stroke, lattice, [&](int col, int row, float weight, float /*run*/) {
      int taken = 0;
      for (std::uint8_t& share : weights(col, row)) {
        const int part = round_to_int(float(share) * weight);
        share = std::uint8_t(share - part);
        taken += part;
      }
      weights(col, row)[layer] = std::uint8_t(weights(col, row)[layer] + taken);
    });
  }
}

}  // namespace comarca
