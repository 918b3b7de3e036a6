#include "support/helpers.h"

namespace comarca {

namespace {

using testing::HasSubstr;

const std::string small_render = "comarca render --size 64x36 --look quality=low ";

TEST(Pictures, ABookmarkIsSavedWithTheRecipeAndIsAViewByItsName) {
  const Scratch folder;
  write_file(folder / "a.json",
             R"({"version": 2, "map": {"grid": 129, "resolution": 129}, "bookmarks": [
    {"name": "from the east", "at": [2000, 2000], "height": 200, "distance": 3000, "bearing": 270}]})");
  ASSERT_EQ(shell(folder, "comarca recipe a.json > b.json").status, 0);
  EXPECT_EQ(json_of(folder / "b.json")["bookmarks"][0]["bearing"], 270);
  ASSERT_EQ(shell(folder, small_render + "b.json --view 'from the east' -o east.png").status, 0);
  ASSERT_EQ(shell(folder, small_render + "b.json -o usual.png").status, 0);
  EXPECT_GT(difference(read_picture(folder / "east.png"), read_picture(folder / "usual.png")), 5);

  const Outcome unknown = shell(folder, small_render + "b.json --view 'from the est' -o x.png");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("from the east"));
  for (const char* list :
       {R"([{"name":"top"}])", R"([{"name":"a"},{"name":"a"}])", R"([{"name":""}])"})
    EXPECT_THAT(input_error([&] { recipe_of("grove", {std::string("bookmarks=") + list}); }),
                HasSubstr("bookmarks"));
}

TEST(Pictures, AnOrbitIsNumberedFramesThatBeginWithThePlainPicture) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, small_render + "--preset grove --orbit 3 -o turn.png").status, 0);
  ASSERT_EQ(shell(folder, small_render + "--preset grove -o still.png").status, 0);
  EXPECT_TRUE(bytes_of(folder / "turn_0000.png") == bytes_of(folder / "still.png"));
  EXPECT_GT(
      difference(read_picture(folder / "turn_0001.png"), read_picture(folder / "turn_0002.png")),
      2);
  EXPECT_FALSE(fs::exists(folder / "turn_0003.png"));
  EXPECT_EQ(shell(folder, small_render + "--orbit 0 -o x.png").status, 2);
}

}  // namespace

}  // namespace comarca
