// Figures that describe a seed's world, and the search for seeds by them.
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

/// Rounded as they are shown, so that a condition and a label never disagree.
Figures measure(const World& world);

struct Condition {
  double Figures::*figure;
  std::string comparison;
  double value;

  bool holds(const Figures& figures) const;
};

/// Each text holds conditions such as `castles>=3` or `land > 60%`, with commas between them.
std::vector<Condition> parse_conditions(const std::vector<std::string>& texts);

/// A small picture's worth of the recipe's world with another seed.
World world_of_seed(Recipe recipe, std::int64_t seed, Effort effort, Job& job);

/// The seed `steps` on, wrapping round at the ends.
constexpr std::int64_t seed_after(std::int64_t seed, std::int64_t steps) {
  return std::int64_t(Hash(seed) + Hash(steps));
}

/// Scans seeds upward from the recipe's own, and reports in order the first `wanted` whose full
/// worlds meet every condition.
void search_seeds(const Recipe& recipe, const std::vector<Condition>& conditions, int scanned,
                  int wanted, Job& job, const std::function<void(const World&)>& found);

}  // namespace comarca
