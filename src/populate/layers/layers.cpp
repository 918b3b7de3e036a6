#include "populate/layers/layers.h"

#include "core/base/parallel.h"
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double ragged_scale = 150;  // metres: the largest features of a border's noise

/// A linear ramp from 0 to 1 over `width`, which is 0.5 where `beyond` is 0.
float ramp(float beyond, float width) { return saturate(0.5F + beyond / std::max(width, 1e-6F)); }

/// Whether `range` excludes any value of its field.
bool restricts(const FieldInfo& field, Interval range) {
  if (field.cyclic) return range.high - range.low < field.span.high - field.span.low;
  return range.low > field.span.low || range.high < field.span.high;
}

/// A block of rows of the ground, with only the fields that the layers' rules use.
struct Band {
  Band(const std::vector<PaintedLayer>& layers, const SampledGround& whole, int first_row, int rows)
      : top(first_row), curvature(sample_field(whole, FieldId::curvature, top, rows)) {
    for (const FieldInfo& field : field_catalogue()) {
      const bool asked = std::ranges::any_of(layers, [&](const PaintedLayer& layer) {
        return restricts(field, layer.rule.fields[fields.size()]);
      });
      fields.push_back(asked ? sample_field(whole, field.id, top, rows) : Grid<std::uint8_t>());
    }
    const auto follows_biomes = [](const PaintedLayer& layer) {
      return !layer.rule.biomes.empty();
    };
    if (std::ranges::any_of(layers, follows_biomes)) biomes = sample_biome_shares(whole, top, rows);
  }

  int top;
  Grid<std::uint8_t> curvature;
  Grid<BiomeShares> biomes;
  std::vector<Grid<std::uint8_t>> fields;  ///< in the catalogue's order
};

/// One row of samples, in the units of the rules.
struct Row {
  Row(const SampledGround& ground, const Band& rows, int row, double map_relief, double map_floor)
      : band(rows),
        relief(float(map_relief)),
        floor(float(map_floor)),
        index(row - rows.top),
        height(ground.lattice.cols),
        slope(height) {
    for (int col = 0; col < ground.lattice.cols; ++col) {
      height[col] = ground.height(col, row) / relief;
      slope[col] = degrees_of(glm::length(ground.gradient(col, row)));
    }
  }

  const Band& band;
  float relief;
  float floor;
  int index;                  ///< in the band
  std::vector<float> height;  ///< shares of the relief
  std::vector<float> slope;   ///< degrees
};

/// Fills `cover` with the rule's coverage, from 0 to 1, of each sample of a row.
void cover_row(const LayerRule& rule, const Row& row, std::span<const float> noise, float sea_level,
               std::vector<float>& cover) {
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
  const std::span<const std::uint8_t> curvature = row.band.curvature.row(row.index);
  apply(rule.height, {0, 1}, float(rule.blend), [&](std::size_t i) {
    return row.height[i] - datum + float(rule.gullies) * (1 - 2 * from_byte(curvature[i]));
  });
  apply(rule.altitude, any_altitude, float(rule.altitude_blend), [&](std::size_t i) {
    return row.floor +
           row.relief * (row.height[i] + float(rule.gullies) * (1 - 2 * from_byte(curvature[i])));
  });
  if (!rule.biomes.empty()) {
    apply({0.5, 1}, {0, 1}, 1, [&](std::size_t i) {
      // The share is spread past 0 and 1, so that the noise frays only the borders.
      return 3 * share_of(rule.biomes, row.band.biomes(int(i), row.index)) - 1;
    });
  }
  apply(rule.slope, {0, 90}, float(rule.slope_blend), [&](std::size_t i) { return row.slope[i]; });

  for (std::size_t f = 0; f < rule.fields.size(); ++f) {
    const FieldInfo& field = field_catalogue()[f];
    const Interval range = rule.fields[f];
    if (!restricts(field, range)) continue;
    const std::span<const std::uint8_t> bytes = row.band.fields[f].row(row.index);
    const auto low = float(field.span.low);
    const auto span = float(field.span.high - field.span.low);
    const auto value = [&](std::size_t i) { return low + span * from_byte(bytes[i]); };
    if (!field.cyclic) {
      apply(range, field.span, float(field.blend), value);
      continue;
    }
    // On a circle, a value is in the range if it lies near enough to the range's middle.
    const auto middle = float(range.low + range.high) / 2;
    apply({0, (range.high - range.low) / 2}, {0, span}, float(field.blend),
          [&](std::size_t i) { return std::abs(std::remainder(value(i) - middle, span)); });
  }
}

Grid<float> border_noise(const PaintedLayer& layer, const Lattice& lattice) {
  return sample_noise(
      {.type = NoiseType::perlin, .scale = ragged_scale, .octaves = 5, .persistence = 0.7},
      layer.border_seed, lattice);
}

void apply_mask(const LayerRule& rule, const Lattice& lattice, int row, std::span<float> cover) {
  if (!rule.mask.shares) return;
  for (int col = 0; col < lattice.cols; ++col)
    cover[col] *= rule.mask.shares->at(lattice.at(col, row));
}

/// Composites one layer, from the top down: its weight is its `cover` of what is still `showing`,
/// which is then reduced. Weights are differences of rounded values, so they add up to 255 exactly.
void lay_over(std::span<float> cover, int layer, std::span<float> showing, std::span<Weights> out) {
  // The bytes are stored in a loop of their own, so that the arithmetic vectorises.
  for (std::size_t i = 0; i < out.size(); ++i) {
    const int before = round_to_int(saturate(showing[i]) * 255);
    showing[i] *= 1 - cover[i];
    cover[i] = float(before - round_to_int(saturate(showing[i]) * 255));
  }
  for (std::size_t i = 0; i < out.size(); ++i) out[i][layer] = std::uint8_t(int(cover[i]));
}

}  // namespace

std::vector<Interval> whole_field_ranges() {
  std::vector<Interval> ranges;
  for (const FieldInfo& field : field_catalogue()) ranges.push_back(field.span);
  return ranges;
}

Params describe(LayerRule& p) {
  using enum Rank;
  Params params{
      {"height", "Height", &p.height, "Where it lies, as shares of the relief.", main,
       within(0, 1)},
      {"blend", "Blend", &p.blend, "The width of the fade at each end of the height range.", main,
       within(0, 1)},
      {"slope", "Slope", &p.slope, "The slopes that it lies on.", main, within(0, 90), "degrees"},
      {"slope_blend", "Slope blend", &p.slope_blend,
       "The width of the fade at each end of the slope range.", more, within(0, 90), "degrees"},
      {"altitude", "Altitude", &p.altitude, "Where it lies, in metres, whatever the relief.", more,
       any_altitude, "m", slider(0, 4000)},
      {"altitude_blend", "Altitude blend", &p.altitude_blend,
       "The width of the fade at each end of the altitude range.", more, within(0, 10000), "m",
       slider(0, 400)},
      {"biomes", "Biomes", list_of(&p.biomes), "The biomes that it lies in; all, if none is named.",
       more, within(0, biome_names.size()), "biomes"},
      {"mask", "Mask", &p.mask.file,
       "A grey picture, laid over the map. It lies only where that is light."},
      {"from_sea", "From the sea", &p.from_sea,
       "Measure the height range from sea level, so that a beach follows the sea."},
      {"ragged", "Ragged", &p.ragged, "How far the borders wander, in blend widths.", more,
       within(0, 4)},
      {"gullies", "Down gullies", &p.gullies,
       "How much lower the height range lies in gullies, and higher on ridges.", more,
       within(-1, 1), "", slider(-0.3, 0.3)},
  };
  for (std::size_t i = 0; i < p.fields.size(); ++i) {
    const FieldInfo& field = field_catalogue()[i];
    const double overlap = field.cyclic ? (field.span.high - field.span.low) / 2 : 0;
    params.push_back({field.name, field.label, &p.fields[i], field.help, more,
                      within(field.span.low - overlap, field.span.high), field.unit});
  }
  params.push_back({"opacity", "Opacity", &p.opacity, "How fully it hides the layers before it.",
                    main, within(0, 1)});
  return params;
}

Params describe(LayerLook& p) {
  using enum Rank;
  return {
      {"texture", "Texture",
       Choice(&p.texture,
              {"grass", "heath", "soil", "sand", "gravel", "rock", "sandstone", "snow"}),
       "A built-in colour texture and normal map. Under your own picture too, it decides what "
       "ground cover grows, and whether the layer is drawn as rock.",
       main},
      {"tint", "Tint", &p.tint, "Multiplies the texture's colour.", main},
      {"tile_size", "Tile size", &p.tile_size,
       "The ground that one repeat of the texture covers, across its picture.", main,
       within(0.05, 10000), "m", slider(1, 100)},
      {"variation", "Hide repeats", &p.variation,
       "How strongly a copy of the texture, 8 times as large, is laid over it to hide its repeats.",
       main, within(0, 1)},
      {"cover", "Tufts and stones", &p.cover,
       "How much of the ground cover that suits its texture the layer bears.", main, within(0, 1)},
      {"colour_file", "Colour image", &p.colour_file,
       "Your own picture, for the built-in colours."},
      {"normal_file", "Normal map", &p.normal_file, "Your own normal map, for the built-in one.",
       main},
      {"normal_green", "Its green", Choice(&p.normal_green, {"up", "down"}),
       "`up` for a normal map that was made for OpenGL, and `down` for DirectX."},
      {"roughness_file", "Roughness map", &p.roughness_file, "White is matte, and black shines."},
      {"occlusion_file", "Occlusion map", &p.occlusion_file,
       "Ambient occlusion. It darkens the colours."},
      {"height_file", "Height map", &p.height_file, "Where two layers meet, the higher shows."},
  };
}

Params describe(Layer& layer) {
  Params params{{"name", "Name", &layer.name, "Names the exported weight map.", Rank::main}};
  std::ranges::move(describe(layer.look), std::back_inserter(params));
  std::ranges::move(describe(layer.rule), std::back_inserter(params));
  params.push_back({"seed", "Border seed", &layer.seed,
                    "Another number makes its borders wander another way.", Rank::more,
                    within(0, 9999), "", slider(0, 99)});
  return params;
}

float share_within(float value, Interval range, float width, Interval limits) {
  return (range.low > limits.low ? ramp(value - float(range.low), width) : 1) *
         (range.high < limits.high ? ramp(float(range.high) - value, width) : 1);
}

std::vector<PaintedLayer> painted_layers(const std::vector<Layer>& layers, Seed seed,
                                         Identity identity) {
  const Seed borders = mix(seed, "layers");
  std::vector<PaintedLayer> painted;
  painted.reserve(layers.size());
  for (const Layer& layer : layers) {
    const Seed own = identity == Identity::listed ? mix(borders, layer.name) : mix(borders, 0, 0);
    painted.push_back({layer.rule, {own.hash + Hash(layer.seed), seed.period}});
  }
  return painted;
}

Grid<Weights> weigh_layers(const std::vector<PaintedLayer>& layers, double relief, double floor,
                           double sea_level, const SampledGround& ground) {
  const Lattice& lattice = ground.lattice;
  Grid<Weights> weights(Unfilled(), lattice.cols, lattice.rows);
  parallel_blocks(lattice.rows, rows_per_block, [&](int begin, int end) {
    const Lattice band = lattice.part(0, begin, lattice.cols, end - begin);
    std::vector<Grid<float>> noise(layers.size());
    for (std::size_t layer = 1; layer < layers.size(); ++layer) {  // the first has no borders
      noise[layer] = border_noise(layers[layer], band);
    }
    const Band fields(layers, ground, begin, end - begin);
    std::vector<float> cover(lattice.cols);
    std::vector<float> showing(lattice.cols);  // what the layers so far leave uncovered
    const auto weigh_row = [&](int row) {
      const Row facts(ground, fields, row, relief, floor);
      const std::span<Weights> out = weights.row(row);
      std::ranges::fill(out, Weights());
      std::ranges::fill(showing, 1.0F);
      for (auto layer = std::ssize(layers) - 1; layer > 0; --layer) {
        cover_row(layers[layer].rule, facts, noise[layer].row(row - begin), float(sea_level),
                  cover);
        apply_mask(layers[layer].rule, lattice, row, cover);
        lay_over(cover, int(layer), showing, out);
      }
      for (int col = 0; col < lattice.cols; ++col) out[col][0] = to_byte(showing[col]);
    };
    for (int row = begin; row < end; ++row) vectorised([&] { weigh_row(row); });
  });
  return weights;
}

Grid<float> rule_coverage(const PaintedLayer& layer, double relief, double floor, double sea_level,
                          const SampledGround& ground) {
  const Lattice& lattice = ground.lattice;
  Grid<float> coverage(Unfilled(), lattice.cols, lattice.rows);
  parallel_blocks(lattice.rows, rows_per_block, [&](int begin, int end) {
    const Grid<float> noise =
        layer.rule.ragged > 0
            ? border_noise(layer, lattice.part(0, begin, lattice.cols, end - begin))
            : Grid<float>(lattice.cols, end - begin);
    const Band fields({layer}, ground, begin, end - begin);
    std::vector<float> cover(lattice.cols);
    for (int row = begin; row < end; ++row) {
      vectorised([&] {
        cover_row(layer.rule, Row(ground, fields, row, relief, floor), noise.row(row - begin),
                  float(sea_level), cover);
      });
      apply_mask(layer.rule, lattice, row, cover);
      std::ranges::copy(cover, coverage.row(row).begin());
    }
  });
  return coverage;
}

}  // namespace comarca
