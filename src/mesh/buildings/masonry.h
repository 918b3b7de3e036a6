// Walls with openings, battlements and roofs.
#pragma once

#include <vector>

#include "mesh/buildings/buildings.h"

namespace comarca {

/// A door or window, in metres.
struct Opening {
  float middle;  ///< along its wall
  float sill;
  glm::vec2 size;
  Material infill;
  bool arched = false;
};

/// One side of an outline, seen from outside. A place on it is metres along it, and a height.
class Facade {
 public:
  Facade(Mesh& mesh, const Outline& outline, std::size_t side);

  float length() const { return length_; }
  glm::vec2 outward() const { return -perpendicular(along_); }
  /// `proud` is metres out from the wall.
  glm::vec3 point(glm::vec2 place, float proud) const;

  /// A flat rectangle between two corners.
  void panel(glm::vec2 low, glm::vec2 high, float proud, const Material& material) const;
  /// A block that stands out from the wall.
  void block(glm::vec2 low, glm::vec2 high, float proud, const Material& material) const;
  /// A flat timber between two places.
  void strip(glm::vec2 from, glm::vec2 to, float width, float proud,
             const Material& material) const;

  /// The wall from `bottom` to `top`, with a row of openings, in order, that are set `depth` into
  /// it.
  void pierce(float bottom, float top, const std::vector<Opening>& openings, float depth,
              const Material& material, Fineness fineness) const;

 private:
  void recess(const Opening& opening, float depth, const Material& material) const;

  Mesh& mesh_;
  glm::vec2 from_;
  glm::vec2 along_;
  float length_;
};

/// `count` like openings, evenly spread over a wall of that length.
std::vector<Opening> row_of(Opening opening, int count, float length);

/// A parapet with merlons, from `level` up.
void add_merlons(Mesh& mesh, glm::vec2 from, glm::vec2 to, float level, const Material& stone);
void add_battlements(Mesh& mesh, const Outline& outline, float level, const Material& stone);

/// A pole with a flag that flies toward the south-east.
void add_flag(Mesh& mesh, glm::vec2 place, float foot, const Material& pole, const Material& cloth);

struct Roof {
  glm::vec2 centre;
  glm::vec2 half_size;  ///< of the walls: along the ridge, and across
  glm::vec2 along;
  float eaves;
  float pitch;  ///< rise over run
  float hip;    ///< the share of each gable, from the top, that the roof is folded down over
  Material covering;
  Material gable;

  float ridge() const { return eaves + pitch * half_size.y; }
};

void add_roof(Mesh& mesh, const Roof& roof);

}  // namespace comarca
