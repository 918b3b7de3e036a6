#include "core/geometry/period.h"

namespace comarca {

glm::dvec2 Period::wrapped(glm::dvec2 place) const {
  for (const int axis : {0, 1}) {
    if (wraps(axis)) place[axis] -= std::floor(place[axis] / size[axis]) * size[axis];
  }
  return place;
}

glm::dvec2 Period::whole_periods(glm::dvec2 step) const {
  for (const int axis : {0, 1})
    step[axis] = wraps(axis) ? std::round(step[axis] / size[axis]) * size[axis] : 0;
  return step;
}

Box Period::grown(const Box& box, double margin) const {
  const glm::dvec2 more = glm::sign(size) * margin;
  return {box.low - more, box.high + more};
}

std::vector<glm::dvec2> Period::shifts(const Box& box, const Box& area) const {
  glm::ivec2 first(0);
  glm::ivec2 last(0);
  for (const int axis : {0, 1}) {
    if (!wraps(axis)) continue;
    first[axis] = int(std::ceil((area.low[axis] - box.high[axis]) / size[axis]));
    last[axis] = int(std::floor((area.high[axis] - box.low[axis]) / size[axis]));
  }
  std::vector<glm::dvec2> found;
  for (int row = first.y; row <= last.y; ++row) {
    for (int col = first.x; col <= last.x; ++col) {
      if (col != 0 || row != 0) found.push_back(glm::dvec2(col, row) * size);
    }
  }
  return found;
}

Box Period::with_copies(const Box& box, const Box& area) const {
  Box all = box;
  for (const glm::dvec2 shift : shifts(box, area))
    all = all.joined({box.low + shift, box.high + shift});
  return all;
}

glm::dvec2 Period::fitted(glm::dvec2 waves) const {
  for (const int axis : {0, 1}) {
    if (wraps(axis)) waves[axis] = std::round(waves[axis] * size[axis]) / size[axis];
  }
  return waves;
}

glm::ivec2 Period::cells(const Lattice& lattice) const {
  return glm::max(glm::round(size / lattice.cell_size()), glm::sign(size));
}

Lattice Period::once(Lattice lattice) const {
  const glm::ivec2 count = cells(lattice);
  if (wraps(0)) std::tie(lattice.first_col, lattice.cols) = std::pair(0, count.x);
  if (wraps(1)) std::tie(lattice.first_row, lattice.rows) = std::pair(0, count.y);
  return lattice;
}

Lattice Period::dividing(const Box& area, double spacing) const {
  if (!any()) return lattice_around(area, spacing);
  const glm::ivec2 count = cells({spacing});
  glm::dvec2 cell(spacing);
  for (const int axis : {0, 1}) {
    if (wraps(axis)) cell[axis] = size[axis] / count[axis];
  }
  Lattice lattice = lattice_around({area.low / cell, area.high / cell}, 1);
  lattice.spacing = cell.x;
  lattice.stretch = cell.y / cell.x;
  return lattice;
}

Lattice moved(Lattice lattice, glm::dvec2 shift) {
  constexpr double phase_steps = 0x1p24;  // coarse enough to absorb the division's rounding
  const glm::dvec2 cells = glm::round(shift / lattice.cell_size() * phase_steps) / phase_steps;
  const glm::dvec2 whole = glm::round(cells);
  lattice.first_col += std::int64_t(whole.x);
  lattice.first_row += std::int64_t(whole.y);
  lattice.phase += cells - whole;
  return lattice;
}

}  // namespace comarca
