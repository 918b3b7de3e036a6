// Streets grow step by step from the ways that exist, keep to gentle ground, and end where they
// meet another.
#pragma once

#include "populate/settlement/villages/locality.h"

namespace comarca {

/// Gives a village its streets, its green or market, and its jetty and mill where it has water.
void lay_out_streets(Village& village, Locality& locality);

/// Cuts each street that leads nowhere back to its last house.
void trim_dead_ends(const Settlement& settlement, Locality& locality);

/// Leads earthen tracks from the village's edge into its fields.
void lay_out_tracks(const Village& village, Locality& locality);

/// The lanes, cut where they enter the paved part of a village, and cobbled there.
std::vector<Lane> with_cobbles(const std::vector<Lane>& lanes,
                               const std::vector<Village>& villages);

/// A point of a way's middle for about every `spacing` metres within `reach` of a place, the
/// nearest first.
std::vector<ShapeIndex::Nearest> way_points_near(const Locality& locality, glm::dvec2 place,
                                                 double reach, double spacing);

}  // namespace comarca
