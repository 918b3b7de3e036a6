// The built-in plants. Each is a cloud of leaves, from which its pictures are baked, and the limbs
// and sprays of that cloud, from which its meshes are made.
#pragma once

#include <vector>

#include "vegetation/trees.h"

namespace comarca {

/// A small disc of leaf or wood. The plant stands on the origin and is 1 high.
struct Splat {
  glm::vec3 centre;
  float radius;
  glm::vec3 normal;
  glm::vec3 colour;
};

/// A trunk or a branch, which sags by `droop` toward its end.
struct Limb {
  glm::vec3 from;
  glm::vec3 to;
  float radius;
  float tip;
  float droop;
  glm::vec3 colour;
};

/// The leaves of one twig, bough or frond, which lie about a ribbon from `root` to `tip`.
struct Spray {
  glm::vec3 root;
  glm::vec3 tip;
  float half_width;
  float droop;
  glm::vec3 outward;  ///< the way that the crown faces there
  float light;        ///< 0 deep in the crown, to 1
};

struct PlantModel {
  std::vector<Splat> splats;
  std::vector<Limb> limbs;
  std::vector<Spray> sprays;
  glm::vec3 leaf_colour{0};
  std::vector<glm::vec3> facets;  ///< of a rock: the normals of the planes that bound it
};

/// Tall plants that only the viewer scatters, where the ground suits them.
enum class Herb : std::uint8_t { tussock, reed, fern };
constexpr int herb_kinds = 3;

PlantModel model_tree(Sprite kind);
PlantModel model_herb(Herb kind);
/// In the order of `cover_names`.
PlantModel model_cover(int kind);

}  // namespace comarca
