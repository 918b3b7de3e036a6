#include "world/revise/land/lake_outlets.h"

#include "world/revise/land/river_courses.h"

namespace comarca {
namespace {

using Cells = std::vector<int>;

std::vector<Cells> lakes_of(const LocalGround& ground) {
  return ground.connected_parts([&](int cell) { return ground.height[cell] < ground.lake[cell]; });
}

/// A test of whether a point of a river lies in the lake or on its shore.
auto nearness_to(const Cells& lake, const LocalGround& ground) {
  constexpr double near_cells = 2.5;
  Mask near(ground.lattice.cols, ground.lattice.rows);
  for (const int cell : lake) {
    const glm::dvec2 place = ground.lattice.at_index(cell);
    ground.lattice.for_each_in(Box{place, place}.grown(near_cells * ground.cell),
                               [&](int col, int row) { near(col, row) = 1; });
  }
  return [&ground, shore = std::move(near), box = ground.lattice.box()](glm::dvec3 point) {
    return box.contains(on_map(point)) && shore[ground.index_at(on_map(point))] != 0;
  };
}

/// Whether a river begins in the lake or passes through it.
bool has_outflow(const Cells& lake, const std::vector<River>& rivers, const LocalGround& ground) {
  const auto is_near = nearness_to(lake, ground);
  return std::ranges::any_of(rivers, [&](const River& river) {
    return !is_near(river.points.back()) && std::ranges::any_of(river.points, std::cref(is_near));
  });
}

bool reaches_rim(const Cells& lake, const LocalGround& ground) {
  return std::ranges::any_of(lake, [&](int cell) {
    const glm::ivec2 at = ground.height.cell(cell);
    return !ground.height.contains(at.x - 1, at.y - 1) ||
           !ground.height.contains(at.x + 1, at.y + 1);
  });
}

}  // namespace

LakeOutlets::LakeOutlets(const RevisionTask& task, const LocalGround& ground)
    : had_river_(ground.lattice.cols, ground.lattice.rows), had_rim_(had_river_) {
  for (const Cells& lake : lakes_of(ground)) {
    const bool has_river = has_outflow(lake, task.terrain().rivers, ground);
    const bool has_rim = reaches_rim(lake, ground);
    for (const int cell : lake) {
      had_river_[cell] = std::uint8_t(has_river);
      had_rim_[cell] = std::uint8_t(has_rim);
    }
  }
}

void LakeOutlets::restore(RevisionTask& task, LocalGround& ground) const {
  std::vector<Cells> parted = lakes_of(ground);
  std::erase_if(parted, [&](const Cells& lake) {
    const auto had = [&](const Mask& mask) {
      return std::ranges::any_of(lake, [&](int cell) { return mask[cell] != 0; });
    };
    const bool is_cut_off = had(had_river_) || (had(had_rim_) && !reaches_rim(lake, ground));
    return !is_cut_off || has_outflow(lake, task.terrain().rivers, ground);
  });
  if (parted.empty()) return;
  // Until a part drains, no stream may end in it.
  LocalGround searched = ground;
  for (const Cells& lake : parted) {
    for (const int cell : lake)
      std::tie(searched.height[cell], searched.lake[cell]) = std::pair(ground.lake[cell], no_water);
  }
  for (const Cells& lake : parted) {
    const auto is_near = nearness_to(lake, ground);
    const auto flows_in = [&](const River& river) { return is_near(river.points.back()); };
    WatercourseRequest request{
        {}, ground.lake[lake.front()], no_outfall, flows_in, task.recipe.water.river_width / 2};
    request.may_end_at_own_level = true;
    for (const int cell : lake) request.sources.push_back(ground.lattice.at_index(cell));
    const Watercourse course = find_watercourse(task, searched, request);
    if (course.empty()) {
      task.remark_short_reach("parts a lake from its outlet.",
                              reach_for_watercourse(task, searched, request));
      continue;
    }
    add_stream(task, course, request.width);
    for (const int cell : lake)
      std::tie(searched.height[cell], searched.lake[cell]) =
          std::pair(ground.height[cell], ground.lake[cell]);
  }
}

}  // namespace comarca
