// One small land, and a fixture that saves it in the ways that people save heightmaps.
#pragma once

#include <fmt/format.h>

#include "support/helpers.h"

namespace comarca {

/// From 200 to 1000 m, with its summit in the north-west.
inline float test_land(int col, int row) {
  return std::round(200 + 800 * smoothstep(52.0F, 0.0F, glm::length(glm::vec2(col - 16, row - 9))));
}

inline float test_share(int col, int row) { return (test_land(col, row) - 200) / 800; }

/// Has `a.asc` and `a.tif`, 64 by 48 samples of 30 m.
class HeightmapFiles : public testing::Test {
 protected:
  HeightmapFiles() {
    write_ascii("a.asc", test_land);
    run("gdal_translate -ot Float32 -a_srs EPSG:32632 a.asc a.tif");
  }

  void run(const std::string& command) const {
    const Outcome outcome = shell(folder, "export GDAL_PAM_ENABLED=NO; " + command);
    ASSERT_EQ(outcome.status, 0) << command << outcome.err;
  }

  void write_ascii(const std::string& name, const std::function<float(int, int)>& height) const {
    std::string text = "ncols 64\nnrows 48\nxllcorner 500000\nyllcorner 5098560\ncellsize 30\n";
    for (int i = 0; i < 64 * 48; ++i)
      text += fmt::format("{:.1f}{}", height(i % 64, i / 64), i % 64 == 63 ? '\n' : ' ');
    write_file(folder / name, text);
  }

  template <class T>
  static std::string raw_bytes(int rows, const std::function<float(int, int)>& value,
                               bool big_endian = false) {
    std::string bytes;
    for (int i = 0; i < 64 * rows; ++i) {
      auto sample = std::bit_cast<std::array<char, sizeof(T)>>(T(value(i % 64, i / 64)));
      if (big_endian) std::ranges::reverse(sample);
      bytes.append(sample.data(), sample.size());
    }
    return bytes;
  }

  Recipe imported(const std::string& name, const std::vector<std::string>& settings = {}) {
    Recipe recipe = recipe_of("classic", {"map.floor=200", "map.relief=800", "map.size=777,777"});
    notes = import_into(recipe, {folder / name}, settings);
    return recipe;
  }

  /// A `width` of 777 is the recipe's own, for a file that gives none.
  void expect_land(const std::string& name, double width,
                   const std::vector<std::string>& settings = {}, double tolerance = 0.1) {
    SCOPED_TRACE(name);
    const Recipe recipe = imported(name, settings);
    EXPECT_NEAR(recipe.map.size.x, width, 0.001 * width);
    double worst = 0;
    for (int i = 0; i < recipe.import.heights->size(); ++i)
      worst = std::max(worst,
                       std::abs(recipe.map.floor + recipe.map.relief * (*recipe.import.heights)[i] -
                                test_land(i % 64, i / 64)));
    EXPECT_LE(worst, tolerance);
  }

  std::string refusal(const std::string& name) {
    return input_error([&] { imported(name); });
  }

  Scratch folder;
  std::vector<std::string> notes;
};

}  // namespace comarca
