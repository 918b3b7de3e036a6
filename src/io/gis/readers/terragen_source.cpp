// The reader of Terragen terrains. GDAL's driver takes the scale of the heights to be that of the
// cells, though a file gives each its own.
#include "io/gis/readers/binary_source.h"

namespace comarca {
namespace {

/// A Terragen .ter file: tagged chunks, the last of which (ALTW) holds the samples, south first.
class TerragenSource : public BinarySource {
 public:
  explicit TerragenSource(const fs::path& file) : BinarySource(file) {
    constexpr std::string_view signature = "TERRAGENTERRAIN ";
    constexpr float usual_scale = 30;  // metres
    if (read_bytes(0, signature.size()) != signature) reject("is not a Terragen terrain");
    glm::vec2 size(0);
    std::vector<float> scale(3, usual_scale);
    std::int64_t position = signature.size();
    for (std::string tag; (tag = read_bytes(position, 4)) != "ALTW";
         position += tag == "SCAL" ? 16 : 8) {
      const float number = read_samples(position + 4, 1, {RawType::uint16}).front();
      if (tag == "SIZE") size = glm::vec2(number + 1);
      if (tag == "XPTS") size.x = number;
      if (tag == "YPTS") size.y = number;
      if (tag == "SCAL") scale = read_samples(position + 4, 3, {RawType::float32});
    }
    set_size(std::int64_t(size.x), std::int64_t(size.y));
    const std::vector<float> altitude = read_samples(position + 4, 2, {RawType::int16});
    layout_.scale = double(altitude[0]) / 65536;
    layout_.offset = altitude[1];
    layout_.unit = scale[2];
    layout_.may_have_voids = false;
    const glm::dvec2 cell(scale[0], scale[1]);
    layout_.place = {{0, 0}, cell, glm::abs(cell)};
    header_bytes_ = position + 8;
    if (header_bytes_ + 2 * std::int64_t(layout_.cols) * layout_.rows > file_bytes_)
      reject_as_damaged();
  }
};

}  // namespace

Source open_terragen(const fs::path& file, const ImportParams& /*import*/) {
  return std::make_unique<TerragenSource>(file);
}

}  // namespace comarca
