#include "populate/ground/field_catalogue.h"

namespace comarca {

namespace {

/// The compass bearing of the downhill direction, in degrees. Level ground faces north.
Grid<float> aspects(const SampledGround& ground, int top, int rows) {
  return map_grids(
      [](glm::vec2 uphill) {
        return 360 * turns_of({uphill.y, -uphill.x});
      },
      ground.gradient.crop(0, top, ground.lattice.cols, rows));
}

Grid<float> temperatures(const SampledGround& ground, int top, int rows) {
  const int cols = ground.lattice.cols;
  return ground.climate->temperatures(ground.lattice.part(0, top, cols, rows),
                                      ground.height.crop(0, top, cols, rows));
}

/// Coverage by farm fields: 0.5 on an edge, and rising inward by 1 per sample. Not clamped.
Grid<float> farmed(const SampledGround& ground, int top, int rows) {
  return make_grid(ground.lattice.cols, rows, [&](int col, int row) {
    return 0.5F + 2 * CropSample::reach * (from_byte(ground.crops(col, top + row).depth) - 0.5F);
  });
}

Grid<float> rains(const SampledGround& ground, int top, int rows) {
  return ground.climate->rains(ground.lattice.part(0, top, ground.lattice.cols, rows));
}

/// Calls `visit(col, row, share)` for the samples that may be wetland. No climate makes one, so its
/// share is that of the revisions which draw it, less that of later ones over them.
template <class Visit>
void for_each_wetland_sample(const SampledGround& ground, int top, int rows, Visit visit) {
  const auto& imposed = ground.climate->imposed;
  if (std::ranges::none_of(imposed,
                           [](const auto& patch) { return patch->biome == Biome::wetland; }))
    return;
  const Lattice lattice = ground.lattice.part(0, top, ground.lattice.cols, rows);
  Grid<float> shares(lattice.cols, rows);
  for (const auto& patch : imposed) {
    lattice.for_each_in(patch->share.lattice.box(), [&](int col, int row) {
      shares(col, row) = blend(shares(col, row), float(patch->biome == Biome::wetland),
                               patch->share.at(lattice.at(col, row)));
    });
  }
  for (int i = 0; i < shares.size(); ++i) {
    if (shares[i] > 0) visit(shares.cell(i).x, shares.cell(i).y, shares[i]);
  }
}

}  // namespace

const std::vector<FieldInfo>& field_catalogue() {
  static const std::vector<FieldInfo> catalogue{
      {FieldId::flow, "flow", "Flow", "0 is a crest; above 0.6 are stream beds."},
      {FieldId::sediment, "sediment", "Sediment", "1 is a valley floor or a fan."},
      {FieldId::wetness, "wetness", "Wetness", "High where water gathers."},
      {FieldId::curvature, "curvature", "Curvature", "0 is a gully, 0.5 a plane and 1 a ridge."},
      {.id = FieldId::aspect,
       .name = "aspect",
       .label = "Aspect",
       .help = "The way that a slope faces: 90 is east and 180 south. For north, give -45 to 45.",
       .span = {0, 360},
       .unit = "degrees",
       .blend = 30,
       .cyclic = true,
       .derive = aspects},
      {.id = FieldId::temperature,
       .name = "temperature",
       .label = "Temperature",
       .help = "The yearly mean.",
       .span = {-20, 40},
       .unit = "°C",
       .blend = 1.5,
       .derive = temperatures},
      {.id = FieldId::rain,
       .name = "rain",
       .label = "Rain",
       .help = "What falls in a year.",
       .span = {0, 3000},
       .unit = "mm",
       .blend = 150,
       .derive = rains},
      {FieldId::beach, "beach", "Beach", "1 is the sand of a bay."},
      {FieldId::scree, "scree", "Scree", "1 is the rubble under a crag or cliff."},
      {FieldId::lava, "lava", "Lava", "1 is a volcano's flow."},
      {FieldId::sand, "sand", "Sand", "1 is a dune or a beach."},
      {.id = FieldId::farmland,
       .name = "farmland",
       .label = "Farmland",
       .help = "1 is a field or a garden.",
       .derive = farmed},
      {FieldId::gravel, "gravel", "Gravel",
       "1 is a river's bar, the bed of a steep stream, or talus. Only the refinement `streams` has "
       "it."},
      {FieldId::mud, "mud", "Mud",
       "1 is an old channel, or the bed of a slack stream. Only the refinement `streams` has it."},
  };
  return catalogue;
}

Grid<std::uint8_t> sample_field(const SampledGround& ground, FieldId id, int top, int rows) {
  const int cols = ground.lattice.cols;
  if (id == FieldId::curvature) return ground.curvature.crop(0, top, cols, rows);
  if (id == FieldId::gravel || id == FieldId::mud) {
    return map_grids([id](Deposits here) { return id == FieldId::mud ? here.mud : here.gravel; },
                     ground.deposits.crop(0, top, cols, rows));
  }
  const auto info = std::ranges::find(field_catalogue(), id, &FieldInfo::id);
  if (info != field_catalogue().end() && info->derive != nullptr) {
    const auto low = float(info->span.low);
    const auto span = float(info->span.high - info->span.low);
    return map_grids([&](float value) { return to_byte((value - low) / span); },
                     info->derive(ground, top, rows));
  }
  return map_grids([](float share) { return to_byte(share); },
                   ground.solved_fields->sample(id, ground.lattice.part(0, top, cols, rows)));
}

Grid<BiomeShares> sample_biome_shares(const SampledGround& ground, int top, int rows) {
  Grid<BiomeShares> shares =
      map_grids(biome_shares, temperatures(ground, top, rows), rains(ground, top, rows));
  for_each_wetland_sample(ground, top, rows, [&](int col, int row, float wet) {
    for (float& share : shares(col, row)) share *= 1 - wet;
    shares(col, row)[int(Biome::wetland)] = wet;
  });
  return shares;
}

Grid<Biome> sample_biomes(const SampledGround& ground) {
  const int rows = ground.lattice.rows;
  Grid<Biome> biomes = biomes_of(temperatures(ground, 0, rows), rains(ground, 0, rows));
  for_each_wetland_sample(ground, 0, rows, [&](int col, int row, float wet) {
    if (wet > 0.5F) biomes(col, row) = Biome::wetland;
  });
  return biomes;
}

}  // namespace comarca
