#include "analysis/figures.h"

#include <fmt/format.h>
#include <sstream>
#include "core/base/error.h"
#include "core/base/text.h"

namespace comarca {

namespace {

/// The half or quarter of the map with a compass name, such as "north" or "southwest".
Box part_named(const std::string& name) {
  const std::vector<std::string> names{"north",     "south",     "west",      "east",
                                       "northwest", "northeast", "southwest", "southeast"};
  if (std::ranges::count(names, name) == 0) reject_name("the part of the map", name, names);
  Box part = whole_map;
  if (name.starts_with("north")) part.high.y = 0.5;
  if (name.starts_with("south")) part.low.y = 0.5;
  if (name.ends_with("west")) part.high.x = 0.5;
  if (name.ends_with("east")) part.low.x = 0.5;
  return part;
}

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
  std::string name = lower_case(text.substr(0, begin));
  Box part = whole_map;
  if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
    part = part_named(name.substr(0, dot));
    name.erase(0, dot + 1);
  }
  std::vector<std::string> names;
  for (const FigureName& figure : figure_names) {
    names.emplace_back(figure.name);
    if (figure.name != name) continue;
    if (rest == "%" && !figure.is_share) reject("gives a percentage for a figure that is no share");
    if (name == "fairness" && part.size() != whole_map.size())
      reject("names a part, but fairness is of the whole map");
    if (rest == "%") value /= 100;
    if (figure.is_share && value > 1) reject("asks for a share above 1: write 0.6 or 60%");
    return {figure.member, part, comparison, value};
  }
  reject_name("the figure", name, names);
}

}  // namespace

Figures measure(const World& world, const Box& part) {
  const Region& region = world.region;
  const SampledGround& ground = *world.patch.ground;
  const Lattice& lattice = ground.lattice;
  const Box whole = lattice.box();
  const Box area{whole.low + part.low * whole.size(),
                 whole.high - (1.0 - part.high) * whole.size()};
  const Grid<float> crowns = region.woods
                                 ? resample(region.woods->canopy.values,
                                            region.woods->canopy.lattice, lattice, Filter::linear)
                                 : Grid<float>(lattice.cols, lattice.rows);
  constexpr int flat_degrees = 8;
  const float gentle = grade_of(flat_degrees);
  Figures figures{region.recipe.seed};
  double samples = 0;
  float peak = std::numeric_limits<float>::lowest();
  for (int i = 0; i < ground.height.size(); ++i) {
    if (!area.grown(lattice.spacing / 4).contains(lattice.at_index(i))) continue;
    samples += 1;
    peak = std::max(peak, ground.height[i]);
    if (ground.height[i] < region.terrain->sea_level) continue;
    figures.land += 1;
    figures.forest += crowns[i];
    figures.flat += ground.water_depth[i] <= 0 && glm::length(ground.gradient[i]) < gentle ? 1 : 0;
  }
  const auto share = [](double some, double all) {
    return std::round(1000 * some / std::max(all, 1.0)) / 1000;
  };
  figures.forest = share(figures.forest, figures.land);
  figures.flat = share(figures.flat, figures.land);
  figures.land = share(figures.land, samples);
  figures.peak = std::round(region.recipe.map.floor + peak);

  for (const River& river : region.terrain->rivers) {
    const Path path = on_map(river.points);
    for (std::size_t i = 1; i < path.size(); ++i) {
      if (area.contains(path[i])) figures.rivers += glm::distance(path[i - 1], path[i]);
    }
  }
  figures.rivers = std::round(figures.rivers / 100) / 10;
  for (const Lake& lake : region.terrain->lakes) {
    const Box shore = bounds_of(lake.outline);
    const bool is_copy = region.recipe.map.period().wrapped(shore.centre()) != shore.centre();
    figures.lakes += shore.overlaps(area) && !is_copy ? 1 : 0;
  }
  for (const Castle& castle : region.settlement->castles)
    figures.castles += area.contains(on_map(castle.position)) ? 1 : 0;
  for (const Village& village : region.settlement->villages)
    figures.villages += area.contains(on_map(village.position)) ? 1 : 0;
  figures.fairness = share(region.fairness, 1);
  return figures;
}

bool Condition::may_hold(double low, double high) const {
  return holds(low) || holds(high) || holds(std::clamp(value, low, high));
}

bool Condition::holds(double actual) const {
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

}  // namespace comarca
