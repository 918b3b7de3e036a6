#include "world/recipe_changes.h"

#include "populate/rock/prospect.h"
#include "world/revise/bounds.h"
#include "world/survey.h"

namespace comarca {
namespace {

/// The key of all in a recipe that may change the world everywhere.
Hash key_of_whole(Recipe recipe) {
  // A marker's track leads to the nearest way, which any revision may move.
  if (std::ranges::none_of(recipe.markers, &MarkerRule::path)) recipe.revisions = {};
  recipe.edits = {};
  recipe.bookmarks.clear();
  recipe.starred.clear();
  recipe.reference = {};
  return recipe_key(recipe);
}

/// Adds `bounds(stroke)` for each stroke that is not in the beginning or the end that two lists
/// share.
template <class Bounds>
void add_differences(const Strokes& before, const Strokes& after, Bounds bounds,
                     std::vector<Box>& boxes) {
  const auto is_same = [&](int old, int now) {
    return before[old].key == after[now].key && before[old].name == after[now].name;
  };
  int first = 0;
  int last = 0;
  const int fewer = std::min(before.size(), after.size());
  while (first < fewer && is_same(first, first)) ++first;
  while (first + last < fewer && is_same(before.size() - 1 - last, after.size() - 1 - last)) ++last;
  for (const Strokes* strokes : {&before, &after}) {
    for (int i = first; i + last < strokes->size(); ++i) boxes.push_back(bounds((*strokes)[i]));
  }
  // A later stroke that reads changed ground passes the change on to all that it covers.
  for (int i = boxes.empty() ? after.size() : 0; i < after.size(); ++i) {
    const Box own = bounds(after[i]);
    const StrokeKind kind = after[i].kind;
    const bool reads_ground = after[i].is_revision || kind == StrokeKind::smooth ||
                              kind == StrokeKind::ramp || shapes_rock(kind);
    if (reads_ground && (i < first || i + last >= after.size()) &&
        std::ranges::any_of(boxes, [&](const Box& box) { return box.overlaps(own); }))
      boxes.push_back(own);
  }
}

}  // namespace

std::vector<Box> changed_rectangles(const Recipe& before, const Recipe& after) {
  const Box limits = after.map.limits();
  if (key_of_whole(before) != key_of_whole(after)) return {limits};
  std::vector<Box> boxes;
  add_differences(
      before.revisions, after.revisions,
      [&](const Stroke& revision) { return revision_bounds(after, revision); }, boxes);
  add_differences(
      before.edits, after.edits,
      [](const Strokes::Entry& edit) { return edit.box.grown(edit.width / 2); }, boxes);
  // Objects and rock are sited by the ground round them, and a cave goes with its mouth.
  const double reach =
      survey_reach(after) + (has_rock(before) || has_rock(after) ? widest_site : 0);
  std::vector<Box> changed;
  for (const Box& box : boxes) {
    const Box reached = after.map.period().with_copies(box.grown(reach), limits);
    if (reached.overlaps(limits)) changed.push_back(reached.clipped(limits));
  }
  return changed;
}

}  // namespace comarca
