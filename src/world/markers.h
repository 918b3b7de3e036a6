// A region's markers, and the strokes that build their pads and paths.
#pragma once

#include "world/plan.h"
#include "world/region.h"

namespace comarca {

/// The markers of a region that has no revisions or edits yet, so that none of those moves one.
/// `woods` are asked for only if a rule has a range of forest.
std::vector<Marker> find_markers(const Region& region, const Lazy<Woods>& woods, TileCache& cache,
                                 Job& job);

/// Appends the players' starts to the markers of an unrevised, bounded region.
void add_starts(Region& region, const Lazy<Woods>& woods, TileCache& cache, Job& job);

/// The revisions that join markers to the nearest ways.
std::vector<Stroke> paths_to_markers(const Region& region);

/// The edits that level the markers' pads, and clear them of trees and objects.
Strokes pads_of_markers(const Region& region);

/// The height of the finished ground at a marker, in metres.
double height_of(const Marker& marker, const Region& region);

}  // namespace comarca
