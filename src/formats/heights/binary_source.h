#pragma once

#include <fstream>
#include "formats/heights/source.h"

namespace comarca {

/// Samples of one type that lie in rows, one after another.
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
  /// Refuses to read past the file's end.
  std::vector<float> read_samples(std::int64_t position, std::int64_t count, Encoding encoding);
  std::string read_bytes(std::int64_t position, std::int64_t count);

  std::int64_t file_bytes_;
  std::int64_t header_bytes_ = 0;
  Encoding encoding_{RawType::int16};

 private:
  std::ifstream stream_;
};

}  // namespace comarca
