#include "recipe/recipe.h"

#include <fmt/format.h>

#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "recipe/stroke_checks.h"

namespace comarca {
namespace {

/// Names become parts of file names, CSV cells and `--set` keys, so they hold nothing that means
/// something there. Some file systems ignore case, so names must differ by more than that.
template <class Item>
void check_names(const std::vector<Item>& items, std::string_view key, bool in_any_script) {
  constexpr std::size_t longest = 64;
  constexpr std::string_view reserved = "/\\:*?\"'<>|,;=.%$`";
  std::set<std::string> seen;
  for (const Item& item : items) {
    const std::string& name = item.name;
    const auto reject = [&](std::string_view why) {
      throw InputError(fmt::format("{}.{}.name: '{}' {}", key, &item - items.data(), name, why));
    };
    if (name.empty() || name.size() > longest) reject("must be 1 to 64 bytes long");
    if (name.find_first_of(reserved) != std::string::npos ||
        std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
      reject(fmt::format("may not hold control characters or any of {}", reserved));
    }
    if (name.find_first_of("+-@ ") == 0) reject("may not begin with a space, +, - or @");
    if (!seen.insert(in_any_script ? folded_case(name) : lower_case(name)).second)
      reject("is used twice. Names that differ only in case are the same");
  }
}

/// The names that an item had and has, where just one item's name differs between the lists.
template <class Item>
std::optional<std::pair<std::string, std::string>> renamed(const std::vector<Item>& before,
                                                           const std::vector<Item>& after) {
  const auto [old, now] = std::ranges::mismatch(before, after, {}, &Item::name, &Item::name);
  if (before.size() != after.size() || old == before.end() ||
      std::ranges::count(after, old->name, &Item::name) > 0 ||
      !std::equal(old + 1, before.end(), now + 1,
                  [](const Item& a, const Item& b) { return a.name == b.name; }))
    return {};
  return std::pair(old->name, now->name);
}

void check_markers(const Recipe& recipe) {
  for (std::size_t i = 0; i < recipe.markers.size(); ++i) {
    const MarkerRule& marker = recipe.markers[i];
    const std::string key = fmt::format("markers.{}", i);
    check_label(marker.name, key + ".name");
    for (const std::string& tag : marker.tags) {
      if (!tag.empty()) check_label(tag, key + ".tags");
    }
  }
}

void check_wrap(const Recipe& recipe) {
  constexpr int longest_ratio = 4;
  const MapParams& map = recipe.map;
  if (map.endless)
    throw InputError("map.wrap: an endless world has no edges to join, so turn map.endless off");
  if (!recipe.import.file.empty())
    throw InputError("map.wrap: the edges of a heightmap do not meet, so clear import.file");
  if (longest_ratio * std::min(map.size.x, map.size.y) < map.side()) {
    throw InputError(
        fmt::format("map.wrap: one side of map.size may be at most {} times as long as the other",
                    longest_ratio));
  }
}

void check_endless(const Recipe& recipe) {
  constexpr int least_forest_grid = 16;
  if (!recipe.import.file.empty())
    throw InputError("map.endless: a heightmap has edges, so clear import.file");
  if (recipe.forest.grid < std::max(recipe.forest.passes, least_forest_grid)) {
    throw InputError(
        fmt::format("map.endless: forest.grid must be at least {} and at least forest.passes, so "
                    "that a forest spreads no further than a region",
                    least_forest_grid));
  }
}

}  // namespace

const MarkerRule& Recipe::rule_of(const Marker& marker) const {
  static const MarkerRule start = [] {
    MarkerRule rule;
    rule.name = "Start";
    rule.tags = {"start"};
    rule.count = 1;
    return rule;
  }();
  return marker.is_start() ? start : markers[marker.rule];
}

Params describe(Recipe& r) {
  using enum Rank;
  const auto layer = [](Layer& one) { return Param{"", "Layer", Group{describe(one)}}; };
  const auto rule = [](ScatterRule& one) { return Param{"", "Rule", Group{describe(one)}}; };
  const auto marker = [](MarkerRule& one) { return Param{"", "Marker", Group{describe(one)}}; };
  const auto star = [](std::int64_t& seed) { return Param{"", "Seed", &seed}; };
  const auto bookmark = [](Bookmark& one) { return Param{"", "Bookmark", Group{describe(one)}}; };
  Params erosion = describe(r.erosion);
  const Params detail = describe(r.detail);
  erosion.insert(std::ranges::find(erosion, "basins", &Param::key), detail.begin(), detail.end());
  return {
      {"seed", "Seed", &r.seed, "Any signed 64-bit integer. All randomness comes from it.", main},
      {"identity", "Identity", Choice(&r.identity, {"listed", "stable"}),
       "With `stable`, renaming, removing or reordering a layer, species or castle leaves the "
       "others as they are. With `listed`, their random details follow their names and order."},
      {"map", "Map", Group{describe(r.map)}},
      {"noise", "Noise", Group{describe(r.noise)}},
      {"shape", "Shape", Group{describe(r.shape)}},
      {"import", "Import", Group{describe(r.import)}},
      {"erosion", "Erosion", Group{erosion}},
      {"volcanoes", "Volcanoes", Group{describe(r.volcanoes)}},
      {"glaciers", "Glaciers", Group{describe(r.glaciers)}},
      {"mesas", "Mesas", Group{describe(r.mesas)}},
      {"dunes", "Dunes", Group{describe(r.dunes)}},
      {"climate", "Climate", Group{describe(r.climate)}},
      {"water", "Water", Group{describe(r.water)}},
      {"shore", "Shore", Group{describe(r.shore)}},
      {"rock", "Crags", Group{describe(r.rock)}},
      {"caves", "Caves", Group{describe(r.caves)}},
      {"arches", "Arches", Group{describe(r.arches)}},
      {"layers", "Layers", List(&r.layers, layer),
       "The first layer covers everything; each later one is painted over those before it.", main,
       within(1, max_layers), "layers"},
      {"forest", "Forest", Group{describe(r.forest)}},
      {"trees", "Trees", Group{describe(r.trees)}},
      {"cover", "Ground cover", Group{describe(r.cover)}},
      {"scatter", "Scatter", List(&r.scatter, rule),
       "Rules that scatter objects; see [Your own art](art.md).", main,
       within(0, most_scatter_rules), "rules"},
      {"markers", "Markers", List(&r.markers, marker), "Points of interest, by hand or by rule.",
       main, within(0, most_marker_rules), "markers"},
      {"models", "Models of buildings", Group{describe(r.models)}},
      {"castles", "Castles", Group{describe(r.castles)}},
      {"roads", "Roads", Group{describe(r.roads)}},
      {"villages", "Villages", Group{describe(r.villages)}},
      {"fields", "Fields", Group{describe(r.fields)}},
      {"names", "Names", Group{describe(r.names)}},
      {"cells", "Cells", Group{describe(r.cells)}},
      {"starts", "Fair starts", Group{describe(r.starts)}},
      {"starred", "Starred seeds", List(&r.starred, star), "Seeds kept in the gallery.", more,
       within(0, 1024), "seeds"},
      {"sketch", "Sketch", StrokeList{&r.sketch, StrokeRole::sketch},
       "Strokes that the land is grown to fit; see [Designing a level](design.md).", more,
       within(0, most_sketched), "strokes"},
      {"revisions", "Revisions", StrokeList{&r.revisions, StrokeRole::revision},
       "Changes to the finished world, in order, each of which leaves all outside its zone as it "
       "was; see [Revising a world](revisions.md).",
       more, within(0, most_revisions), "revisions"},
      {"edits", "Edits", StrokeList{&r.edits, StrokeRole::edit},
       "Brush strokes on the finished land, in order.", more, within(0, most_edits), "strokes"},
      {"reference", "Reference picture",
       Group{{{"file", "Picture", &r.reference.file,
               "The viewer lays it over the map while you design. It changes nothing in the world.",
               main},
              {"opacity", "Opacity", &r.reference.opacity, "How fully it hides the land.", main,
               within(0, 1)}}}},
      {"bookmarks", "Bookmarks", List(&r.bookmarks, bookmark),
       "Cameras that the viewer returns to, and that `render --view NAME` uses.", more,
       within(0, most_bookmarks), "views"},
  };
}

void validate(Recipe recipe) {
  check_limits(as_group(describe(recipe)), "");
  // The borders of `listed` layers follow their names, so a saved recipe's cannot be renamed.
  check_names(recipe.layers, "layers", recipe.identity == Identity::stable);
  check_names(recipe.trees.species, "trees.species", true);
  check_names(recipe.scatter, "scatter", true);
  check_markers(recipe);
  if (recipe.map.endless) check_endless(recipe);
  if (recipe.map.wraps()) check_wrap(recipe);
  check_strokes(recipe);
  check_given_names(recipe.names);
  check_bookmarks(recipe.bookmarks);
  if (recipe.trees.min_height > recipe.trees.max_height) {
    throw InputError(fmt::format("trees.min_height, {}, is above trees.max_height, {}",
                                 recipe.trees.min_height, recipe.trees.max_height));
  }
}

Hash recipe_key(const Recipe& recipe) { return key_of(recipe.version, recipe); }

SharedRecipe share(Recipe recipe) {
  const Hash key = recipe_key(recipe);
  return keyed(std::move(recipe), key);
}

int remove_orphaned_strokes(Recipe& recipe) {
  const int before = recipe.edits.size();
  for (int i = before - 1; i >= 0; --i) {
    const std::string& target = recipe.edits[i].target;
    const StrokeKind kind = recipe.edits[i].kind;
    const auto found =
        kind == StrokeKind::paint ? std::ranges::count(recipe.layers, target, &Layer::name)
        : changes_objects(kind)   ? std::ranges::count(recipe.scatter, target, &ScatterRule::name)
                                : std::ranges::count(recipe.trees.species, target, &Species::name);
    if (!target.empty() && found == 0) recipe.edits.erase(i);
  }
  return before - recipe.edits.size();
}

void follow_renames(const Recipe& before, Recipe& recipe) {
  for (const auto& [kind, names] :
       {std::pair(StrokeKind::paint, renamed(before.layers, recipe.layers)),
        {StrokeKind::plant, renamed(before.trees.species, recipe.trees.species)},
        {StrokeKind::scatter, renamed(before.scatter, recipe.scatter)},
        {StrokeKind::sweep, renamed(before.scatter, recipe.scatter)}}) {
    if (!names) continue;
    std::vector<Stroke> strokes;
    for (int i = 0; i < recipe.edits.size(); ++i) {
      Stroke& stroke = strokes.emplace_back(recipe.edits[i]);
      if (stroke.kind == kind && stroke.target == names->first) stroke.target = names->second;
    }
    recipe.edits = Strokes(std::move(strokes));
  }
}

}  // namespace comarca
