// The speed of a seed search, and the true matches that its early rejections pass over.
#include "analysis/seeds.h"

#include <fmt/format.h>

#include "bench/bench.h"
#include "export/contact_sheet.h"
#include "io/recipe/recipe_file.h"

namespace comarca::bench {
namespace {

constexpr int scanned_seeds = 200;

/// The figures of the matches.
std::vector<Figures> search(const std::vector<Condition>& conditions, int scanned) {
  std::vector<Figures> found;
  Job job;
  search_seeds(preset("default"), conditions, scanned, scanned, job, [&](int, const World* match) {
    if (match != nullptr) found.push_back(make_thumbnail(*match).figures);
  });
  return found;
}

/// Searches for the highest twentieth of `all` by one figure.
void search_for_the_best(const std::vector<Figures>& all, const FigureName& figure) {
  std::vector<double> values;
  values.reserve(all.size());
  for (const Figures& figures : all) values.push_back(figures.*figure.member);
  std::ranges::sort(values, std::greater());
  const Condition condition{figure.member, whole_map, ">=", values[values.size() / 20 - 1]};
  std::size_t found = 0;
  const Race result = race(1, [&] { found = search({condition}, scanned_seeds).size(); });
  fmt::print("| `{}>={}` | {:.0f} | {} of {} |\n", figure.name, condition.value, result.ratio,
             found,
             std::ranges::count_if(values, [&](double value) { return condition.holds(value); }));
  std::fflush(stdout);
}

}  // namespace

void seeds() {
  print_heading();
  in_stb("16 seeds in full, with their figures", race(3, [] { search({}, 16); }));
  std::vector<Figures> all;
  const Race unaided = race(1, [&] { all = search({}, scanned_seeds); });
  fmt::print("\n| Among 200 seeds | stb | Matches found |\n|---|--:|---|\n");
  fmt::print("| Every seed in full | {:.0f} | |\n", unaided.ratio);
  for (const FigureName& figure : figure_names) {
    if ((figure.is_share && figure.member != &Figures::fairness) || figure.member == &Figures::peak)
      search_for_the_best(all, figure);
  }
}

}  // namespace comarca::bench
