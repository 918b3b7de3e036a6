// Parts that buildings share: walls with openings, battlements, flags and roofs. Lengths are
// metres.
#pragma once

#include <vector>

#include "models/buildings/buildings.h"

namespace comarca {

/// A door or window in a `Facade`.
struct Opening {
  float middle;  ///< the distance of its centre along the wall
  float sill;    ///< the height of its lower edge
  glm::vec2 size;
  Material infill;  ///< the door leaf or glass at the back of the recess
  bool arched = false;
};

/// Adds details to the wall on one side of an outline. A position on the wall is (distance along
/// it, height), and `proud` is a distance out from its face.
class Facade {
 public:
  Facade(Mesh& mesh, const Outline& outline, std::size_t side);

  float length() const { return length_; }
  glm::vec2 outward() const { return -perpendicular(along_); }
  /// Converts a position on the wall to the mesh's coordinates.
  glm::vec3 point(glm::vec2 place, float proud) const;

  /// Adds a flat rectangle, parallel to the wall, between two opposite corners.
  void panel(glm::vec2 low, glm::vec2 high, float proud, const Material& material) const;
  /// Adds a box that projects from the wall, such as a step or a buttress.
  void block(glm::vec2 low, glm::vec2 high, float proud, const Material& material) const;
  /// Adds a flat strip between two positions, such as a timber of a frame.
  void strip(glm::vec2 from, glm::vec2 to, float width, float proud,
             const Material& material) const;

  /// Adds the wall itself from `bottom` to `top`, with `openings` recessed `depth` into it. The
  /// openings must be sorted along the wall. A coarse wall has flat panels in place of recesses.
  void pierce(float bottom, float top, const std::vector<Opening>& openings, float depth,
              const Material& material, Fineness fineness) const;

 private:
  void recess(const Opening& opening, float depth, const Material& material) const;

  Mesh& mesh_;
  glm::vec2 from_;
  glm::vec2 along_;
  float length_;
};

/// `count` copies of `opening`, evenly spaced along a wall of that length.
std::vector<Opening> row_of(Opening opening, int count, float length);

/// Adds a straight parapet with merlons, whose base is at the height `level`.
void add_merlons(Mesh& mesh, glm::vec2 from, glm::vec2 to, float level, const Material& stone);
/// Adds a parapet with merlons along every side of `outline`.
void add_battlements(Mesh& mesh, const Outline& outline, float level, const Material& stone);

/// Adds a flagpole, whose base is at the height `foot`, with a flag that flies toward the
/// south-east.
void add_flag(Mesh& mesh, glm::vec2 place, float foot, const Material& pole, const Material& cloth);

/// A gabled, half-hipped or hipped roof over a rectangular plan.
struct Roof {
  glm::vec2 centre;
  glm::vec2 half_size;  ///< of the walls: along the ridge, and across
  glm::vec2 along;      ///< the ridge's unit direction
  float eaves;          ///< the height of the top of the walls
  float pitch;          ///< rise over run
  float hip;  ///< the hipped share of each gable, from the top: 0 is gabled, 1 fully hipped
  Material covering;
  Material gable;

  float ridge() const { return eaves + pitch * half_size.y; }
};

void add_roof(Mesh& mesh, const Roof& roof);

}  // namespace comarca
