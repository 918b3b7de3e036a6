#include "io/gis/climates.h"

namespace comarca {
namespace {

struct GroundLook {
  Texture texture;
  Colour tint;

  bool operator==(const GroundLook&) const = default;
};

struct TreeLook {
  Sprite sprite;
  double height;  ///< metres
  Colour tint;

  bool operator==(const TreeLook&) const = default;
};

constexpr std::array dressed_layers{"grass", "heath", "meadow"};
constexpr std::array dressed_species{"conifer", "broadleaf", "birch", "shrub"};

struct ClimateLook {
  const char* name;
  Range latitudes;  ///< degrees from the equator
  double rain;      ///< millimetres a year
  double spread;    ///< as `ForestParams::spread`
  double brooks;    ///< as `WaterParams::brooks`
  std::array<GroundLook, dressed_layers.size()> layers;
  std::array<TreeLook, dressed_species.size()> species;
};

constexpr Colour untinted(255);
constexpr Colour dusty(255, 236, 208);

// clang-format off
/// In the order of `ImportClimate`, after `automatic`.
constexpr std::array<ClimateLook, 6> climate_looks{{
    {"tropical", {0, 10}, 2400, 0.85, 0.65,
     {{{Texture::grass, {216, 255, 200}}, {Texture::grass, {232, 244, 208}}, {Texture::grass, {200, 240, 192}}}},
     {{{Sprite::broadleaf, 20, {216, 240, 208}}, {Sprite::broadleaf, 27, {224, 255, 216}},
       {Sprite::palm, 17, untinted}, {Sprite::shrub, 6, {224, 255, 216}}}}},
    {"savanna", {10, 17}, 640, 0.22, 0.25,
     {{{Texture::heath, {255, 240, 184}}, {Texture::soil, {255, 216, 184}}, {Texture::grass, {255, 236, 168}}}},
     {{{Sprite::shrub, 5, dusty}, {Sprite::broadleaf, 10, dusty},
       {Sprite::palm, 12, dusty}, {Sprite::shrub, 3, dusty}}}},
    {"desert", {17, 34}, 110, 0.05, 0.02,
     {{{Texture::sand, {240, 208, 172}}, {Texture::gravel, {240, 204, 172}}, {Texture::sand, {224, 196, 160}}}},
     {{{Sprite::shrub, 2.5, dusty}, {Sprite::shrub, 3, dusty},
       {Sprite::shrub, 2, dusty}, {Sprite::shrub, 1.5, dusty}}}},
    {"steppe", {34, 41}, 420, 0.2, 0.2,
     {{{Texture::sand, {188, 184, 140}}, {Texture::heath, {240, 220, 196}}, {Texture::grass, {255, 240, 192}}}},
     {{{Sprite::conifer, 14, dusty}, {Sprite::shrub, 4, dusty},
       {Sprite::broadleaf, 11, dusty}, {Sprite::shrub, 2.5, dusty}}}},
    {"temperate", {41, 68}, 1000, 0.5, 0.5,
     {{{Texture::grass, untinted}, {Texture::heath, untinted}, {Texture::grass, {224, 244, 216}}}},
     {{{Sprite::conifer, 21, untinted}, {Sprite::broadleaf, 16, untinted},
       {Sprite::birch, 15, untinted}, {Sprite::shrub, 4.5, untinted}}}},
    {"tundra", {68, 90}, 350, 0.12, 0.45,
     {{{Texture::heath, {236, 236, 220}}, {Texture::gravel, {228, 228, 220}}, {Texture::heath, {216, 236, 200}}}},
     {{{Sprite::conifer, 7, untinted}, {Sprite::shrub, 1.5, untinted},
       {Sprite::birch, 4, untinted}, {Sprite::shrub, 1, untinted}}}}}};
// clang-format on

const ClimateLook& look_of(ImportClimate climate) { return climate_looks.at(int(climate) - 1); }

/// The `part` of `chosen`, if `now` is that part of any climate, and else `now`.
template <class T, class Part>
T followed(const T& now, const ClimateLook& chosen, Part part) {
  return std::ranges::count(climate_looks, now, part) > 0 ? std::invoke(part, chosen) : now;
}

}  // namespace

ImportClimate climate_at(double latitude) {
  const auto nearer_equator = [&](const ClimateLook& look) {
    return look.latitudes.low <= std::abs(latitude);
  };
  return ImportClimate(std::ranges::count_if(climate_looks, nearer_equator));
}

double nearest_latitude(ImportClimate climate, double latitude) {
  const Range usual = look_of(climate).latitudes;
  return std::clamp(std::abs(latitude), usual.low, usual.high);
}

const char* name_of(ImportClimate climate) { return look_of(climate).name; }

void dress_for(ImportClimate climate, Recipe& recipe) {
  const ClimateLook& chosen = look_of(climate);
  recipe.climate.rain = followed(recipe.climate.rain, chosen, &ClimateLook::rain);
  recipe.forest.spread = followed(recipe.forest.spread, chosen, &ClimateLook::spread);
  recipe.water.brooks = followed(recipe.water.brooks, chosen, &ClimateLook::brooks);
  for (std::size_t i = 0; i < dressed_layers.size(); ++i) {
    const auto layer = std::ranges::find(recipe.layers, dressed_layers[i], &Layer::name);
    if (layer == recipe.layers.end() || !layer->look.colour_file.empty()) continue;
    LayerLook& look = layer->look;
    const GroundLook ground = followed(GroundLook{look.texture, look.tint}, chosen,
                                       [&](const ClimateLook& one) { return one.layers[i]; });
    std::tie(look.texture, look.tint) = std::tie(ground.texture, ground.tint);
  }
  for (std::size_t i = 0; i < dressed_species.size(); ++i) {
    const auto species =
        std::ranges::find(recipe.trees.species, dressed_species[i], &Species::name);
    if (species == recipe.trees.species.end() || !species->look.file.empty() ||
        !species->look.model.empty())
      continue;
    SpeciesLook& look = species->look;
    const TreeLook tree = followed(TreeLook{look.sprite, look.height, look.tint}, chosen,
                                   [&](const ClimateLook& one) { return one.species[i]; });
    std::tie(look.sprite, look.height, look.tint) = std::tie(tree.sprite, tree.height, tree.tint);
  }
}

}  // namespace comarca
