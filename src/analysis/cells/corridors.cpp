#include "analysis/cells/corridors.h"

#include <map>
#include "core/geometry/flood.h"

namespace comarca {
namespace {

/// The shortest ways from each sample of a kind to a cell of that kind.
struct Approaches {
  Grid<int> next;  ///< the sample one step nearer; its own index in such a cell, and -1 if none
  Grid<int> steps;
  Grid<int> source;  ///< the cell that it leads to
};

glm::bvec2 wraps_of(const CellGrid& grid) { return {grid.period.wraps(0), grid.period.wraps(1)}; }

Approaches find_approaches(const CorridorTask& task) {
  const Mask& samples = task.samples;
  Approaches ways{
      {samples.cols(), samples.rows(), -1}, {samples.cols(), samples.rows()}, task.cell_of};
  std::vector<int> reached;
  for (int i = 0; i < samples.size(); ++i) {
    if (samples[i] == 0 || !task.cells[task.cell_of[i]]) continue;
    ways.next[i] = i;
    reached.push_back(i);
  }
  for (std::size_t done = 0; done < reached.size();) {
    const int from = reached[done++];
    for_each_beside(samples, from, wraps_of(task.grid), [&](int to) {
      if (samples[to] == 0 || ways.next[to] >= 0 || task.locked[task.cell_of[to]]) return;
      std::tie(ways.next[to], ways.steps[to], ways.source[to]) =
          std::tuple(from, ways.steps[from] + 1, ways.source[from]);
      reached.push_back(to);
    });
  }
  return ways;
}

/// Two neighbouring samples whose ways lead to different cells.
struct Meeting {
  int steps;
  int first;
  int second;

  auto rank() const { return std::tuple(steps, first, second); }
};

/// The shortest meeting for each pair of cells, from the shortest of all.
std::vector<Meeting> find_meetings(const CorridorTask& task, const Approaches& ways) {
  std::map<std::pair<int, int>, Meeting> shortest;
  for (int i = 0; i < ways.next.size(); ++i) {
    if (ways.steps[i] == 0) continue;
    for_each_beside(task.samples, i, wraps_of(task.grid), [&](int other) {
      if (ways.next[other] < 0 || ways.source[other] == ways.source[i]) return;
      const Meeting meeting{ways.steps[i] + ways.steps[other], i, other};
      Meeting& known =
          shortest.try_emplace(std::minmax(ways.source[i], ways.source[other]), meeting)
              .first->second;
      if (meeting.steps < known.steps) known = meeting;
    });
  }
  std::vector<Meeting> meetings;
  meetings.reserve(shortest.size());
  for (const auto& entry : shortest) meetings.push_back(entry.second);
  std::ranges::sort(meetings, {}, &Meeting::rank);
  return meetings;
}

}  // namespace

std::vector<int> find_corridors(CorridorTask task) {
  const Approaches ways = find_approaches(task);
  CellSearch search(task.grid);
  std::vector<int> opened;
  for (const Meeting& meeting : find_meetings(task, ways)) {
    std::vector<int> crossed;
    for (int sample : {meeting.first, meeting.second}) {
      for (; ways.next[sample] != sample; sample = ways.next[sample]) {
        const int cell = task.cell_of[sample];
        if (std::ranges::count(crossed, cell) == 0) crossed.push_back(cell);
      }
    }
    const auto is_open = [&](int cell, int side) {
      return task.cells[task.grid.neighbour(cell, side)];
    };
    if (search.reaches(ways.source[meeting.first], ways.source[meeting.second],
                       int(crossed.size()) + task.least_saving, is_open))
      continue;
    for (const int cell : crossed) {
      if (!task.cells[cell]) opened.push_back(cell);
      task.cells[cell] = true;
    }
  }
  return opened;
}

}  // namespace comarca
