#include "analysis/seeds.h"

#include <numeric>
#include "core/base/error.h"
#include "core/base/parallel.h"

namespace comarca {

namespace {

/// Ever more expensive approximations of a world. A seed is rejected at the first that rules it
/// out.
enum class Fidelity : std::uint8_t { draft, unsettled, with_castles, with_villages, bare, full };

constexpr std::array fidelities{Fidelity::draft,        Fidelity::unsettled,
                                Fidelity::with_castles, Fidelity::with_villages,
                                Fidelity::bare,         Fidelity::full};

/// The first seeds are generated in full whatever their drafts say, to measure the drafts' error.
constexpr int trial_seeds = 6;

/// The recipe at thumbnail resolution, with few trees.
Recipe small_recipe(Recipe recipe, std::int64_t seed) {
  constexpr int scattered_trees = 20000;
  recipe.seed = seed;
  recipe.map.resolution = thumbnail_samples;
  // Grown forests need no single trees, since a thumbnail shows only their canopy.
  recipe.trees.count = std::min(recipe.trees.count, recipe.forest.enabled ? 1 : scattered_trees);
  if (recipe.forest.enabled) recipe.trees.density = 0;
  recipe.caves.count = recipe.arches.count = 0;  // they change no figure, and are too small to see
  return recipe;
}

World generate_at(Generator& generator, Recipe recipe, Fidelity fidelity, Job& job) {
  if (fidelity == Fidelity::unsettled) recipe.castles = {0, 0, {}};
  if (fidelity == Fidelity::unsettled || fidelity == Fidelity::with_castles) recipe.villages = {};
  if (fidelity == Fidelity::with_villages) recipe.fields.reach = 0;
  if (fidelity != Fidelity::full) recipe.starts = {};
  const Effort effort = fidelity == Fidelity::draft  ? Effort::preview
                        : fidelity == Fidelity::full ? Effort::full
                                                     : Effort::bare;
  return generator.generate(recipe, effort, thumbnail_samples, job);
}

/// The lowest fidelity at which a figure is exact.
Fidelity exact_from(double Figures::*figure) {
  if (figure == &Figures::rivers || figure == &Figures::lakes) return Fidelity::unsettled;
  if (figure == &Figures::castles) return Fidelity::with_castles;
  if (figure == &Figures::villages) return Fidelity::with_villages;
  return figure == &Figures::forest || figure == &Figures::fairness ? Fidelity::full
                                                                    : Fidelity::bare;
}

/// The least tolerance of an estimated figure, however accurate it was for the trial seeds. Returns
/// nothing if this fidelity gives no useful estimate.
std::optional<double> least_tolerance(const Condition& condition, Fidelity fidelity,
                                      const Recipe& recipe) {
  constexpr double draft_error = 0.02;  // in a fraction that is measured on the whole map
  constexpr double unsettled_error = 0.005;
  constexpr double draft_peak_error = 0.08;  // of the relief
  constexpr double unsettled_peak_error = 0.02;
  const auto figure = condition.figure;
  const bool is_draft = fidelity == Fidelity::draft;
  if (!is_draft && fidelity != Fidelity::unsettled) return {};
  const double share = (is_draft ? draft_error : unsettled_error) /
                       std::sqrt(condition.part.size().x * condition.part.size().y);
  if (figure == &Figures::land || figure == &Figures::flat) return share;
  if (figure == &Figures::peak)
    return (is_draft ? draft_peak_error : unsettled_peak_error) * recipe.map.relief;
  if (is_draft && figure == &Figures::forest) return 3 * share;
  return {};
}

/// One condition, tested at one fidelity.
struct Check {
  Condition condition;
  Fidelity fidelity;
  double tolerance = 0;  ///< how far the true figure may lie from the corrected estimate
  double bias = 0;       ///< the mean of the true figure minus the estimate
  bool is_exact = true;

  double figure_of(const World& world) const {
    return measure(world, condition.part).*condition.figure;
  }
  bool passes(double figure) const {
    return condition.may_hold(figure + bias - tolerance, figure + bias + tolerance);
  }

  /// Sets the bias and widens the tolerance. `errors` are the trial seeds' true figures minus their
  /// estimates.
  void calibrate(const std::vector<double>& errors) {
    constexpr double deviations = 5;
    const auto count = double(errors.size());
    bias = std::accumulate(errors.begin(), errors.end(), 0.0) / count;
    double squares = 0;
    for (const double error : errors) squares += square(error - bias);
    tolerance = std::hypot(tolerance, deviations * std::sqrt(squares / (count - 1)), bias / 2);
  }
};

/// The checks of all conditions, from the cheapest fidelity to the most expensive.
std::vector<Check> plan_checks(const Recipe& recipe, const std::vector<Condition>& conditions) {
  if (recipe.starts.count == 0 &&
      std::ranges::count(conditions, &Figures::fairness, &Condition::figure) > 0)
    throw InputError("`fairness` compares the players' starts, so set starts.count to 2 or more");
  std::vector<Check> checks;
  for (const Fidelity fidelity : fidelities) {
    for (const Condition& condition : conditions) {
      const std::optional<double> tolerance = least_tolerance(condition, fidelity, recipe);
      if (fidelity == exact_from(condition.figure) || fidelity == Fidelity::full) {
        checks.push_back({condition, fidelity});
      } else if (tolerance) {
        checks.push_back({condition, fidelity, *tolerance, 0, false});
      }
    }
  }
  return checks;
}

/// The outcome of checking one seed.
struct Verdict {
  std::optional<World> match;
  std::vector<double> errors;  ///< true figure minus estimate, for each check
};

/// Runs the checks on one seed, and stops at the first that fails. A trial seed ignores the inexact
/// checks and is always generated in full, to measure their errors.
Verdict examine(const Recipe& recipe, const std::vector<Check>& checks, bool is_trial, Job& job) {
  Generator generator;
  std::optional<World> world;
  std::optional<Fidelity> made;
  const auto world_at = [&](Fidelity fidelity) -> const World& {
    if (std::exchange(made, fidelity) != fidelity)
      world = generate_at(generator, recipe, fidelity, job);
    return *world;
  };
  Verdict verdict;
  bool passed = true;
  for (const Check& check : checks) {
    const double figure = check.figure_of(world_at(check.fidelity));
    verdict.errors.push_back(-figure);
    if (is_trial && !check.is_exact) continue;
    passed = passed && check.passes(figure);
    if (!passed && !is_trial) return {};
  }
  const World& full = world_at(Fidelity::full);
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
    parallel_in_order(end - first, ahead, [&](int i) -> Continuation {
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
    if (!checks[k].is_exact) checks[k].calibrate(errors[k]);
  }
  scan(trials, scanned);
}

}  // namespace comarca
