// The fields are built from primitives on the heights, as in Paris et al. 2019, "Terrain
// amplification with implicit 3D features". Each is sampled in vertical columns, since all that is
// costly in it depends on the place alone.
#include "populate/rock/carved_mesh.h"

#include "core/geometry/surface_nets.h"

namespace comarca {
namespace {

constexpr double finest_voxel = 0.55;  // metres
constexpr int chunk_voxels = 32;       // along a side
constexpr float skirt_depth = 3.5F;    // metres under the ground at which a mesh ends
constexpr float relief_zone = 3;  // metres from a smooth surface within which its relief is found

/// Meshes a solid over `cells`, between two heights. `solid.move_to(place)` selects a column, in
/// which `solid.distance(y)` is the field, and `solid.finish(vertex, place)` completes a vertex and
/// says whether it is hidden.
template <class Solid>
RockMesh mesh_solid(Solid& solid, const Lattice& cells, Range heights, glm::dvec2 origin) {
  const double voxel = cells.spacing;
  const int bottom = floor_to_int(heights.low / voxel);
  Volume volume{{cells.cols, floor_to_int(heights.high / voxel) + 2 - bottom, cells.rows}, {}};
  volume.values.resize(std::size_t(volume.size.x) * volume.size.y * volume.size.z);
  float* value = volume.values.data();
  for (int i = 0; i < cells.cols * cells.rows; ++i) {
    solid.move_to(cells.at_index(i));
    for (int y = bottom; y < bottom + volume.size.y; ++y)
      *value++ = solid.distance(float(y * voxel));
  }
  SurfaceNet net = surface_net(volume);
  RockMesh mesh{{}, std::move(net.indices)};
  std::vector<bool> is_hidden;
  for (const SurfaceNet::Vertex& point : net.vertices) {
    const glm::dvec2 place =
        cells.at(point.cell.x, point.cell.z) + glm::dvec2(on_map(point.inside)) * voxel;
    RockVertex vertex{
        at_height(place - origin, (bottom + point.cell.y + double(point.inside.y)) * voxel),
        {},
        255,
        128,
        {}};
    vertex.set_normal(point.gradient);
    is_hidden.push_back(solid.finish(vertex, place));
    mesh.vertices.push_back(vertex);
  }
  mesh.remove_hidden(is_hidden);
  return mesh;
}

/// Calls `mesh_chunk(cells)` for each chunk of voxels over `area`, and joins the results.
RockMesh mesh_in_chunks(const Box& area, double voxel,
                        const std::function<RockMesh(const Lattice&)>& mesh_chunk) {
  const Lattice all = lattice_around(area, voxel);
  const glm::ivec2 count = (glm::ivec2(all.cols, all.rows) - 1) / chunk_voxels + 1;
  std::vector<RockMesh> chunks(std::size_t(count.x) * count.y);
  parallel_for(int(chunks.size()), [&](int i) {
    const glm::ivec2 first = glm::ivec2(i % count.x, i / count.x) * chunk_voxels;
    chunks[i] = mesh_chunk(all.part(first.x, first.y, std::min(all.cols - first.x, chunk_voxels),
                                    std::min(all.rows - first.y, chunk_voxels))
                               .grown(1));
  });
  RockMesh whole;
  for (const RockMesh& chunk : chunks) whole.append(chunk);
  return whole;
}

/// The heights between which a passage, or a part of one, has rock.
Range heights_of(const Passage& passage) {
  Range range{std::numeric_limits<double>::max(), -std::numeric_limits<double>::max()};
  for (const Corridor& corridor : passage.corridors) {
    for (const Station& station : corridor)
      range = {std::min(range.low, station.floor.y - passage_margin),
               std::max(range.high, station.floor.y + station.height() + passage_margin)};
  }
  return range;
}

/// The ground that meshes are fitted to, whatever the heightmap's resolution.
Field fitted_ground(const Carving& carving, const Box& area) {
  constexpr double spacing = 1;  // metres
  constexpr double rim = 8;      // metres, for the coarsest voxels
  const Lattice lattice = lattice_around(area.grown(rim), spacing);
  return {lattice, carving.ground(lattice)};
}

std::uint8_t tone_at(const Carving& carving, float y) {
  return to_byte(carving.bedding.tone_of(carving.bedding.bed_at(y - carving.lift)) / 2);
}

/// The ground with a skin over it and a buttress round the roofed stations, less the passage.
class PassageSolid {
 public:
  PassageSolid(const Passage& passage, float mouth_width, const Carving& carving,
               const Field& ground)
      : passage_(passage), mouth_width_(mouth_width), carving_(carving), ground_(ground) {}

  void move_to(glm::dvec2 place) {
    constexpr float skin = 0.25F;    // metres over the ground
    constexpr float skin_width = 1;  // metres beyond the space, after which it dives
    constexpr float dive_grade = 0.55F;
    place_ = place;
    passage_.find_sections(place, false, sections_);
    roofed_.clear();
    const float height = ground_.at(place);
    const float away = std::max(gap_to_space(sections_, height) - skin_width, 0.0F);
    skin_ = height + std::max(skin - dive_grade * away * std::min(away / 4, 1.0F) - 0.1F * away,
                              -skirt_depth - 1);
    shaped_ = {std::numeric_limits<double>::max(), -std::numeric_limits<double>::max()};
    bool is_shallow = false;
    for (const VaultSection& section : sections_) {
      const float roof = section.floor + section.height;
      // Deep under the ground, all is solid but the passage itself.
      const bool is_deep = skin_ > roof + buttress_margin + relief_zone;
      is_shallow = is_shallow || !is_deep;
      if (is_deep && section.aside > section.half_width + relief_zone) continue;
      shaped_.low = std::min<double>(shaped_.low, std::min(section.floor, skin_) - relief_zone / 2);
      shaped_.high =
          std::max<double>(shaped_.high, roof + relief_zone + (is_deep ? 0 : buttress_margin));
    }
    if (shaped_.low > shaped_.high) return;
    if (is_shallow) passage_.find_sections(place, true, roofed_);
    floor_bump_ = 0.09F * solid_noise(carving_.bedding.seed, at_height(place / 1.7, 0.0));
    find_dripstone();
  }

  float distance(float y) const {
    return y < shaped_.low || y > shaped_.high ? y - skin_ : shaped_distance(y);
  }

  float shaped_distance(float y) const {
    constexpr float batter = 0.3F;      // metres outward for each metre down
    constexpr float outer_gain = 1.1F;  // on the relief, outside
    float buttress = relief_zone + 1;
    for (const VaultSection& section : roofed_) {
      const float above = y - section.floor - section.height - buttress_margin;
      const float aside = section.aside - section.half_width - buttress_margin + 1 +
                          batter * std::max(above, -12.0F);
      buttress = std::min(buttress, std::max(above, aside));
    }
    float vault = relief_zone + 1;
    for (const VaultSection& section : sections_) vault = std::min(vault, section.to_vault(y));
    const bool is_near = (vault > -1 && vault < relief_zone) ||
                         (std::abs(buttress) < relief_zone && y > skin_ - relief_zone);
    const float relief = is_near ? carving_.bedding.relief_at(place_, y - carving_.lift) : 0;
    float space = relief_zone;
    for (const VaultSection& section : sections_)
      space = std::min(space, std::max(section.to_vault(y + stalactite_) - relief,
                                       section.floor + floor_bump_ + stalagmite_ - y));
    return std::max(std::min(y - skin_, buttress + outer_gain * relief), -space);
  }

  bool finish(RockVertex& vertex, glm::dvec2 place) {
    constexpr float daylight_widths = 1.3F;  // in which the light falls to about a third
    passage_.find_sections(place, false, sections_);
    const float y = vertex.position.y;
    float sky = 1;
    for (const VaultSection& section : sections_) {
      const float far = section.depth / (daylight_widths * mouth_width_);
      const float daylight = 1 / (1 + square(far) * (1 + far));
      sky = std::min(sky,
                     blend(daylight, 1.0F, smoothstep(0.6F, 1.4F, gap_to_space({&section, 1}, y))));
    }
    vertex.sky = to_byte(sky);
    vertex.tone = tone_at(carving_, y);
    vertex.layers = carving_.layers;
    return y < ground_.at(place) - skirt_depth && gap_to_space(sections_, y) > 1;
  }

 private:
  static constexpr float buttress_margin = 5;  // metres round the smooth vault

  /// Cones of dripstone grow in the high parts of a limestone cave, and heaps of rubble lie in
  /// others. They leave the middle of the floor free.
  void find_dripstone() {
    constexpr double cell = 2.6;             // metres
    constexpr float free_half_width = 1.3F;  // metres
    constexpr float headroom = 3.2F;
    stalactite_ = stalagmite_ = 0;
    if (passage_.is_tunnel || sections_.empty()) return;
    const VaultSection section = std::ranges::min(sections_, {}, &VaultSection::aside);
    const glm::dvec2 index = glm::floor(place_ / cell);
    Random random(mix(carving_.bedding.seed + 4, std::int64_t(index.x), std::int64_t(index.y)));
    const glm::dvec2 centre =
        (index + glm::dvec2{random.between(0.35, 0.65), random.between(0.35, 0.65)}) * cell;
    const float cone = saturate(1 - float(glm::distance(centre, place_) / (0.35 * cell))) *
                       smoothstep(8.0F, 20.0F, section.depth);
    const float hanging = square(random.range(0, 1));
    const float standing = square(square(random.range(0, 1))) *
                           smoothstep(free_half_width, 2 * free_half_width, section.aside);
    const bool is_limestone = carving_.bedding.type == RockType::limestone;
    if (is_limestone)
      stalactite_ = cone * hanging * (0.6F + 0.9F * std::max(section.height - headroom, 0.0F));
    stalagmite_ =
        standing * (is_limestone ? 0.5F * section.height * cone : 1.2F * saturate(3 * cone));
  }

  const Passage& passage_;
  float mouth_width_;
  const Carving& carving_;
  const Field& ground_;
  // Of the selected column.
  glm::dvec2 place_{0};
  std::vector<VaultSection> sections_;
  std::vector<VaultSection> roofed_;
  float skin_ = 0;
  Range shaped_;  ///< the heights at which the field is more than the ground
  float floor_bump_ = 0;
  float stalactite_ = 0;  ///< metres
  float stalagmite_ = 0;
};

class ArchSolid {
 public:
  ArchSolid(const Arch& arch, const Carving& carving, const Field& ground)
      : arch_(arch), carving_(carving), ground_(ground) {}

  void move_to(glm::dvec2 place) {
    place_ = place;
    slice_ = arch_.slice_at(place);
  }

  float distance(float y) const {
    constexpr double bulge_size = 11;  // metres
    const float smooth = arch_.distance(slice_, y);
    if (std::abs(smooth) > relief_zone + 1) return smooth;
    // A thin arch has shallower relief, which cannot cut through it.
    const float gain = std::min(float(arch_.width) / 5, 1.4F);
    return smooth + gain * (carving_.bedding.relief_at(place_, y - carving_.lift) -
                            Bedding::deepest_relief / 2 +
                            0.4F * solid_noise(carving_.bedding.seed + 1,
                                               at_height(place_, double(y)) / bulge_size));
  }

  bool finish(RockVertex& vertex, glm::dvec2 place) const {
    vertex.tone = tone_at(carving_, vertex.position.y);
    vertex.layers = carving_.layers;
    return vertex.position.y < ground_.at(place) - 2 * skirt_depth;
  }

 private:
  const Arch& arch_;
  const Carving& carving_;
  const Field& ground_;
  glm::dvec2 place_{0};
  Arch::Slice slice_{};
};

/// The triangles of a heightmap round its holes, less the passage's space.
class LiningSolid {
 public:
  LiningSolid(const Passage& passage, const Carving& carving, const Field& height,
              const Grid<std::uint8_t>& holes)
      : passage_(passage), carving_(carving), height_(height) {
    const Lattice inner = height.lattice.grown(-1);
    for (int i = 0; i < holes.size(); ++i) {
      if (holes[i] != 0) holes_.push_back(inner.at_index(i));
    }
  }

  void move_to(glm::dvec2 place) {
    constexpr float lift = 0.1F;  // metres over the heightmap
    passage_.find_sections(place, false, sections_);
    beyond_ = float(passage_margin);
    for (const glm::dvec2 hole : holes_) {
      const glm::dvec2 outside = glm::abs(place - hole) - height_.lattice.cell_size();
      beyond_ = std::min(beyond_, float(std::max(outside.x, outside.y)));
    }
    top_ = on_triangles(height_.values, height_.lattice.cell_of(place)) + lift -
           0.5F * std::max(beyond_ - float(finest_voxel), 0.0F);
  }

  float distance(float y) const { return std::max(y - top_, -gap_to_space(sections_, y)); }

  bool finish(RockVertex& vertex, glm::dvec2 place) {
    move_to(place);
    vertex.layers = carving_.layers;
    return beyond_ > overlap;
  }

  static constexpr float overlap = 1.8F;  ///< metres by which it runs on under the heightmap

 private:
  const Passage& passage_;
  const Carving& carving_;
  const Field& height_;
  Path holes_;
  std::vector<VaultSection> sections_;
  float beyond_ = 0;  ///< metres outside the cells that are left out
  float top_ = 0;
};

/// The side of a voxel at each level of detail, for something of this size in metres.
double voxel_for(int lod, double size, double usual_size) {
  constexpr std::array<double, rock_lods> factors{1, 2, 3.5};
  return finest_voxel * factors[lod] * std::max(size / usual_size, 1.0);
}

}  // namespace

RockLevels passage_meshes(const Passage& passage, const Carving& carving) {
  constexpr double usual_width = 12;  // metres
  const Field ground = fitted_ground(carving, passage.box());
  RockLevels levels;
  for (int lod = 0; lod < rock_lods; ++lod) {
    levels[lod] =
        mesh_in_chunks(passage.box(), voxel_for(lod, passage.mouth().width, usual_width),
                       [&](const Lattice& cells) {
                         const Passage part = passage.part_near(cells.box());
                         PassageSolid solid(part, float(passage.mouth().width), carving, ground);
                         return part.corridors.empty()
                                    ? RockMesh()
                                    : mesh_solid(solid, cells, heights_of(part), carving.origin);
                       });
  }
  return levels;
}

RockLevels arch_meshes(const Arch& arch, const Carving& carving) {
  constexpr double usual_length = 70;  // metres
  const Field ground = fitted_ground(carving, arch.box());
  RockLevels levels;
  for (int lod = 0; lod < rock_lods; ++lod) {
    const double voxel = std::min(voxel_for(lod, arch.length(), usual_length),
                                  std::max(arch.width / 3, finest_voxel));
    levels[lod] = mesh_in_chunks(arch.box(), voxel, [&](const Lattice& cells) {
      Range heights{
          arch.spring,
          std::max(arch.top_at(0.5F), std::max(arch.top_at(0), arch.top_at(1))) + 2 * relief_zone};
      cells.for_each_in(cells.box(), [&](int col, int row) {
        heights.low =
            std::min<double>(heights.low, ground.at(cells.at(col, row)) - 3 * skirt_depth);
      });
      ArchSolid solid(arch, carving, ground);
      return mesh_solid(solid, cells, heights, carving.origin);
    });
  }
  return levels;
}

Grid<std::uint8_t> passage_holes(const Passage& passage, const Field& height) {
  constexpr double probe_spacing = 0.6;  // metres
  const Lattice lattice = height.lattice.grown(-1);
  const glm::dvec2 cell = lattice.cell_size();
  const int probes = int(std::ceil(std::max(cell.x, cell.y) / probe_spacing)) + 1;
  const double highest = passage.highest();
  const Box box = passage.box();
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) -> std::uint8_t {
    const glm::dvec2 middle = lattice.at(col, row);
    float lowest = height.values(col + 1, row + 1);
    for (int i = 0; i < 9; ++i) lowest = std::min(lowest, height.values(col + i % 3, row + i / 3));
    if (lowest > highest) return 0;
    const Passage part = passage.part_near({middle - cell, middle + cell});
    std::vector<VaultSection> sections;
    if (part.corridors.empty()) return 0;
    const double roof = part.highest();
    for (int i = 0; i < probes * probes; ++i) {
      const glm::dvec2 share = glm::dvec2(i % probes, i / probes) / double(probes - 1) - 0.5;
      const float ground = on_triangles(height.values, glm::dvec2(col + 1, row + 1) + share);
      if (ground > roof || !box.contains(middle + share * cell)) continue;
      part.find_sections(middle + share * cell, false, sections);
      if (gap_to_space(sections, ground) < 0) return 255;
    }
    return 0;
  });
}

RockMesh passage_lining(const Passage& passage, const Carving& carving, const Lattice& lattice) {
  const double cell = std::max(lattice.cell_size().x, lattice.cell_size().y);
  // Finer cells end under the passage's own skin.
  constexpr double least_cell = 0.5;  // metres
  if (cell <= least_cell) return {};
  const double reach = 2 * cell + LiningSolid::overlap;
  return mesh_in_chunks(
      passage.box().grown(reach), finest_voxel * std::clamp(cell / 12, 1.0, 2.0),
      [&](const Lattice& cells) {
        const Passage part = passage.part_near(cells.box().grown(reach + 2 * cell));
        if (part.corridors.empty()) return RockMesh();
        const glm::ivec2 first = glm::floor(lattice.cell_of(cells.box().low - reach));
        const glm::ivec2 count =
            glm::ivec2(glm::ceil(lattice.cell_of(cells.box().high + reach))) - first + 1;
        const Lattice samples = lattice.part(first.x, first.y, count.x, count.y).grown(1);
        const Field height{samples, carving.ground(samples)};
        const Grid<std::uint8_t> holes = passage_holes(passage, height);
        if (std::ranges::max(holes) == 0) return RockMesh();
        const auto [lowest, highest] = std::ranges::minmax(height.values);
        LiningSolid solid(part, carving, height, holes);
        return mesh_solid(
            solid, cells,
            {std::min<double>(heights_of(part).low, lowest - skirt_depth), highest + 1},
            carving.origin);
      });
}

}  // namespace comarca
