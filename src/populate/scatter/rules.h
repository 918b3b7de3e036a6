// The recipe's rules for scattered objects and for markers, and its models of buildings.
#pragma once

#include "populate/layers/layers.h"
#include "populate/settlement/villages/village.h"

namespace comarca {

/// Metres. A range of distances that ends here has no upper end.
constexpr double farthest_feature = 250;

constexpr int most_scatter_rules = 256;
constexpr int most_marker_rules = 4096;

/// Where a thing may stand: a layer's ranges, and its distances from what is round it.
struct SiteRule {
  LayerRule ground{.blend = 0.01, .slope_blend = 2, .ragged = 0, .altitude_blend = 2};
  Interval water_distance{0, farthest_feature};
  Interval road_distance{0, farthest_feature};
  Interval building_distance{0, farthest_feature};
  Interval forest{0, 1};

  /// The metres round a place that the rule looks at.
  double reach() const;
};

/// The built-in models of scattered objects.
enum class ObjectShape : std::uint8_t {
  boulder,
  reeds,
  fern,
  log,
  stump,
  driftwood,
  cactus,
  dry_bush
};
inline constexpr std::array object_shape_names{"boulder", "reeds",     "fern",   "log",
                                               "stump",   "driftwood", "cactus", "dry_bush"};

enum class Footing : std::uint8_t { land, shallows, water };

/// Where a rule's objects stand, and how large they are. `describe` gives the members' meanings.
struct Scattering {
  double density = 20;
  Interval size{0.6, 1.6};
  double spacing = 0;
  double clumping = 0;
  double clump_size = 40;
  double tilt = 0;
  double sink = 0;
  Footing on = Footing::land;
  double clearance = 0.6;
  int most = 20000000;
  int seed = 0;
  SiteRule where;
};

/// How a rule's objects look. It moves none of them.
struct ObjectLook {
  ObjectShape shape = ObjectShape::boulder;
  std::vector<SourceFile> models{};
  Colour tint{255, 255, 255};
  bool solid = true;

  /// The models that are named: none for a built-in shape.
  std::vector<SourceFile> files() const;
  /// How many models the objects are shared among.
  int variants() const;
  /// The file's name without its extension, or the shape's.
  std::string name_of(int variant) const;
};

struct ScatterRule {
  std::string name = "rocks";
  ObjectLook look;
  Scattering scattering;
};

/// One point of interest, or a rule for several. `describe` gives the members' meanings.
struct MarkerRule {
  std::string name = "Marker";
  std::vector<std::string> tags;
  glm::dvec2 at{0};
  int count = 0;
  double spacing = 200;
  SourceFile model;
  double size = 3;
  double bearing = 180;
  double pad = 0;
  bool path = false;
  int seed = 0;
  SiteRule where;

  /// The unit vector that it faces.
  glm::dvec2 front() const { return direction(bearing / 360 - 0.25); }
};

/// The user's models for each kind of building. An empty list leaves the built-in ones.
struct BuildingModels {
  std::array<std::vector<SourceFile>, building_names.size()> of_kind;
  std::vector<SourceFile> castle;
};

Params describe(SiteRule& rule);
Params describe(Scattering& scattering);
Params describe(ObjectLook& look);
Params describe(ScatterRule& rule);
Params describe(MarkerRule& marker);
Params describe(BuildingModels& models);

/// Those of `files` that name something.
std::vector<SourceFile> named_among(std::vector<SourceFile> files);

}  // namespace comarca
