#include "viewer/render/scene/plant_data.h"

#include <numeric>

#include "core/base/parallel.h"
#include "io/pictures/pictures.h"
#include "models/materials.h"
#include "populate/vegetation/cover.h"
#include "viewer/render/gl/driver.h"

namespace comarca {
namespace {

/// Multiplies the colours of `picture` by the alpha of `by`, and gives it that alpha.
void premultiply(Picture& picture, const Picture& by) {
  for (int i = 0; i < picture.size(); ++i)
    picture[i] = glm::vec4(glm::vec3(picture[i]), 255) * from_byte(by[i].a) + 0.5F;
}

/// The central share of the sprites' width that holds all their visible pixels.
float filled_width(std::span<const SpriteView> views) {
  constexpr float margin = 0.05F;  // allows for the blur of mipmaps
  float widest = 0;
  for (const SpriteView& view : views) {
    const Picture& picture = view.colour;
    for (int i = 0; i < picture.size(); ++i) {
      const float across = (float(i % picture.cols()) + 0.5F) / float(picture.cols());
      if (picture[i].a > 0) widest = std::max(widest, std::abs(2 * across - 1));
    }
  }
  return std::min(widest + margin, 1.0F);
}

}  // namespace

TreeData pack_trees(const std::vector<Tree>& trees, const Box& area) {
  constexpr int chunks_per_side = 33;
  const Lattice chunks = lattice_over(area, chunks_per_side);
  std::vector<std::tuple<int, float, const Tree*>> order;
  order.reserve(trees.size());
  for (const Tree& tree : trees) {
    const glm::ivec2 chunk = chunks.nearest(on_map(tree.position));
    order.emplace_back(chunk.y * chunks.cols + chunk.x,
                       unit(mix(0, std::bit_cast<Hash>(tree.position.x))), &tree);
  }
  // A counting sort by chunk leaves only short runs to sort by random key, which is done in
  // parallel.
  std::vector<int> starts(chunks.cols * chunks.rows + 1);
  for (const auto& entry : order) ++starts[std::get<0>(entry) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> next = starts;
  for (const auto& entry : std::vector(order)) order[next[std::get<0>(entry)]++] = entry;
  parallel_for(int(starts.size()) - 1, [&](int chunk) {
    std::sort(order.begin() + starts[chunk], order.begin() + starts[chunk + 1]);
  });

  TreeData data{area, {}, {}};
  data.trees.reserve(trees.size());
  int current = -1;
  for (const auto& [chunk, random_key, tree] : order) {
    const glm::vec3 foot = tree->position - at_height(area.low, 0.0);
    if (std::exchange(current, chunk) != chunk)
      data.chunks.push_back({int(data.trees.size()), 0, foot, foot});
    TreeData::Chunk& last = data.chunks.back();
    last = {last.first, last.count + 1, glm::min(last.low, foot), glm::max(last.high, foot)};
    data.trees.push_back({foot, float(tree->species), tree->width_scale, tree->height_scale,
                          tree->rotation / 360, random_key});
  }
  return data;
}

Model for_drawing(Model model) {
  const glm::ivec2 size(model.atlas.cols(), model.atlas.rows());
  if (const glm::ivec2 fitted = glm::min(size, gl::limits().texture_size); fitted != size)
    model.atlas = resized(model.atlas, fitted.x, fitted.y);
  premultiply(model.atlas, model.atlas);
  return model;
}

PlantAssets pack_plant_assets(const std::vector<Species>& species) {
  constexpr int covers = cover_names.size();
  constexpr int small_plants = covers + herb_kinds;
  const int kinds = int(species.size());
  PlantAssets assets{std::vector<SpriteView>(small_plants + kinds * sprite_views),
                     std::vector<Model>(kinds + 2)};
  parallel_for(kinds, [&](int kind) {
    std::ranges::move(load_sprites(species[kind].look, sprite_views),
                      &assets.sprites[small_plants + kind * sprite_views]);
  });
  parallel_for(int(assets.sprites.size()), [&](int i) {
    SpriteView& view = assets.sprites[i];
    if (i < small_plants) view = i < covers ? bake_cover(i) : bake_herb(Herb(i - covers));
    premultiply(view.normal, view.colour);
    premultiply(view.colour, view.colour);
  });
  for (int kind = 0; kind < kinds; ++kind) {
    assets.sprite_widths.push_back(filled_width(
        std::span(assets.sprites).subspan(small_plants + kind * sprite_views, sprite_views)));
    assets.sprite_spreads.push_back(assets.sprites[small_plants + kind * sprite_views].spread);
  }
  parallel_for(int(assets.models.size()), [&](int i) {
    const SpriteView no_view{{sprite_size, sprite_size, Rgba(0)}, {}};
    const SpeciesLook look = i < kinds ? species[i].look : SpeciesLook();
    if (look.model.empty() && !look.file.empty()) return;
    Model model = i < kinds ? tree_meshes({look.sprite, 1, {}, {}, look.model}, no_view, no_view)
                  : Debris(i - kinds) == Debris::boulder ? boulder_meshes()
                                                         : log_meshes();
    model.lods.resize(look.model.empty() ? 1 : 2);
    assets.models[i] = for_drawing(std::move(model));
  });
  return assets;
}

}  // namespace comarca
