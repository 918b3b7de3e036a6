#include "terrain/hydrology/stream_tree.h"

namespace comarca {
namespace {

/// Laplacian smoothing along each stream. At a confluence, the larger branch is the one that goes
/// on.
void round_steps(StreamTree& nodes) {
  constexpr int passes = 4;
  std::vector<glm::vec2> before(nodes.size());
  for (int pass = 0; pass < passes; ++pass) {
    std::ranges::transform(nodes, before.begin(), &StreamNode::place);
    for (int i = 0; i < std::ssize(nodes); ++i) {
      StreamNode& node = nodes[i];
      if (node.next != i)
        node.place = (2.0F * before[i] + before[node.next] + before[node.previous]) / 4.0F;
    }
  }
}

}  // namespace

StreamTree trace_streams(const Drainage& drainage, const Grid<float>& least_area) {
  constexpr int none = -1;
  const Grid<int>& receiver = drainage.receiver;
  Mask is_stream = map_grids([](float area, float least) { return std::uint8_t(area >= least); },
                             drainage.area, least_area);
  Grid<int> node_of(receiver.cols(), receiver.rows(), none);
  StreamTree nodes;
  const auto add_node = [&](int cell) {
    const int index = node_of[cell] = int(nodes.size());
    nodes.push_back({cell, index, index, drainage.area[cell], receiver.cell(cell)});
  };
  for (const int cell : drainage.order) {
    if (is_stream[cell] == 0) continue;
    is_stream[receiver[cell]] = 1;
    add_node(cell);
  }
  for (int i = 0, inland = int(nodes.size()); i < inland; ++i) {
    const int below = receiver[nodes[i].cell];
    if (node_of[below] == none) add_node(below);
    const int next = nodes[i].next = node_of[below];
    int& largest = nodes[next].previous;
    if (largest == next || nodes[i].area > nodes[largest].area) largest = i;
  }
  round_steps(nodes);
  return nodes;
}

}  // namespace comarca
