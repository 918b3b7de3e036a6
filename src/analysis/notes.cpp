#include "analysis/notes.h"

#include "analysis/absences.h"
#include "analysis/gazetteer.h"
#include "analysis/sketch_notes.h"

namespace comarca {

std::vector<std::string> revision_notes(const Region& region, int revision) {
  const RevisionOutcome& outcome = *region.history->outcomes[revision];
  std::vector<std::string> notes;
  for (const std::string& remark : outcome.remarks)
    notes.push_back(region.recipe.revisions[revision].title(revision) + " " + remark);
  return notes;
}

std::vector<std::string> notes_on(const Region& region, Job& job) {
  std::vector<std::string> all = absences(region, job);
  const auto add = [&](const std::vector<std::string>& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  add(unmet_strokes(region));
  for (int i = region.recipe.revisions.size() - 1; i >= 0; --i) add(revision_notes(region, i));
  add(region.settlement->notes);
  add(region.settlement->shortfalls);
  if (!region.recipe.names.given.empty()) add(name_places(region).notes);
  return all;
}

std::vector<std::string> notes_within(const Recipe& recipe, const Box& area, Generator& generator,
                                      Job& job) {
  std::vector<std::string> notes = unmet_strokes_in(recipe, area, generator, job);
  for (int i = 0; i < recipe.revisions.size(); ++i) {
    const Strokes::Entry& revision = recipe.revisions[i];
    if (revision.hidden || !revision.box.grown(revision.reach).overlaps(area)) continue;
    std::ranges::move(revision_notes(generator.solve(recipe, revision.box, Effort::bare, job), i),
                      std::back_inserter(notes));
  }
  return notes;
}

}  // namespace comarca
