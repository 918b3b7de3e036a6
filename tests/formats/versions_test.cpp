#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

TEST(Versions, TheFirstFormatOpensWholeAndIsSavedAsItWas) {
  const fs::path file = COMARCA_SOURCE "/tests/fixtures/version_1.json";
  const OpenedRecipe opened = read_recipe(file);
  EXPECT_THAT(opened.notes, testing::IsEmpty());
  EXPECT_EQ(Json::parse(recipe_text(opened.recipe, ".")), json_of(file));
}

TEST(Versions, MissingKeysTakeTheDefaultsOfTheRecipesOwnVersion) {
  const auto key_of_text = [](const char* text, const char* base = "default") {
    return recipe_key(parse_recipe(text, ".", base).recipe);
  };
  EXPECT_EQ(key_of_text(R"({"version": 1})"), recipe_key(preset("default@1")));
  EXPECT_EQ(key_of_text(R"({"version": 1})", "alpine"), recipe_key(preset("alpine@1")));
  EXPECT_EQ(key_of_text(R"({"version": 2})"), recipe_key(preset("default")));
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
