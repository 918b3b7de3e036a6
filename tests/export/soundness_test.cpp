#include "support/soundness.h"

#include <fmt/format.h>

#include "support/helpers.h"

namespace comarca {
namespace {

std::vector<Fault> faults_of_export(const std::string& arguments) {
  const Scratch folder;
  const Outcome outcome =
      shell(folder, "comarca export --only height,water,features,trees -o out " + arguments);
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return find_faults(read_exported_level(folder / "out"));
}

class PresetExport : public testing::TestWithParam<std::string> {};

TEST_P(PresetExport, IsSound) {
  EXPECT_THAT(faults_of_export("--resolution 2049 --preset " + GetParam()), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Soundness, PresetExport, testing::ValuesIn(preset_names()),
                         [](const auto& test) { return test.param; });

TEST(Soundness, PlacesAndSettingsThatAreHardToGetRightAreSound) {
  for (const char* arguments : {
           "--preset realm@2 --window 8162,5171,2000,2000",
           "--preset endless@2 --seed 6 --window -8990488,10024,400,400 --resolution 401",
           "--preset farmland@2 --seed 314 --window 700,3000,600,600 --resolution 601",
           "--preset fjord@2 --seed 5 --window 5800,2000,400,400 --resolution 401",
           "--preset default@2 --seed 1 --window 2200,1200,400,400 --resolution 801",
           "--preset default@2 --set fields.reach=120",
           "--preset dunes@2 --set dunes.spacing=5000",
           "--preset dunes@2 --set dunes.spacing=1200",
       }) {
    EXPECT_THAT(faults_of_export(arguments), testing::IsEmpty()) << arguments;
  }
}

/// Level, dry ground 1 km wide and 50 m high, with nothing on it.
ExportedLevel empty_level() {
  constexpr int samples = 501;
  Json features;
  for (const char* list :
       {"rivers", "lakes", "roads", "lanes", "bridges", "fords", "villages", "fields"})
    features[list] = Json::array();
  return {
      {{2, samples, samples}, {samples, samples, 50}}, {samples, samples}, 100, 0, features, {}};
}

/// A line from west to east through the middle of that level, which ends at x = `end`.
Json line_at(double west_height, double east_height, double end = 1000) {
  return {{0, west_height, 500}, {end / 2, east_height, 500}, {end, east_height, 500}};
}

std::set<std::string> kinds_found(const std::function<void(ExportedLevel&)>& spoil) {
  ExportedLevel level = empty_level();
  spoil(level);
  std::set<std::string> kinds;
  for (const Fault& fault : find_faults(level)) kinds.insert(fault.kind);
  return kinds;
}

std::set<std::string> kinds_found_with(const char* list, const Json& feature) {
  return kinds_found([&](ExportedLevel& level) { level.features[list].push_back(feature); });
}

TEST(Soundness, TheCheckFindsEachFaultOfARiver) {
  using testing::ElementsAre;
  const auto river = [](const Json& points) {
    return kinds_found_with("rivers", {{"points", points}, {"widths", {4, 4, 4}}});
  };
  EXPECT_THAT(river(line_at(49.8, 49.7)), testing::IsEmpty());
  EXPECT_THAT(river(line_at(49.7, 49.8)), ElementsAre("river runs uphill"));
  EXPECT_THAT(river(line_at(49.8, 49.7, 800)), ElementsAre("river ends on dry land"));
  EXPECT_THAT(river(line_at(53, 53)), ElementsAre("river over its dry bank"));
  EXPECT_THAT(river(line_at(65, 65)), testing::Contains("river on an embankment"));
}

TEST(Soundness, TheCheckFindsEachFaultOfARoadOrVillage) {
  using testing::ElementsAre;
  const auto road = [](double height) {
    return Json{{"points", line_at(height, height)}, {"width", 5}};
  };
  EXPECT_THAT(kinds_found_with("roads", road(50)), testing::IsEmpty());
  EXPECT_THAT(kinds_found_with("roads", road(10)), ElementsAre("road in a trench"));
  EXPECT_THAT(kinds_found_with("lanes", road(90)), ElementsAre("road on a wall"));
  EXPECT_THAT(kinds_found([&](ExportedLevel& level) {
                level.features["roads"].push_back(road(50));
                level.is_water.paste({5, 501, 1}, 100, 0);
              }),
              ElementsAre("road through water"));

  const auto village = [](const Json& buildings) {
    return kinds_found_with("villages", {{"position", {500, 50, 500}}, {"buildings", buildings}});
  };
  EXPECT_THAT(village(Json::array()), ElementsAre("village without buildings"));
  EXPECT_THAT(village(Json::array({{{"footprint", line_at(47, 47)}}})),
              ElementsAre("buried building"));
  EXPECT_THAT(kinds_found([](ExportedLevel& level) {
                const Json wedge{{"outline", {{0, 50, 0}, {120, 50, 0}, {120, 50, 20}}}};
                level.features["fields"] = Json(std::size_t(30), wedge);
              }),
              ElementsAre("fields like a pie"));
}

TEST(Soundness, TheCheckFindsEachFaultOfTheGround) {
  using testing::ElementsAre;
  EXPECT_THAT(kinds_found([](ExportedLevel& level) { level.trees.emplace_back(9, 52, 9); }),
              ElementsAre("tree off the ground"));
  EXPECT_THAT(kinds_found([](ExportedLevel& level) { level.height_max = 50; }),
              ElementsAre("ground clipped flat"));
  EXPECT_THAT(kinds_found([](ExportedLevel& level) {
                level.height.values.paste({100, 300, 70}, 50, 50);
              }),
              ElementsAre("straight cliff"));
}

}  // namespace
}  // namespace comarca
