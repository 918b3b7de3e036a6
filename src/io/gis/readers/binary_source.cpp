#include "io/gis/readers/binary_source.h"

#include <bit>

#include "core/base/platform.h"

namespace comarca {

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

}  // namespace comarca
