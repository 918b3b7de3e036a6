// Procedural models of the built-in plants. Each has two forms: a cloud of splats, from which its
// sprites are baked, and the matching limbs and sprays, from which its meshes are built. A model
// stands on the origin and is 1 unit high.
#pragma once

#include <vector>

#include "populate/vegetation/trees.h"

namespace comarca {

/// A small disc of leaf, wood or stone.
struct Splat {
  glm::vec3 centre;
  float radius;
  glm::vec3 normal;  ///< zero for a splat of a stem, which is shaded as a cylinder
  glm::vec3 colour;
};

/// A tapering trunk or branch, which sags by `droop` at its end.
struct Limb {
  glm::vec3 from;
  glm::vec3 to;
  float radius;
  float tip;  ///< the radius at `to`
  float droop;
  glm::vec3 colour;
};

/// The foliage of one twig, bough or frond, which lies about a ribbon from `root` to `tip`.
struct Spray {
  glm::vec3 root;
  glm::vec3 tip;
  float half_width;
  float droop;
  glm::vec3 outward;  ///< the crown's outward normal at this spray
  float light;        ///< brightness, from 0 deep inside the crown to 1
};

struct PlantModel {
  std::vector<Splat> splats;
  std::vector<Limb> limbs;
  std::vector<Spray> sprays;
  glm::vec3 leaf_colour{0};
  std::vector<glm::vec3> facets;  ///< for a rock, the normals of the planes that bound it
};

/// Tall plants that only the viewer scatters, where the ground suits them.
enum class Herb : std::uint8_t { tussock, reed, fern };
constexpr int herb_kinds = 3;

PlantModel model_tree(Sprite kind);
PlantModel model_herb(Herb kind);
/// A grass tuft, flowers or a rock. `kind` is an index into `cover_names`.
PlantModel model_cover(int kind);

}  // namespace comarca
