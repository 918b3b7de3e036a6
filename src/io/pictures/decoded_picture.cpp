#include "io/pictures/decoded_picture.h"

#include <IexBaseExc.h>
#include <ImfRgbaFile.h>
#include <fmt/format.h>
#include <libexif/exif-data.h>
#include <stb_image.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/gdal.h"
#include "io/raster/png_handle.h"

namespace comarca {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exif_header = "Exif\0\0"sv;

[[noreturn]] void reject_picture(const fs::path& file, std::string_view why) {
  throw InputError(fmt::format("cannot read {}: {}", utf8_of(file), why));
}

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// The orientation in a JPEG, or in EXIF data that begins with `exif_header`.
int exif_orientation(std::string_view bytes) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(unsigned_bytes(bytes), unsigned(bytes.size())), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

/// The orientation in the EXIF chunk of a PNG or a WebP, which may lack the header.
int chunk_orientation(const unsigned char* data, std::size_t size) {
  const std::string chunk(data, data + size);
  return exif_orientation(chunk.starts_with(exif_header) ? chunk
                                                         : std::string(exif_header) + chunk);
}

DecodedPicture decode_with_stb(const fs::path& file, std::string_view bytes) {
  glm::ivec2 size(0);
  if (stbi_info_from_memory(unsigned_bytes(bytes), int(bytes.size()), &size.x, &size.y, nullptr) ==
      0)
    reject_picture(file,
                   "it is damaged, or in none of the formats that can be read: PNG, JPEG, TIFF, "
                   "WebP, EXR, TGA and BMP");
  DecodedPicture picture = blank_picture(file, size.x, std::abs(size.y));
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
      stbi_load_16_from_memory(unsigned_bytes(bytes), int(bytes.size()), &size.x, &size.y, nullptr,
                               4),
      stbi_image_free);
  if (!pixels || size != glm::ivec2(picture.pixels.cols(), picture.pixels.rows()))
    reject_picture(file, fmt::format("it is damaged or cut short ({})", stbi_failure_reason()));
  std::copy_n(reinterpret_cast<const DeepRgba*>(pixels.get()), picture.pixels.size(),
              picture.pixels.begin());
  return picture;
}

/// Reads the chunks that stb skips.
void read_png_metadata(const fs::path& file, DecodedPicture& picture) {
  constexpr double srgb_gamma = 1 / 2.2;  // which programs write where they mean sRGB
  PngHandle handle(file, PngHandle::Use::reading);
  handle.guard([&] {
    png_set_crc_action(handle.png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(handle.png, handle.info);
  });
  if (double gamma = 0;
      png_get_gAMA(handle.png, handle.info, &gamma) != 0 && std::abs(gamma - srgb_gamma) > 0.01)
    picture.gamma = gamma;
  png_charp name = nullptr;
  int compression = 0;
  png_bytep data = nullptr;
  png_uint_32 size = 0;
  if (png_get_iCCP(handle.png, handle.info, &name, &compression, &data, &size) != 0)
    picture.icc_profile.assign(data, data + size);
  if (png_get_eXIf_1(handle.png, handle.info, &size, &data) != 0)
    picture.orientation = chunk_orientation(data, size);
}

DecodedPicture decode_webp(const fs::path& file, std::string_view bytes) {
  const WebPData data{unsigned_bytes(bytes), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data),
                                                                        WebPDemuxDelete);
  glm::ivec2 size(0);
  if (!chunks || WebPGetInfo(data.bytes, data.size, &size.x, &size.y) == 0)
    reject_picture(file, "it is damaged or cut short");
  DecodedPicture picture = blank_picture(file, size.x, size.y);
  const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> pixels(
      WebPDecodeRGBA(data.bytes, data.size, nullptr, nullptr), WebPFree);
  if (!pixels) reject_picture(file, "it is animated, or damaged");
  std::transform(pixels.get(), pixels.get() + 4 * std::size_t(picture.pixels.size()),
                 &picture.pixels[0].r,
                 [](std::uint8_t value) { return std::uint16_t(257 * value); });
  WebPChunkIterator found{};
  if (WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &found) != 0)
    picture.orientation = chunk_orientation(found.chunk.bytes, found.chunk.size);
  if (WebPDemuxGetChunk(chunks.get(), "ICCP", 1, &found) != 0)
    picture.icc_profile.assign(found.chunk.bytes, found.chunk.bytes + found.chunk.size);
  return picture;
}

DecodedPicture decode_exr(const fs::path& file) try {
  constexpr float signed_below = -0.02F;  // filtering leaves colours a little under 0
  Imf::RgbaInputFile input(utf8_of(file).c_str());
  if ((input.channels() & (Imf::WRITE_RGB | Imf::WRITE_Y)) == 0)
    reject_picture(file, "it has no channel R, G, B or Y");
  const Imath::Box2i window = input.dataWindow();
  DecodedPicture picture = blank_picture(file, std::int64_t(window.max.x) - window.min.x + 1,
                                         std::int64_t(window.max.y) - window.min.y + 1);
  const int cols = picture.pixels.cols();
  std::vector<Imf::Rgba> pixels(picture.pixels.size());
  input.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, cols);
  input.readPixels(window.min.y, window.max.y);
  // A normal map may hold its vectors as they are, from -1 to 1.
  const auto is_negative = [](const Imf::Rgba& pixel) {
    return std::min(pixel.r, pixel.g) < signed_below;
  };
  const bool is_signed = 10 * std::ranges::count_if(pixels, is_negative) > std::ssize(pixels);
  std::ranges::transform(pixels, picture.pixels.begin(), [&](const Imf::Rgba& pixel) {
    const glm::vec3 value(float(pixel.r), float(pixel.g), float(pixel.b));
    return to_deep_pixel({is_signed ? value / 2.0F + 0.5F : value, float(pixel.a)});
  });
  picture.gamma = 1;
  picture.is_premultiplied = true;
  return picture;
} catch (const Iex::BaseExc& error) {
  reject_picture(file, error.what());
}

}  // namespace

DecodedPicture blank_picture(const fs::path& file, std::int64_t cols, std::int64_t rows) {
  constexpr int longest_picture = 8192;
  if (std::max(cols, rows) > longest_picture || std::min(cols, rows) < 1) {
    throw InputError(fmt::format("{} is {} x {} pixels; a texture has at most {} on each side",
                                 utf8_of(file), cols, rows, longest_picture));
  }
  return {Grid<DeepRgba>(Unfilled(), int(cols), int(rows))};
}

DecodedPicture decode_embedded_picture(const fs::path& name, const std::string& bytes) {
  return bytes.starts_with("RIFF") ? decode_webp(name, bytes) : decode_with_stb(name, bytes);
}

DecodedPicture decode_picture(const fs::path& file) {
  if (!fs::exists(file)) reject_picture(file, "there is no such file");
  const std::string bytes = read_file(file, largest_picture_file);
  if (bytes.starts_with("II") || bytes.starts_with("MM\0"sv)) return gdal().decode_tiff(file);
  if (bytes.starts_with("RIFF")) return decode_webp(file, bytes);
  if (bytes.starts_with("v/1\x01")) return decode_exr(file);
  DecodedPicture picture = decode_with_stb(file, bytes);
  if (bytes.starts_with("\xFF\xD8")) picture.orientation = exif_orientation(bytes);
  if (bytes.starts_with("\x89PNG")) read_png_metadata(file, picture);
  return picture;
}

}  // namespace comarca
