// Texture layers, and the rules that say where each lies.
#pragma once

#include <array>

#include "core/pipeline/params.h"
#include "populate/ground/field_catalogue.h"
#include "terrain/climate/biomes.h"

namespace comarca {

constexpr int max_layers = 16;

/// The built-in ground textures.
enum class Texture : std::uint8_t { grass, heath, soil, sand, gravel, rock, sandstone, snow };

constexpr bool is_rock(Texture texture) {
  return texture == Texture::rock || texture == Texture::sandstone;
}

/// The altitude range, in metres, that excludes nothing.
constexpr Interval any_altitude{-40000, 40000};

/// For each field in the catalogue, the range that excludes nothing.
std::vector<Interval> whole_field_ranges();

/// Where a layer lies. Each criterion gives a coverage from 0 to 1, and these are multiplied.
/// `describe` gives the members' meanings, units and limits.
struct LayerRule {
  Interval height{0, 1};
  bool from_sea = false;
  double blend = 0.05;
  Interval slope{0, 90};
  double slope_blend = 8;
  double ragged = 0.5;
  double gullies = 0;
  std::vector<Interval> fields = whole_field_ranges();  ///< in the catalogue's order
  double opacity = 1;
  Interval altitude = any_altitude;
  double altitude_blend = 40;
  std::vector<Biome> biomes{};
  MaskPicture mask{};
};

/// Which way a normal map's green points: up in OpenGL, and down in DirectX.
enum class NormalGreen : std::uint8_t { up, down };

/// How a layer looks. It has no effect on the weights.
struct LayerLook {
  Texture texture = Texture::grass;
  Colour tint{255, 255, 255};
  double tile_size = 6;
  SourceFile colour_file;
  SourceFile normal_file;
  NormalGreen normal_green = NormalGreen::up;
  double variation = 1;
  double cover = 1;
  SourceFile roughness_file{};
  SourceFile occlusion_file{};
  SourceFile height_file{};
};

struct Layer {
  std::string name = "layer";
  int seed = 0;
  LayerRule rule;
  LayerLook look;
};

Params describe(LayerRule& rule);
Params describe(LayerLook& look);
Params describe(Layer& layer);

/// The splat weights of the layers at one sample. They add up to 255.
using Weights = std::array<std::uint8_t, max_layers>;

/// The part of a layer that decides its weights, so that changing its look does not recompute them.
struct PaintedLayer {
  LayerRule rule;
  Seed border_seed;  ///< seeds the noise that frays the layer's borders
};

inline auto members_of(const PaintedLayer& layer) {
  const auto& [rule, border_seed] = layer;
  return std::tie(rule, border_seed);
}

/// Reduces `layers` to their rules and border seeds.
std::vector<PaintedLayer> painted_layers(const std::vector<Layer>& layers, Seed seed,
                                         Identity identity);

/// Computes the splat weights. The first layer covers everything, and each later one is painted
/// over those before it. `relief` and `floor` are in metres, and `sea_level` is a fraction of the
/// relief.
Grid<Weights> weigh_layers(const std::vector<PaintedLayer>& layers, double relief, double floor,
                           double sea_level, const SampledGround& ground);

/// How fully one rule holds at each sample, from 0 to 1, in the units of `weigh_layers`.
Grid<float> rule_coverage(const PaintedLayer& layer, double relief, double floor, double sea_level,
                          const SampledGround& ground);

/// 1 inside `range` and 0 outside, with a linear ramp of `width` centred on each end. An end that
/// lies on or beyond `limits` is open.
float share_within(float value, Interval range, float width, Interval limits = {0, 1});

}  // namespace comarca
