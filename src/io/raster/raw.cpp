#include "io/raster/rasters.h"

namespace comarca {
namespace {

static_assert(std::endian::native == std::endian::little, "RAW samples are written as they lie");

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

}  // namespace comarca
