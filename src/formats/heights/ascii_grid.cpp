// Esri's ASCII grid: a header of keys and numbers, and then the samples from the north.
#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <iomanip>
#include <map>
#include "core/text.h"
#include "formats/heights/reference_system.h"

namespace comarca {

namespace {

class AsciiGrid : public HeightSource {
 public:
  explicit AsciiGrid(const fs::path& file) : HeightSource(file), stream_(file, std::ios::binary) {
    std::map<std::string, double> header;
    next_word();
    if (word_.starts_with("\xEF\xBB\xBF")) word_.erase(0, 3);
    for (; !as_number(); next_word()) {
      std::string key = word_;
      key = lower_case(key);
      next_word();
      header[key] = number();
    }
    const auto value = [&](const char* key, const char* other_key) {
      if (header.contains(key)) return header[key];
      if (!header.contains(other_key) || !std::isfinite(header[other_key]))
        reject(fmt::format("is not an ASCII grid: it has no {}", other_key));
      return header[other_key];
    };
    const auto count = [&](const char* key) {
      return std::int64_t(std::clamp(value("", key), 0.0, 1e12));
    };
    set_size(count("ncols"), count("nrows"));
    if (2 * std::uintmax_t(layout_.cols) * layout_.rows > fs::file_size(file)) reject_as_damaged();
    if (header.contains("nodata_value")) layout_.no_data = float(header["nodata_value"]);

    const glm::dvec2 cell(value("dx", "cellsize"), value("dy", "cellsize"));
    const glm::dvec2 south_west =
        header.contains("xllcenter")
            ? glm::dvec2(header["xllcenter"], header["yllcenter"])
            : glm::dvec2(header["xllcorner"], header["yllcorner"]) + cell / 2.0;
    ReferenceSystem projection;
    layout_.place =
        locate_by_sidecar(file, projection, south_west + glm::dvec2(0, cell.y * (layout_.rows - 1)),
                          {cell.x, -cell.y}, layout_);
  }

  void read(int row, std::span<glm::vec4> samples) override {
    for (; next_row_ <= row; ++next_row_) {
      for (glm::vec4& sample : samples) {
        if (std::exchange(is_used_, true)) next_word();
        sample.r = float(number());
      }
    }
  }

 private:
  void next_word() {
    constexpr int longest_word = 400;
    if (!(stream_ >> std::setw(longest_word) >> word_)) reject_as_damaged();
  }

  /// Programs write a decimal comma where the system's language has one.
  std::optional<double> as_number() {
    std::ranges::replace(word_, ',', '.');
    double value = 0;
    const char* end = word_.data() + word_.size();
    const auto [last, error] =
        fast_float::from_chars(word_.data() + (word_.starts_with('+') ? 1 : 0), end, value);
    if (error != std::errc() || last != end) return {};
    return value;
  }

  double number() {
    const std::optional<double> value = as_number();
    if (!value)
      reject(
          fmt::format("has something that is no number at byte {}", std::int64_t(stream_.tellg())));
    return *value;
  }

  std::ifstream stream_;
  std::string word_;
  bool is_used_ = false;  ///< the header's end is found by reading the first sample
  int next_row_ = 0;
};

}  // namespace

Source open_ascii_grid(const fs::path& file, const ImportParams& /*import*/) {
  return std::make_unique<AsciiGrid>(file);
}

}  // namespace comarca
