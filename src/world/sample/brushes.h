// Brush strokes on the finished land. Each sample depends only on the strokes that cover it.
#pragma once

#include "core/geometry/box_tree.h"
#include "core/geometry/stroke.h"
#include "core/pipeline/job.h"
#include "populate/ground/sampled_ground.h"
#include "populate/layers/layers.h"

namespace comarca {

struct GroundSource;

/// How fully a stroke acts at a distance from its line: wholly over the inner half of its width,
/// and not at all outside that width.
inline float stroke_weight(const Stroke& stroke, double distance) {
  return float(stroke.strength * smoothstep(stroke.width / 2, stroke.width / 4, distance));
}

inline bool changes_heights(StrokeKind kind) {
  return kind >= StrokeKind::raise && kind <= StrokeKind::ramp;
}

/// The edits of one landscape.
struct Edits {
  Strokes strokes;
  double floor = 0;  ///< the altitude of height 0
  BoxTree boxes;     ///< of the strokes
  /// What `smooth` and `ramp` need of the ground before them, at a spacing that their width fixes,
  /// so that they are the same at any resolution. It is null for other strokes.
  std::vector<std::shared_ptr<const Field>> targets{};
};

/// `source` with these edits. What `earlier` knows of the same land and strokes is kept.
GroundSource with_edits(GroundSource source, const Strokes& strokes, double floor,
                        const Edits* earlier, Job& job);

/// `area`, grown by the ground that the edits in it read.
Box ground_read_by(const Strokes& strokes, Box area);

/// Applies the edits that change heights. Roads, bridges, rivers, castles and the rims of lakes
/// keep their ground, and the edited land eases up or down to them.
void sculpt(const GroundSource& source, const Lattice& lattice, Grid<float>& height);

/// Applies one stroke that changes heights to `height`, a part of `ground`, and spares nothing.
void apply_brush(const Stroke& stroke, double floor, const Field& ground, const Lattice& lattice,
                 Grid<float>& height);

void paint_layers(const Strokes& strokes, const std::vector<Layer>& layers, const Lattice& lattice,
                  Grid<Weights>& weights);

}  // namespace comarca
