#include "surface/layers.h"

#include "core/parallel.h"
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr float mask_blend = 0.14F;
constexpr double ragged_scale = 150;  // metres across the largest bays of a border

float ramp(float beyond, float width) { return saturate(0.5F + beyond / std::max(width, 1e-6F)); }

/// One row of samples, as the rules see them.
struct RowFacts {
  RowFacts(const Ground& ground, int row, double relief) {
    for (auto* line : {&height, &slope, &flow, &sediment, &wetness, &curvature}) {
      line->resize(ground.lattice.cols);
    }
    for (int col = 0; col < ground.lattice.cols; ++col) {
      const Traits traits = ground.traits(col, row);
      height[col] = ground.height(col, row) / float(relief);
      slope[col] = degrees_of(glm::length(ground.gradient(col, row)));
      flow[col] = from_byte(traits.flow);
      sediment[col] = from_byte(traits.sediment);
      wetness[col] = from_byte(traits.wetness);
      curvature[col] = from_byte(traits.curvature);
    }
  }

  std::vector<float> height, slope, flow, sediment, wetness, curvature;
};

/// How much the layer covers each sample of a row.
void cover_row(const LayerRule& rule, const RowFacts& facts, std::span<const float> noise,
               float sea_level, std::vector<float>& cover) {
  std::ranges::fill(cover, float(rule.opacity));
  const auto apply = [&](Interval range, Interval limits, float width, auto value) {
    if (range.low > limits.low) {
      for (std::size_t i = 0; i < cover.size(); ++i) {
        cover[i] *=
            ramp(value(i) + float(rule.ragged) * 2 * width * noise[i] - float(range.low), width);
      }
    }
    if (range.high < limits.high) {
      for (std::size_t i = 0; i < cover.size(); ++i) {
        cover[i] *=
            ramp(float(range.high) - value(i) + float(rule.ragged) * 2 * width * noise[i], width);
      }
    }
  };
  const float datum = rule.from_sea ? sea_level : 0;
  apply(rule.height, {0, 1}, float(rule.blend), [&](std::size_t i) {
    return facts.height[i] - datum + float(rule.gullies) * (1 - 2 * facts.curvature[i]);
  });
  apply(rule.slope, {0, 90}, float(rule.slope_blend),
        [&](std::size_t i) { return facts.slope[i]; });
  apply(rule.flow, {0, 1}, mask_blend, [&](std::size_t i) { return facts.flow[i]; });
  apply(rule.sediment, {0, 1}, mask_blend, [&](std::size_t i) { return facts.sediment[i]; });
  apply(rule.wetness, {0, 1}, mask_blend, [&](std::size_t i) { return facts.wetness[i]; });
  apply(rule.curvature, {0, 1}, mask_blend, [&](std::size_t i) { return facts.curvature[i]; });
}

}  // namespace

Params describe(LayerRule& p) {
  using enum Rank;
  return {
      {"height", "Height", &p.height, "Where the layer lies, as shares of the relief.", main,
       within(0, 1)},
      {"blend", "Blend", &p.blend, "The width of the fade at each end of the height range.", main,
       within(0, 1)},
      {"slope", "Slope", &p.slope, "The slopes that the layer lies on.", main, within(0, 90),
       "degrees"},
      {"slope_blend", "Slope blend", &p.slope_blend,
       "The width of the fade at each end of the slope range.", more, within(0, 90), "degrees"},
      {"from_sea", "From the sea", &p.from_sea,
       "Measure the height range from sea level, so that a beach follows the sea."},
      {"ragged", "Ragged", &p.ragged, "How far the borders wander, in blend widths.", more,
       within(0, 4)},
      {"gullies", "Down gullies", &p.gullies,
       "How much lower the height range lies in gullies, and higher on ridges.", more,
       within(-1, 1), "", slider(-0.3, 0.3)},
      {"flow", "Flow", &p.flow, "0 is a crest; above 0.6 are stream beds.", more, within(0, 1)},
      {"sediment", "Sediment", &p.sediment, "1 is a valley floor or a fan.", more, within(0, 1)},
      {"wetness", "Wetness", &p.wetness, "High where water gathers.", more, within(0, 1)},
      {"curvature", "Curvature", &p.curvature, "0 is a gully, 0.5 a plane and 1 a ridge.", more,
       within(0, 1)},
      {"opacity", "Opacity", &p.opacity, "How fully it hides the layers before it.", more,
       within(0, 1)},
  };
}

Params describe(LayerLook& p) {
  using enum Rank;
  return {
      {"texture", "Texture",
       Choice(&p.texture,
              {"grass", "heath", "soil", "sand", "gravel", "rock", "sandstone", "snow"}),
       "A built-in colour texture and normal map. It also decides the ground cover.", main},
      {"tint", "Tint", &p.tint, "Multiplies the texture's colour.", main},
      {"tile_size", "Tile size", &p.tile_size, "The ground that one repeat of the texture covers.",
       more, within(0.05, 10000), "m", slider(1, 100)},
      {"colour_file", "Colour image", &p.colour_file,
       "Your own picture, for the built-in colours."},
      {"normal_file", "Normal map", &p.normal_file,
       "Your own normal map, with green up, for the built-in one."},
  };
}

Params describe(Layer& layer) {
  Params params{{"name", "Name", &layer.name, "Names the exported weight map.", Rank::main}};
  std::ranges::move(describe(layer.look), std::back_inserter(params));
  std::ranges::move(describe(layer.rule), std::back_inserter(params));
  return params;
}

float share_within(float value, Interval range, float width, Interval limits) {
  return (range.low > limits.low ? ramp(value - float(range.low), width) : 1) *
         (range.high < limits.high ? ramp(float(range.high) - value, width) : 1);
}

Grid<Weights> weigh_layers(const std::vector<Layer>& layers, const Ground& ground, double relief,
                           double sea_level, Hash seed) {
  const Lattice& lattice = ground.lattice;
  Grid<Weights> weights(lattice.cols, lattice.rows);
  parallel_blocks(lattice.rows, rows_per_block, [&](int begin, int end) {
    const Lattice band = lattice.part(0, begin, lattice.cols, end - begin);
    std::vector<Grid<float>> noise(layers.size());
    for (std::size_t layer = 1; layer < layers.size(); ++layer) {  // the first has no borders
      noise[layer] = sample_noise(
          {.type = NoiseType::perlin, .scale = ragged_scale, .octaves = 5, .persistence = 0.7},
          mix(seed, layers[layer].name), band);
    }
    std::vector<float> cover(lattice.cols);
    std::vector<float> showing(lattice.cols);  // what the layers so far leave uncovered
    for (int row = begin; row < end; ++row) {
      const RowFacts facts(ground, row, relief);
      const std::span<Weights> out = weights.row(row);
      std::ranges::fill(showing, 1.0F);
      for (auto layer = std::ssize(layers) - 1; layer > 0; --layer) {
        cover_row(layers[layer].rule, facts, noise[layer].row(row - begin), float(sea_level),
                  cover);
        for (int col = 0; col < lattice.cols; ++col) {
          const std::uint8_t before = to_byte(showing[col]);
          showing[col] *= 1 - cover[col];
          out[col][layer] = std::uint8_t(before - to_byte(showing[col]));
        }
      }
      for (int col = 0; col < lattice.cols; ++col) out[col][0] = to_byte(showing[col]);
    }
  });
  return weights;
}

}  // namespace comarca
