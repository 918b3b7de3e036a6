#include "world/seeds.h"

#include <numeric>
#include "core/parallel.h"

namespace comarca {

namespace {

/// Ever dearer likenesses of a world. A seed is given up at the first that rules it out.
enum class Likeness : std::uint8_t { draft, unsettled, with_castles, with_villages, bare, full };

constexpr std::array likenesses{Likeness::draft,        Likeness::unsettled,
                                Likeness::with_castles, Likeness::with_villages,
                                Likeness::bare,         Likeness::full};

/// So many seeds are made in full whatever their drafts say, to learn how far a draft errs.
constexpr int trial_seeds = 6;

Recipe small_recipe(Recipe recipe, std::int64_t seed) {
  recipe.seed = seed;
  recipe.map.resolution = thumbnail_samples;
  recipe.trees.count =
      std::min(recipe.trees.count, recipe.forest.enabled ? 1 : 20000);  // only the canopy shows
  return recipe;
}

World make_likeness(Generator& generator, Recipe recipe, Likeness likeness, Job& job) {
  if (likeness == Likeness::unsettled) recipe.castles = {0, 0, {}};
  if (likeness == Likeness::unsettled || likeness == Likeness::with_castles) recipe.villages = {};
  if (likeness == Likeness::with_villages) recipe.fields.reach = 0;
  const Effort effort = likeness == Likeness::draft  ? Effort::preview
                        : likeness == Likeness::full ? Effort::full
                                                     : Effort::bare;
  return generator.generate(recipe, effort, thumbnail_samples, job);
}

/// The first likeness that has the true figure.
Likeness exact_from(double Figures::*figure) {
  if (figure == &Figures::rivers || figure == &Figures::lakes) return Likeness::unsettled;
  if (figure == &Figures::castles) return Likeness::with_castles;
  if (figure == &Figures::villages) return Likeness::with_villages;
  return figure == &Figures::forest ? Likeness::full : Likeness::bare;
}

/// The least doubt that is cast on an estimate, however well those of the trial seeds did. None if
/// the likeness says nothing of the figure.
std::optional<double> least_doubt(const Condition& condition, Likeness likeness,
                                  const Recipe& recipe) {
  const auto figure = condition.figure;
  const bool is_draft = likeness == Likeness::draft;
  if (!is_draft && likeness != Likeness::unsettled) return {};
  const double share =
      (is_draft ? 0.02 : 0.005) / std::sqrt(condition.part.size().x * condition.part.size().y);
  if (figure == &Figures::land || figure == &Figures::flat) return share;
  if (figure == &Figures::peak) return (is_draft ? 0.08 : 0.02) * recipe.map.relief;
  if (is_draft && figure == &Figures::forest) return 3 * share;
  return {};
}

/// One condition, as judged on one likeness.
struct Check {
  Condition condition;
  Likeness likeness;
  double doubt = 0;  ///< how far from the estimate, once it is corrected, the truth may lie
  double bias = 0;   ///< what the estimate lacks, on average
  bool is_exact = true;

  double figure_of(const World& world) const {
    return measure(world, condition.part).*condition.figure;
  }
  bool passes(double figure) const {
    return condition.may_hold(figure + bias - doubt, figure + bias + doubt);
  }

  /// `errors` are the truth less the estimate, for the trial seeds.
  void learn(const std::vector<double>& errors) {
    constexpr double deviations = 5;
    const auto count = double(errors.size());
    bias = std::accumulate(errors.begin(), errors.end(), 0.0) / count;
    double squares = 0;
    for (const double error : errors) squares += square(error - bias);
    doubt = std::hypot(doubt, deviations * std::sqrt(squares / (count - 1)), bias / 2);
  }
};

/// In the order of their likenesses.
std::vector<Check> plan_checks(const Recipe& recipe, const std::vector<Condition>& conditions) {
  std::vector<Check> checks;
  for (const Likeness likeness : likenesses) {
    for (const Condition& condition : conditions) {
      const std::optional<double> doubt = least_doubt(condition, likeness, recipe);
      if (likeness == exact_from(condition.figure) || likeness == Likeness::full) {
        checks.push_back({condition, likeness});
      } else if (doubt) {
        checks.push_back({condition, likeness, *doubt, 0, false});
      }
    }
  }
  return checks;
}

struct Verdict {
  std::optional<World> match;
  std::vector<double> errors;  ///< of a trial seed, for each check
};

Verdict examine(const Recipe& recipe, const std::vector<Check>& checks, bool is_trial, Job& job) {
  Generator generator;
  std::optional<World> world;
  std::optional<Likeness> made;
  const auto likeness_of = [&](Likeness likeness) -> const World& {
    if (std::exchange(made, likeness) != likeness)
      world = make_likeness(generator, recipe, likeness, job);
    return *world;
  };
  Verdict verdict;
  bool passed = true;
  for (const Check& check : checks) {
    const double figure = check.figure_of(likeness_of(check.likeness));
    verdict.errors.push_back(-figure);
    if (is_trial && !check.is_exact) continue;
    passed = passed && check.passes(figure);
    if (!passed && !is_trial) return {};
  }
  const World& full = likeness_of(Likeness::full);
  for (std::size_t i = 0; i < checks.size(); ++i) verdict.errors[i] += checks[i].figure_of(full);
  if (passed) verdict.match = full;
  return verdict;
}

}  // namespace

World world_of_seed(Recipe recipe, std::int64_t seed, Effort effort, Job& job) {
  return Generator().generate(small_recipe(std::move(recipe), seed), effort, thumbnail_samples,
                              job);
}

void search_seeds(const Recipe& recipe, const std::vector<Condition>& conditions, int scanned,
                  int wanted, Job& job, const SearchReport& report) {
  std::vector<Check> checks = plan_checks(recipe, conditions);
  std::vector<std::vector<double>> errors(checks.size());
  const int trials =
      std::ranges::all_of(checks, &Check::is_exact) ? 0 : std::min(trial_seeds, scanned);
  const auto scan = [&](int first, int end) {
    const int ahead = conditions.empty() ? 2 * thread_count() : 8 * thread_count();
    parallel_in_order(end - first, ahead, [&](int i) -> Sequel {
      const int index = first + i;
      return [&, index,
              verdict = examine(small_recipe(recipe, seed_after(recipe.seed, index)), checks,
                                index < trials, job)] {
        for (std::size_t k = 0; index < trials && k < errors.size(); ++k)
          errors[k].push_back(verdict.errors[k]);
        report(index + 1, verdict.match ? &*verdict.match : nullptr);
        return !verdict.match || --wanted > 0;
      };
    });
  };
  scan(0, trials);
  if (wanted == 0 || trials == scanned) return;
  for (std::size_t k = 0; k < checks.size(); ++k) {
    if (!checks[k].is_exact) checks[k].learn(errors[k]);
  }
  scan(trials, scanned);
}

}  // namespace comarca
