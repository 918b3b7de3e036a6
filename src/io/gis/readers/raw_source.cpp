// The reader of headerless RAW heightmaps, with heuristics for their type and width.
#include <fmt/format.h>
#include <map>
#include <numeric>
#include "io/gis/readers/binary_source.h"

namespace comarca {

namespace {

constexpr float noise_roughness = 0.45F;  // white noise scores 1.13, terrain seldom a tenth of that

/// The mean absolute difference between samples `lag` apart, divided by their standard deviation.
float roughness_of(const std::vector<float>& samples, std::size_t lag = 1) {
  constexpr std::size_t fewest = 64;  // too few for a meaningful statistic
  if (samples.size() < lag + fewest) return 0;
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / double(samples.size());
  double spread = 0;
  double steps = 0;
  for (std::size_t i = lag; i < samples.size(); ++i) {
    spread += square(samples[i] - mean);
    steps += std::abs(double(samples[i]) - samples[i - lag]);
  }
  return spread > 0 ? float(steps / std::sqrt(spread * double(samples.size() - lag))) : 0;
}

/// Whether at least 98% of the values are plausible heights, zero or no-data. Other data read as
/// floats gives absurdly large or small values.
bool look_like_floats(const std::vector<float>& samples) {
  const auto is_plausible = [](float value) {
    return std::abs(value) > 1e-9F && std::abs(value) < 1e6F;
  };
  const auto is_blank = [](float value) { return value == 0 || !(value > -1e30F); };
  const auto plausible = std::ranges::count_if(samples, is_plausible);
  return plausible > 0 &&
         50 * (plausible + std::ranges::count_if(samples, is_blank)) >= 49 * std::ssize(samples);
}

/// Reads a file with no header. The layout is guessed from the name and size, and then checked
/// against the samples: terrain is smooth, and misread data looks like noise.
class RawSource : public BinarySource {
 public:
  RawSource(const fs::path& file, const ImportParams& import) : BinarySource(file) {
    const bool simple = import.values == SampleValues::simple;
    encoding_ = {import.raw_type, import.byte_order == ByteOrder::big};
    if (encoding_.type == RawType::automatic) encoding_.type = guess_type(import.raw_width, simple);
    const std::int64_t count = file_bytes_ / encoding_.bytes();
    const std::int64_t cols =
        import.raw_width > 0 ? import.raw_width : std::llround(std::sqrt(double(count)));
    const std::int64_t rows = import.raw_width > 0 ? count / cols : cols;
    if (cols * rows * encoding_.bytes() != file_bytes_) {
      reject(fmt::format(
          "has {} bytes, which is not {} of {}-bit samples. Give its width as import.raw_width, "
          "and its type as import.raw_type",
          file_bytes_, import.raw_width > 0 ? fmt::format("whole rows of {}", cols) : "a square",
          8 * encoding_.bytes()));
    }
    set_size(cols, rows);
    layout_.is_picture = encoding_.type == RawType::uint8 || encoding_.type == RawType::uint16;
    if (layout_.is_picture) layout_.full_scale = encoding_.type == RawType::uint8 ? 255 : 65535;
    if (simple) return;
    if (import.byte_order == ByteOrder::automatic) check_byte_order();
    if (import.raw_type == RawType::automatic && encoding_.type == RawType::uint16) check_sign();
    if (import.raw_type == RawType::automatic && layout_.is_picture) check_sample_size();
    if (import.raw_width == 0) check_width();
  }

 private:
  /// Reads a run of samples from the middle of the file.
  std::vector<float> excerpt(Encoding encoding) {
    constexpr std::int64_t most = 1 << 18;
    const std::int64_t count = file_bytes_ / encoding.bytes();
    const std::int64_t taken = std::min(count, most);
    return read_samples((count - taken) / 2 * encoding.bytes(), taken, encoding);
  }

  RawType guess_type(int width, bool simple) {
    const std::map<std::string, RawType> named{{".r8", RawType::uint8},
                                               {".r16", RawType::uint16},
                                               {".r32", RawType::float32},
                                               {".f32", RawType::float32}};
    if (const auto known = named.find(extension_of(file_)); known != named.end())
      return known->second;
    if (simple) return RawType::uint16;
    const auto fits = [&](int bytes) {
      const std::int64_t side = std::llround(std::sqrt(double(file_bytes_) / bytes));
      return width > 0 ? file_bytes_ % (std::int64_t(width) * bytes) == 0
                       : side * side * bytes == file_bytes_;
    };
    const auto is_smooth = [&](RawType type) {
      return roughness_of(excerpt({type, encoding_.big_endian})) < noise_roughness;
    };
    // Pairs of 16-bit samples can pass for floats, so floats must also be noise when read as 16
    // bits.
    const bool has_floats = fits(4) && !is_smooth(RawType::uint16) &&
                            (look_like_floats(excerpt({RawType::float32})) ||
                             look_like_floats(excerpt({RawType::float32, true})));
    if (has_floats) {
      layout_.notes.emplace_back("It is read as 32-bit floats. import.raw_type says otherwise.");
      return RawType::float32;
    }
    // A given width fits both types. Only in 8-bit data does a byte resemble the next byte more
    // than the one after that.
    const std::vector<float> bytes = excerpt({RawType::uint8});
    const bool bytes_are_smooth = roughness_of(bytes) < noise_roughness;
    if (width > 0 && fits(2) && bytes_are_smooth &&

        roughness_of(bytes, width) < noise_roughness &&
        roughness_of(bytes) < roughness_of(bytes, 2) * 0.8F)
      reject(
          "seems to hold 8-bit samples. Set import.raw_type to uint8, or to uint16 if it does not");
    if (fits(2) || !fits(1) || !bytes_are_smooth) return RawType::uint16;
    layout_.notes.emplace_back("It is read as 8-bit samples. import.raw_type says otherwise.");
    return RawType::uint8;
  }

  /// Rejects a file that looks like terrain only when read as big-endian.
  void check_byte_order() {
    const std::vector<float> little = excerpt(encoding_);
    const std::vector<float> big = excerpt({encoding_.type, true});
    const bool is_swapped = encoding_.type == RawType::float32
                                ? !look_like_floats(little) && look_like_floats(big)
                                : roughness_of(little) > noise_roughness &&
                                      roughness_of(little) > 2 * roughness_of(big);
    if (is_swapped)
      reject(
          "is noise as little-endian samples, and land as big-endian ones. Set import.byte_order "
          "to big, or to little to keep the noise");
  }

  /// Rejects a supposedly unsigned file that looks like signed metres.
  void check_sign() {
    constexpr float deepest = -12000;  // metres
    constexpr float highest = 9000;
    std::vector<float> samples = excerpt({RawType::int16, encoding_.big_endian});
    const bool has_voids = std::erase(samples, -32768.0F) > 0;
    if (std::ssize(samples) < 64) return;
    const auto [low, high] = std::ranges::minmax(samples);
    if (low > deepest && (low < -1 || has_voids) && high > 0 && high < highest)
      reject(
          "seems to hold signed metres. Set import.raw_type to int16, or to uint16 if it does not");
  }

  /// Rejects a file of wider samples than assumed. Their most significant parts show as a smooth
  /// subsequence among the noise of the rest.
  void check_sample_size() {
    constexpr std::size_t widest = 4;  // the widest real sample, counted in assumed samples
    const std::vector<float> samples = excerpt(encoding_);
    if (roughness_of(samples) < noise_roughness) return;
    for (std::size_t first = 0; first < widest; ++first) {
      std::vector<float> strided;
      for (std::size_t i = first; i < samples.size(); i += widest) strided.push_back(samples[i]);
      if (const float roughness = roughness_of(strided);
          roughness > 0 && roughness < noise_roughness)
        reject(
            "seems to hold wider samples, such as floats. Set import.raw_type, and "
            "import.raw_width unless it is square");
    }
  }

  /// Rejects a width at which the samples are smooth along rows but noise down columns.
  void check_width() {
    const std::vector<float> samples = excerpt(encoding_);
    const float along = roughness_of(samples);
    const float down = roughness_of(samples, layout_.cols);
    if (down > noise_roughness && down > 4 * along)
      reject(fmt::format("is not land at a width of {}. Give its true width as import.raw_width",
                         layout_.cols));
  }
};

}  // namespace

Source open_raw_heights(const fs::path& file, const ImportParams& import) {
  return std::make_unique<RawSource>(file, import);
}

}  // namespace comarca
