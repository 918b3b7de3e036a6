#include "io/gis/binary_source.h"

#include <bit>
#include <regex>
#include "io/gis/reference_system.h"

#include "core/base/platform.h"

namespace comarca {

namespace {

/// An .hgt tile of the Shuttle Radar Topography Mission (SRTM): one degree square, and named after
/// its south-west corner.
class HgtSource : public BinarySource {
 public:
  explicit HgtSource(const fs::path& file) : BinarySource(file) {
    encoding_ = {RawType::int16, true};
    const std::int64_t side = std::llround(std::sqrt(double(file_bytes_) / 2));
    if (2 * side * side != file_bytes_)
      reject("is cut short: an .hgt file is a square of 16-bit samples");
    set_size(side, side);
    layout_.no_data = -32768;
    layout_.unit = 1;
    glm::dvec2 corner(0);
    const std::string name = utf8_of(file.stem());
    if (std::smatch parts; std::regex_search(
            name, parts, std::regex(R"(([NS])(\d\d)([EW])(\d\d\d))", std::regex::icase))) {
      const auto sign = [](const std::string& letter) {
        return letter.find_first_of("SsWw") == 0 ? -1 : 1;
      };
      corner = {sign(parts[3]) * std::stoi(parts[4]), sign(parts[1]) * std::stoi(parts[2])};
    } else {
      layout_.notes.emplace_back(
          "Its name is not like N46E007, so it is taken to lie at the equator.");
    }
    layout_.place = locate_in_degrees(corner + glm::dvec2(0, 1),
                                      glm::dvec2(1, -1) / double(side - 1), glm::ivec2(int(side)));
  }
};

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

BinarySource::BinarySource(const fs::path& file)
    : HeightSource(file),
      file_bytes_(std::int64_t(fs::file_size(file))),
      stream_(file, std::ios::binary) {
  if (!stream_) reject("cannot be opened: " + std::generic_category().message(errno));
}

std::string BinarySource::read_bytes(std::int64_t position, std::int64_t count) {
  std::string bytes(count, 0);
  if (!stream_.seekg(position).read(bytes.data(), count)) reject_as_damaged();
  return bytes;
}

std::vector<float> BinarySource::read_samples(std::int64_t position, std::int64_t count,
                                              Encoding encoding) {
  const int width = encoding.bytes();
  const std::string bytes = read_bytes(position, count * width);
  std::vector<float> samples(count);
  for (std::int64_t i = 0; i < count; ++i) {
    std::uint32_t word = 0;
    for (int k = 0; k < width; ++k)
      word =
          word << 8U | std::uint8_t(bytes[i * width + (encoding.big_endian ? k : width - 1 - k)]);
    samples[i] = encoding.type == RawType::float32 ? std::bit_cast<float>(word)
                 : encoding.type == RawType::int16 ? float(std::int16_t(word))
                                                   : float(word);
  }
  return samples;
}

void BinarySource::read(int row, std::span<glm::vec4> samples) {
  const std::vector<float> values =
      read_samples(header_bytes_ + std::int64_t(row) * layout_.cols * encoding_.bytes(),
                   layout_.cols, encoding_);
  for (int col = 0; col < layout_.cols; ++col) samples[col].r = values[col];
}

Source open_hgt(const fs::path& file, const ImportParams& /*import*/) {
  return std::make_unique<HgtSource>(file);
}

Source open_terragen(const fs::path& file, const ImportParams& /*import*/) {
  return std::make_unique<TerragenSource>(file);
}

}  // namespace comarca
