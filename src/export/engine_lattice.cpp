#include "export/engine_lattice.h"

#include <fmt/format.h>

namespace comarca {
namespace {

/// The sample counts that an engine accepts along a heightmap's longer side. Empty if any will do.
std::vector<int> accepted_sizes(Target target) {
  switch (target) {
    case Target::unity: return {33, 65, 129, 257, 513, 1025, 2049, 4097};
    case Target::unreal: return {127, 253, 505, 1009, 2017, 4033, 8129};
    case Target::godot: return {65, 129, 257, 513, 1025, 2049, 4097};
    default: return {};
  }
}

/// The side in metres of a square cell, if a tile has `size` samples along its longer side.
double square_cell(const Box& area, glm::ivec2 tiles, int size) {
  const glm::dvec2 tile = area.size() / glm::dvec2(tiles);
  return std::max(tile.x, tile.y) / (size - 1);
}

/// Unreal gives a landscape one scale for both axes, so its cells are square. A tile's shorter side
/// grows to whole components, which leaves none of the area out.
Lattice landscape_lattice(const Box& area, glm::ivec2 tiles, int size) {
  constexpr double slack = 1e-6;  // components; a side that fits does not grow
  const double spacing = square_cell(area, tiles, size);
  const int component = landscape_component(size).cells();
  const glm::dvec2 components = area.size() / glm::dvec2(tiles) / (spacing * component);
  const glm::ivec2 whole_components = glm::max(glm::ceil(components - slack), 1.0);
  return lattice_from(area.low, tiles * whole_components * component + 1, spacing);
}

/// Each tile is a square picture, whose cells are oblong if the tile is. Its kit has square cells,
/// so tiles end on whole ones: their kits would otherwise overlap or leave a gap.
Lattice square_picture_lattice(const Box& area, glm::ivec2 tiles, int size) {
  const glm::ivec2 samples = tiles * (size - 1) + 1;
  if (tiles == glm::ivec2(1)) return lattice_filling(area, samples);
  const double spacing = square_cell(area, tiles, size);
  const glm::dvec2 cells = glm::max(glm::round(area.size() / glm::dvec2(tiles) / spacing), 1.0);
  return lattice_filling({area.low, area.low + glm::dvec2(tiles) * cells * spacing}, samples);
}

}  // namespace

LandscapeComponent landscape_component(int samples) {
  // The smallest that keep a heightmap within Unreal's 32 components a side.
  if (samples <= 2017) return {63, 1};
  return {samples <= 4033 ? 63 : 127, 2};
}

Lattice engine_lattice(const ExportRequest& request, const Box& area, const Lattice& asked,
                       std::vector<std::string>& notes) {
  const std::vector<int> sizes = accepted_sizes(request.target);
  if (sizes.empty()) return asked;
  const glm::ivec2 tiles = request.tiles;
  const auto samples_per_tile = [&](const Lattice& whole) {
    return glm::ivec2(whole.cols - 1, whole.rows - 1) / tiles + 1;
  };
  const glm::ivec2 wanted = samples_per_tile(asked);
  const int longer = std::max(wanted.x, wanted.y);
  const int size = std::ranges::min(
      sizes, {}, [&](int one) { return 2 * std::abs(one - longer) - (one > longer ? 1 : 0); });
  const bool is_landscape = request.target == Target::unreal;
  const Lattice lattice = is_landscape ? landscape_lattice(area, tiles, size)
                                       : square_picture_lattice(area, tiles, size);
  if (const glm::ivec2 written = samples_per_tile(lattice); written != wanted) {
    notes.push_back(
        fmt::format("Wrote {} x {} samples{}, the nearest size to {} x {} that {} accepts.",
                    written.x, written.y, tiles == glm::ivec2(1) ? "" : " a tile", wanted.x,
                    wanted.y, target_names[int(request.target)]));
  }
  const glm::dvec2 overhang = lattice.box().high - area.high;
  if (const double metres = std::max(overhang.x, overhang.y);
      is_landscape && metres > lattice.spacing) {
    notes.push_back(fmt::format(
        "The landscape runs {:.4g} m past the {} edge, since Unreal needs square cells in whole "
        "components.",
        metres, overhang.x > overhang.y ? "east" : "south"));
  }
  return lattice;
}

}  // namespace comarca
