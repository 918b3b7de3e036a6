#include "populate/rock/rock_sites.h"

namespace comarca {

std::vector<Box> RockSites::openings() const {
  std::vector<Box> boxes(passages.size());
  std::ranges::transform(passages, boxes.begin(), &Passage::box);
  for (int i = 0; i < holes.size(); ++i) boxes.push_back(holes[i].box);
  return boxes;
}

Grid<float> RockSites::opening_gaps(const Lattice& lattice, const Grid<float>& height,
                                    float most) const {
  Grid<float> gaps(lattice.cols, lattice.rows, most);
  std::vector<VaultSection> sections;
  for (const Passage& passage : passages) {
    const double highest = passage.highest() + most;
    lattice.for_each_in(passage.box(), [&](int col, int row) {
      if (height(col, row) > highest) return;
      passage.find_sections(lattice.at(col, row), false, sections);
      gaps(col, row) = std::min(gaps(col, row), gap_to_space(sections, height(col, row)));
    });
  }
  for (int i = 0; i < holes.size(); ++i) {
    lattice.for_each_in(holes[i].box.grown(most), [&](int col, int row) {
      gaps(col, row) = std::min(gaps(col, row), float(gap_to_hole(holes[i], lattice.at(col, row))));
    });
  }
  return gaps;
}

bool RockSites::is_in_passage(glm::dvec3 point) const {
  std::vector<VaultSection> sections;
  return std::ranges::any_of(passages, [&](const Passage& passage) {
    passage.find_sections(on_map(point), false, sections);
    return gap_to_space(sections, float(point.y)) < 0;
  });
}

}  // namespace comarca
