// The data of a village: its lanes, buildings and fixtures.
#pragma once

#include <array>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/polygon.h"

namespace comarca {

enum class Paving : std::uint8_t { earth, gravel, cobbles };
inline constexpr std::array paving_names{"earth", "gravel", "cobbles"};

/// A lane between villages, a street in one, or a track into its fields.
struct Lane {
  std::vector<glm::dvec3> points;  ///< the centreline
  double width;                    ///< metres
  Paving paving;
};

/// Metres from the lane up to a building's floor.
constexpr double doorstep_height = 0.25;

/// The site and size of one building. Its model is generated from these and `seed`.
struct Building {
  enum class Kind : std::uint8_t { house, barn, church, mill };
  Kind kind;
  glm::dvec3 position;   ///< the middle of its ground floor
  glm::dvec2 facing;     ///< the unit direction from there toward its lane
  glm::dvec2 half_size;  ///< metres toward the lane, and along it
  int storeys;
  Hash seed;
  bool dug_out = false;  ///< whether road embankments are cut back from its walls

  /// The rectangle that holds its walls.
  Path footprint() const { return oriented_box(on_map(position), half_size, facing); }
};
inline constexpr std::array building_names{"house", "barn", "church", "mill"};

/// A small structure that is not a building: a well, market stall, jetty or mill wheel.
struct Fixture {
  enum class Kind : std::uint8_t { well, stall, jetty, wheel };
  Kind kind;
  glm::dvec3 from;  ///< where it stands or starts
  /// A jetty and a wheel's axle end here, on the water. A well or stall faces this place.
  glm::dvec3 to;
};
inline constexpr std::array fixture_names{"well", "stall", "jetty", "wheel"};

/// The building style of a village. It follows the climate and the site.
enum class Vernacular : std::uint8_t { timber_frame, stone, whitewash, log };

/// A settlement of any size, from a lone farm to a town.
struct Village {
  /// The street plan: a farmstead, a row along one street, or a cluster round a green, on a hill or
  /// by a harbour.
  enum class Form : std::uint8_t { farm, street, green, hill, harbour };
  glm::dvec3 position;
  Form form;
  Vernacular vernacular;
  int houses;  ///< how many are wanted; a cramped site has fewer
  Hash seed;
  std::vector<Building> buildings{};
  std::vector<Fixture> fixtures{};
  std::vector<Path> gardens{};
  Path green{};  ///< the open ground in its middle, if it has any. A town paves it for a market
  Hash id = 0;   ///< identifies it from one revision to the next; 0 in a world that has none

  bool is_town() const { return houses >= 60; }
  /// The radius in metres that its houses spread over.
  double radius() const {
    constexpr double frontage = 5;      // metres of the radius of a street village, for each house
    constexpr double plot_side = 11.5;  // metres, for each square root of the houses
    constexpr int core_radius = 22;     // metres
    return core_radius + (form == Form::street ? frontage * houses : plot_side * std::sqrt(houses));
  }
  /// The radius in metres within which its streets are cobbled.
  double paved_radius() const { return houses >= 20 ? 0.8 * std::min(radius(), 160.0) : 0; }
};
inline constexpr std::array village_form_names{"farm", "street", "green", "hill", "harbour"};

}  // namespace comarca
