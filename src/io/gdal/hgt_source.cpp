// The reader of .hgt tiles, as of the Shuttle Radar Topography Mission: one degree of big-endian
// samples, named after its south-west corner. GDAL's driver takes only four sizes and one form of
// name, so GDAL only unpacks and places these.
#include <regex>

#include "io/gdal/crs.h"
#include "io/gdal/sources.h"
#include "io/gdal/vsi_file.h"

namespace comarca {
namespace {

/// The longitude and latitude in a name such as N46E007.
std::optional<glm::dvec2> corner_in(const std::string& name) {
  static const std::regex corner(R"((?:N|(S))(\d\d)_?(?:E|(W))(\d\d\d))", std::regex::icase);
  std::smatch parts;
  if (!std::regex_search(name, parts, corner)) return {};
  return glm::dvec2((parts[3].matched ? -1 : 1) * std::stoi(parts[4]),
                    (parts[1].matched ? -1 : 1) * std::stoi(parts[2]));
}

class HgtSource : public HeightSource {
 public:
  HgtSource(const fs::path& file, const std::string& name)
      : HeightSource(file), bytes_(name, "rb") {
    VSIStatBufL status{};
    if (VSIStatL(name.c_str(), &status) != 0) reject_as_damaged();
    measure(status.st_size);
    layout_.no_data = -32768;
    layout_.unit = 1;
    const glm::ivec2 size(layout_.cols, layout_.rows);
    const std::optional<glm::dvec2> corner = corner_in(CPLGetFilename(name.c_str()));
    Georeference place = place_in_degrees(corner.value_or(glm::dvec2(0)) + glm::dvec2(0, 1),
                                          glm::dvec2(1, -1) / glm::dvec2(size - 1), size);
    if (!corner) {
      layout_.notes.emplace_back(
          "Its name is not like N46E007, so it is sized as if at the equator.");
      place = {place.first, place.step, place.cell};
    }
    layout_.place = place;
  }

  void read(int row, std::span<glm::vec4> samples) override {
    for (; next_row_ <= row; ++next_row_) {
      const std::string bytes = bytes_.read(2 * samples.size());
      if (bytes.size() != 2 * samples.size()) reject_as_damaged();
      for (std::size_t col = 0; col < samples.size(); ++col)
        samples[col].r =
            float(256 * std::int8_t(bytes[2 * col]) + std::uint8_t(bytes[2 * col + 1]));
    }
  }

 private:
  /// Towards the poles, tiles keep every second sample of a row, or every third, fourth or sixth.
  void measure(std::int64_t bytes) {
    for (const int thinning : {1, 2, 3, 4, 6}) {
      const auto cells = std::int64_t(std::sqrt(double(bytes) / 2 / thinning));
      for (const std::int64_t across : {cells, cells - 1}) {
        if (2 * (across + 1) * (thinning * across + 1) == bytes)
          return set_size(across + 1, thinning * across + 1);
      }
    }
    reject("is cut short: an .hgt file is one degree of 16-bit samples");
  }

  GdalSession session_;
  VsiFile bytes_;
  int next_row_ = 0;
};

}  // namespace

Source open_hgt(const fs::path& file, const std::string& name) {
  return std::make_unique<HgtSource>(file, name);
}

}  // namespace comarca
