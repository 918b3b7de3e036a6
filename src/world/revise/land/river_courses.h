// Changes to where rivers run.
#pragma once

#include "world/revise/land/river_stretches.h"

namespace comarca {

/// Adds the river that the revision draws. If both its ends lie on one river, it replaces the
/// stretch between them.
void draw_river(RevisionTask& task, LocalGround& ground);

/// Adds a stream along `course` that grows from `width` metres.
void add_stream(RevisionTask& task, const Watercourse& course, double width);

/// A river whose source is now under a hill begins at the hill's foot.
void shorten_buried_sources(const RevisionTask& task, const LocalGround& ground);

/// A river that now runs into the sea ends there. What lay beyond is a river of its own.
void end_rivers_at_new_sea(const RevisionTask& task, const LocalGround& ground);

/// The mouths in the zone that are on dry land.
Path dry_mouths(const RevisionTask& task, const LocalGround& ground);

/// Leads each river that now ends on dry land on to water. Mouths among `excused` stay as they are.
void lead_on_to_water(RevisionTask& task, const Path& excused, LocalGround& ground);

}  // namespace comarca
