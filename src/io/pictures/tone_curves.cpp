#include "io/pictures/tone_curves.h"

#include <lcms2.h>

namespace comarca {
namespace {

/// The sRGB value for each of a channel's 65,536 values.
using ToneTable = std::vector<std::uint16_t>;

/// `light_of` maps an encoded value to linear light, both from 0 to 1.
ToneTable tabulate(const std::function<double(double)>& light_of) {
  constexpr double top = 65535;
  ToneTable table(std::size_t(top) + 1);
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double light = light_of(double(i) / top);
    // The transfer function of IEC 61966-2-1.
    const double encoded =
        light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
    table[i] = to_deep_pixel(glm::vec4(float(encoded))).r;
  }
  return table;
}

/// The tables of red, green and blue; none if the profile has no such curves.
std::vector<ToneTable> tables_of_profile(const std::string& bytes) {
  const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(
      cmsOpenProfileFromMem(bytes.data(), cmsUInt32Number(bytes.size())), cmsCloseProfile);
  if (!profile) return {};
  const bool is_grey = cmsGetColorSpace(profile.get()) == cmsSigGrayData;
  std::vector<ToneTable> tables;
  for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
    const auto* curve = static_cast<const cmsToneCurve*>(
        cmsReadTag(profile.get(), is_grey ? cmsSigGrayTRCTag : tag));
    if (curve == nullptr) return {};
    tables.push_back(
        tabulate([&](double value) { return cmsEvalToneCurveFloat(curve, float(value)); }));
  }
  return tables;
}

}  // namespace

void convert_to_srgb(DecodedPicture& picture) {
  std::vector<ToneTable> tables;
  if (!picture.icc_profile.empty()) tables = tables_of_profile(picture.icc_profile);
  if (tables.empty() && picture.gamma)
    tables.assign(
        3, tabulate([gamma = *picture.gamma](double value) { return std::pow(value, 1 / gamma); }));
  if (tables.empty()) return;
  for (DeepRgba& pixel : picture.pixels)
    pixel = {tables[0][pixel.r], tables[1][pixel.g], tables[2][pixel.b], pixel.a};
}

}  // namespace comarca
