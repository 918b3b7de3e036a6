// Applies one revision: a change to a finished world that leaves all outside its zone as it was.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// Changes `country` by one revision, and appends its outcome. The country of a preview has no
/// settlement and only roughly the true land, so it takes only the revisions that reshape that.
void apply_revision(const Recipe& recipe, const Stroke& revision, const GroundSource& unrevised,
                    bool is_preview, Country& country, Job& job);

}  // namespace comarca
