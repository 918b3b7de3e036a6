#include "world/revise/reviser.h"

#include "world/revise/revise.h"

namespace comarca {
namespace {

template <class Place>
void number(std::vector<Place>& places) {
  for (std::size_t i = 0; i < places.size(); ++i) places[i].id = i + 1;
}

Country unrevised_country(const Region& region) {
  Country country{*region.terrain, *region.settlement, *region.ground_source->climate, {}};
  if (region.woods) country.woods = *region.woods;
  number(country.terrain.rivers);
  number(country.terrain.lakes);
  number(country.settlement.villages);
  number(country.settlement.castles);
  return country;
}

/// The keys of the country after none of the revisions, after one, and so on.
std::vector<Hash> keys_of_steps(const Region& region, bool is_preview) {
  const Recipe& recipe = region.recipe;
  std::vector<Hash> keys{key_of("revisions", region.ground_source, region.woods, is_preview,
                                recipe.map.floor, recipe.erosion, recipe.volcanoes, recipe.water,
                                recipe.castles, recipe.roads, recipe.villages, recipe.fields)};
  for (int i = 0; i < recipe.revisions.size(); ++i)
    keys.push_back(key_of(keys.back(), recipe.revisions[i]));
  return keys;
}

std::size_t memory_use(const Country& country) {
  return memory_use(country.terrain) + memory_use(country.settlement) +
         (country.woods ? memory_use(*country.woods) : 0);
}

}  // namespace

Region Reviser::revise(Region region, Effort effort, TileCache& cache, Job& job) {
  const Strokes& revisions = region.recipe.revisions;
  if (revisions.empty()) return region;
  const bool is_preview = effort == Effort::preview;
  const std::vector<Hash> keys = keys_of_steps(region, is_preview);
  const auto make = [&]() -> TileCache::Value {
    // The first revision that differs from last time is the likeliest to change again.
    int unchanged = 0;
    while (unchanged + 1 < revisions.size() && unchanged + 1 < std::ssize(keys_) &&
           keys[unchanged + 1] == keys_[unchanged + 1])
      ++unchanged;
    if (keys_.empty() || keys_[0] != keys[0]) unchanged = revisions.size() - 1;
    Keyed<Country> start;
    for (const Keyed<Country>& known : {checkpoint_, latest_}) {
      if (known && known->outcomes.size() < keys.size() &&
          keys[known->outcomes.size()] == known.key)
        start = known;
    }
    if (start && start.key == keys.back()) return start;
    Country country = start ? *start : unrevised_country(region);
    for (auto i = int(country.outcomes.size()); i < revisions.size(); ++i) {
      job.report("Revising", float(i) / float(revisions.size()));
      if (i == unchanged && i > 0)
        checkpoint_ = start && start.key == keys[i] ? start : keyed(country, keys[i]);
      apply_revision(region.recipe, revisions[i], region.ground_source, is_preview, country, job);
    }
    return std::make_shared<const Country>(std::move(country));
  };
  latest_ = {std::static_pointer_cast<const Country>(job.timed(
                 "revisions", [&] { return cache.find_or_make(keys.back(), job, make); })),
             keys.back()};
  keys_ = keys;
  if (effort == Effort::bare) cache.retain(latest_.key, latest_, memory_use(*latest_));

  const auto part = [&]<class T>(const T& value, const char* name) {
    return Keyed<T>{std::shared_ptr<const T>(latest_, &value), mix(latest_.key, name)};
  };
  region.history = std::make_shared<const RevisionHistory>(
      RevisionHistory{region.terrain, region.settlement, latest_->outcomes});
  region.terrain = part(latest_->terrain, "terrain");
  region.settlement = part(latest_->settlement, "settlement");
  if (latest_->woods) region.woods = part(*latest_->woods, "woods");
  GroundSource source = *region.ground_source;
  source.terrain = region.terrain;
  source.settlement = region.settlement;
  source.climate = part(latest_->climate, "climate");
  region.ground_source = keyed(std::move(source), mix(latest_.key, "ground"));
  return region;
}

std::optional<Box> changed_area(const Region& before, const Region& after) {
  const int same = common_prefix(before.recipe.revisions, after.recipe.revisions);
  std::optional<Box> area;
  for (const Region* region : {&before, &after}) {
    for (int i = same; i < region->recipe.revisions.size(); ++i) {
      const Zone& zone = region->history->outcomes[i]->zone;
      if (zone.empty()) continue;
      const Box box = region->recipe.map.period().with_copies(zone.lattice().box(),
                                                              region->terrain->lattice.box());
      area = area.value_or(box).joined(box);
    }
  }
  return area;
}

}  // namespace comarca
