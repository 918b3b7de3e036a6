#include "terrain/refine/layered_cuts.h"

namespace comarca {
namespace {

/// The samples on which a layer may have any weight.
Lattice reached(const StreamLayer& layer, const Lattice& lattice) {
  if (!layer.weight) return lattice;
  const auto [first, end] = lattice.span_of(layer.box());
  return lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
}

CutRules rules_for(const StreamLayer& layer, CutRules rules) {
  if (rules.ground)
    rules.ground = [ground = rules.ground, shift = layer.shift](const Lattice& lattice) {
      return ground(moved(lattice, shift));
    };
  return rules;
}

}  // namespace

LayeredCuts::LayeredCuts(const RefinementTask& task, const Lattice& lattice) {
  constexpr double usual_detail = 0.5;
  // The largest cell of the streams added to a file, as a share of the file's own cell.
  constexpr double imported_share = 0.6;
  const Detail& detail = task.detail;
  const CutRules rules{float(detail.params.detail / usual_detail),
                       detail.known_spacing * (detail.is_imported ? imported_share : 1.5),
                       task.unrefined};
  for (const StreamLayer& layer : task.terrain.streams) {
    if (const Lattice part = reached(layer, lattice); part.cols > 0 && part.rows > 0)
      layers_.push_back(
          {layer, {*layer.streams, rules_for(layer, rules), moved(part, -layer.shift)}});
  }
}

StreamCuts LayeredCuts::cut(const Lattice& lattice) const {
  if (layers_.size() == 1 && !layers_[0].layer.weight) return layers_[0].cutter.cut(lattice);
  const Grid<float> zeros(lattice.cols, lattice.rows);
  StreamCuts sums{zeros, zeros, zeros};
  for (const auto& [layer, cutter] : layers_) {
    const Lattice part = reached(layer, lattice);
    if (part.cols == 0 || part.rows == 0) continue;
    const Lattice own = moved(part, -layer.shift);
    const StreamCuts cuts = cutter.cut(own);
    const Grid<float> weights =
        layer.weight ? layer.weight(own) : Grid<float>(part.cols, part.rows, 1);
    for (const auto grid : {&StreamCuts::valleys, &StreamCuts::channels, &StreamCuts::brooks}) {
      Field sum{lattice, std::move(sums.*grid)};
      sum.values.paste(
          map_grids(
              [fade = layer.replaces ? 1.0F : 0.0F](float old, float depth, float weight) {
                return old * (1 - fade * weight) + depth * weight;
              },
              sum.crop(part), cuts.*grid, weights),
          int(part.first_col - lattice.first_col), int(part.first_row - lattice.first_row));
      sums.*grid = std::move(sum.values);
    }
  }
  return sums;
}

}  // namespace comarca
