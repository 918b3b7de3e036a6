// Applies a recipe's brush strokes, and samples again only the ground that has changed.
#pragma once

#include "core/geometry/tiled_field.h"
#include "world/sample/patch.h"

namespace comarca {

/// Lays the recipe's edits on solved regions. It remembers the last result, so that a new stroke
/// costs only the ground that it covers. For one thread at a time.
class EditApplier {
 public:
  Region edit(Region region, Job& job);

  /// The patch of an edited region, if it can be made by mending the one last remembered.
  std::optional<Patch> update_patch(const Region& region, const Lattice& lattice, Job& job);
  void remember(const Region& region, const Patch& patch);
  /// Whether the region last remembered had revisions.
  bool was_revised() const { return patch_region_.history != nullptr; }

 private:
  Keyed<Settlement> edit_settlement(const Region& plain, const Strokes& strokes);

  Keyed<GroundSource> ground_source_;
  Hash plain_key_ = 0;  ///< of the landscape without the edits
  TiledField rise_;     ///< metres by which the edits have raised the ground
  Strokes rise_strokes_;
  Hash rise_key_ = 0;
  Keyed<Settlement> settlement_;

  Keyed<Woods> woods_;
  Strokes woods_strokes_;
  Hash wild_key_ = 0;

  Patch patch_{};
  Region patch_region_;
  Strokes patch_strokes_;
  Hash patch_key_ = 0;  ///< of all but the revisions and edits that the patch depends on
};

}  // namespace comarca
