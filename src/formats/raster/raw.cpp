#include <fmt/format.h>

#include "core/error.h"
#include "formats/raster/rasters.h"

namespace comarca {
namespace {

static_assert(std::endian::native == std::endian::little, "RAW samples are written as they lie");

constexpr std::int64_t longest_import = 16385;

class RawWriter : public RowWriter {
 public:
  RawWriter(const fs::path& file, std::size_t row_bytes, int rows, RowOrder order)
      : output_(file), row_bytes_(row_bytes), rows_left_(rows), order_(order) {}

  void write(const void* pixels) override {
    if (order_ == RowOrder::south_first) output_.seek(row_bytes_ * --rows_left_);
    output_.write({static_cast<const char*>(pixels), row_bytes_});
  }

  void finish() override { output_.close(); }

 private:
  OutputFile output_;
  std::size_t row_bytes_;
  int rows_left_;
  RowOrder order_;
};

}  // namespace

std::unique_ptr<RowWriter> open_raw(const fs::path& file, int cols, int rows, RowOrder order) {
  return std::make_unique<RawWriter>(file, 2 * std::size_t(cols), rows, order);
}

std::unique_ptr<RowWriter> open_floats(const fs::path& file, int cols) {
  return std::make_unique<RawWriter>(file, sizeof(float) * cols, 0, RowOrder::north_first);
}

void check_import_size(const fs::path& file, std::int64_t cols, std::int64_t rows) {
  if (std::min(cols, rows) >= 2 && std::max(cols, rows) <= longest_import) return;
  throw InputError(fmt::format("{} is {} x {} samples; a heightmap has 2 to {} on each side",
                               file.string(), cols, rows, longest_import));
}

Elevation read_raw(const fs::path& file, int cols) {
  const std::string bytes = read_file(file, 2 * longest_import * longest_import);
  const auto count = std::int64_t(bytes.size() / 2);
  const std::int64_t width = cols > 0 ? cols : std::llround(std::sqrt(double(count)));
  const std::int64_t rows = cols > 0 ? count / width : width;
  if (2 * width * rows != std::ssize(bytes)) {
    throw InputError(fmt::format(
        "{} has {} bytes, which is not {} of 16-bit samples. Give its width as import.raw_width",
        file.string(), bytes.size(),
        cols > 0 ? fmt::format("whole rows of {}", cols) : "a square"));
  }
  check_import_size(file, width, rows);
  Elevation elevation{int(width), int(rows), std::vector<float>(count)};
  for (std::int64_t i = 0; i < count; ++i) {
    elevation.values[i] =
        float(std::uint8_t(bytes[2 * i]) + 256 * std::uint8_t(bytes[2 * i + 1])) / 65535;
  }
  return elevation;
}

}  // namespace comarca
