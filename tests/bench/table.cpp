#include <fmt/format.h>

#include "bench/bench.h"

namespace comarca::bench {

void print_heading() { fmt::print("| Work | ms | Result |\n|---|--:|---|\n"); }

void print_row(std::string_view work, double milliseconds, std::string_view result) {
  fmt::print("| {} | {:.{}f} | {} |\n", work, milliseconds, milliseconds < 50 ? 1 : 0, result);
  std::fflush(stdout);
}

void in_stb(std::string_view work, Race result) {
  print_row(work, result.milliseconds, fmt::format("{:.2f} stb", result.ratio));
}

void speed_up(std::string_view work, std::string_view over, Race result) {
  print_row(work, result.milliseconds,
            fmt::format("{:.3g} times as fast as {}", 1 / result.ratio, over));
}

void growth(std::string_view work, Race result) {
  print_row(work, result.milliseconds, fmt::format("{:.2f} times the time", result.ratio));
}

}  // namespace comarca::bench
