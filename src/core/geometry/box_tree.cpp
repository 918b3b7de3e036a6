#include "core/geometry/box_tree.h"

#include <algorithm>

namespace comarca {
namespace {

/// Calls `visit(begin, middle, end)` for a run and, where that returns true, for both of its
/// halves.
template <class Visit>
void descend(int count, Visit visit) {
  for (std::vector<std::pair<int, int>> runs{{0, count}}; !runs.empty();) {
    const auto [begin, end] = runs.back();
    runs.pop_back();
    const int middle = (begin + end) / 2;
    if (begin < end && visit(begin, middle, end))
      runs.insert(runs.end(), {{begin, middle}, {middle + 1, end}});
  }
}

}  // namespace

BoxTree::BoxTree(const std::vector<Box>& boxes) {
  nodes_.reserve(boxes.size());
  for (const Box& box : boxes) nodes_.push_back({box, box, int(nodes_.size())});
  descend(int(nodes_.size()), [&](int begin, int middle, int end) {
    Box run = nodes_[begin].own;
    for (int i = begin; i < end; ++i) run = run.joined(nodes_[i].own);
    const int axis = int(run.size().y > run.size().x);
    std::nth_element(
        nodes_.begin() + begin, nodes_.begin() + middle, nodes_.begin() + end,
        [&](const Node& a, const Node& b) { return a.own.low[axis] < b.own.low[axis]; });
    nodes_[middle].run = run;
    return true;
  });
}

std::vector<int> BoxTree::overlapping(const Box& area) const {
  std::vector<int> found;
  descend(int(nodes_.size()), [&](int /*begin*/, int middle, int /*end*/) {
    const Node& node = nodes_[middle];
    if (node.own.overlaps(area)) found.push_back(node.index);
    return node.run.overlaps(area);
  });
  std::ranges::sort(found);
  return found;
}

}  // namespace comarca
