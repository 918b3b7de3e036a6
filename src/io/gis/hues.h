// Telling a map that is coloured by height, as in an atlas, from a tinted heightmap.
#pragma once

#include <algorithm>
#include <array>

#include "core/base/math.h"

namespace comarca {

/// Counts colours by their strongest channel.
class HueCount {
 public:
  /// Channels run from 0 to 1.
  void add(glm::vec3 colour) {
    constexpr float least_chroma = 0.1F;  // fainter colours are greys, as JPEG leaves them
    const float most = std::max({colour.r, colour.g, colour.b});
    ++total_;
    if (most - std::min({colour.r, colour.g, colour.b}) > least_chroma)
      ++by_channel_[most == colour.r ? 0 : most == colour.g ? 1 : 2];
  }

  /// Whether two hues each have more than a trace.
  bool is_varied() const {
    constexpr int trace_divisor = 100;
    return std::ranges::count_if(by_channel_, [&](std::int64_t count) {
             return trace_divisor * count > total_;
           }) >= 2;
  }

 private:
  std::array<std::int64_t, 3> by_channel_{};
  std::int64_t total_ = 0;
};

}  // namespace comarca
