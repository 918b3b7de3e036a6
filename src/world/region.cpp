#include "world/region.h"

#include "world/absences.h"
#include "world/gazetteer.h"

namespace comarca {

std::vector<std::string> Region::notes(Job& job) const {
  std::vector<std::string> all = absences(*this, job);
  if (unmet) all.insert(all.end(), unmet->begin(), unmet->end());
  all.insert(all.end(), settlement->notes.begin(), settlement->notes.end());
  all.insert(all.end(), settlement->shortfalls.begin(), settlement->shortfalls.end());
  if (!recipe.names.given.empty())
    std::ranges::move(name_places(*this).notes, std::back_inserter(all));
  return all;
}

}  // namespace comarca
