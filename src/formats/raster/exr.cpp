#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <IexBaseExc.h>

#include "core/error.h"
#include "formats/raster/rasters.h"

namespace comarca {
namespace {

class ExrWriter : public RowWriter {
 public:
  ExrWriter(const fs::path& file, int cols, int rows)
      : name_(file.string()),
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
    output_.reset();  // writes the table of rows, and swallows errors: hence our own stream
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

Elevation read_exr(const fs::path& file) {
  try {
    Imf::InputFile input(file.string().c_str());
    const Imath::Box2i window = input.header().dataWindow();
    const std::int64_t cols = std::int64_t(window.max.x) - window.min.x + 1;
    const std::int64_t rows = std::int64_t(window.max.y) - window.min.y + 1;
    check_import_size(file, cols, rows);
    Elevation elevation{int(cols), int(rows), std::vector<float>(cols * rows)};
    const Imf::ChannelList& channels = input.header().channels();
    Imf::FrameBuffer buffer;
    buffer.insert(channels.findChannel("R") != nullptr ? "R" : channels.begin().name(),
                  Imf::Slice::Make(Imf::FLOAT, elevation.values.data(), window));
    input.setFrameBuffer(buffer);
    input.readPixels(window.min.y, window.max.y);
    return elevation;
  } catch (const Iex::BaseExc& error) {
    throw InputError(error.what());
  }
}

}  // namespace comarca
