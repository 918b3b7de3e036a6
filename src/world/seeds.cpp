#include "world/seeds.h"

#include <fmt/format.h>

#include <sstream>

#include "core/error.h"
#include "core/parallel.h"

namespace comarca {
namespace {

constexpr int thumbnail_samples = 257;

Condition parse_condition(std::string text) {
  std::erase(text, ' ');
  const auto reject = [&](std::string_view why) {
    throw InputError(fmt::format("the condition '{}' {}", text, why));
  };
  const std::size_t begin = std::min(text.find_first_of("<>=!"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("<>=!", begin), text.size());
  const std::string comparison = text.substr(begin, end - begin);
  std::istringstream stream(text.substr(end));
  double value = 0;
  std::string rest;
  constexpr std::array comparisons{"<", "<=", "=", "==", "!=", ">=", ">"};
  if (std::ranges::count(comparisons, comparison) == 0 || !(stream >> value) ||
      (stream >> rest && rest != "%")) {
    reject("is not of the form castles>=3 or land>0.6");
  }
  std::vector<std::string> names;
  for (const FigureName& figure : figure_names) {
    names.emplace_back(figure.name);
    if (figure.name != text.substr(0, begin)) continue;
    if (rest == "%" && !figure.is_share) reject("gives a percentage for a figure that is no share");
    if (rest == "%") value /= 100;
    if (figure.is_share && value > 1) reject("asks for a share above 1: write 0.6 or 60%");
    return {figure.member, comparison, value};
  }
  reject_name("the figure", text.substr(0, begin), names);
}

/// Whether a draft is so far from a condition that its full world need not be made. Only the
/// shares of land are known well enough from a draft.
bool is_hopeless(const Condition& condition, Figures draft) {
  constexpr double slack = 0.04;
  if (condition.figure != &Figures::land) return false;
  const double land = draft.land;
  return std::ranges::none_of(std::array{land - slack, land + slack,
                                         std::clamp(condition.value, land - slack, land + slack)},
                              [&](double share) {
                                draft.land = share;
                                return condition.holds(draft);
                              });
}

}  // namespace

Figures measure(const World& world) {
  const Region& region = world.region;
  const Ground& ground = *world.patch.ground;
  const Field& canopy = region.woods->canopy;
  const Grid<float> crowns =
      resample(canopy.values, canopy.lattice, ground.lattice, Filter::linear);
  const float gentle = grade_of(8);
  Figures figures{region.recipe.seed};
  for (int i = 0; i < ground.height.size(); ++i) {
    if (ground.height[i] < region.terrain->sea_level) continue;
    figures.land += 1;
    figures.forest += crowns[i];
    figures.flat += ground.water_depth[i] <= 0 && glm::length(ground.gradient[i]) < gentle ? 1 : 0;
  }
  const auto share = [](double part, double whole) {
    return std::round(1000 * part / std::max(whole, 1.0)) / 1000;
  };
  figures.forest = share(figures.forest, figures.land);
  figures.flat = share(figures.flat, figures.land);
  figures.land = share(figures.land, ground.height.size());
  figures.peak = std::round(region.recipe.map.floor + std::ranges::max(ground.height));

  const Box area = ground.lattice.box();
  for (const River& river : region.terrain->rivers) {
    const Path path = on_map(river.points);
    for (std::size_t i = 1; i < path.size(); ++i) {
      if (area.contains(path[i])) figures.rivers += glm::distance(path[i - 1], path[i]);
    }
  }
  figures.rivers = std::round(figures.rivers / 100) / 10;
  for (const Lake& lake : region.terrain->lakes)
    figures.lakes += bounds_of(lake.outline).overlaps(area) ? 1 : 0;
  for (const Castle& castle : region.settlement->castles)
    figures.castles += area.contains(on_map(castle.position)) ? 1 : 0;
  for (const Village& village : region.settlement->villages)
    figures.villages += area.contains(on_map(village.position)) ? 1 : 0;
  return figures;
}

bool Condition::holds(const Figures& figures) const {
  const double actual = figures.*figure;
  if (actual == value) return comparison.ends_with('=') && comparison != "!=";
  return comparison == "!=" || comparison.starts_with(actual < value ? '<' : '>');
}

std::vector<Condition> parse_conditions(const std::vector<std::string>& texts) {
  std::vector<Condition> conditions;
  for (const std::string& text : texts) {
    std::istringstream stream(text);
    for (std::string part; std::getline(stream >> std::ws, part, ',');)
      conditions.push_back(parse_condition(part));
  }
  return conditions;
}

World world_of_seed(Recipe recipe, std::int64_t seed, Effort effort, Job& job) {
  recipe.seed = seed;
  recipe.map.resolution = thumbnail_samples;
  recipe.trees.count =
      std::min(recipe.trees.count, recipe.forest.enabled ? 1 : 20000);  // only the canopy shows
  return Generator().generate(recipe, effort, thumbnail_samples, job);
}

void search_seeds(const Recipe& recipe, const std::vector<Condition>& conditions, int scanned,
                  int wanted, Job& job, const std::function<void(const World&)>& found) {
  const bool screen = std::ranges::count(conditions, &Figures::land, &Condition::figure) > 0;
  const auto examine = [&](std::int64_t seed) -> std::optional<World> {
    if (screen) {
      const Figures draft = measure(world_of_seed(recipe, seed, Effort::preview, job));
      if (std::ranges::any_of(conditions,
                              [&](const Condition& c) { return is_hopeless(c, draft); }))
        return {};
    }
    World world = world_of_seed(recipe, seed, Effort::full, job);
    const Figures figures = measure(world);
    if (!std::ranges::all_of(conditions, [&](const Condition& c) { return c.holds(figures); }))
      return {};
    return world;
  };
  for (int done = 0; done < scanned && wanted > 0;) {
    job.advance(float(done) / float(scanned));
    std::vector<std::optional<World>> batch(std::min(thread_count(), scanned - done));
    parallel_for(int(batch.size()),
                 [&](int i) { batch[i] = examine(seed_after(recipe.seed, done + i)); });
    for (const std::optional<World>& world : batch) {
      if (world && wanted-- > 0) found(*world);
    }
    done += int(batch.size());
  }
}

}  // namespace comarca
