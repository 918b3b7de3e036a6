#include "render/scene/sheets.h"

#include "core/parallel.h"
#include "render/scene/flow.h"

namespace comarca {
namespace {

constexpr int widest_sky_radius = 16;  // cells

/// Metres between the samples that the sky's light is worked out on.
double sky_spacing(const Lattice& lattice) {
  constexpr int most_samples = 513;
  return lattice_over(lattice.box(), std::min(std::max(lattice.cols, lattice.rows), most_samples))
      .spacing;
}

/// How much of the sky each sample sees, judged by how far it lies under the land around it, and
/// how deep it lies in a valley.
Picture pack_lighting(const Ground& ground, const Grid<float>& surface, double spacing) {
  constexpr double valley_reach = 128;  // metres
  constexpr float deepest_valley = 64;  // metres; as in shaders/common/sheet.glsl
  const Lattice& fine = ground.lattice;
  const Lattice coarse = lattice_around(fine.box(), spacing);
  const Grid<float> height = resample(surface, fine, coarse, Filter::linear);
  Grid<float> open(coarse.cols, coarse.rows, 1);
  for (const int radius : {1, 4, widest_sky_radius}) {
    const auto reach = float(coarse.spacing * radius);
    open = map_grids(
        [&](float seen, float here, float around) {
          return seen * (1 - 0.42F * saturate(2.2F * (around - here) / reach));
        },
        open, height, blurred(height, radius));
  }
  const Grid<float> rim =
      blurred(height, std::clamp(round_to_int(valley_reach / spacing), 1, widest_sky_radius));
  return map_grids(
      [](glm::vec2 gradient, float seen, float here, float around) {
        const glm::vec3 normal = normal_of(gradient);
        return to_normal_pixel({normal.x, normal.z, 2 * seen - 1},
                               0.5F + 0.5F * (around - here) / deepest_valley);
      },
      ground.gradient, resample(open, coarse, fine, Filter::linear), surface,
      resample(rim, coarse, fine, Filter::linear));
}

std::vector<Grid<Bounds>> bound_heights(const Grid<float>& surface,
                                        const Grid<float>& water_depth) {
  constexpr float shore_height = 0.4F;  // metres; the water's edge wanders up to here
  const auto merge = [](glm::ivec2 size, int block, int overlap, auto bounds_at) {
    return make_grid((size.x + block - 1) / block, (size.y + block - 1) / block,
                     [&](int col, int row) {
                       Bounds all = bounds_at(col * block, row * block);
                       for (int r = 0; r < block + overlap; ++r) {
                         for (int c = 0; c < block + overlap; ++c)
                           all = all.joined(bounds_at(col * block + c, row * block + r));
                       }
                       return all;
                     });
  };
  std::vector<Grid<Bounds>> bounds{
      merge({surface.cols(), surface.rows()}, bounds_block, 1, [&](int col, int row) {
        const float top = surface.clamped(col, row);
        const float depth = water_depth.clamped(col, row);
        return Bounds{top - std::clamp(depth, 0.0F, feature_span), top, depth > -shore_height};
      })};
  while (bounds.back().size() > 1) {
    const Grid<Bounds>& finer = bounds.back();
    bounds.push_back(merge({finer.cols(), finer.rows()}, 2, 0,
                           [&](int col, int row) { return finer.clamped(col, row); }));
  }
  return bounds;
}

ShapeTexels pack_shape(const Region& region, const Ground& ground, double sky_cell) {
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
  Picture lighting = pack_lighting(ground, surface, sky_cell);
  std::vector<Grid<Bounds>> bounds = bound_heights(surface, ground.water_depth);
  return {ground.lattice,
          std::move(surface),
          std::move(features),
          ground.ways,
          ground.crops,
          std::move(lighting),
          pack_flow(*region.terrain, ground.lattice),
          std::move(bounds)};
}

PaintTexels pack_paint(const Region& region, const Patch& patch) {
  const auto four = [&](int first) {
    return map_grids(
        [=](const Weights& w) { return Rgba(w[first], w[first + 1], w[first + 2], w[first + 3]); },
        *patch.weights);
  };
  const Field& canopy = region.woods->canopy;
  return {
      four(0), four(4),
      map_grids([](CoverDensity cover,
                   float crowns) { return Rgba(cover[0], cover[1], cover[2], to_byte(crowns)); },
                sample_cover(region, *patch.ground, *patch.weights),
                resample(canopy.values, canopy.lattice, patch.ground->lattice, Filter::linear))};
}

/// The sheet of the ground before an edit, packed anew where the edit changed it.
Sheet mend_sheet(const World& view, const Sheet& before) {
  const Ground& ground = *view.patch.ground;
  const Lattice& lattice = ground.lattice;
  const double sky_cell = sky_spacing(lattice);
  const auto [first, end] =
      lattice.span_of(view.patch.mended->part.box().grown(2 * widest_sky_radius * sky_cell));
  const auto crop = [corner = first, size = end - first](const auto& grid) {
    return grid.crop(corner.x, corner.y, size.x, size.y);
  };
  const Patch part{
      std::make_shared<const Ground>(
          Ground{lattice.part(first.x, first.y, end.x - first.x, end.y - first.y),
                 crop(ground.height), crop(ground.gradient), crop(ground.water_depth),
                 crop(ground.to_road), crop(ground.ways), crop(ground.crops), ground.climate}),
      std::make_shared<const Grid<Weights>>(crop(*view.patch.weights))};
  const ShapeTexels new_shape = pack_shape(view.region, *part.ground, sky_cell);
  const PaintTexels new_paint = pack_paint(view.region, part);

  // The sky's light is wrong near the part's rim, so only the inner half of the margin is taken.
  const auto [from, to] =
      lattice.span_of(view.patch.mended->part.box().grown(widest_sky_radius * sky_cell));
  const auto pasted = [corner = from, inner = from - first, size = to - from](auto whole,
                                                                              const auto& grid) {
    whole.paste(grid.crop(inner.x, inner.y, size.x, size.y), corner.x, corner.y);
    return whole;
  };
  const ShapeTexels& old = *before.shape;
  ShapeTexels shape{lattice,
                    pasted(old.surface, new_shape.surface),
                    pasted(old.features, new_shape.features),
                    old.ways,
                    pasted(old.crops, new_shape.crops),
                    pasted(old.lighting, new_shape.lighting),
                    old.flow,
                    {}};
  shape.bounds = bound_heights(shape.surface, ground.water_depth);
  return {std::make_shared<const ShapeTexels>(std::move(shape)),
          std::make_shared<const PaintTexels>(
              PaintTexels{pasted(before.paint->weights_a, new_paint.weights_a),
                          pasted(before.paint->weights_b, new_paint.weights_b),
                          pasted(before.paint->cover, new_paint.cover)})};
}

const ShapeTexels& finest_at(const std::vector<Sheet>& sheets, glm::dvec2 place) {
  const auto holds = [&](const Sheet& sheet) { return sheet.shape->lattice.box().contains(place); };
  return *std::find_if(sheets.begin(), sheets.end() - 1, holds)->shape;
}

Shift form_of(const ShapeTexels& shape, int col, int row) {
  const glm::vec3 light = glm::vec3(shape.lighting.clamped(col, row)) / 255.0F;
  return {shape.surface.clamped(col, row), light};
}

}  // namespace

std::vector<const World*> views_of(const World& world) {
  std::vector<const World*> views{&world};
  for (const World& wider : world.around) views.push_back(&wider);
  return views;
}

Sheet pack_sheet(const World& view, const std::vector<const World*>& earlier_views,
                 const std::vector<Sheet>& earlier, bool same_cover) {
  Sheet sheet;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const World& old = *earlier_views[i];
    if (view.patch.mended && view.patch.mended->of.lock() == old.patch.ground && same_cover)
      return mend_sheet(view, earlier[i]);
    if (old.patch.ground != view.patch.ground) continue;
    sheet.shape = earlier[i].shape;
    if (same_cover && old.region.woods == view.region.woods &&
        old.patch.weights == view.patch.weights)
      sheet.paint = earlier[i].paint;
  }
  const Ground& ground = *view.patch.ground;
  if (!sheet.shape)
    sheet.shape =
        std::make_shared<ShapeTexels>(pack_shape(view.region, ground, sky_spacing(ground.lattice)));
  if (!sheet.paint)
    sheet.paint = std::make_shared<PaintTexels>(pack_paint(view.region, view.patch));
  return sheet;
}

Grid<Shift> shift_from(const std::vector<Sheet>& earlier, const ShapeTexels& shape) {
  return make_grid(shape.lattice.cols, shape.lattice.rows, [&](int col, int row) {
    const glm::dvec2 place = shape.lattice.at(col, row);
    const ShapeTexels& old = finest_at(earlier, place);
    if (!old.lattice.box().contains(place)) return Shift(0);
    const glm::dvec2 cell = old.lattice.cell_of(place);
    const glm::ivec2 first(cell);
    const glm::vec2 inside = cell - glm::dvec2(first);
    const auto along = [&](int r) {
      return blend(form_of(old, first.x, r), form_of(old, first.x + 1, r), inside.x);
    };
    return blend(along(first.y), along(first.y + 1), inside.y) - form_of(shape, col, row);
  });
}

Bounds bounds_in(const std::vector<Sheet>& sheets, const Box& area) {
  const ShapeTexels& shape = finest_at(sheets, area.centre());
  const double blocks =
      std::max(area.size().x, area.size().y) / (bounds_block * shape.lattice.spacing);
  const int level =
      std::min(int(std::bit_width(unsigned(blocks / 2))), int(shape.bounds.size()) - 1);
  const auto block_of = [&](glm::dvec2 place, double nudge) {
    return glm::ivec2(
        glm::floor((shape.lattice.cell_of(place) + nudge) / double(bounds_block << level)));
  };
  const glm::ivec2 first = block_of(area.low, 0.01);
  const glm::ivec2 last = block_of(area.high, -0.01);
  Bounds bounds = shape.bounds[level].clamped(first.x, first.y);
  for (int row = first.y; row <= last.y; ++row) {
    for (int col = first.x; col <= last.x; ++col)
      bounds = bounds.joined(shape.bounds[level].clamped(col, row));
  }
  return bounds;
}

}  // namespace comarca
