#include "formats/recipe/reference.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Recipe parsed(const std::string& text) {
  Recipe recipe = preset("default");
  apply_recipe_text(recipe, text, ".");
  prepare(recipe);
  return recipe;
}

TEST(Recipe, OpensAsPeopleSaveIt) {
  const Hash clean = recipe_key(parsed(R"({"seed": 7, "noise": {"octaves": 4, "scale": 300}})"));
  for (const char* text :
       {"\xEF\xBB\xBF{\"seed\": 7,\r\n \"noise\": {\"octaves\": 4, \"scale\": 300}}\r\n",
        R"({"noise": {"scale": 3e2, "octaves": 4.0}, "version": 1, "seed": 7.0})",
        "// mine\n{\"seed\": 7, /* broad */ \"noise\": {\"octaves\": 4, \"scale\": 300}}"}) {
    EXPECT_EQ(recipe_key(parsed(text)), clean) << text;
  }
}

TEST(Recipe, NamesWhatIsWrong) {
  const std::vector<std::array<std::string, 3>> cases{
      {R"({"noise": {"octave": 4}})", "noise.octave", "Did you mean 'noise.octaves'"},
      {R"({"noise": {"octaves": 13}})", "noise.octaves", "1 to 12"},
      {R"({"noise": {"octaves": 4.5}})", "noise.octaves", "whole number"},
      {R"({"noise": {"persistence": "0,5"}})", "noise.persistence", "a point for decimals"},
      {"{\"noise\": {\n\"persistence\": 0,5}}", "line 2", "JSON"},
      {R"({"noise": {"type": "perlim"}})", "noise.type", "Did you mean 'perlin'"},
      {R"({"noise": {"type": "SIMPLEX"}})", "noise.type", "Did you mean 'simplex'"},
      {R"({"seed": 1, "seed": 2})", "seed", "twice"},
      {R"({"seed": 9223372036854775808})", "seed", "whole number"},
      {R"({"version": 99})", "version", "newer"},
      {R"({"map": {"size": [0, 5]}})", "map.size", "1 to 1000000 m"},
      {R"({"layers": []})", "layers", "1 to 8"},
      {R"({"layers": [{"name": "../x"}]})", "layers.0.name", "may not hold"},
      {R"({"layers": [{"name": "a"}, {"name": "A"}]})", "layers.1.name", "twice"},
      {R"({"layers": [{"height": [0.9, 0.1]}]})", "layers.0.height", "above the upper"},
      {R"({"layers": [{"colour_file": "lost.png"}]})", "lost.png", "no such file"},
      {R"({"trees": {"species": [{"name": "=cmd"}]}})", "trees.species.0.name", "may not hold"},
      {R"({"import": {"file": "lost.tif"}})", "lost.tif", "no such file"},
      {"[1]", "the recipe", "{ }"},
      {std::string(100000, '['), "nested", "16"},
  };
  for (const auto& wrong : cases) {
    EXPECT_THAT(input_error([&] { parsed(wrong[0]); }),
                AllOf(HasSubstr(wrong[1]), HasSubstr(wrong[2])));
  }
}

TEST(Recipe, TakesSettingsAsPeopleTypeThem) {
  const Recipe recipe = recipe_of(
      "default", {"seed=-9223372036854775808", "noise.offset=10, -20", "noise.persistence=.5",
                  "layers.snow.height=0.1,1", "layers.0.tint=#80A040", "erosion.enabled=false"});
  EXPECT_EQ(recipe.seed, INT64_MIN);
  EXPECT_EQ(recipe.noise.offset, glm::dvec2(10, -20));
  EXPECT_EQ(recipe.noise.persistence, 0.5);
  EXPECT_EQ(recipe.layers.back().rule.height.low, 0.1);
  EXPECT_EQ(recipe.layers[0].look.tint, Colour(0x80, 0xA0, 0x40));
  EXPECT_FALSE(recipe.erosion.enabled);
  for (const char* wrong : {"noise.persistence=0,5", "noise.scale=nan", "noise.offset=3",
                            "noise.offset=1,2,3", "seed=", "noise"}) {
    EXPECT_THAT(input_error([&] { recipe_of("default", {wrong}); }),
                HasSubstr(std::string(wrong).substr(0, 4)));
  }
}

TEST(Recipe, RefersToItsFilesByRelativePath) {
  const Scratch folder;
  write_file(folder / "old/art/moss.png", encode_png(Picture(4, 4)));
  save_recipe(
      recipe_of("classic", {"layers.0.colour_file=" + (folder / "old/art/moss.png").string()}),
      folder / "old/world.json");
  fs::rename(folder / "old", folder / "new");
  Recipe recipe;
  apply_recipe_file(recipe, folder / "new/world.json");
  EXPECT_EQ(recipe.layers[0].look.colour_file, folder / "new/art/moss.png");
}

TEST(Recipe, ItsCommandLineSurvivesTheShell) {
  const Scratch folder;
  const fs::path file = folder / "it's $(a) \"b\".png";
  write_file(file, encode_png(Picture(4, 4)));
  const Recipe recipe =
      recipe_of("hills", {"seed=-5", "layers.1.name=moor land", "castles.placed=[[1,2]]",
                          "layers.0.colour_file=" + file.string()});
  std::string command = command_line_for(recipe);
  command = "comarca recipe" + command.substr(14, command.rfind(" -o") - 14);
  const Outcome outcome = shell(folder, "cd '" + fs::current_path().string() + "' && " + command);
  EXPECT_EQ(outcome.out, recipe_text(recipe, ".")) << command << outcome.err;
}

TEST(Recipe, TheFirstFormatOpensWhole) {
  const fs::path file = COMARCA_SOURCE "/tests/fixtures/version_1.json";
  Recipe recipe;
  apply_recipe_file(recipe, file);
  const Json saved = Json::parse(recipe_text(recipe, ".")).flatten();
  const Json original = json_of(file).flatten();
  for (const auto& entry : original.items())
    EXPECT_EQ(saved.value(entry.key(), Json("lost")), entry.value()) << entry.key();
}

TEST(Recipe, TheParameterReferenceIsUpToDate) {
  EXPECT_EQ(bytes_of(COMARCA_SOURCE "/docs/parameters.md"), parameter_reference())
      << "run: ./run keys > docs/parameters.md";
}

}  // namespace
}  // namespace comarca
