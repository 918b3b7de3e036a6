// Scattering the objects of one rule, and standing them on the ground.
#pragma once

#include <glm/mat3x3.hpp>

#include "populate/scatter/survey.h"

namespace comarca {

/// One scattered thing.
struct Object {
  glm::dvec3 position;  ///< at height 0 until `stand_objects` is called
  glm::vec2 lean;       ///< the east and south of its up vector, whose y is 1
  float height;         ///< metres
  float rotation;       ///< degrees about its up vector
  float draw;           ///< from 0 to 1; it chooses the model

  int variant(int variants) const { return int(draw * float(variants)); }
  glm::vec3 up() const { return glm::normalize(at_height(lean, 1.0F)); }
  /// Its axes, each as long as it is high. Its own east turns toward north as `rotation` grows.
  glm::mat3 axes() const;

  bool operator==(const Object&) const = default;
};

/// The objects of a rule in `area`, which the survey must cover with the rule's reach to spare. The
/// same place gives the same objects in any area. `brushes` are the edits that apply to the rule,
/// and `land_area` the square metres that `Scattering::most` refers to.
std::vector<Object> scatter_objects(const Scattering& rule, Seed seed, double land_area,
                                    const Strokes& brushes, const SiteSurvey& survey,
                                    const Box& area);

/// Returns the objects on `ground`, at their heights on its triangles or on its water.
std::vector<Object> stand_objects(const Scattering& rule, const std::vector<Object>& objects,
                                  const SampledGround& ground);

}  // namespace comarca
