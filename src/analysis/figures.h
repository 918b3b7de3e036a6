// Summary statistics ("figures") of a world, and the conditions on them that a seed search takes.
#pragma once

#include "world/generator.h"

namespace comarca {

/// The statistics of a world, or of a part of its map. Counts are doubles, so that all are compared
/// alike.
struct Figures {
  std::int64_t seed = 0;
  double land = 0;    ///< fraction of the map above the sea
  double forest = 0;  ///< fraction of the land under canopy
  double flat = 0;    ///< fraction of the land that is dry and slopes less than 8 degrees
  double peak = 0;    ///< the highest altitude, in metres
  double rivers = 0;  ///< total length, in kilometres
  double lakes = 0;
  double castles = 0;
  double villages = 0;
  double fairness = 0;  ///< of the whole map's starts, or 0 if it has none
};

/// The name of a figure in conditions and reports.
struct FigureName {
  const char* name;
  double Figures::*member;
  bool is_share;  ///< whether it runs from 0 to 1, and may be given as a percentage
};

constexpr std::array<FigureName, 9> figure_names{{{"land", &Figures::land, true},
                                                  {"forest", &Figures::forest, true},
                                                  {"flat", &Figures::flat, true},
                                                  {"peak", &Figures::peak, false},
                                                  {"rivers", &Figures::rivers, false},
                                                  {"lakes", &Figures::lakes, false},
                                                  {"castles", &Figures::castles, false},
                                                  {"villages", &Figures::villages, false},
                                                  {"fairness", &Figures::fairness, true}}};

/// Samples along the longer side of the thumbnail that figures are measured on.
constexpr int thumbnail_samples = 257;

/// Parts of a map are boxes in fractions of its size, with (0, 0) in the north-west. This is all of
/// it.
constexpr Box whole_map{{0, 0}, {1, 1}};

/// Measures `part` of a world. The figures are rounded as they are displayed, so that a condition
/// and a label never disagree.
Figures measure(const World& world, const Box& part = whole_map);

/// A comparison of one figure with a value, such as `north.land > 60%`.
struct Condition {
  double Figures::*figure;
  Box part;
  std::string comparison;  ///< one of <, <=, =, ==, !=, >= and >
  double value;

  bool holds(double actual) const;
  /// Whether the condition holds for at least one value from `low` to `high`.
  bool may_hold(double low, double high) const;
};

/// Parses comma-separated conditions such as `castles>=3` or `north.land > 60%` from each text.
/// Throws an InputError if one is malformed.
std::vector<Condition> parse_conditions(const std::vector<std::string>& texts);

}  // namespace comarca
