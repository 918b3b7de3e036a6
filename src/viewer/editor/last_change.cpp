#include "viewer/editor/last_change.h"

namespace comarca {

void LastChange::follow(const World& world) {
  if (world.patch.ground == now_.patch.ground && world.patch.weights == now_.patch.weights &&
      world.region.woods == now_.woods)
    return;
  const Hash recipe = recipe_key(world.region.recipe);
  if (recipe != now_.recipe) before_ = now_;
  now_ = {recipe, world.patch, world.region.woods};
  touched_.reset();
}

const LastChange::Touched* LastChange::touched() {
  constexpr int most_cells = 256;  // along a side, of the grid that is outlined
  if (!before_.patch.ground || before_.patch.ground->lattice != now_.patch.ground->lattice)
    return nullptr;
  if (touched_) return &*touched_;
  const SampledGround& old = *before_.patch.ground;
  const SampledGround& ground = *now_.patch.ground;
  const Lattice coarse =
      lattice_over(ground.lattice.box(), std::min(most_cells, ground.lattice.cols));
  Grid<float> marks(coarse.cols, coarse.rows);
  int changed = 0;
  for (int i = 0; i < ground.height.size(); ++i) {
    const glm::dvec2 place = ground.lattice.at_index(i);
    if (old.height[i] == ground.height[i] && old.crops[i] == ground.crops[i] &&
        (*before_.patch.weights)[i] == (*now_.patch.weights)[i] &&
        (before_.woods == now_.woods ||
         before_.woods->canopy.at(place) == now_.woods->canopy.at(place)))
      continue;
    marks(coarse.nearest(place).x, coarse.nearest(place).y) = 1;
    ++changed;
  }
  constexpr float outlined = 0.2F;  // of the blurred marks
  return &touched_.emplace(Touched{outlines_above({coarse, blurred(std::move(marks), 1)}, outlined),
                                   double(changed) / ground.height.size()});
}

}  // namespace comarca
