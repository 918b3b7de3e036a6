#include "populate/settlement/local_maxima.h"

#include <map>

namespace comarca {
namespace {

/// The indices of the places that score best within `radius` metres. Of equals, the first is best.
std::vector<int> local_maxima(const std::vector<ScoredPlace>& places, double radius) {
  const auto square_of = [&](glm::dvec2 place) {
    return std::pair(std::int64_t(std::floor(place.x / radius)),
                     std::int64_t(std::floor(place.y / radius)));
  };
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<int>> squares;
  for (int i = 0; i < std::ssize(places); ++i) squares[square_of(places[i].place)].push_back(i);
  const auto is_best = [&](int index) {
    const ScoredPlace& own = places[index];
    const auto beats = [&](int other) {
      return std::pair(places[other].score, -other) > std::pair(own.score, -index) &&
             glm::distance(places[other].place, own.place) < radius;
    };
    const auto [col, row] = square_of(own.place);
    for (const int down : {0, -1, 1}) {
      for (const int across : {0, -1, 1}) {
        const auto near = squares.find({col + across, row + down});
        if (near != squares.end() && std::ranges::any_of(near->second, beats)) return false;
      }
    }
    return true;
  };
  std::vector<int> maxima;
  for (int i = 0; i < std::ssize(places); ++i) {
    if (is_best(i)) maxima.push_back(i);
  }
  return maxima;
}

}  // namespace

std::vector<int> rank_local_maxima(const std::vector<ScoredPlace>& places, double radius,
                                   float spread, double farthest) {
  std::vector<int> maxima = local_maxima(places, radius);
  std::ranges::stable_sort(maxima, std::greater<>(),
                           [&](int index) { return places[index].score; });
  std::vector<float> merits(places.size());
  for (std::size_t rank = 0; rank < maxima.size(); ++rank) {
    const ScoredPlace& own = places[maxima[rank]];
    double isolation = farthest;
    for (std::size_t better = 0; better < rank; ++better)
      isolation = std::min(isolation, glm::distance(places[maxima[better]].place, own.place));
    merits[maxima[rank]] = own.score + spread * rough_log2(float(isolation));
  }
  std::ranges::stable_sort(maxima, std::greater<>(), [&](int index) { return merits[index]; });
  return maxima;
}

}  // namespace comarca
