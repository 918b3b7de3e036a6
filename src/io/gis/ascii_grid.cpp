// The reader of Esri ASCII grids: a header of keys and numbers, then the samples, north first.
#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <iomanip>
#include <map>
#include "core/base/text.h"
#include "io/gis/reference_system.h"

namespace comarca {

namespace {

class AsciiGrid : public HeightSource {
 public:
  explicit AsciiGrid(const fs::path& file) : HeightSource(file), stream_(file, std::ios::binary) {
    std::map<std::string, double> header;
    next_token();
    if (token_.starts_with("\xEF\xBB\xBF")) token_.erase(0, 3);  // a UTF-8 byte order mark
    for (; !as_number(); next_token()) {
      std::string key = token_;
      key = lower_case(key);
      next_token();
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
    // Each sample takes at least a digit and a separator.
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
        if (std::exchange(word_consumed_, true)) next_token();
        sample.r = float(number());
      }
    }
  }

 private:
  void next_token() {
    constexpr int longest_token = 400;
    if (!(stream_ >> std::setw(longest_token) >> token_)) reject_as_damaged();
  }

  /// Parses the current token. Accepts a decimal comma, which programs write in some locales.
  std::optional<double> as_number() {
    std::ranges::replace(token_, ',', '.');
    double value = 0;
    const char* end = token_.data() + token_.size();
    const auto [last, error] =
        fast_float::from_chars(token_.data() + (token_.starts_with('+') ? 1 : 0), end, value);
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
  std::string token_;
  bool word_consumed_ = false;  ///< false at first: parsing the header reads one sample ahead
  int next_row_ = 0;
};

}  // namespace

Source open_ascii_grid(const fs::path& file, const ImportParams& /*import*/) {
  return std::make_unique<AsciiGrid>(file);
}

}  // namespace comarca
