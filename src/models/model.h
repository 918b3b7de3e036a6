// The model of a plant, a scattered object or a user's building.
#pragma once

#include "core/geometry/picture.h"
#include "models/surfaces.h"

namespace comarca {

constexpr int model_lods = 3;

/// Levels of detail, finest first, and the texture atlas that they share. It stands on the origin,
/// with its front toward +z.
struct Model {
  std::vector<Surface> lods;
  Picture atlas;
  float trunk_radius = 0;  ///< metres
  bool is_foliage = true;  ///< whether it is cut out of cards, which light passes through

  /// How far it reaches from the origin, along x and z.
  glm::vec2 reach() const;
};

/// Scales a model about the origin.
Model scaled(Model model, float scale);

}  // namespace comarca
