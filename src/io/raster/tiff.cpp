#include "io/raster/tiff.h"

namespace comarca {
namespace {

int ignore_message(TIFF* /*tiff*/, void* /*user*/, const char* /*module*/, const char* /*format*/,
                   va_list /*values*/) {
  return 1;  // it has been handled
}

std::uint16_t short_tag(const Tiff& tiff, ttag_t name, std::uint16_t value) {
  TIFFGetField(tiff.get(), name, &value);
  return value;
}

std::vector<float> grey_table(const Tiff& tiff) {
  const int bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1);
  if (bits > 16 || short_tag(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) != SAMPLEFORMAT_UINT)
    return {};
  const int photometric = short_tag(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const std::uint16_t* red = nullptr;
  const std::uint16_t* green = nullptr;
  const std::uint16_t* blue = nullptr;
  const bool has_palette = photometric == PHOTOMETRIC_PALETTE &&
                           TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 1;
  if (!has_palette && photometric != PHOTOMETRIC_MINISWHITE) return {};
  std::vector<float> greys(1U << unsigned(bits));
  const auto top = float(greys.size() - 1);
  for (std::size_t i = 0; i < greys.size(); ++i)
    greys[i] =
        has_palette ? float(red[i] + green[i] + blue[i]) / (3 * 65535) * top : top - float(i);
  return greys;
}

}  // namespace

Tiff open_tiff(const fs::path& file, const char* mode) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
      TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignore_message, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore_message, nullptr);
#ifdef _WIN32
  return {TIFFOpenWExt(file.c_str(), mode, options.get()), TIFFClose};
#else
  return {TIFFOpenExt(file.c_str(), mode, options.get()), TIFFClose};
#endif
}

TiffPictureTags read_tiff_picture_tags(const fs::path& file) {
  const Tiff tiff = open_tiff(file, "r");
  if (!tiff) return {};
  std::uint32_t length = 0;
  const char* profile = "";
  TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &profile);
  return {short_tag(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
          {profile, length},
          grey_table(tiff)};
}

}  // namespace comarca
