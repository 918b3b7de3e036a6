#include "populate/vegetation/hedgerows.h"

#include <algorithm>

#include "core/pipeline/key.h"
#include "populate/ground/field_catalogue.h"

namespace comarca {
namespace {

constexpr double crown_room = 3;  // metres between a shade tree and anything built

/// Collects the cultivated trees of an area. Heights are in metres. A "standard" is a full-grown
/// tree, as opposed to a bush.
class Planter {
 public:
  Planter(const std::vector<SpeciesLook>& species, const ShapeIndex& works, const Box& area)
      : species_(species),
        works_(works),
        area_(area),
        bush_(first_of({Sprite::shrub, Sprite::broadleaf, Sprite::birch})),
        standard_(first_of({Sprite::broadleaf, Sprite::birch, Sprite::palm})) {}

  /// Plants bushes close together along `line`, with an occasional standard. Short hedges, like
  /// those of gardens, are kept low.
  void hedge(const Path& line) {
    constexpr double bush_spacing = 1.9;  // metres
    constexpr int short_length = 90;      // metres
    Random random(key_of(line.front()));
    const bool is_short = distances_along(line).back() < short_length;
    const double height = is_short ? random.between(1.5, 2) : random.between(1.9, 3.2);
    const float standards = is_short ? 0.01F : square(random.range(0, 0.3F));
    for (const glm::dvec2 point : respaced(line, bush_spacing)) {
      const glm::dvec2 place =
          point + glm::dvec2{random.between(-0.3, 0.3), random.between(-0.3, 0.3)};
      if (random.chance(standards)) {
        const double tall = random.between(8, 15);
        plant(standard_, place, tall, 1.1, random);
      } else {
        const double tall = height * random.between(0.85, 1.2);
        plant(bush_, place, tall, 1.1 + 0.8 / height, random);
      }
    }
  }

  /// Plants a square grid of trees that is aligned with the parcel's furrows.
  void orchard(const Parcel& parcel) {
    constexpr double row_spacing = 7.5;  // metres
    constexpr int headland = 2;          // metres left free inside the outline
    constexpr float gap_chance = 0.05F;  // that a tree is missing
    Random random(key_of(parcel.outline.front()));
    const glm::dvec2 middle = centroid_of(parcel.outline);
    const int rows = int(glm::length(bounds_of(parcel.outline).size()) / row_spacing);
    for (int i = 0; i < square(2 * rows + 1); ++i) {
      const glm::dvec2 step =
          glm::dvec2(glm::ivec2(i % (2 * rows + 1), i / (2 * rows + 1)) - rows) * row_spacing;
      const glm::dvec2 place =
          middle + parcel.furrows * step.x + perpendicular(parcel.furrows) * step.y;
      if (!encloses(parcel.outline, place) || signed_distance(parcel.outline, place) > -headland ||
          random.chance(gap_chance))
        continue;
      const double tall = (4.6 + 1.6 * parcel.tone) * random.between(0.85, 1.15);
      plant(standard_, place, tall, 1.25, random);
    }
  }

  /// Tries one shade tree beside each building.
  void village(const Village& village, const ShapeIndex& fields) {
    for (const Building& building : village.buildings) {
      Random random(key_of(on_map(building.position)));
      const glm::dvec2 out = direction(random.between(0, 1));
      const glm::dvec2 place = on_map(building.position) +
                               out * (glm::length(building.half_size) + random.between(4, 9));
      const double tall = random.between(8, 15);
      const bool in_market =
          village.is_town() && !village.green.empty() && encloses(village.green, place);
      if (!in_market && !works_.any_within(place, crown_room) && !fields.any_within(place, 1))
        plant(standard_, place, tall, 1.1, random);
    }
  }

  std::vector<Tree> trees;

 private:
  /// The first species with the first of these sprites that any species has, or else species 0.
  int first_of(std::initializer_list<Sprite> preferred) const {
    for (const Sprite sprite : preferred) {
      const auto found = std::ranges::find(species_, sprite, &SpeciesLook::sprite);
      if (found != species_.end()) return int(found - species_.begin());
    }
    return 0;
  }

  /// Adds a tree if `place` is in the area. `spread` is its width scale relative to its height
  /// scale.
  void plant(int species, glm::dvec2 place, double height, double spread, Random& random) {
    const auto scale = float(height / species_[species].height);
    const float rotation = random.range(0, 360);
    if (area_.contains(place))
      trees.push_back({at_height(place, 0.0), scale * float(spread), scale, rotation, species});
  }

  const std::vector<SpeciesLook>& species_;
  const ShapeIndex& works_;
  Box area_;
  int bush_;
  int standard_;
};

}  // namespace

ShapeIndex index_works(const Settlement& settlement, const Box& area) {
  constexpr double margin = 0.9;    // metres
  constexpr int fixture_width = 3;  // metres
  ShapeIndex works;
  const auto add = [&](std::span<const glm::dvec3> points, double width) {
    if (bounds_of(on_map(points)).grown(width + margin).overlaps(area))
      works.add_line(points, width / 2 + margin);
  };
  for (const Road& road : settlement.roads) add(road.own(), settlement.road_width);
  for (const Lane& lane : settlement.lanes) add(lane.points, lane.width);
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) {
      const Path walls =
          oriented_box(on_map(building.position), building.half_size + margin, building.facing);
      if (bounds_of(walls).overlaps(area)) works.add_polygon(walls);
    }
    for (const Fixture& fixture : village.fixtures)
      add(std::array{fixture.from, fixture.from}, fixture_width);
  }
  return works;
}

Woods plant_farmland(const Woods& woods, const TreeParams& trees,
                     const std::vector<SpeciesLook>& species, const ForestParams& forest,
                     double relief, const DrainedTerrain& terrain, const Settlement& settlement,
                     const SampledGround& survey, const Box& area) {
  const ShapeIndex works = index_works(settlement, area.grown(crown_room));
  Planter planter(species, works, area);
  ShapeIndex fields;
  for (const Boundary& boundary : settlement.boundaries) {
    if (boundary.fence == Fence::hedge && bounds_of(boundary.points).grown(1).overlaps(area))
      planter.hedge(boundary.points);
  }
  for (const Parcel& parcel : settlement.parcels) {
    if (!bounds_of(parcel.outline).grown(1).overlaps(area)) continue;
    fields.add_polygon(parcel.outline, int(parcel.crop));
    if (parcel.crop == Crop::orchard) planter.orchard(parcel);
  }
  for (const Village& village : settlement.villages) {
    // Log villages lie where it is too cold for shade trees.
    if (village.vernacular != Vernacular::log) planter.village(village, fields);
  }
  const bool follows_biomes = std::ranges::any_of(
      trees.species, [](const Species& one) { return !one.habitat.biomes.empty(); });
  const Grid<BiomeShares> biomes =
      follows_biomes ? sample_biome_shares(survey, 0, survey.lattice.rows) : Grid<BiomeShares>();
  const auto is_allowed = [&](const Tree& tree) {
    const glm::dvec2 place = on_map(tree.position);
    const glm::ivec2 cell = survey.lattice.nearest(place);
    const double height = survey.height_at(place) / relief;
    return height >= trees.min_height && height <= trees.max_height &&
           is_above_water(survey, place) &&
           (!forest.mask.shares || unit(key_of(place)) < forest.mask.shares->at(place)) &&
           (!follows_biomes || share_of(trees.species[tree.species].habitat.biomes,
                                        biomes(cell.x, cell.y)) > least_biome_share);
  };
  fell_trees(planter.trees, [&](const Tree& tree) {
    const auto field = fields.any_within(on_map(tree.position), 0);
    return (field && *field != int(Crop::orchard)) || !is_allowed(tree) ||
           works.any_within(on_map(tree.position), 0);
  });
  keep_clear_of(index_channels_and_roads(terrain, settlement, area), planter.trees);
  sort_southward(planter.trees);
  std::vector<Tree> all;
  all.reserve(woods.trees.size() + planter.trees.size());
  std::ranges::merge(woods.trees, planter.trees, std::back_inserter(all), {}, southing, southing);
  return {woods.cells, woods.forest, woods.canopy, std::move(all), woods.is_planted};
}

std::vector<SpeciesLook> planting_of(const std::vector<Species>& species) {
  std::vector<SpeciesLook> looks;
  looks.reserve(species.size());
  for (const Species& one : species) looks.push_back({one.look.sprite, one.look.height, {}, {}});
  return looks;
}

}  // namespace comarca
