#include "viewer/render/scene/clipmap.h"

#include "viewer/render/scene/flow.h"

namespace comarca {
namespace {

constexpr int widest_sky_radius = 16;  // cells

/// The spacing in metres of the coarser grid on which sky visibility is computed.
double sky_spacing(const Lattice& lattice) {
  constexpr int max_samples = 513;
  return lattice_over(lattice.box(), std::min(std::max(lattice.cols, lattice.rows), max_samples))
      .spacing;
}

/// Packs `ShapeTexels::lighting`. Sky visibility (ambient occlusion) is estimated from how far a
/// sample lies below the blurred heights at three radii, on a grid of `spacing` metres.
Picture pack_lighting(const SampledGround& ground, const Grid<float>& surface, double spacing,
                      Period period) {
  constexpr double valley_reach = 128;    // metres
  constexpr float deepest_valley = 64;    // metres; as in shaders/common/clipmap.glsl
  constexpr float max_occlusion = 0.42F;  // share of the sky that each radius can hide
  constexpr float occlusion_per_grade = 2.2F;
  const Lattice& fine = ground.lattice;
  const Lattice own = lattice_around(fine.box(), spacing);
  const Lattice coarse = period.any() ? own.grown(2 * widest_sky_radius) : own;
  const Grid<float> height =
      repeated(resample(surface, fine, own, Filter::linear), own, coarse, period);
  Grid<float> sky_view(coarse.cols, coarse.rows, 1);
  for (const int radius : {1, 4, widest_sky_radius}) {
    const auto reach = float(coarse.spacing * radius);
    sky_view = map_grids(
        [&](float visible, float here, float around) {
          return visible *
                 (1 - max_occlusion * saturate(occlusion_per_grade * (around - here) / reach));
        },
        sky_view, height, blurred(height, radius));
  }
  const Grid<float> mean_height =
      blurred(height, std::clamp(round_to_int(valley_reach / spacing), 1, widest_sky_radius));
  return map_grids(
      [](glm::vec2 gradient, float visible, float here, float around) {
        const glm::vec3 normal = normal_of(gradient);
        return to_normal_pixel({normal.x, normal.z, 2 * visible - 1},
                               0.5F + 0.5F * (around - here) / deepest_valley);
      },
      ground.gradient, resample(sky_view, coarse, fine, Filter::linear), surface,
      resample(mean_height, coarse, fine, Filter::linear));
}

/// Builds the min-max pyramid `ShapeTexels::bounds`.
std::vector<Grid<HeightBounds>> height_pyramid(const Grid<float>& surface,
                                               const Grid<float>& water_depth) {
  // Metres above the water that the shader's noisy shoreline can reach.
  constexpr float shore_height = 0.4F;
  const auto merge = [](glm::ivec2 size, int block, int overlap, auto bounds_at) {
    return make_grid((size.x + block - 1) / block, (size.y + block - 1) / block,
                     [&](int col, int row) {
                       HeightBounds all = bounds_at(col * block, row * block);
                       for (int r = 0; r < block + overlap; ++r) {
                         for (int c = 0; c < block + overlap; ++c)
                           all = all.joined(bounds_at(col * block + c, row * block + r));
                       }
                       return all;
                     });
  };
  std::vector<Grid<HeightBounds>> bounds{
      merge({surface.cols(), surface.rows()}, bounds_block, 1, [&](int col, int row) {
        const float top = surface.clamped(col, row);
        const float depth = water_depth.clamped(col, row);
        return HeightBounds{top - std::clamp(depth, 0.0F, feature_span), top,
                            depth > -shore_height};
      })};
  while (bounds.back().size() > 1) {
    const Grid<HeightBounds>& finer = bounds.back();
    bounds.push_back(merge({finer.cols(), finer.rows()}, 2, 0,
                           [&](int col, int row) { return finer.clamped(col, row); }));
  }
  return bounds;
}

ShapeTexels pack_shape(const Region& region, const SampledGround& ground, double sky_cell) {
  Grid<float> surface =
      map_grids([](float height, float depth) { return height + std::max(depth, 0.0F); },
                ground.height, ground.water_depth);
  Grid<Features> features = map_grids(
      [](glm::vec2 to_road, float depth) {
        const glm::vec4 metres(to_road, glm::length(to_road), depth);
        return Features(glm::clamp(metres / feature_span * 0.5F + 0.5F, 0.0F, 1.0F) * 65535.0F +
                        0.5F);
      },
      ground.to_road, ground.water_depth);
  const MapParams& map = region.recipe.map;
  const bool is_whole =
      glm::distance(ground.lattice.box().size(), map.box().size()) < ground.lattice.spacing;
  const Period period = is_whole ? map.period() : Period();
  Picture lighting = pack_lighting(ground, surface, sky_cell, period);
  std::vector<Grid<HeightBounds>> bounds = height_pyramid(surface, ground.water_depth);
  return {ground.lattice,
          std::move(surface),
          std::move(features),
          map_grids(
              [](Way way, float gap) {
                return Rgba(way.half_width, way.paving, way.yard,
                            to_byte(0.5F + gap / (2 * opening_span)));
              },
              ground.ways,
              region.rock_sites->opening_gaps(ground.lattice, ground.height, opening_span)),
          ground.crops,
          std::move(lighting),
          pack_flow(*region.terrain, ground.lattice),
          std::move(bounds),
          period};
}

PaintTexels pack_paint(const Region& region, const Patch& patch) {
  const auto four_layers = [&](int first) {
    return map_grids(
        [=](const Weights& w) { return Rgba(w[first], w[first + 1], w[first + 2], w[first + 3]); },
        *patch.weights);
  };
  std::vector<Picture> weights{four_layers(0), four_layers(4)};
  if (region.recipe.layers.size() > 8)
    weights.insert(weights.end(), {four_layers(8), four_layers(12)});
  const Field& canopy = region.woods->canopy;
  return {std::move(weights),
          map_grids(
              [closure = crown_closure(region.recipe)](CoverDensity cover, float crowns) {
                return Rgba(cover[0], cover[1], cover[2], to_byte(closure * crowns));
              },
              sample_cover(region, *patch.ground, *patch.weights),
              resample(canopy.values, canopy.lattice, patch.ground->lattice, Filter::linear))};
}

/// Updates a level incrementally after an edit: copies `before`, and repacks only the edited area.
ClipmapLevel update_level(const World& view, const ClipmapLevel& before) {
  const SampledGround& ground = *view.patch.ground;
  const Lattice& lattice = ground.lattice;
  const double sky_cell = sky_spacing(lattice);
  const auto [first, end] =
      lattice.span_of(view.patch.update->part.box().grown(2 * widest_sky_radius * sky_cell));
  const Patch part{std::make_shared<const SampledGround>(ground.part(first, end - first)),
                   std::make_shared<const Grid<Weights>>(view.patch.weights->crop(
                       first.x, first.y, end.x - first.x, end.y - first.y))};
  const ShapeTexels new_shape = pack_shape(view.region, *part.ground, sky_cell);
  const PaintTexels new_paint = pack_paint(view.region, part);

  // Sky visibility is wrong near the border of the cropped part, so only the inner half of its
  // margin is pasted.
  const auto [from, to] =
      lattice.span_of(view.patch.update->part.box().grown(widest_sky_radius * sky_cell));
  const auto pasted = [corner = from, inner = from - first, size = to - from](auto whole,
                                                                              const auto& grid) {
    whole.paste(grid.crop(inner.x, inner.y, size.x, size.y), corner.x, corner.y);
    return whole;
  };
  const ShapeTexels& old = *before.shape;
  ShapeTexels shape{lattice,
                    pasted(old.surface, new_shape.surface),
                    pasted(old.features, new_shape.features),
                    pasted(old.ways, new_shape.ways),
                    pasted(old.crops, new_shape.crops),
                    pasted(old.lighting, new_shape.lighting),
                    pasted(old.flow, new_shape.flow),
                    {},
                    old.period};
  shape.bounds = height_pyramid(shape.surface, ground.water_depth);
  PaintTexels paint{{}, pasted(before.paint->cover, new_paint.cover)};
  for (std::size_t i = 0; i < new_paint.weights.size(); ++i)
    paint.weights.push_back(pasted(before.paint->weights[i], new_paint.weights[i]));
  return {std::make_shared<const ShapeTexels>(std::move(shape)),
          std::make_shared<const PaintTexels>(std::move(paint))};
}

/// The finest level that contains `place`, or else the widest.
const ShapeTexels& finest_at(const std::vector<ClipmapLevel>& levels, glm::dvec2 place) {
  const auto holds = [&](const ClipmapLevel& level) {
    return level.shape->lattice.box().contains(place);
  };
  return *std::find_if(levels.begin(), levels.end() - 1, holds)->shape;
}

/// The values of one sample that morph, in the order of `MorphOffset`.
MorphOffset morphed_values(const ShapeTexels& shape, int col, int row) {
  const glm::vec3 light = glm::vec3(shape.lighting.clamped(col, row)) / 255.0F;
  return {shape.surface.clamped(col, row), light};
}

}  // namespace

std::vector<const World*> views_of(const World& world) {
  std::vector<const World*> views;
  for (const World& near : world.closer) views.push_back(&near);
  if (world.closer.empty() || world.is_streamed) views.push_back(&world);
  for (const World& wider : world.around) views.push_back(&wider);
  return views;
}

ClipmapLevel pack_level(const World& view, const std::vector<const World*>& earlier_views,
                        const std::vector<ClipmapLevel>& earlier, bool same_cover) {
  ClipmapLevel level;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const World& old = *earlier_views[i];
    if (old.region.rock_sites.key != view.region.rock_sites.key) continue;
    if (view.patch.update && view.patch.update->of.lock() == old.patch.ground && same_cover)
      return update_level(view, earlier[i]);
    if (old.patch.ground != view.patch.ground) continue;
    level.shape = earlier[i].shape;
    if (same_cover && old.region.woods == view.region.woods &&
        old.patch.weights == view.patch.weights)
      level.paint = earlier[i].paint;
  }
  const SampledGround& ground = *view.patch.ground;
  if (!level.shape)
    level.shape =
        std::make_shared<ShapeTexels>(pack_shape(view.region, ground, sky_spacing(ground.lattice)));
  if (!level.paint)
    level.paint = std::make_shared<PaintTexels>(pack_paint(view.region, view.patch));
  return level;
}

Grid<MorphOffset> morph_offsets(const std::vector<ClipmapLevel>& earlier,
                                const ShapeTexels& shape) {
  return make_grid(shape.lattice.cols, shape.lattice.rows, [&](int col, int row) {
    const glm::dvec2 place = shape.lattice.at(col, row);
    const ShapeTexels& old = finest_at(earlier, place);
    if (!old.lattice.box().contains(place)) return MorphOffset(0);
    const glm::dvec2 cell = old.lattice.cell_of(place);
    const glm::ivec2 first(cell);
    const glm::vec2 inside = cell - glm::dvec2(first);
    const auto along = [&](int r) {
      return blend(morphed_values(old, first.x, r), morphed_values(old, first.x + 1, r), inside.x);
    };
    return blend(along(first.y), along(first.y + 1), inside.y) - morphed_values(shape, col, row);
  });
}

HeightBounds bounds_in(const std::vector<ClipmapLevel>& levels, const Box& area) {
  const ShapeTexels& shape = finest_at(levels, area.centre());
  const double blocks =
      std::max(area.size().x, area.size().y) / (bounds_block * shape.lattice.spacing);
  const int mip = std::min(int(std::bit_width(unsigned(blocks / 2))), int(shape.bounds.size()) - 1);
  const auto block_of = [&](glm::dvec2 place, double nudge) {
    return glm::ivec2(
        glm::floor((shape.lattice.cell_of(place) + nudge) / double(bounds_block << mip)));
  };
  const glm::ivec2 first = block_of(area.low, 0.01);
  const glm::ivec2 last = block_of(area.high, -0.01);
  HeightBounds bounds = shape.bounds[mip].clamped(first.x, first.y);
  for (int row = first.y; row <= last.y; ++row) {
    for (int col = first.x; col <= last.x; ++col)
      bounds = bounds.joined(shape.bounds[mip].clamped(col, row));
  }
  return bounds;
}

}  // namespace comarca
