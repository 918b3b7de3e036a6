#include "world/revise/seam.h"

#include "world/wrapped/copies.h"

namespace comarca {
namespace {

template <class Visit>
void for_each_list(Country& country, Visit visit) {
  visit(country.terrain.rivers);
  visit(country.terrain.lakes);
  for_each_list(country.settlement, visit);
}

/// Pastes the samples in `changed` over all of their copies.
template <class T>
void repeat_part(const Box& changed, Period period, const Lattice& lattice, Grid<T>& grid) {
  if (grid.empty()) return;
  for (const glm::dvec2 shift : period.shifts(changed, lattice.box())) {
    const glm::ivec2 step = glm::round(shift / lattice.cell_size());
    lattice.for_each_in(changed, [&](int col, int row) {
      if (grid.contains(col + step.x, row + step.y))
        grid(col + step.x, row + step.y) = grid(col, row);
    });
  }
}

/// Trees are kept only on the map, so those that were replanted beyond it replace their copies.
void fold_trees(const RevisionTask& task, std::vector<Tree>& trees) {
  const Box map = task.recipe.map.box();
  const Period period = task.recipe.map.period();
  const std::vector<glm::dvec2> shifts = period.shifts(task.zone().lattice().box(), map);
  if (shifts.empty()) return;
  std::erase_if(trees, [&](const Tree& tree) {
    const glm::dvec2 place = on_map(tree.position);
    return !task.is_disturbed(place) && std::ranges::any_of(shifts, [&](glm::dvec2 shift) {
      return task.is_disturbed(place - shift);
    });
  });
  for (Tree& tree : trees)
    tree.position = at_height(period.wrapped(on_map(tree.position)), tree.position.y);
  sort_southward(trees);
}

}  // namespace

void fold_country(Country& country, Period period, glm::dvec2 place) {
  for_each_list(country, [&](auto& list) { list = folded_round(list, period, place); });
}

void unfold_country(const RevisionTask& task, LayerCounts before) {
  const Period period = task.recipe.map.period();
  Country& country = task.country;
  DrainedTerrain& terrain = country.terrain;
  const Box area = terrain.lattice.box();
  for_each_list(country, [&](auto& list) { list = unfolded(std::move(list), period, area); });
  if (task.zone().empty()) return;

  const Box changed = task.zone().lattice().box();
  repeat_part(changed, period, terrain.height.lattice, terrain.height.values);
  repeat_part(changed, period, terrain.lattice, terrain.lake_level);
  repeat_part(changed, period, terrain.lattice, terrain.dry);
  for (auto& field : terrain.fields.grids)
    repeat_part(changed, period, terrain.lattice, field.second);

  for (std::size_t i = before.streams, end = terrain.streams.size(); i < end; ++i) {
    const StreamLayer layer = terrain.streams[i];
    for (const glm::dvec2 shift : period.shifts(layer.box(), area))
      terrain.streams.emplace_back(layer).shift = shift;
  }
  auto& imposed = country.climate.imposed;
  for (std::size_t i = before.climates, end = imposed.size(); i < end; ++i) {
    for (const glm::dvec2 shift : period.shifts(imposed[i]->share.lattice.box(), area)) {
      ImposedClimate copy = *imposed[i];
      copy.share.lattice = moved(copy.share.lattice, shift);
      imposed.push_back(std::make_shared<const ImposedClimate>(std::move(copy)));
    }
  }
  if (!country.woods) return;
  Woods& woods = *country.woods;
  repeat_part(changed, period, woods.cells, woods.forest);
  repeat_part(changed, period, woods.canopy.lattice, woods.canopy.values);
  fold_trees(task, woods.trees);
}

}  // namespace comarca
