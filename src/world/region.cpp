#include "world/region.h"

#include "world/gazetteer.h"

namespace comarca {

std::vector<std::string> Region::notes() const {
  std::vector<std::string> all = unmet ? *unmet : std::vector<std::string>();
  all.insert(all.end(), settlement->notes.begin(), settlement->notes.end());
  all.insert(all.end(), settlement->shortfalls.begin(), settlement->shortfalls.end());
  if (!recipe.names.given.empty())
    std::ranges::move(name_places(*this).notes, std::back_inserter(all));
  return all;
}

}  // namespace comarca
