// Lays out village streets. They grow step by step from existing roads and lanes, keep to gentle
// ground, and end where they meet another.
#pragma once

#include "populate/settlement/villages/village_context.h"

namespace comarca {

/// Gives a village its streets, its green or market, and its jetty and mill where it has water.
void lay_out_streets(Village& village, VillageContext& context);

/// Shortens each dead-end street to its last house.
void trim_dead_ends(const Settlement& settlement, VillageContext& context);

/// Adds dirt tracks that lead from the village's edge into its fields.
void lay_out_tracks(const Village& village, VillageContext& context);

/// Splits the lanes where they enter a village's `paved_radius`, and cobbles the parts inside.
std::vector<Lane> with_cobbles(const std::vector<Lane>& lanes,
                               const std::vector<Village>& villages);

/// Points on the centrelines of roads and lanes within `reach` metres of a place, about `spacing`
/// metres apart, the nearest first.
std::vector<ShapeIndex::Nearest> way_points_near(const VillageContext& context, glm::dvec2 place,
                                                 double reach, double spacing);

}  // namespace comarca
