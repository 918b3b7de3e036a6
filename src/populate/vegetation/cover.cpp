#include "populate/vegetation/cover.h"

#include "noise/noise.h"
#include "populate/ground/field_catalogue.h"

namespace comarca {
namespace {

/// How well small plants grow in each biome, from 0 to 1.
constexpr BiomeShares lushness{0, 0.45F, 0.8F, 1, 0.9F, 0.1F, 0.7F, 1, 1};

/// The relative densities of grass, flowers and rocks on a kind of ground.
glm::vec3 natural_cover(Texture texture) {
  switch (texture) {
    case Texture::grass: return {1, 1, 0.05F};
    case Texture::heath: return {0.7F, 0.35F, 0.25F};
    case Texture::soil: return {0.2F, 0.05F, 0.35F};
    case Texture::sand: return {0.02F, 0, 0.05F};
    case Texture::gravel: return {0.06F, 0, 1};
    case Texture::rock:
    case Texture::sandstone: return {0.02F, 0, 0.4F};
    case Texture::snow: break;
  }
  return glm::vec3(0);
}

}  // namespace

Params describe(CoverParams& p) {
  using enum Rank;
  return {
      {"grass", "Grass", &p.grass, "Tufts, on layers with a grassy texture.", main, within(0, 1)},
      {"flowers", "Flowers", &p.flowers, "Drifts of flowers in open grass.", main, within(0, 1)},
      {"rocks", "Rocks", &p.rocks, "Small rocks, mostly on gravel.", main, within(0, 1)},
      {"biomes", "Follow biomes", &p.biomes,
       "How much grass and flowers thin out in cold and dry biomes.", more, within(0, 1)},
  };
}

Grid<CoverDensity> cover_density(const CoverParams& params, const std::vector<Layer>& layers,
                                 const SampledGround& ground, const Grid<Weights>& weights,
                                 const Field& canopy, double road_width, Seed seed) {
  constexpr double drift_size = 40;            // metres across a drift of flowers
  static constexpr float canopy_shade = 0.7F;  // the fraction of light that closed crowns block
  static constexpr float drift_edge = -0.1F;   // the noise value at which flowers begin
  static constexpr float drift_core = 0.35F;   // the noise value at which they are densest
  const Lattice& lattice = ground.lattice;
  const Grid<float> drifts = sample_fbm(drift_size, 2, mix(seed, "flowers"), lattice);
  const Grid<float> shade = resample(canopy.values, canopy.lattice, lattice, Filter::linear);
  const Grid<Biome> biomes = params.biomes > 0 ? sample_biomes(ground) : Grid<Biome>();
  std::vector<glm::vec3> rates(layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    rates[i] = natural_cover(layers[i].look.texture) * float(layers[i].look.cover) *
               glm::vec3(params.grass, params.flowers, params.rocks) / 255.0F;
  }
  Grid<float> light = map_grids([](float crowns) { return 1 - canopy_shade * crowns; }, shade);
  for (int i = 0; i < biomes.size(); ++i)
    light[i] *= blend(1.0F, lushness[int(biomes[i])], float(params.biomes));
  const Grid<glm::vec3> natural = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    glm::vec3 density(0);
    if (ground.water_depth(col, row) > 0 ||
        glm::length(ground.to_road(col, row)) < road_width / 2 ||
        ground.ways(col, row).yard > 127 || is_tilled(ground.crops(col, row).crop()))
      return density;
    const Weights& here = weights(col, row);
    for (std::size_t i = 0; i < rates.size(); ++i) {
      if (here[i] != 0) density += rates[i] * float(here[i]);
    }
    return density;
  });
  return map_grids(
      [](const glm::vec3& density, float lit, float drift) {
        return std::array{
            to_byte(density.x * lit),
            to_byte(density.y * lit * lit * smoothstep(drift_edge, drift_core, drift)),
            to_byte(density.z)};
      },
      natural, light, drifts);
}

}  // namespace comarca
