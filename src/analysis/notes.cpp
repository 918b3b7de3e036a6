#include "analysis/notes.h"

#include "analysis/absences.h"
#include "analysis/gazetteer.h"
#include "analysis/sketch_notes.h"

namespace comarca {

std::vector<std::string> notes_on(const Region& region, Job& job) {
  std::vector<std::string> all = absences(region, job);
  const auto add = [&](const std::vector<std::string>& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  add(unmet_strokes(region));
  add(region.settlement->notes);
  add(region.settlement->shortfalls);
  if (!region.recipe.names.given.empty()) add(name_places(region).notes);
  return all;
}

}  // namespace comarca
