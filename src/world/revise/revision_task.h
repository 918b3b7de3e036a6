// The state that the steps of one revision share.
#pragma once

#include "core/geometry/shape_index.h"
#include "recipe/recipe.h"
#include "world/revise/outcome.h"
#include "world/sample/ground_source.h"

namespace comarca {

/// The parts of a region that revisions change in place.
struct Country {
  DrainedTerrain terrain;
  Settlement settlement;
  Climate climate;
  std::optional<Woods> woods;
  std::vector<std::shared_ptr<const RevisionOutcome>> outcomes{};
};

struct RevisionTask {
  const Recipe& recipe;
  const Stroke& revision;
  const GroundSource& unrevised;
  Country& country;
  Job& job;

  RevisionOutcome outcome{};
  Footprint levelled{};  ///< ground that was levelled for its village, before the zone was opened
  // What has changed so far, for the later steps to respond to. The grids lie on the zone's
  // lattice.
  Grid<float> rise{};        ///< metres by which the ground has risen
  Mask disturbed{};          ///< where the ground, the water, the climate or its use has changed
  ShapeIndex moved_water{};  ///< the old and the new courses of changed rivers
  ShapeIndex new_works{};    ///< ways, buildings and castles that were built or moved

  const Zone& zone() const { return outcome.zone; }
  DrainedTerrain& terrain() const { return country.terrain; }
  Settlement& settlement() const { return country.settlement; }
  /// The seed of this revision's random details. It does not change as the revision is dragged.
  Seed seed() const { return mix(mix(recipe.world_seed(), "revision"), Hash(revision.seed)); }
  /// An `id` for a new place.
  Hash new_id() const { return key_of(revision.kind, revision.points); }

  /// Sets the zone, which must come before any change. Returns false if it misses the land.
  bool open_zone(const Footprint& footprint);
  /// Makes the zone that of a larger footprint. No ground may have risen yet.
  void widen_zone(const Footprint& footprint);
  /// Takes over the outcome and the record of changes of another attempt at the same revision.
  void adopt_changes(RevisionTask other);
  double rise_at(glm::dvec2 place) const;
  bool is_disturbed(glm::dvec2 place) const;
  /// Whether a disturbed place now lies under a lake or the sea, or less than `freeboard` above it.
  bool is_flooded(glm::dvec2 place, double freeboard) const;
  /// Marks the cells within `radius` of a line, or in an outline, as disturbed.
  void disturb(std::span<const glm::dvec3> line, double radius);
  void disturb(const Path& outline);
  /// Adds a remark, unless it was made already.
  void remark(const std::string& sentence);
  /// Adds a remark on something that a reach of `needed` metres would mend.
  void remark_short_reach(const std::string& sentence, double needed);
  /// The country as it stands, for sampling. It must not outlive the task.
  GroundSource ground_source() const;
};

}  // namespace comarca
