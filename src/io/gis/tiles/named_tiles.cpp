#include "io/gis/tiles/named_tiles.h"

#include <fmt/format.h>

#include <numeric>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/tiles/tile_names.h"

namespace comarca {
namespace {

/// Sides and directions are numbered clockwise from the east.
constexpr std::array<glm::ivec2, 4> side_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array side_names{"east", "south", "west", "north"};

constexpr double greatest_mismatch = 3;  // of a seam that meets, as `Seams::mismatch` gives it

/// A tile's outermost line of samples along one side, and the line inside that.
struct TileEdge {
  std::vector<float> outer;
  std::vector<float> inner;
};

using TileEdges = std::array<TileEdge, 4>;

TileEdges read_edges(const SourceTile& tile, const ImportParams& import) {
  const glm::ivec2 size = tile.size();
  const TileEdge upright{std::vector<float>(size.y), std::vector<float>(size.y)};
  TileEdges edges{upright, {}, upright, {}};
  Findings ignored;
  read_rows(tile, import, {0, 0}, size, ignored, [&](int row, std::span<const float> heights) {
    auto& [east, south, west, north] = edges;
    east.outer[row] = heights[size.x - 1];
    east.inner[row] = heights[size.x - 2];
    west.outer[row] = heights[0];
    west.inner[row] = heights[1];
    if (row < 2) (row == 0 ? north.outer : north.inner).assign(heights.begin(), heights.end());
    if (row >= size.y - 2)
      (row == size.y - 1 ? south.outer : south.inner).assign(heights.begin(), heights.end());
  });
  return edges;
}

/// Sums the steps in height across some seams, and those just beside them.
struct Seams {
  double across = 0;
  double beside = 0;

  void add(const TileEdge& one, const TileEdge& other) {
    for (std::size_t i = 0; i < one.outer.size(); ++i) {
      const float step = std::abs(one.outer[i] - other.outer[i]);
      const float usual =
          (std::abs(one.outer[i] - one.inner[i]) + std::abs(other.outer[i] - other.inner[i])) / 2;
      if (std::isnan(step + usual)) continue;
      across += step;
      beside += usual;
    }
  }

  /// About 1 where the land runs on, and 0 where tiles share their edge or there is no seam.
  double mismatch() const { return across > 0 ? across / beside : 0; }
};

/// The seams between some tiles whose numbers differ by one along `axis`, for each direction in
/// which that number might count. `edges` keeps what has been read of each tile.
std::array<Seams, 4> seams_along(int axis, const std::vector<SourceTile>& tiles,
                                 const std::vector<glm::i64vec2>& numbers,
                                 const ImportParams& import, std::map<int, TileEdges>& edges) {
  constexpr int enough_pairs = 2;
  constexpr int most_pairs = 16;  // level sea along the edges says nothing
  std::map<std::pair<std::int64_t, std::int64_t>, int> by_number;
  for (int i = 0; i < std::ssize(tiles); ++i)
    by_number[{numbers[i][1 - axis], numbers[i][axis]}] = i;
  const auto edges_of = [&](int tile) -> const TileEdges& {
    if (!edges.contains(tile)) edges[tile] = read_edges(tiles[tile], import);
    return edges[tile];
  };
  std::array<Seams, 4> seams;
  int pairs = 0;
  for (const auto& [number, tile] : by_number) {
    const auto next = by_number.find({number.first, number.second + 1});
    if (next == by_number.end()) continue;
    for (int side = 0; side < 4; ++side)
      seams[side].add(edges_of(tile)[side], edges_of(next->second)[(side + 2) % 4]);
    const bool all_have_relief =
        std::ranges::all_of(seams, [](const Seams& one) { return one.beside > 0; });
    if (++pairs >= (all_have_relief ? enough_pairs : most_pairs)) break;
  }
  return seams;
}

/// The directions in which the first and the second number count, and how well tiles then meet.
struct Counting {
  std::array<int, 2> directions;
  double mismatch;
};

/// Returns `usual`, unless the tiles meet far better in another way.
Counting best_counting(const std::vector<SourceTile>& tiles,
                       const std::vector<glm::i64vec2>& numbers, const ImportParams& import,
                       std::array<int, 2> usual) {
  std::map<int, TileEdges> edges;
  const std::array seams{seams_along(0, tiles, numbers, import, edges),
                         seams_along(1, tiles, numbers, import, edges)};
  const auto counting = [&](int first, int second) {
    return Counting{{first, second},
                    std::max(seams[0][first].mismatch(), seams[1][second].mismatch())};
  };
  const Counting assumed = counting(usual[0], usual[1]);
  Counting best = assumed;
  for (int first = 0; first < 4; ++first) {
    for (const int second : {(first + 1) % 4, (first + 3) % 4}) {
      const Counting other = counting(first, second);
      const bool has_evidence = seams[0][first].beside + seams[1][second].beside > 0;
      if (has_evidence && other.mismatch < best.mismatch) best = other;
    }
  }
  const bool is_clear =
      best.mismatch <= greatest_mismatch && assumed.mismatch > 2 * best.mismatch + 1;
  return is_clear ? best : assumed;
}

/// The numbers from 0. With `in_strides`, they are divided by their common step, as surveys name
/// tiles by their kilometres or metres.
std::vector<glm::i64vec2> from_zero(std::vector<glm::i64vec2> numbers, bool in_strides) {
  for (const int axis : {0, 1}) {
    const std::int64_t least =
        std::ranges::min(numbers, {}, [&](glm::i64vec2 one) { return one[axis]; })[axis];
    std::int64_t stride = in_strides ? 0 : 1;
    for (const glm::i64vec2 one : numbers) stride = std::gcd(stride, one[axis] - least);
    for (glm::i64vec2& one : numbers)
      one[axis] = (one[axis] - least) / std::max<std::int64_t>(stride, 1);
  }
  return numbers;
}

}  // namespace

void place_by_names(std::vector<SourceTile>& tiles, const ImportParams& import,
                    Findings& findings) {
  const glm::ivec2 size = tiles.front().size();
  std::vector<fs::path> files;
  for (const SourceTile& tile : tiles) {
    files.push_back(tile.file);
    if (tile.size() != size)
      throw InputError(fmt::format(
          "import.tiles: {} differs in size from {}. Tiles without coordinates need one size",
          utf8_of(tile.file), utf8_of(files.front())));
  }
  const std::vector<glm::i64vec2> written = numbers_in_names(files);
  const std::array usual{0, import.first_row == FirstRow::south ? 3 : 1};
  std::vector<glm::i64vec2> numbers = from_zero(written, true);
  Counting counting = best_counting(tiles, numbers, import, usual);
  if (counting.mismatch > greatest_mismatch && numbers != from_zero(written, false)) {
    numbers = from_zero(written, false);  // the steps between the numbers are missing tiles
    counting = best_counting(tiles, numbers, import, usual);
  }
  const auto [first, second] = counting.directions;
  if (counting.directions != usual) {
    findings.note(
        fmt::format("The tiles meet if the first number in their names counts {} and the second "
                    "{}, so they are laid out that way.",
                    side_names[first], side_names[second]));
  }
  // Game engines' tiles have an odd size and share their edge samples. Web maps' tiles have an even
  // size and do not.
  const glm::dvec2 pitch = size.x % 2 == 1 || size.y % 2 == 1 ? size - 1 : size;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const glm::dvec2 corner = (glm::dvec2(side_steps[first]) * double(numbers[i].x) +
                               glm::dvec2(side_steps[second]) * double(numbers[i].y)) *
                              pitch;
    if (glm::length(corner) > farthest_tile)
      throw InputError(
          fmt::format("import.tiles: by its name, {} lies far from the others", utf8_of(files[i])));
    tiles[i].corner = corner;
  }
}

}  // namespace comarca
