// The parts of the benchmark. Each prints a Markdown table; docs/performance.md gives the method.
#pragma once

#include <functional>
#include <string_view>

namespace comarca::bench {

/// Milliseconds.
double time_of(const std::function<void()>& work);

/// The yardstick: `stb_perlin_fbm_noise3` for 1025 x 1025 samples of 8 octaves, on one thread.
void one_stb();

struct Race {
  double milliseconds;  ///< of the contender
  double ratio;         ///< its time over the baseline's
};

/// Runs the two by turns, and gives the medians.
Race race(int rounds, const std::function<void()>& contender,
          const std::function<void()>& baseline = one_stb);

void print_heading();
void print_row(std::string_view work, double milliseconds, std::string_view result);
void in_stb(std::string_view work, Race result);
void speed_up(std::string_view work, std::string_view over, Race result);
void growth(std::string_view work, Race result);

void generation();
void land();
void commands();
void rock();
void library();
void revisions();
void threads();
void seeds();
void frames();
void flight();

}  // namespace comarca::bench
