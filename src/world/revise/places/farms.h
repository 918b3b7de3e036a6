// Keeps the fields and hedges of a zone sound, and lays out new ones.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// Removes the fields in the zone that `is_unwanted` selects, with their hedges and walls, and
/// returns them. A field that reaches out of the zone stays.
std::vector<Parcel> remove_fields(RevisionTask& task,
                                  const std::function<bool(const Parcel&)>& is_unwanted);

/// Removes the hedges and walls that enclosed only these fields, which are gone.
void remove_boundaries_of(RevisionTask& task, const std::vector<Path>& fields);

/// Removes the fields, hedges and walls that are now flooded, too steep or built over, and the
/// fields whose middle `redrawn` selects. Returns those fields.
std::vector<Parcel> clear_spoilt_farmland(RevisionTask& task,
                                          const std::function<bool(glm::dvec2)>& redrawn = {});

/// Does the same, and divides what can still be farmed of their ground anew.
void repair_farmland(RevisionTask& task, const std::function<bool(glm::dvec2)>& redrawn = {});

/// Lays out the gardens and fields of a village on the free ground within `bounds`, and returns
/// them as a settlement of their own.
Settlement new_farmland(const RevisionTask& task, int village, const Box& bounds);

}  // namespace comarca
