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
  constexpr double drift_size = 40;     // metres across a drift of flowers
  constexpr float canopy_shade = 0.7F;  // the fraction of light that closed crowns block
  constexpr float drift_edge = -0.1F;   // the noise value at which flowers begin
  constexpr float drift_core = 0.35F;   // the noise value at which they are densest
  const Lattice& lattice = ground.lattice;
  const Grid<float> drifts = sample_fbm(drift_size, 2, mix(seed, "flowers"), lattice);
  const Grid<float> shade = resample(canopy.values, canopy.lattice, lattice, Filter::linear);
  const Grid<Biome> biomes = params.biomes > 0 ? sample_biomes(ground) : Grid<Biome>();
  std::array<glm::vec3, max_layers> rates{};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    rates[i] = natural_cover(layers[i].look.texture) * float(layers[i].look.cover) *
               glm::vec3(params.grass, params.flowers, params.rocks) / 255.0F;
  }
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    glm::vec3 density(0);
    const bool paved = glm::length(ground.to_road(col, row)) < road_width / 2;
    const bool worked =
        ground.ways(col, row).yard > 127 || is_tilled(ground.crops(col, row).crop());
    if (ground.water_depth(col, row) <= 0 && !paved && !worked) {
      for (int i = 0; i < max_layers; ++i) density += rates[i] * float(weights(col, row)[i]);
    }
    float light = 1 - canopy_shade * shade(col, row);
    if (!biomes.empty())
      light *= blend(1.0F, lushness[int(biomes(col, row))], float(params.biomes));
    return std::array{
        to_byte(density.x * light),
        to_byte(density.y * light * light * smoothstep(drift_edge, drift_core, drifts(col, row))),
        to_byte(density.z)};
  });
}

}  // namespace comarca
