// The copies of rivers, lakes and settlements that lie beyond the edges of a wrapped map.
#pragma once

#include "populate/settlement/settlement.h"

namespace comarca {

/// Calls `visit(x, z)` with references to the coordinates of each place in a feature. The first
/// is its anchor: the copy of a feature whose anchor is on the map is called the original.
template <class Feature, class Visit>
void for_each_place(Feature& feature, Visit visit) {
  using Plain = std::remove_const_t<Feature>;
  const auto all = [&](auto&... parts) { (for_each_place(parts, visit), ...); };
  if constexpr (std::is_same_v<Plain, glm::dvec2>) {
    visit(feature.x, feature.y);
  } else if constexpr (std::is_same_v<Plain, glm::dvec3>) {
    visit(feature.x, feature.z);
  } else if constexpr (std::ranges::range<Plain>) {
    for (auto& item : feature) all(item);
  } else if constexpr (std::is_same_v<Plain, River>) {
    all(feature.points);
  } else if constexpr (std::is_same_v<Plain, Basin>) {
    all(feature.centre);
  } else if constexpr (std::is_same_v<Plain, Lake> || std::is_same_v<Plain, Parcel>) {
    all(feature.outline);
  } else if constexpr (std::is_same_v<Plain, Castle>) {
    all(feature.position, feature.ward);
  } else if constexpr (std::is_same_v<Plain, Road>) {
    all(feature.points, feature.from.position, feature.to.position);
  } else if constexpr (std::is_same_v<Plain, Bridge>) {
    all(feature.deck);
  } else if constexpr (std::is_same_v<Plain, Village>) {
    all(feature.position, feature.buildings, feature.fixtures, feature.gardens, feature.green);
  } else if constexpr (std::is_same_v<Plain, Building>) {
    all(feature.position);
  } else if constexpr (std::is_same_v<Plain, Fixture>) {
    all(feature.from, feature.to);
  } else {
    static_assert(std::is_same_v<Plain, Lane> || std::is_same_v<Plain, Boundary>);
    all(feature.points);
  }
}

/// Calls `visit` with each list of features.
template <class Visit>
void for_each_list(Settlement& built, Visit visit) {
  std::apply([&](auto&... lists) { (visit(lists), ...); },
             std::tie(built.castles, built.roads, built.bridges, built.villages, built.lanes,
                      built.parcels, built.boundaries));
}

template <class Feature>
Path places_of(const Feature& feature) {
  Path places;
  for_each_place(feature, [&](double x, double z) { places.emplace_back(x, z); });
  return places;
}

/// Moves a feature, and rounds its coordinates so that further moves are exact.
template <class Feature>
Feature moved_feature(Feature feature, glm::dvec2 shift) {
  constexpr double steps_per_metre = 0x1p24;
  const auto rounded = [](double metres) {
    return std::round(metres * steps_per_metre) / steps_per_metre;
  };
  for_each_place(feature, [&](double& x, double& z) {
    x = rounded(x) + rounded(shift.x);
    z = rounded(z) + rounded(shift.y);
  });
  return feature;
}

/// The features, followed by their copies that overlap `area`.
template <class Feature>
std::vector<Feature> with_copies(const std::vector<Feature>& features, Period period,
                                 const Box& area) {
  std::vector<Feature> all = features;
  for (std::size_t i = 0; i < features.size() && period.any(); ++i) {
    for (const glm::dvec2 shift : period.shifts(bounds_of(places_of(features[i])), area))
      all.push_back(moved_feature(features[i], shift));
  }
  return all;
}

/// The shift that takes a copy of a feature to its original.
template <class Feature>
glm::dvec2 shift_to_original(const Feature& feature, Period period) {
  const glm::dvec2 anchor = places_of(feature).front();
  return period.whole_periods(period.wrapped(anchor) - anchor);
}

/// Takes a list with one copy of each feature. Returns their originals in the same order, followed
/// by the copies that overlap `area`.
template <class Feature>
std::vector<Feature> unfolded(std::vector<Feature> features, Period period, const Box& area) {
  for (Feature& feature : features)
    feature = moved_feature(feature, shift_to_original(feature, period));
  return with_copies(features, period, area);
}

/// The inverse of `unfolded`: one copy of each feature, the one that comes nearest to `place`.
template <class Feature>
std::vector<Feature> folded_round(const std::vector<Feature>& features, Period period,
                                  glm::dvec2 place) {
  std::vector<Feature> nearest;
  for (const Feature& feature : features) {
    if (shift_to_original(feature, period) != glm::dvec2(0)) continue;
    const glm::dvec2 step =
        std::ranges::min(places_of(feature), {},
                         [&](glm::dvec2 one) { return period.distance(place, one); }) -
        place;
    nearest.push_back(moved_feature(feature, period.whole_periods(-step)));
  }
  return nearest;
}

}  // namespace comarca
