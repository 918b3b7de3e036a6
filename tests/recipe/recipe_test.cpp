#include "core/base/shell_word.h"
#include "io/raster/png.h"
#include "recipe/reference.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Recipe parsed(const std::string& text) {
  Recipe recipe = parse_recipe(text, ".").recipe;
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
      {R"({"layers": []})", "layers", "1 to 16"},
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
  const Recipe recipe = read_recipe(folder / "new/world.json").recipe;
  EXPECT_EQ(recipe.layers[0].look.colour_file.path, fs::absolute(folder / "new/art/moss.png"));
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

TEST(Recipe, AFileThatIsEditedOnDiskIsReadAgain) {
  const Scratch folder;
  const auto load = [&](std::uint8_t grey, int size) {
    Picture picture(size, size, {grey, grey, grey, 255});
    picture(0, 0).a = 0;  // a plant needs a clear background
    write_file(folder / "picture.png", encode_png(picture));
  };
  for (const std::string key :
       {"import.file", "layers.0.colour_file", "layers.0.normal_file", "trees.species.0.file"}) {
    load(50, 8);
    Recipe recipe = recipe_of("classic", {key + "=" + (folder / "picture.png").string()});
    Generator generator;
    Job job;
    const auto height = [&] {
      return generator.generate(recipe, Effort::bare, 9, job).patch.ground->height(4, 4);
    };
    const Hash before = recipe_key(recipe);
    const float old_height = height();
    load(100, 40);
    prepare(recipe);
    EXPECT_NE(recipe_key(recipe), before) << key;
    EXPECT_FLOAT_EQ(height(), old_height * (key == "import.file" ? 2.0F : 1.0F)) << key;
  }
}

TEST(Recipe, AWordStaysTextInTheCommandPrompt) {
  const auto typed = [](const char* word) { return shell_word(word, Shell::command_prompt); };
  EXPECT_EQ(typed("seed=3"), "seed=3");
  EXPECT_EQ(typed(R"(file=C:\a & b\)"), R"("file=C:\a & b\\")");
  EXPECT_EQ(typed(R"(x=["a\"&b%PATH%"])"), R"(^"x=[\^"a\\\^"^&b^%PATH^%\^"]^")");
}

TEST(Recipe, TheParameterReferenceIsUpToDate) {
  EXPECT_EQ(bytes_of(COMARCA_SOURCE "/docs/parameters.md"), parameter_reference())
      << "run: ./run keys > docs/parameters.md";
}

}  // namespace
}  // namespace comarca
