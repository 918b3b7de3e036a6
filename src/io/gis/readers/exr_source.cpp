// The reader of OpenEXR heightmaps.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <regex>
#include "core/base/platform.h"
#include "io/gis/readers/source.h"

namespace comarca {

namespace {

/// Scores a channel's name by how likely the channel is to hold the heights; 0 for alpha.
int channel_rank(const std::string& name) {
  static const std::array likely{
      std::regex(R"((.*\.)?(A|alpha))", std::regex::icase), std::regex(".*"),
      std::regex(R"(.*\.[RYZV])", std::regex::icase), std::regex("[RYZV]", std::regex::icase),
      std::regex("(?!.*\\.[GBA]$).*(height|elevation|displace|altitude).*", std::regex::icase)};
  if (std::regex_match(name, likely[0])) return 0;
  int rank = int(likely.size()) - 1;
  while (!std::regex_match(name, likely[rank])) --rank;
  return 2 * rank + int(name == "R" || name == "Y");
}

class ExrSource : public HeightSource {
 public:
  ExrSource(const fs::path& file, const ImportParams& import) : HeightSource(file) {
    guard([&] {
      input_ = std::make_unique<Imf::MultiPartInputFile>(utf8_of(file).c_str());
      std::map<std::string, int> parts;
      for (int part = input_->parts() - 1; part >= 0; --part) {
        const Imf::ChannelList& channels = input_->header(part).channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel)
          parts[channel.name()] = part;
      }
      choose_channel(parts, import);
      part_ = parts.at(channel_);
      if (!input_->partComplete(part_)) reject_as_damaged();
      window_ = input_->header(part_).dataWindow();
      set_size(std::int64_t(window_.max.x) - window_.min.x + 1,
               std::int64_t(window_.max.y) - window_.min.y + 1);
    });
  }

  void read(int row, std::span<glm::vec4> samples) override {
    const int top = row - row % band_rows;
    if (std::exchange(loaded_, top) != top) guard([&] { load_band(top); });
    for (int col = 0; col < layout_.cols; ++col) samples[col].r = band_(col, row - top);
  }

 private:
  static constexpr int band_rows = 64;

  /// Runs calls of OpenEXR, and turns its exceptions into InputError.
  template <class Work>
  void guard(Work work) {
    try {
      work();
    } catch (const Iex::BaseExc& error) {
      reject(fmt::format("cannot be read: {}", error.what()));
    }
  }

  /// Takes `import.channel` or else the best-ranked channel, and rejects the file on a tie. `parts`
  /// maps each channel's name to the part of the file that holds it.
  void choose_channel(const std::map<std::string, int>& parts, const ImportParams& import) {
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const auto& part : parts) names.push_back(part.first);
    if (names.empty()) reject_as_damaged();
    channel_ = import.channel;
    if (channel_.empty() && import.values == SampleValues::simple)
      channel_ = parts.contains("R") ? "R" : names.front();
    if (channel_.empty()) {
      const std::string best = std::ranges::max(names, {}, channel_rank);
      if (std::ranges::count(names, channel_rank(best), channel_rank) == 1) channel_ = best;
    }
    if (!parts.contains(channel_))
      reject(fmt::format("has the channels {}. Name the one with the heights as import.channel",
                         fmt::join(names, ", ")));
  }

  void load_band(int top) {
    band_ = Grid<float>(layout_.cols, std::min(band_rows, layout_.rows - top));
    const Imath::Box2i rows({window_.min.x, window_.min.y + top},
                            {window_.max.x, window_.min.y + top + band_.rows() - 1});
    Imf::FrameBuffer buffer;
    buffer.insert(channel_.c_str(), Imf::Slice::Make(Imf::FLOAT, band_.data(), rows));
    Imf::InputPart part(*input_, part_);
    part.setFrameBuffer(buffer);
    part.readPixels(rows.min.y, rows.max.y);
  }

  std::unique_ptr<Imf::MultiPartInputFile> input_;
  int part_ = 0;
  std::string channel_;
  Imath::Box2i window_;
  int loaded_ = -1;  ///< the first row of `band_`
  Grid<float> band_;
};

}  // namespace

Source open_exr_heights(const fs::path& file, const ImportParams& import) {
  return std::make_unique<ExrSource>(file, import);
}

}  // namespace comarca
