#include <fmt/format.h>

#include "core/base/assets.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

/// The keys of `part` whose values `whole` lacks or holds otherwise, as JSON pointers.
std::vector<std::string> lost_values(const Json& part, const Json& whole) {
  std::vector<std::string> lost;
  for (const Json& change : Json::diff(part, whole)) {
    if (change["op"] != "add") lost.push_back(change["path"]);
  }
  return lost;
}

TEST(Versions, ARecipeSavedByEachReleaseOpensWholeAndKeepsEveryValueWhenSaved) {
  for (const char* name : {"version_1.json", "version_2.json", "version_3.json"}) {
    const fs::path file = fs::path(COMARCA_SOURCE "/tests/fixtures") / name;
    const OpenedRecipe opened = read_recipe(file);
    EXPECT_THAT(opened.notes, testing::IsEmpty());
    const std::string saved = recipe_text(opened.recipe, ".");
    EXPECT_THAT(lost_values(json_of(file), Json::parse(saved)), testing::IsEmpty()) << name;
    EXPECT_EQ(recipe_key(parse_recipe(saved, ".").recipe), recipe_key(opened.recipe)) << name;
  }
}

TEST(Versions, TheNewestDefaultsAreStoredWhole) {
  Json saved = Json::parse(recipe_text(preset("default"), "."));
  saved.erase("version");
  const std::string file = fmt::format("presets/{}/default.json", format_version);
  EXPECT_THAT(lost_values(saved, parse_json(assets().at(file))), testing::IsEmpty());
}

TEST(Versions, MissingKeysTakeTheDefaultsOfTheRecipesOwnVersion) {
  const auto key_of_text = [](const char* text, const char* base = "default") {
    return recipe_key(parse_recipe(text, ".", base).recipe);
  };
  EXPECT_EQ(key_of_text(R"({"version": 1})"), recipe_key(preset("default@1")));
  EXPECT_EQ(key_of_text(R"({"version": 1})", "alpine"), recipe_key(preset("alpine@1")));
  EXPECT_EQ(key_of_text(R"({"version": 2})"), recipe_key(preset("default@2")));
  EXPECT_EQ(key_of_text(R"({"version": 3})"), recipe_key(preset("default")));
  EXPECT_NE(recipe_key(preset("default@1")), recipe_key(preset("default")));

  EXPECT_EQ(key_of_text("{}"), recipe_key(preset("default@1")));
  EXPECT_THAT(parse_recipe("{}", ".").notes, testing::ElementsAre(HasSubstr("as version 1")));
}

TEST(Versions, ANewKeyInAnOldRecipeSurvivesSaving) {
  const Recipe recipe = recipe_of("hills@1", {"layers.1.aspect=90,180", "identity=stable"});
  const Recipe reopened = parse_recipe(recipe_text(recipe, "."), ".").recipe;
  EXPECT_EQ(reopened.version, 1);
  EXPECT_EQ(recipe_key(reopened), recipe_key(recipe));
}

TEST(Versions, APresetKeepsItsSizeAndTheNamesOfItsLayersAndSpecies) {
  for (const std::string& name : preset_names(1)) {
    const Recipe old = preset(name + "@1");
    const Recipe now = preset(name);
    EXPECT_EQ(now.map.size, old.map.size) << name;
    EXPECT_TRUE(std::ranges::equal(now.layers, old.layers, {}, &Layer::name, &Layer::name)) << name;
    EXPECT_TRUE(std::ranges::equal(now.trees.species, old.trees.species, {}, &Species::name,
                                   &Species::name))
        << name;
  }
  EXPECT_THAT(input_error([] { preset("alpine@9"); }), HasSubstr("alpine@"));
}

TEST(Versions, AnUpgradeIsPrintedWithWhatDiffersAndLeavesTheFileAlone) {
  const Scratch folder;
  const std::string old = R"({"version": 1, "seed": 9, "map": {"relief": 333}})";
  write_file(folder / "old.json", old);
  const Outcome upgraded = shell(folder, "comarca recipe old.json --upgrade");
  const Json recipe = Json::parse(upgraded.out);
  EXPECT_EQ(recipe["version"], format_version);
  EXPECT_EQ(recipe["map"]["relief"], 333);
  EXPECT_EQ(recipe["identity"], "stable");
  EXPECT_THAT(upgraded.err, HasSubstr("identity"));
  EXPECT_EQ(bytes_of(folder / "old.json"), old);

  write_file(folder / "new.json", upgraded.out);
  EXPECT_EQ(shell(folder, "comarca recipe new.json --upgrade").out, upgraded.out);
}

}  // namespace

}  // namespace comarca
