#include "core/geometry/stroke.h"

#include <fmt/format.h>

#include "core/pipeline/key.h"

namespace comarca {

const StrokeInfo& info_of(StrokeKind kind) {
  using enum Shape;
  using enum Heights;
  static constexpr std::array<StrokeInfo, stroke_kinds> all{{
      {"ridge", points, each_point, true, nullptr, "A range along a line, or a peak at a point."},
      {"valley", line, each_point, true, nullptr, "A valley along a line."},
      {"volcano", point, one, true, nullptr, "A volcano at a point."},
      {"plain", outline, one, false, nullptr, "Level, dry ground inside an outline."},
      {"lake", outline, one, false, nullptr, "A lake inside an outline."},
      {"sea", outline, none, false, nullptr, "Sea inside an outline."},
      {"river", line, none, false, nullptr, "A river along a line, from its source down."},
      {"road", line, none, false, nullptr, "A road through the points of a line."},
      {"raise", points, one, true, nullptr, "Raises the ground by the height. Shift lowers it."},
      {"lower", points, one, true, nullptr, "Lowers the ground by the height. Shift raises it."},
      {"smooth", points, none, true, nullptr, "Rounds off bumps and hollows."},
      {"flatten", points, one, true, nullptr,
       "Levels the ground to where the stroke begins. Shift smooths."},
      {"ramp", line, none, true, nullptr,
       "An even slope from one end to the other. Shift smooths."},
      {"paint", points, none, true, "layer", "Paints a layer."},
      {"plant", points, none, true, "species", "Plants trees. Shift clears them."},
      {"clear", points, none, true, nullptr, "Removes trees. Shift plants them."},
      {"village", point, none, false, "form", "A village at a point, with its lanes and fields."},
      {"castle", point, none, false, nullptr, "A castle at a point, with its road."},
      {"remove", point, none, false, nullptr,
       "Removes the village, castle, lake or stretch of road at a point."},
      {"shift", outline, none, false, nullptr, "Moves the landform inside an outline."},
      {"reroll", outline, none, false, nullptr, "Another draw of all that is inside an outline."},
      {"biome", outline, none, false, "biome",
       "Another climate inside an outline, with its ground and plants."},
      {"scatter", points, none, true, "rule", "Adds a scatter rule's objects. Shift sweeps them."},
      {"sweep", points, none, true, "rule", "Removes scattered objects. Shift adds them."},
      {"tunnel", line, none, true, nullptr,
       "A passage through the ground, from one end to the other."},
      {"arch", line, none, true, nullptr, "A span of rock from one end to the other."},
      {"hole", points, none, true, nullptr, "Leaves the ground out, for a mesh of your own."},
  }};
  return all[int(kind)];
}

Nearest Stroke::nearest(glm::dvec2 place) const {
  const int count = int(points.size());
  const bool closed = is_outline();
  Nearest best{std::numeric_limits<double>::max(), 0, 0};
  bool inside = false;
  for (int i = 0; i < (closed ? count : std::max(count - 1, 1)); ++i) {
    const glm::dvec2 start = points[i] - place;
    const glm::dvec2 step = points[(i + 1) % count] - points[i];
    const double along = share_along(points[i], points[(i + 1) % count], place);
    const double squared = glm::dot(start + step * along, start + step * along);
    if (squared < best.distance) best = {squared, i, along};
    const bool crosses = (start.y > 0) != (points[(i + 1) % count].y > place.y);
    if (closed && crosses && start.x - start.y * step.x / step.y > 0) inside = !inside;
  }
  best.distance = std::sqrt(best.distance) * (inside ? -1 : 1);
  return best;
}

double Stroke::height_at(const Nearest& where) const {
  if (heights.size() == 1) return heights[0];
  return blend(heights[where.segment], heights[where.segment + 1], where.along);
}

std::string Stroke::title(int index) const {
  return fmt::format("{}.{} ({}{})", stroke_list_keys[int(role())], index, info_of(kind).name,
                     name.empty() ? "" : " '" + name + "'");
}

Strokes::Entry::Entry(Stroke stroke)
    : Stroke(std::move(stroke)),
      box(points.empty() ? Box() : bounds_of(points).grown(width / 2)),
      key(key_of(kind, points, heights, width, strength, target, hidden, reach, from, by, seed,
                 houses, pinned, is_track)) {}

Strokes::Strokes(std::vector<Stroke> strokes) {
  Entries entries;
  for (Stroke& stroke : strokes)
    entries.push_back(std::make_shared<const Entry>(std::move(stroke)));
  adopt(std::move(entries));
}

void Strokes::adopt(Entries entries) {
  key = names_key_ = 0;
  for (const auto& entry : entries) {
    key = mix(key, entry->key);
    names_key_ = mix(names_key_, entry->name);
  }
  entries_ = std::make_shared<const Entries>(std::move(entries));
}

void Strokes::push_back(Stroke stroke) {
  Entries entries = *entries_;
  entries.push_back(std::make_shared<const Entry>(std::move(stroke)));
  adopt(std::move(entries));
}

void Strokes::replace(int index, Stroke stroke) {
  Entries entries = *entries_;
  entries[index] = std::make_shared<const Entry>(std::move(stroke));
  adopt(std::move(entries));
}

void Strokes::erase(int index) {
  Entries entries = *entries_;
  entries.erase(entries.begin() + index);
  adopt(std::move(entries));
}

void Strokes::swap(int a, int b) {
  Entries entries = *entries_;
  std::swap(entries[a], entries[b]);
  adopt(std::move(entries));
}

Strokes Strokes::shown(bool (*wanted)(StrokeKind)) const {
  Entries entries;
  std::ranges::copy_if(*entries_, std::back_inserter(entries), [&](const auto& entry) {
    return !entry->hidden && (wanted == nullptr || wanted(entry->kind));
  });
  Strokes some;
  some.adopt(std::move(entries));
  return some;
}

Strokes Strokes::repeated(Period period, const Box& area) const {
  if (!period.any()) return *this;
  Entries entries;
  for (const auto& entry : *entries_) {
    entries.push_back(entry);
    for (const glm::dvec2 shift : period.shifts(entry->box, area))
      entries.push_back(std::make_shared<const Entry>(moved(*entry, shift)));
  }
  Strokes all;
  all.adopt(std::move(entries));
  return all;
}

Stroke moved(Stroke stroke, glm::dvec2 shift) {
  for (glm::dvec2& point : stroke.points) point += shift;
  if (stroke.from) *stroke.from += shift;
  return stroke;
}

int common_prefix(const Strokes& a, const Strokes& b) {
  int same = 0;
  while (same < std::min(a.size(), b.size()) && a[same].key == b[same].key) ++same;
  return same;
}

std::optional<Box> changed_area(const Strokes& before, const Strokes& after) {
  std::optional<Box> area;
  const int same = common_prefix(before, after);
  for (const Strokes* strokes : {&before, &after}) {
    for (int i = same; i < strokes->size(); ++i)
      area = area.value_or((*strokes)[i].box).joined((*strokes)[i].box);
  }
  return area;
}

}  // namespace comarca
