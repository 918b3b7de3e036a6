#include "render/scene_data.h"

#include <numeric>
#include "core/parallel.h"
#include "mesh/buildings/buildings.h"

namespace comarca {
namespace {

constexpr int widest_sky_radius = 16;  // cells

/// Metres between the samples that the sky's light is worked out on.
double sky_spacing(const Lattice& lattice) {
  constexpr int most_samples = 513;
  return lattice_over(lattice.box(), std::min(std::max(lattice.cols, lattice.rows), most_samples))
      .spacing;
}

/// How much of the sky each sample sees, judged by how far it lies under the land around it.
Grid<float> sky_view(const Ground& ground, double spacing) {
  const Lattice& fine = ground.lattice;
  const Lattice coarse = lattice_around(fine.box(), spacing);
  const Grid<float> height = resample(ground.height, fine, coarse, Filter::linear);
  Grid<float> open(coarse.cols, coarse.rows, 1);
  for (const int radius : {1, 4, widest_sky_radius}) {
    const auto reach = float(coarse.spacing * radius);
    open = map_grids(
        [&](float seen, float here, float around) {
          return seen * (1 - 0.42F * saturate(2.2F * (around - here) / reach));
        },
        open, height, blurred(height, radius));
  }
  return resample(open, coarse, fine, Filter::linear);
}

std::vector<Grid<glm::vec2>> bound_heights(const Grid<float>& surface) {
  const auto merge = [](const auto& grid, int block, int overlap) {
    return make_grid((grid.cols() + block - 1) / block, (grid.rows() + block - 1) / block,
                     [&](int col, int row) {
                       glm::vec2 span(grid(col * block, row * block));
                       for (int r = 0; r < block + overlap; ++r) {
                         for (int c = 0; c < block + overlap; ++c) {
                           const glm::vec2 part(grid.clamped(col * block + c, row * block + r));
                           span = {std::min(span.x, part.x), std::max(span.y, part.y)};
                         }
                       }
                       return span;
                     });
  };
  std::vector<Grid<glm::vec2>> bounds{merge(surface, bounds_block, 1)};
  while (bounds.back().size() > 1) bounds.push_back(merge(bounds.back(), 2, 0));
  return bounds;
}

bool is_ringed_by(float sea_level, const Grid<float>& height) {
  bool ringed = true;
  for (int i = 0; i < std::max(height.cols(), height.rows()); ++i) {
    ringed = ringed &&
             std::max({height.clamped(i, 0), height.clamped(0, i), height.clamped(i, height.rows()),
                       height.clamped(height.cols(), i)}) < sea_level;
  }
  return ringed;
}

ShapeTexels pack_shape(const Region& region, const Ground& ground, double sky_cell) {
  ShapeTexels shape{
      ground.lattice,
      {},
      {},
      ground.ways,
      ground.crops,
      {},
      {},
      !region.recipe.map.endless && is_ringed_by(region.terrain->sea_level, ground.height)};
  shape.surface =
      map_grids([](float height, float depth) { return height + std::max(depth, 0.0F); },
                ground.height, ground.water_depth);
  shape.features = map_grids(
      [](glm::vec2 to_road, float depth) {
        const glm::vec4 metres(to_road, glm::length(to_road), depth);
        return Features(glm::clamp(metres / feature_span * 0.5F + 0.5F, 0.0F, 1.0F) * 65535.0F +
                        0.5F);
      },
      ground.to_road, ground.water_depth);
  shape.lighting = map_grids(
      [](glm::vec2 gradient, float open) {
        const glm::vec3 normal = normal_of(gradient);
        return to_normal_pixel({normal.x, normal.z, 2 * open - 1});
      },
      ground.gradient, sky_view(ground, sky_cell));
  shape.bounds = bound_heights(shape.surface);
  return shape;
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

TreeData pack_trees(const std::vector<Tree>& trees, const Box& area) {
  const Lattice plots = lattice_over(area, 33);
  std::vector<std::tuple<int, float, const Tree*>> order;
  order.reserve(trees.size());
  for (const Tree& tree : trees) {
    const glm::ivec2 plot = plots.nearest(on_map(tree.position));
    order.emplace_back(plot.y * plots.cols + plot.x,
                       unit(mix(0, std::bit_cast<Hash>(tree.position.x))), &tree);
  }
  // A counting sort by plots leaves only short runs to sort by lot, and those side by side.
  std::vector<int> starts(plots.cols * plots.rows + 1);
  for (const auto& entry : order) ++starts[std::get<0>(entry) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> next = starts;
  for (const auto& entry : std::vector(order)) order[next[std::get<0>(entry)]++] = entry;
  parallel_for(int(starts.size()) - 1, [&](int plot) {
    std::sort(order.begin() + starts[plot], order.begin() + starts[plot + 1]);
  });

  TreeData data{area, {}, {}};
  data.texels.reserve(2 * trees.size());
  int current = -1;
  for (const auto& [plot, lot, tree] : order) {
    const glm::vec3 foot = tree->position - at_height(area.low, 0.0);
    if (std::exchange(current, plot) != plot)
      data.plots.push_back({int(data.texels.size() / 2), 0, foot, foot});
    TreeData::Plot& last = data.plots.back();
    last = {last.first, last.count + 1, glm::min(last.low, foot), glm::max(last.high, foot)};
    data.texels.emplace_back(foot, tree->species);
    data.texels.emplace_back(tree->width_scale, tree->height_scale, tree->rotation / 360, lot);
  }
  return data;
}

LayerTextures pack_layers(const std::vector<Layer>& layers) {
  LayerTextures packed{load_textures(layers), {}};
  for (Layer layer : layers) {
    layer.look.tint = Colour(255);
    packed.means.push_back(mean_colour(layer.look));
  }
  return packed;
}

std::vector<SpriteView> pack_sprites(const std::vector<Species>& species) {
  constexpr int covers = cover_names.size();
  std::vector<SpriteView> sprites(covers + species.size() * sprite_views);
  parallel_for(int(sprites.size()), [&](int i) {
    SpriteView view = i < covers ? bake_cover(i)
                                 : load_sprite(species[(i - covers) / sprite_views].look,
                                               (i - covers) % sprite_views);
    for (int texel = 0; texel < view.colour.size(); ++texel) {
      const float alpha = from_byte(view.colour[texel].a);
      for (Rgba* pixel : {&view.colour[texel], &view.normal[texel]}) {
        *pixel = glm::vec4(glm::vec3(*pixel), 255) * alpha + 0.5F;
      }
    }
    sprites[i] = std::move(view);
  });
  return sprites;
}

/// Equal for recipes whose layers and species wear the same pictures.
std::pair<Hash, Hash> picture_keys(const Recipe& recipe) {
  std::pair<Hash, Hash> keys;
  for (const Layer& layer : recipe.layers) {
    const LayerLook& look = layer.look;
    keys.first =
        key_of(keys.first, LayerLook{look.texture, {}, 0, look.colour_file, look.normal_file});
  }
  for (const Species& species : recipe.trees.species) {
    keys.second = key_of(keys.second, SpeciesLook{species.look.sprite, 0, {}, species.look.file});
  }
  return keys;
}

template <class T, class Pack>
void repack(std::shared_ptr<const T>& part, bool changed, Pack pack) {
  if (changed || !part) part = std::make_shared<const T>(pack());
}

/// The widest view that has trees and buildings.
const World& detailed_view(const World& world) {
  return !world.around.empty() && world.around.front().effort == Effort::full ? world.around.front()
                                                                              : world;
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
                    {},
                    old.ringed_by_sea};
  shape.bounds = bound_heights(shape.surface);
  return {std::make_shared<const ShapeTexels>(std::move(shape)),
          std::make_shared<const PaintTexels>(
              PaintTexels{pasted(before.paint->weights_a, new_paint.weights_a),
                          pasted(before.paint->weights_b, new_paint.weights_b),
                          pasted(before.paint->cover, new_paint.cover)})};
}

/// Takes over what `previous` has of the same view.
Sheet pack_sheet(const World& view, const SceneData& previous, bool same_cover) {
  Sheet sheet;
  const std::vector<const World*> olds = views_of(previous.world);
  for (std::size_t i = 0; i < previous.sheets.size(); ++i) {
    if (view.patch.mended && view.patch.mended->of.lock() == olds[i]->patch.ground && same_cover)
      return mend_sheet(view, previous.sheets[i]);
    if (olds[i]->patch.ground != view.patch.ground) continue;
    sheet = previous.sheets[i];
    same_cover = same_cover && olds[i]->region.woods == view.region.woods &&
                 olds[i]->patch.weights == view.patch.weights;
  }
  repack(sheet.shape, false, [&] {
    return pack_shape(view.region, *view.patch.ground, sky_spacing(view.patch.ground->lattice));
  });
  repack(sheet.paint, !same_cover, [&] { return pack_paint(view.region, view.patch); });
  return sheet;
}

}  // namespace

std::vector<const World*> views_of(const World& world) {
  std::vector<const World*> views{&world};
  for (const World& wider : world.around) views.push_back(&wider);
  return views;
}

SceneData pack_scene(World world, const SceneData* previous) {
  const SceneData nothing;
  const SceneData& before = previous != nullptr ? *previous : nothing;
  SceneData data{std::move(world), {}, before.trees, before.buildings, before.layers,
                 before.sprites};
  const World& old = detailed_view(before.world);
  const World& detailed = detailed_view(data.world);
  const Region& region = detailed.region;
  const Patch& patch = detailed.patch;
  const Recipe& recipe = region.recipe;
  const auto [layers, species] = picture_keys(recipe);
  const auto [old_layers, old_species] = picture_keys(old.region.recipe);
  repack(data.layers, layers != old_layers, [&] { return pack_layers(recipe.layers); });
  repack(data.sprites, species != old_species, [&] { return pack_sprites(recipe.trees.species); });
  if (region.settlement != old.region.settlement || patch.ground != old.patch.ground)
    data.buildings = batch_buildings(*patch.ground, *region.settlement, before.buildings);
  repack(data.trees, patch.trees != old.patch.trees,
         [&] { return pack_trees(*patch.trees, patch.ground->lattice.box()); });

  const bool same_cover =
      key_of(layers, recipe.cover) == key_of(old_layers, old.region.recipe.cover);
  for (const World* view : views_of(data.world))
    data.sheets.push_back(pack_sheet(*view, before, same_cover));
  return data;
}

}  // namespace comarca
