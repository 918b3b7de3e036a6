#include "io/gis/tiles/decoder.h"

#include <fmt/format.h>
#include "core/base/error.h"
#include "core/base/platform.h"

namespace comarca {

HeightDecoder::HeightDecoder(const SourceLayout& layout, const ImportParams& import)
    : layout_(layout),
      values_(import.values),
      voids_(import.no_data.begin(), import.no_data.end()),
      guesses_voids_(values_ != SampleValues::simple && layout.may_have_voids &&
                     (layout.full_scale == 0 || (layout.place && !layout.is_picture))),
      unit_(float(layout.unit.value_or(1))) {
  if (layout.no_data) voids_.push_back(*layout.no_data);
  if (values_ == SampleValues::metres || values_ == SampleValues::shares) unit_ = 1;
  if (layout.is_picture) unit_ = 1;  // a unit from a `.prj` does not make shares into lengths
  if (values_ == SampleValues::feet) unit_ = float(foot);
  if (values_ == SampleValues::automatic && !layout.unit && layout.place && !layout.is_picture &&
      std::abs(layout.place->unit - foot) < 1e-3) {
    unit_ = float(layout.place->unit);
    notes_.emplace_back(
        "Its grid is in feet, so its heights are taken to be too. import.values=metres says "
        "otherwise.");
  }
}

float HeightDecoder::grey_of(glm::vec3 colour) {
  least_ = glm::min(least_, colour);
  most_ = glm::max(most_, colour);
  if (layout_.full_scale > 0) hues_.add(colour / layout_.full_scale);
  if (colour.r == colour.g && colour.g == colour.b) return colour.r;
  has_hue_ = true;
  const float grey = glm::dot(colour, glm::vec3(77, 150, 29)) / 256;  // ITU-R BT.601 luma
  return layout_.full_scale > 0 ? std::floor(grey) : grey;
}

/// Whether a sample is a conventional no-data value or an impossible height. Programs often omit
/// the tag that declares their no-data value.
inline bool HeightDecoder::is_conventional_void(float sample, float metres) const {
  // In metres.
  constexpr float highest_summit = 9000;
  constexpr float deepest_anywhere = -25000;
  constexpr float absurd = 1e8F;
  if (sample == -9999 || sample == -32768 || sample == -32767) return true;
  if (values_ == SampleValues::shares) return std::abs(sample) > 1e30F;
  return metres < deepest_anywhere || metres > absurd ||
         (metres > highest_summit &&
          (sample == 9999 || sample == 32767 || sample == 65535 || sample == 99999));
}

inline float HeightDecoder::height_of(glm::vec4 sample) {
  constexpr float no_data = std::numeric_limits<float>::quiet_NaN();
  if (sample.a == 0 && values_ != SampleValues::simple) return no_data;
  if (values_ == SampleValues::terrain_rgb || values_ == SampleValues::terrarium) {
    const double code =
        glm::dot(glm::dvec3(sample), glm::dvec3(65536, 256, 1)) * 255 / layout_.full_scale;
    return float(values_ == SampleValues::terrain_rgb ? code / 10 - 10000 : code / 256 - 32768);
  }
  const float value = layout_.is_colour ? grey_of(sample) : sample.r;
  const float height = float(value * layout_.scale + layout_.offset) * unit_;
  const bool is_void = !std::isfinite(height) || std::ranges::count(voids_, value) > 0 ||
                       (guesses_voids_ && is_conventional_void(value, height));
  return is_void ? no_data : height;
}

void HeightDecoder::decode(std::span<const glm::vec4> samples, std::span<float> heights) {
  std::ranges::transform(samples, heights.begin(),
                         [&](glm::vec4 sample) { return height_of(sample); });
}

bool HeightDecoder::is_coloured_map() const {
  return values_ == SampleValues::automatic && (layout_.has_coloured_palette || hues_.is_varied());
}

void HeightDecoder::check_colours(const fs::path& file, std::vector<std::string>& notes) const {
  if (!has_hue_ || values_ != SampleValues::automatic) return;
  // In both encodings red is the most significant byte, so heights on Earth span few of its values:
  // 1 to 2 in Terrain-RGB, and 84 to 163 in Terrarium.
  const glm::vec3 low = least_ * 255.0F / layout_.full_scale;
  const glm::vec3 high = most_ * 255.0F / layout_.full_scale;
  const bool red_is_most_significant =
      4 * (high.r - low.r) <= std::max(high.g - low.g, high.b - low.b);
  const char* encoding = high.r >= 1 && high.r <= 2     ? "terrain_rgb"
                         : low.r >= 84 && high.r <= 163 ? "terrarium"
                                                        : nullptr;
  if (red_is_most_significant && encoding != nullptr) {
    throw InputError(
        fmt::format("{} has heights encoded in its colours. Set import.values to {}, or to shares "
                    "to read its brightness",
                    utf8_of(file), encoding));
  }
  notes.emplace_back("It is in colour, and is read by its brightness.");
}

}  // namespace comarca
