#include <fmt/format.h>

#include "bench/bench.h"

namespace comarca::bench {

void print_heading() { fmt::print("| Work | ms | Result | Target |\n|---|--:|---|---|\n"); }

void print_row(std::string_view work, double milliseconds, std::string_view result,
               std::string_view target) {
  fmt::print("| {} | {:.{}f} | {} | {} |\n", work, milliseconds, milliseconds < 50 ? 1 : 0, result,
             target);
  std::fflush(stdout);
}

void in_stb(std::string_view work, double target, Race result) {
  print_row(work, result.milliseconds, fmt::format("{:.2f} stb", result.ratio),
            fmt::format("at most {}", target));
}

void speed_up(std::string_view work, std::string_view over, double target, Race result) {
  print_row(work, result.milliseconds,
            fmt::format("{:.3g} times as fast as {}", 1 / result.ratio, over),
            fmt::format("at least {}", target));
}

void growth(std::string_view work, double target, Race result) {
  print_row(work, result.milliseconds, fmt::format("{:.1f} times the time", result.ratio),
            fmt::format("at most {}", target));
}

}  // namespace comarca::bench
