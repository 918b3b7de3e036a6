// What a region knows of its revisions.
#pragma once

#include "populate/settlement/names.h"
#include "populate/settlement/settlement.h"
#include "world/revise/zone.h"

namespace comarca {

/// What one revision did.
struct RevisionOutcome {
  Zone zone{};  ///< empty if the revision is hidden or changed nothing
  /// Where it fell short, and what it removed. Each sentence follows the revision's title.
  std::vector<std::string> remarks{};
  double needed_reach = 0;  ///< metres that would mend a remark; 0 if none would
  /// The kind and `id` of the place that it made, moved or pinned, which takes its name.
  std::optional<std::pair<PlaceKind, Hash>> place{};
};

struct RevisionHistory {
  /// The world before the revisions. An `id` of n in the revised world is item n - 1 here.
  Keyed<DrainedTerrain> terrain;
  Keyed<Settlement> settlement;
  std::vector<std::shared_ptr<const RevisionOutcome>> outcomes;  ///< one for each revision
};

}  // namespace comarca
