#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include "core/base/platform.h"
#include "io/raster/rasters.h"

namespace comarca {
namespace {

class ExrWriter : public RowWriter {
 public:
  ExrWriter(const fs::path& file, int cols, int rows)
      : name_(utf8_of(file)),
        stream_(file, std::ios::binary),
        adapter_(stream_, name_.c_str()),
        row_(cols) {
    Imf::Header header(cols, rows);
    Imf::FrameBuffer buffer;
    for (const char* channel : {"R", "G", "B"}) {
      header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
      buffer.insert(channel,
                    Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(row_.data()), sizeof(float), 0));
    }
    header.zipCompressionLevel() = 1;
    output_ = std::make_unique<Imf::OutputFile>(adapter_, header);
    output_->setFrameBuffer(buffer);
  }

  void write(const void* pixels) override {
    std::copy_n(static_cast<const float*>(pixels), row_.size(), row_.begin());
    output_->writePixels(1);
  }

  void finish() override {
    // The destructor writes the offset table but hides errors, so check the stream.
    output_.reset();
    stream_.close();
    if (!stream_) throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
  }

 private:
  std::string name_;
  std::ofstream stream_;
  Imf::StdOFStream adapter_;
  std::vector<float> row_;
  std::unique_ptr<Imf::OutputFile> output_;
};

}  // namespace

std::unique_ptr<RowWriter> open_exr(const fs::path& file, int cols, int rows) {
  return std::make_unique<ExrWriter>(file, cols, rows);
}

}  // namespace comarca
