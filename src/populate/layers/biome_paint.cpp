#include "populate/layers/biome_paint.h"

#include "populate/ground/field_catalogue.h"

namespace comarca {
namespace {

/// Moves the weight of soft ground to the layers that suit one biome.
class BiomePaint {
 public:
  BiomePaint(Biome biome, const std::vector<Layer>& layers) : layers_(layers) {
    constexpr float desert_scrub = 0.36F;  // of heath, without which pale sand looks like snow
    constexpr float wetland_heath = 0.42F;
    const auto is_ruled = [&](const Layer& layer) {
      return std::ranges::count(layer.rule.biomes, biome) > 0;
    };
    texture_ = biome == Biome::desert                              ? Texture::sand
               : biome == Biome::ice                               ? Texture::snow
               : biome == Biome::tundra || biome == Biome::savanna ? Texture::heath
                                                                   : Texture::grass;
    if (std::ranges::none_of(layers, is_ruled)) chosen_ = first_of(texture_);
    heath_ = first_of(Texture::heath);
    if (heath_)
      heath_share_ = biome == Biome::desert    ? desert_scrub
                     : biome == Biome::wetland ? wetland_heath
                                               : 0;
  }

  void apply(float share, Weights& weights) const {
    if (!chosen_ || share <= 0) return;
    int moved = 0;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      if (!gives_way(layers_[i].look.texture)) continue;
      const int taken = round_to_int(float(weights[i]) * share);
      weights[i] = std::uint8_t(weights[i] - taken);
      moved += taken;
    }
    const int to_heath = round_to_int(float(moved) * heath_share_);
    weights[*chosen_] = std::uint8_t(weights[*chosen_] + moved - to_heath);
    if (heath_) weights[*heath_] = std::uint8_t(weights[*heath_] + to_heath);
  }

 private:
  std::optional<std::size_t> first_of(Texture texture) const {
    const auto found =
        std::ranges::find(layers_, texture, [](const Layer& layer) { return layer.look.texture; });
    return found != layers_.end() ? std::optional(std::size_t(found - layers_.begin()))
                                  : std::nullopt;
  }

  /// Green biomes keep the variety of their soil, and only lose their sand and snow.
  bool gives_way(Texture own) const {
    if (texture_ == Texture::grass && heath_share_ == 0)
      return own == Texture::sand || own == Texture::snow;
    return !is_rock(own) && own != Texture::gravel;
  }

  const std::vector<Layer>& layers_;
  Texture texture_;
  std::optional<std::size_t> chosen_;  ///< none if the biome is left to the rules
  std::optional<std::size_t> heath_;
  float heath_share_ = 0;
};

void paint_belts(const SampledGround& ground, const std::vector<Layer>& layers,
                 Grid<Weights>& weights) {
  parallel_blocks(ground.lattice.rows, rows_per_block, [&](int top, int bottom) {
    const Grid<BiomeShares> shares = sample_biome_shares(ground, top, bottom - top);
    for (const Biome biome : {Biome::savanna, Biome::desert, Biome::tundra, Biome::ice}) {
      const BiomePaint paint(biome, layers);
      for (int i = 0; i < shares.size(); ++i) {
        const int sample = top * shares.cols() + i;
        if (ground.water_depth[sample] <= 0) paint.apply(shares[i][int(biome)], weights[sample]);
      }
    }
  });
}

}  // namespace

void paint_biomes(const SampledGround& ground, const std::vector<Layer>& layers,
                  Grid<Weights>& weights) {
  if (ground.climate->has_belts) paint_belts(ground, layers, weights);
  for (const auto& patch : ground.climate->imposed) {
    const BiomePaint paint(patch->biome, layers);
    ground.lattice.for_each_in(patch->share.lattice.box(), [&](int col, int row) {
      paint.apply(smoothstep(0.45F, 1.0F, patch->share.at(ground.lattice.at(col, row))),
                  weights(col, row));
    });
  }
}

}  // namespace comarca
