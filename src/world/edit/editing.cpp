#include "world/edit/editing.h"

#include "populate/settlement/yielding.h"
#include "world/edit/planting.h"
#include "world/revise/reviser.h"

namespace comarca {
namespace {

bool changes_land(StrokeKind kind) { return !changes_objects(kind) && !shapes_rock(kind); }

Hash unedited_key(const Region& region, const Lattice& lattice) {
  Recipe recipe = region.recipe;
  // A revision may move a marker's path, far outside its own zone.
  if (std::ranges::none_of(recipe.markers, &MarkerRule::path)) recipe.revisions = {};
  recipe.edits = {};
  recipe.scatter.clear();
  std::tie(recipe.rock, recipe.caves, recipe.arches) =
      std::tuple(RockParams(), CaveParams(), ArchParams());
  return key_of(recipe_key(recipe), region.unrevised_terrain(), region.pads, bool(region.woods),
                lattice);
}

/// `whole`, with `part` in the place of some of its samples.
SampledGround with_part(SampledGround whole, const SampledGround& part, glm::ivec2 corner) {
  whole.paste(part, corner);
  whole.climate = part.climate;
  whole.solved_fields = part.solved_fields;
  return whole;
}

/// The samples between which the rise of the ground under villages is interpolated. In an endless
/// world they do not depend on the window, but are fewer under the coarse land of a distant view.
Lattice rise_lattice(const Region& region) {
  constexpr int samples = 1025;  // across a map or a region
  const MapParams& map = region.recipe.map;
  const Lattice& solved = region.terrain->lattice;
  if (!map.endless) return lattice_over(solved.box(), samples);
  return {.spacing = map.side() / (samples - 1) * (solved.spacing / map.solve_lattice().spacing)};
}

/// The metres by which `edited` lies above `plain`, from which it differs by the `strokes`.
Sampler rise_sampler(const Keyed<GroundSource>& plain, const Keyed<GroundSource>& edited,
                     const Strokes& strokes) {
  return [=](const Lattice& lattice) {
    for (int i = 0; i < strokes.size(); ++i) {
      if (strokes[i].box.overlaps(lattice.box()))
        return map_grids(std::minus<>(), sample_heights(edited, lattice),
                         sample_heights(plain, lattice));
    }
    return Grid<float>(lattice.cols, lattice.rows);
  };
}

}  // namespace

Region EditApplier::edit(Region region, Job& job) {
  const Recipe& recipe = region.recipe;
  const Strokes strokes = recipe.shown_edits(changes_land);
  if (strokes.empty()) return region;
  const Hash plain_key = key_of(region.ground_source, recipe.map.floor);
  const Hash key = key_of(plain_key, strokes);
  if (!ground_source_ || ground_source_.key != key) {
    const Edits* earlier = plain_key == plain_key_ ? ground_source_->edits.get() : nullptr;
    ground_source_ =
        keyed(with_edits(*region.ground_source, strokes, recipe.map.floor, earlier, job), key);
    plain_key_ = plain_key;
  }
  if (!region.settlement->villages.empty()) region.settlement = edit_settlement(region, strokes);
  region.ground_source = ground_source_;
  if (!region.woods) return region;

  const Hash wild_key = key_of(region.woods, plain_key, recipe.trees);
  if (wild_key != wild_key_)
    std::tie(woods_, woods_strokes_, wild_key_) = std::tuple(region.woods, Strokes(), wild_key);
  const std::optional<Box> area = changed_area(woods_strokes_, strokes);
  if (area && area->overlaps(region.woods->canopy.lattice.box())) {
    woods_ = keyed(edit_woods(woods_, region.woods, *area, ground_source_, recipe.trees, job),
                   key_of(wild_key, strokes));
  }
  woods_strokes_ = strokes;
  region.woods = woods_;
  return region;
}

Keyed<Settlement> EditApplier::edit_settlement(const Region& plain, const Strokes& strokes) {
  if (std::exchange(rise_key_, plain_key_) != plain_key_) {
    rise_ = {rise_lattice(plain), {}};
    rise_strokes_ = {};
    settlement_ = plain.settlement;
  }
  const Strokes sculpting = strokes.shown(changes_heights);
  const std::optional<Box> area = changed_area(rise_strokes_, sculpting);
  rise_strokes_ = sculpting;
  if (!area) return settlement_;
  rise_.update(rise_sampler(plain.ground_source, ground_source_, sculpting), *area);
  const auto rise = [&](glm::dvec2 place) { return rise_.at(place); };
  return settlement_ = keyed(on_raised_ground(plain.settlement, plain.terrain, rise),
                             key_of(plain_key_, sculpting));
}

std::optional<Patch> EditApplier::update_patch(const Region& region, const Lattice& lattice,
                                               Job& job) {
  if (!patch_.ground || unedited_key(region, lattice) != patch_key_) return {};
  const Strokes strokes = region.recipe.shown_edits(changes_land);
  std::optional<Box> area = changed_area(patch_strokes_, strokes);
  if (std::optional<Box> revised = changed_area(patch_region_, region)) {
    // An edit that reads the revised ground passes the change on to all that it covers.
    for (int i = 0; i < strokes.size(); ++i) {
      if (strokes[i].box.grown(strokes[i].width).overlaps(*revised))
        revised = revised->joined(strokes[i].box);
    }
    area = area.value_or(*revised).joined(*revised);
  }
  if (!area) return patch_;
  // The slope changes one sample further out than the height.
  const auto [first, end] =
      lattice.span_of(area->grown(2 * std::max(lattice.cell_size().x, lattice.cell_size().y)));
  if (first.x >= end.x || first.y >= end.y) return patch_;
  const Lattice part = lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const SampledGround ground = sample_ground(region, part, job);
  Patch update{.update = PatchUpdate{patch_.ground, part}};
  update.ground = std::make_shared<const SampledGround>(with_part(*patch_.ground, ground, first));
  Grid<Weights> weights = *patch_.weights;
  weights.paste(sample_weights(region, ground), first.x, first.y);
  update.weights = std::make_shared<const Grid<Weights>>(std::move(weights));
  update.trees = std::make_shared<const std::vector<Tree>>(
      region.woods ? stand_trees(region.woods->trees, *update.ground, lattice.box())
                   : std::vector<Tree>());
  return update;
}

void EditApplier::remember(const Region& region, const Patch& patch) {
  patch_ = patch;
  patch_region_ = region;
  patch_strokes_ = region.recipe.shown_edits(changes_land);
  patch_key_ = unedited_key(region, patch.ground->lattice);
}

}  // namespace comarca
