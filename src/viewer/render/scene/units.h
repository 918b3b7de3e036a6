// The fixed assignment of textures to texture units, which all shader programs share.
#pragma once

#include <array>
#include <cstdint>

namespace comarca {

/// The texture units, in the order of `sampler_names`. Unit 0 stays free.
enum class TextureUnit : std::uint8_t {
  // Textures of the land that is being drawn, bound by `LandTextures`.
  surface = 1,
  features,
  ways,
  crops,
  lighting,
  flow,
  field,
  weights_a,
  weights_b,
  cover,
  shift,  ///< the `MorphOffset` texels
  land_shadow,
  baked,
  // Textures bound by `Scene`.
  layer_colours,
  layer_normals,
  sprite_colours,
  sprite_normals,
  trees,
  noise,
  map_surface,
  map_features,
  object_shadow,
  // Textures bound by `Renderer` during a frame.
  sky,
  picture,
  depth,
  occlusion,
  atlas,  ///< bound by `ModelBuffers`
};

/// The shaders' sampler uniform for each unit, from unit 1.
inline constexpr std::array sampler_names{
    "u_surface",        "u_features",       "u_ways",      "u_crops",         "u_lighting",
    "u_flow",           "u_field",          "u_weights_a", "u_weights_b",     "u_cover",
    "u_shift",          "u_land_shadow",    "u_baked",     "u_layer_colours", "u_layer_normals",
    "u_sprite_colours", "u_sprite_normals", "u_trees",     "u_noise",         "u_map_surface",
    "u_map_features",   "u_object_shadow",  "u_sky",       "u_picture",       "u_depth",
    "u_occlusion",      "u_atlas"};
static_assert(sampler_names.size() == std::size_t(TextureUnit::atlas));

}  // namespace comarca
