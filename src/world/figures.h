// Figures that describe a world, and conditions on them.
#pragma once

#include "world/generator.h"

namespace comarca {

struct Figures {
  std::int64_t seed = 0;
  double land = 0;    ///< share of the map above the sea
  double forest = 0;  ///< share of the land
  double flat = 0;    ///< share of the land that is dry and under 8 degrees
  double peak = 0;    ///< metres
  double rivers = 0;  ///< kilometres
  double lakes = 0;
  double castles = 0;
  double villages = 0;
};

struct FigureName {
  const char* name;
  double Figures::*member;
  bool is_share;
};

constexpr std::array<FigureName, 8> figure_names{{{"land", &Figures::land, true},
                                                  {"forest", &Figures::forest, true},
                                                  {"flat", &Figures::flat, true},
                                                  {"peak", &Figures::peak, false},
                                                  {"rivers", &Figures::rivers, false},
                                                  {"lakes", &Figures::lakes, false},
                                                  {"castles", &Figures::castles, false},
                                                  {"villages", &Figures::villages, false}}};

/// Samples along the longer side of the picture that figures are measured on.
constexpr int thumbnail_samples = 257;

/// A part of a map, from 0 to 1 of its size. North is low.
constexpr Box whole_map{{0, 0}, {1, 1}};

/// Rounded as they are shown, so that a condition and a label never disagree.
Figures measure(const World& world, const Box& part = whole_map);

struct Condition {
  double Figures::*figure;
  Box part;
  std::string comparison;
  double value;

  bool holds(double actual) const;
  /// Whether it holds for any figure from `low` to `high`.
  bool may_hold(double low, double high) const;
};

/// Each text holds conditions such as `castles>=3` or `north.land > 60%`, with commas between them.
std::vector<Condition> parse_conditions(const std::vector<std::string>& texts);

}  // namespace comarca
