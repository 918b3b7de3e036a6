#include "populate/layers/textures.h"

namespace comarca {
namespace {

constexpr int wrap_mask = texture_size - 1;

/// Tiling fractal value noise from about -1 to 1, with `cells` cells each way in its first octave.
Grid<float> value_noise(glm::ivec2 cells, int octaves, float persistence, Hash seed) {
  constexpr int octave_shift = 37;  // texels; keeps the octaves' grids from lining up
  Grid<float> sum(texture_size, texture_size);
  float amplitude = 1 - 0.55F * persistence;
  for (int octave = 0; octave < octaves; ++octave, cells *= 2, amplitude *= persistence) {
    const auto locate = [&](int texel, int count) {
      const float position =
          float((texel + octave_shift * octave) & wrap_mask) * float(count) / texture_size;
      return std::pair(int(position), smoothstep(0.0F, 1.0F, position - float(int(position))));
    };
    const Grid<float> knots = make_grid(cells.x + 1, cells.y, [&](int col, int row) {
      return amplitude * (2 * unit(mix(seed + octave, col % cells.x, row)) - 1);
    });
    const Grid<float> lines = make_grid(texture_size, cells.y, [&](int col, int row) {
      const auto [knot, share] = locate(col, cells.x);
      return blend(knots(knot, row), knots(knot + 1, row), share);
    });
    for (int row = 0; row < texture_size; ++row) {
      const auto [line, share] = locate(row, cells.y);
      const int next = (line + 1) % cells.y;
      for (int col = 0; col < texture_size; ++col) {
        sum(col, row) += blend(lines(col, line), lines(col, next), share);
      }
    }
  }
  return sum;
}

/// One texel of cellular noise, whose cells are drawn as stones.
struct Stone {
  float edge;      ///< the distance to the nearest border, in cells
  float shade;     ///< -1 to 1, one value for the whole stone
  glm::vec2 tilt;  ///< of the stone's face
  float face;      ///< the height of a plane with that tilt
};

/// Tiling cellular noise (Worley 1996), warped by `bend` times `bend_cells` cells.
Grid<Stone> stones(glm::ivec2 cells, const Grid<float>& bend, float bend_cells, Hash seed) {
  const auto points = make_grid(cells.x + 4, cells.y + 4, [&](int col, int row) {
    Random random(mix(seed, col % cells.x, row % cells.y));
    return glm::vec4{float(col) + random.range(0, 1), float(row) + random.range(0, 1),
                     random.range(-1, 1), random.range(-1, 1)};
  });
  return make_grid(texture_size, texture_size, [&](int col, int row) {
    const glm::vec2 at = glm::vec2(col, row) * glm::vec2(cells) / float(texture_size) + 2.0F +
                         bend_cells * glm::vec2(bend(col, row), bend(row, col));
    glm::vec4 nearest(0);
    glm::vec2 least(9);
    for (int i = 0; i < 9; ++i) {
      const glm::vec4 point = points.clamped(int(at.x) + i % 3 - 1, int(at.y) + i / 3 - 1);
      const float squared = glm::dot(glm::vec2(point) - at, glm::vec2(point) - at);
      if (squared < least.x) nearest = point;
      least = {std::min(least.x, squared), std::min(least.y, std::max(least.x, squared))};
    }
    const glm::vec2 tilt(nearest.w, nearest.z);
    return Stone{std::sqrt(least.y) - std::sqrt(least.x), nearest.z, tilt,
                 glm::dot(at - glm::vec2(nearest), tilt)};
  });
}

/// The noises that all textures are mixed from. The last argument of each is its seed.
struct TextureNoises {
  Grid<float> broad = value_noise({8, 8}, 6, 0.72F, 10);
  Grid<float> fine = value_noise({32, 32}, 4, 0.8F, 20);
  Grid<float> grain = value_noise({128, 128}, 3, 0.9F, 30);
  Grid<float> beds = value_noise({3, 24}, 5, 0.7F, 40);
  Grid<Stone> blocks = stones({5, 7}, broad, 0.3F, 50);
  Grid<Stone> chips = stones({15, 19}, broad, 0.6F, 60);
  Grid<Stone> pebbles = stones({44, 44}, fine, 0.25F, 70);
};

struct Texel {
  glm::vec3 colour;    ///< relative to the texture's mean
  float height;        ///< about -1 to 1
  glm::vec2 facet{0};  ///< added to the slope of the heights, for faces that show from afar
};

/// Mixes the noises into one texel of a texture. The weights only set its look: `broad`, `fine` and
/// `grain` are three scales of variation, and `warm` shifts the hue toward orange.
Texel texel_of(Texture kind, const TextureNoises& noises, int col, int row) {
  const float broad = noises.broad(col, row);
  const float other = noises.broad(row, (col + 200) & wrap_mask);
  const float fine = noises.fine(col, row);
  const float grain = noises.grain(col, row);
  const Stone pebble = noises.pebbles(col, row);
  const Stone block = noises.blocks(col, row);
  const Stone chip = noises.chips(col, row);
  const float dome = smoothstep(0.0F, 0.45F, pebble.edge);
  const glm::vec3 warm(1, 0.35F, -0.2F);
  const glm::vec3 grey(1);
  switch (kind) {
    case Texture::grass:
      return {(grey + warm * (0.2F * other + 0.15F * fine)) *
                  (1 + 0.1F * broad + 0.2F * fine + 0.4F * grain),
              0.5F * broad + 0.4F * fine + 0.2F * grain};
    case Texture::heath:
      return {(grey + warm * 0.35F * other) * (1 - 0.25F * broad + 0.35F * fine + 0.4F * grain),
              0.7F * broad + 0.5F * fine + 0.2F * grain};
    case Texture::soil:
      return {grey * (1 + 0.2F * broad + 0.3F * grain + (pebble.shade > 0.75F ? 0.6F * dome : 0)),
              0.4F * other + 0.3F * fine + (pebble.shade > 0.75F ? 0.5F * dome : 0)};
    case Texture::sand:
      return {grey * (1 + 0.04F * broad + 0.1F * grain),
              0.2F * noises.beds(col, row) + 0.03F * grain};
    case Texture::gravel:
      return {(grey + warm * 0.12F * other) * (0.6F + 0.4F * dome) *
                  (1 + 0.35F * pebble.shade + 0.15F * grain + 0.15F * broad),
              0.5F * dome + 0.2F * pebble.shade + 0.5F * other - 0.3F};
    case Texture::rock: {
      const float crack =
          smoothstep(0.09F, 0.0F, block.edge) * smoothstep(-0.4F, 0.3F, other) +
          0.5F * smoothstep(0.12F, 0.0F, chip.edge) * smoothstep(0.0F, 0.5F, -other);
      return {(grey + warm * 0.12F * other) * (1 - 0.5F * crack) *
                  (1 + 0.1F * block.shade + 0.1F * chip.shade + 0.22F * broad +
                   0.2F * noises.beds(col, row) + 0.2F * grain),
              0.8F * block.face * saturate(8 * block.edge) +
                  0.3F * chip.face * saturate(6 * chip.edge) + 0.5F * broad +
                  0.2F * noises.beds(col, row) + 0.08F * fine - 0.25F * crack,
              0.3F * block.tilt + 0.3F * chip.tilt};
    }
    case Texture::sandstone: {
      const float bed = noises.beds(col, row);
      return {(grey + glm::vec3(0.25F, 0.42F, 0.5F) * bed) * (1 + 0.12F * broad + 0.15F * grain),
              0.6F * bed + 0.3F * broad + 0.3F * block.face * saturate(8 * block.edge),
              0.15F * block.tilt + 0.12F * chip.tilt};
    }
    case Texture::snow: break;
  }
  return {grey * (1 + 0.02F * broad + 0.02F * grain), 0.25F * other + 0.03F * fine};
}

/// Scales the texels' colours to the mean of `builtin_colour`, and derives normals from their
/// heights.
GroundTexture make_texture(Texture kind, const TextureNoises& noises) {
  constexpr float bumpiness = 3.2F;
  const auto texels = make_grid(texture_size, texture_size,
                                [&](int col, int row) { return texel_of(kind, noises, col, row); });
  glm::dvec4 total(0);
  for (const Texel& texel : texels) total += glm::dvec4(texel.colour, texel.height);
  const glm::vec4 mean = total / double(texels.size());
  const glm::vec3 gain = builtin_colour(kind) / glm::vec3(mean);
  const auto height = [&](int col, int row) {
    return texels(col & wrap_mask, row & wrap_mask).height;
  };
  return {map_grids(
              [&](const Texel& t) {
                return to_pixel(t.colour * gain, 0.5F + 0.5F * (t.height - mean.w));
              },
              texels),
          make_grid(texture_size, texture_size, [&](int col, int row) {
            const glm::vec2 fall(height(col - 1, row) - height(col + 1, row),
                                 height(col, row + 1) - height(col, row - 1));
            return to_normal_pixel(
                glm::normalize(glm::vec3(bumpiness * fall + texels(col, row).facet, 1)));
          })};
}

}  // namespace

std::vector<GroundTexture> builtin_textures(const std::vector<Texture>& kinds) {
  const TextureNoises noises;
  std::vector<GroundTexture> textures;
  for (const Texture kind : kinds) {
    const auto first = std::ranges::find(kinds, kind) - kinds.begin();
    textures.push_back(first < std::ssize(textures) ? textures[first] : make_texture(kind, noises));
  }
  return textures;
}

glm::vec3 builtin_colour(Texture kind) {
  switch (kind) {
    case Texture::grass: return to_linear({99, 111, 65});
    case Texture::heath: return to_linear({112, 106, 72});
    case Texture::soil: return to_linear({134, 108, 80});
    case Texture::sand: return to_linear({196, 182, 146});
    case Texture::gravel: return to_linear({140, 134, 123});
    case Texture::rock: return to_linear({104, 102, 98});
    case Texture::sandstone: return to_linear({166, 108, 74});
    case Texture::snow: break;
  }
  return to_linear({226, 229, 234});
}

Picture noise_picture() {
  return map_grids([](auto... channels) { return Rgba(to_byte(0.5F + 0.42F * channels)...); },
                   value_noise({8, 8}, 6, 0.65F, 100), value_noise({8, 8}, 6, 0.65F, 200),
                   value_noise({32, 32}, 4, 0.6F, 300), value_noise({32, 32}, 4, 0.6F, 400));
}

}  // namespace comarca
