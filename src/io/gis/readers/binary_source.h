// The base of the readers of binary heightmap formats.
#pragma once

#include <fstream>
#include "io/gis/readers/source.h"

namespace comarca {

/// Reads uncompressed samples of one type, stored row after row behind `header_bytes_` of header.
class BinarySource : public HeightSource {
 public:
  struct Encoding {
    RawType type;
    bool big_endian = false;

    int bytes() const { return type == RawType::uint8 ? 1 : type == RawType::float32 ? 4 : 2; }
  };

  explicit BinarySource(const fs::path& file);

  void read(int row, std::span<glm::vec4> samples) override;

 protected:
  /// Reads `count` samples from the byte offset `position`. Throws InputError if the file ends
  /// first.
  std::vector<float> read_samples(std::int64_t position, std::int64_t count, Encoding encoding);
  std::string read_bytes(std::int64_t position, std::int64_t count);

  std::int64_t file_bytes_;
  std::int64_t header_bytes_ = 0;
  Encoding encoding_{RawType::int16};

 private:
  std::ifstream stream_;
};

}  // namespace comarca
