#include "world/revise/revision_task.h"

#include <fmt/format.h>

namespace comarca {
namespace {

template <class T>
std::shared_ptr<const T> unowned(const T& value) {
  return {std::shared_ptr<void>(), &value};
}

}  // namespace

bool RevisionTask::open_zone(const Footprint& footprint) {
  outcome.zone = make_zone(footprint, revision.reach, terrain().lattice);
  const Lattice& lattice = zone().lattice();
  rise = {lattice.cols, lattice.rows};
  disturbed = {lattice.cols, lattice.rows};
  return !zone().empty();
}

void RevisionTask::widen_zone(const Footprint& footprint) {
  const Lattice narrow = zone().lattice();
  const Mask marked = std::move(disturbed);
  open_zone(footprint);
  const Lattice& wide = zone().lattice();
  disturbed.paste(marked, int(narrow.first_col - wide.first_col),
                  int(narrow.first_row - wide.first_row));
}

void RevisionTask::adopt_changes(RevisionTask other) {
  outcome = std::move(other.outcome);
  levelled = std::move(other.levelled);
  rise = std::move(other.rise);
  disturbed = std::move(other.disturbed);
  moved_water = std::move(other.moved_water);
  new_works = std::move(other.new_works);
}

double RevisionTask::rise_at(glm::dvec2 place) const {
  return zone().empty() ? 0 : bilinear(rise, zone().lattice().cell_of(place));
}

bool RevisionTask::is_disturbed(glm::dvec2 place) const {
  if (zone().empty() || !zone().lattice().box().contains(place)) return false;
  const glm::ivec2 cell = zone().lattice().nearest(place);
  return disturbed(cell.x, cell.y) != 0;
}

bool RevisionTask::is_flooded(glm::dvec2 place, double freeboard) const {
  return is_disturbed(place) &&
         terrain().height.at(place) < terrain().still_water_at(place) + freeboard;
}

void RevisionTask::disturb(std::span<const glm::dvec3> line, double radius) {
  const Lattice& lattice = zone().lattice();
  sweep(
      line, lattice, [&](int /*segment*/) { return radius + lattice.spacing; },
      [&](int col, int row, const Projection& /*nearest*/) { disturbed(col, row) = 1; });
}

void RevisionTask::disturb(const Path& outline) {
  constexpr double margin = 4;  // metres: wild trees keep this far from a field
  const Lattice& lattice = zone().lattice();
  disturb(at_height(closed(outline), 0), margin);
  lattice.for_each_in(bounds_of(outline), [&](int col, int row) {
    if (disturbed(col, row) == 0 && encloses(outline, lattice.at(col, row)))
      disturbed(col, row) = 1;
  });
}

void RevisionTask::remark(const std::string& sentence) {
  if (std::ranges::count(outcome.remarks, sentence) == 0) outcome.remarks.push_back(sentence);
}

void RevisionTask::remark_short_reach(const std::string& sentence, double needed) {
  constexpr double reach_step = 50;  // metres
  const double rounded = reach_step * std::ceil(needed / reach_step + 0.25);
  if (needed <= revision.reach || rounded > longest_reach(recipe.map)) return remark(sentence);
  remark(fmt::format("{} Try a reach of {:.0f} m.", sentence, rounded));
  outcome.needed_reach = std::max(outcome.needed_reach, rounded);
}

GroundSource RevisionTask::ground_source() const {
  GroundSource source = unrevised;
  source.terrain = unowned(country.terrain);
  source.settlement = unowned(country.settlement);
  source.climate = unowned(country.climate);
  return source;
}

}  // namespace comarca
