#include "io/gdal/ascii_grid.h"

#include <cpl_conv.h>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <regex>

namespace comarca {
namespace {

constexpr std::size_t header_bytes = 1024;  // GDAL looks no further
constexpr std::size_t chunk_bytes = 1U << 20U;

}  // namespace

std::shared_ptr<const std::string> mend_ascii_header(const std::string& name) {
  static const std::regex count(R"((ncols|nrows)\s+(\d+[.,e]\S*))", std::regex::icase);
  const std::string start = VsiFile(name, "rb").read(header_bytes);
  std::string header =
      start.substr(std::min(start.find_first_not_of("\xEF\xBB\xBF \t\r\n"), start.size()));
  for (std::smatch found; std::regex_search(header, found, count);)
    header.replace(found.position(2), found.length(2),
                   fmt::format("{:.0f}", CPLAtofM(found.str(2).c_str())));
  if (header == start) return nullptr;

  const auto text = std::make_shared<std::string>();
  *text = fmt::format("/vsimem/comarca/{}.asc", fmt::ptr(text.get()));
  VsiFile(*text, "wb").write(header);
  return {text.get(), [text](const std::string* copied) { VSIUnlink(copied->c_str()); }};
}

AsciiSamples::AsciiSamples(fs::path file, const std::string& name)
    : file_(std::move(file)), bytes_(name, "rb"), buffer_(bytes_.read(header_bytes)) {
  // The header is pairs of a key and a value. A void may be a word too.
  static const std::regex header(R"(^[^a-z]*((?!nan|inf|null)[a-z_]+\s+\S+\s+)*)",
                                 std::regex::icase);
  std::smatch found;
  std::regex_search(buffer_, found, header);
  position_ = found.length();
}

std::string_view AsciiSamples::next_word() {
  constexpr std::size_t longest_word = 400;
  const auto is_blank = [](char letter) { return std::uint8_t(letter) <= ' '; };
  do {
    if (buffer_.size() - position_ < longest_word)
      buffer_ = buffer_.substr(std::exchange(position_, 0)) + bytes_.read(chunk_bytes);
    if (position_ == buffer_.size()) reject_file(file_, "is damaged or cut short");
  } while (is_blank(buffer_[position_++]));
  const std::size_t first = position_ - 1;
  for (; position_ < buffer_.size() && !is_blank(buffer_[position_]); ++position_) {
    if (buffer_[position_] == ',') buffer_[position_] = '.';  // as some locales write decimals
  }
  return std::string_view(buffer_).substr(first, position_ - first);
}

void AsciiSamples::read(int row, std::span<glm::vec4> samples) {
  for (; next_row_ <= row; ++next_row_) {
    for (glm::vec4& sample : samples) {
      const std::string_view word = next_word();
      const char* end = word.data() + word.size();
      double value = std::numeric_limits<double>::quiet_NaN();
      const bool is_number =
          fast_float::from_chars(word.data() + int(word[0] == '+'), end, value).ptr == end;
      if (!is_number && word != "null")
        reject_file(file_, fmt::format("has something that is no number in row {}", next_row_ + 1));
      sample.r = float(value);
    }
  }
}

}  // namespace comarca
