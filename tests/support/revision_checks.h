// Random revisions, and the checks that every revision must pass.
#pragma once

#include "world/generator.h"

namespace comarca {

/// A revision of this kind that a user might draw on `world`, often on one of its features.
Stroke random_revision(StrokeKind kind, const World& world, Random& random);

/// What differs between two worlds outside the zone of the last revision of `after`. The zone is
/// worked out here from the manual's definition, and not taken from the world.
std::vector<std::string> changes_outside_zone(const World& before, const World& after);

/// The faults of `after` that `before` lacks: those of the soundness check, and ways that have come
/// apart.
std::vector<std::string> new_faults(const World& before, const World& after);

}  // namespace comarca
