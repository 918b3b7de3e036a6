// The reader of every heightmap that GDAL has a driver for.
#include <fmt/format.h>
#include <sstream>

#include <charconv>
#include <map>

#include "core/base/text.h"
#include "io/gdal/ascii_grid.h"
#include "io/gdal/crs.h"
#include "io/gdal/sources.h"
#include "io/gdal/vsi_file.h"
#include "io/gis/hues.h"
#include "io/raster/tiff.h"

namespace comarca {
namespace {

/// The last number in the header of a PGM or PPM. GDAL reads it, but does not pass it on.
std::optional<float> white_of_pnm(const std::string& name) {
  constexpr std::size_t longest_header = 1024;  // bytes
  std::istringstream header(VsiFile(name, "rb").read(longest_header));
  header.ignore(2);
  int number = 0;
  for (int i = 0; i < 3; ++i) {
    for (std::string comment; (header >> std::ws).peek() == '#';) std::getline(header, comment);
    header >> number;
  }
  return header && number > 0 ? std::optional(float(number)) : std::nullopt;
}

/// The metres in a unit of height, by the name that a file gives it.
std::optional<double> metres_in(const std::string& unit) {
  constexpr double survey_foot = 1200.0 / 3937;
  static const std::map<std::string, double> units{{"m", 1},
                                                   {"metre", 1},
                                                   {"meter", 1},
                                                   {"metres", 1},
                                                   {"meters", 1},
                                                   {"km", 1000},
                                                   {"dm", 0.1},
                                                   {"cm", 0.01},
                                                   {"mm", 0.001},
                                                   {"ft", foot},
                                                   {"foot", foot},
                                                   {"feet", foot},
                                                   {"ftus", survey_foot},
                                                   {"us-ft", survey_foot},
                                                   {"us survey foot", survey_foot}};
  const auto known = units.find(lower_case(unit));
  return known != units.end() ? std::optional(known->second) : std::nullopt;
}

class RasterSource : public HeightSource {
 public:
  RasterSource(const fs::path& file, const ImportParams& import)
      : HeightSource(file), dataset_(file, import.values == SampleValues::simple) {
    const bool simple = import.values == SampleValues::simple;
    set_size(dataset_->GetRasterXSize(), dataset_->GetRasterYSize());
    choose_bands(import.channel);
    GDALRasterBand& band = *bands_[0];
    if (GDALDataTypeIsComplex(band.GetRasterDataType()) != 0)
      reject("holds complex numbers, which are not heights");
    if (dataset_.has_driver("AAIGrid")) open_text();
    measure_blocks();
    layout_.full_scale = full_scale_of(band);
    has_signed_bytes_ = has_signed_bytes(band);
    layout_.is_picture = dataset_.has_driver("PNM");
    if (layout_.is_picture)
      layout_.full_scale = white_of_pnm(dataset_.name()).value_or(layout_.full_scale);
    int has_no_data = 0;
    const auto no_data = float(band.GetNoDataValue(&has_no_data));
    if (has_no_data != 0) layout_.no_data = no_data;
    if (!simple) {
      layout_.scale = band.GetScale();
      layout_.offset = band.GetOffset();
      layout_.unit = metres_in(band.GetUnitType());
    }
    read_place(dataset_, layout_);
    layout_.has_coloured_palette = has_coloured_palette();
    if (dataset_.has_driver("GTiff") && !simple && !layout_.place) read_picture_tags();
  }

  void read(int row, std::span<glm::vec4> samples) override {
    if (text_) return text_->read(row, samples);
    if (std::exchange(loaded_, row / cached_rows_) != row / cached_rows_) dataset_->FlushCache();
    for (int channel = 0; channel < 4; ++channel) {
      if (bands_[channel] != nullptr)
        dataset_.read(*bands_[channel], row, 1, &samples[0][channel], 4);
    }
    if (has_signed_bytes_) {
      for (glm::vec4& sample : samples) sample.r = std::int8_t(std::uint8_t(sample.r));
    }
    if (!greys_.empty()) {
      for (glm::vec4& sample : samples) sample.r = greys_.at(std::size_t(sample.r));
    }
    if (dataset_.has_driver("GTiff")) blank_sparse_blocks(row, samples);
  }

 private:
  void choose_bands(const std::string& channel) {
    const int count = dataset_->GetRasterCount();
    const auto role = [&](int number) {
      return dataset_->GetRasterBand(number)->GetColorInterpretation();
    };
    const bool has_alpha = count > 1 && role(count) == GCI_AlphaBand;
    const int others = count - int(has_alpha);
    int number = 1;
    if (!channel.empty()) {
      number = 0;
      std::from_chars(channel.data(), channel.data() + channel.size(), number);
      if (number < 1 || number > count)
        reject(fmt::format("has bands 1 to {}, and import.channel is '{}'", count, channel));
    } else if (others >= 3 &&
               (role(1) == GCI_RedBand || (others == 3 && role(1) == GCI_Undefined))) {
      layout_.is_colour = true;
      bands_ = {nullptr, dataset_->GetRasterBand(2), dataset_->GetRasterBand(3)};
    } else if (others > 1) {
      layout_.notes.push_back(fmt::format(
          "The first of its {} bands is read. import.channel chooses another.", others));
    }
    bands_[0] = dataset_->GetRasterBand(number);
    if (has_alpha) {
      bands_[3] = dataset_->GetRasterBand(count);
    } else if (bands_[0]->GetMaskFlags() == GMF_PER_DATASET) {
      bands_[3] = bands_[0]->GetMaskBand();
    }
  }

  /// Refuses a truncated ASCII grid before memory is taken for it. Each sample needs two bytes.
  void open_text() {
    if (extension_of(file_) == ".asc" &&
        2 * std::uintmax_t(layout_.cols) * layout_.rows > fs::file_size(file_))
      reject_as_damaged();
    text_.emplace(file_, dataset_.name());
  }

  /// GDAL keeps the blocks that it has decoded, so they are dropped after each row of them.
  void measure_blocks() {
    constexpr int source_block_rows = 512;  // the most that the sources of a VRT usually have
    constexpr int fewest_rows = 16;
    constexpr double most_bytes = 2e9;
    bands_[0]->GetBlockSize(&block_.x, &block_.y);
    if (double(std::max(block_.x, layout_.cols)) * block_.y * dataset_->GetRasterCount() *
            GDALGetDataTypeSizeBytes(bands_[0]->GetRasterDataType()) >
        most_bytes)
      reject("is stored in blocks that are too large to read. Save it with tiles");
    cached_rows_ = dataset_.has_driver("VRT") ? source_block_rows
                                              : block_.y * std::max(fewest_rows / block_.y, 1);
  }

  /// Elevation data may have a palette for display, but 8 bits in many hues are a drawn map.
  bool has_coloured_palette() const {
    const GDALColorTable* table = bands_[0]->GetColorTable();
    if (table == nullptr || bands_[0]->GetRasterDataType() != GDT_Byte) return false;
    HueCount hues;
    for (int i = 0; i < table->GetColorEntryCount(); ++i) {
      const GDALColorEntry& entry = *table->GetColorEntry(i);
      hues.add(glm::vec3(entry.c1, entry.c2, entry.c3) / 255.0F);
    }
    return hues.is_varied();
  }

  void read_picture_tags() {
    constexpr int bottom_left = 4;  // an orientation
    TiffPictureTags tags = read_tiff_picture_tags(file_);
    layout_.south_first = tags.orientation == bottom_left;
    greys_ = std::move(tags.greys);
  }

  /// A sparse TIFF leaves out the blocks that have no data, and GDAL fills them with 0.
  void blank_sparse_blocks(int row, std::span<glm::vec4> samples) {
    if (std::exchange(surveyed_, row / block_.y) != row / block_.y) {
      sparse_cols_.clear();
      for (int col = 0; col < layout_.cols; col += block_.x) {
        if (bands_[0]->GetDataCoverageStatus(col, row, 1, 1) == GDAL_DATA_COVERAGE_STATUS_EMPTY)
          sparse_cols_.push_back(col);
      }
    }
    for (const int col : sparse_cols_) {
      for (glm::vec4& sample : samples.subspan(col, std::min(block_.x, layout_.cols - col)))
        sample.r = std::numeric_limits<float>::quiet_NaN();
    }
  }

  Dataset dataset_;
  std::optional<AsciiSamples> text_;
  std::array<GDALRasterBand*, 4> bands_{};  ///< the band of each RGBA channel, or null
  bool has_signed_bytes_ = false;
  std::vector<float> greys_;  ///< what each sample stands for; empty if itself
  glm::ivec2 block_{1};
  int cached_rows_ = 1;
  int loaded_ = -1;               ///< the group of `cached_rows_` that GDAL holds
  int surveyed_ = -1;             ///< the row of blocks that `sparse_cols_` is of
  std::vector<int> sparse_cols_;  ///< the first column of each block that the file leaves out
};

}  // namespace

Source open_raster(const fs::path& file, const ImportParams& import) {
  return std::make_unique<RasterSource>(file, import);
}

}  // namespace comarca
