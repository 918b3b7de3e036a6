#include <stb_perlin.h>

#include "bench/bench.h"
#include "core/geometry/grid.h"
#include "core/pipeline/job.h"

namespace comarca::bench {

double time_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return milliseconds_since(start);
}

void one_stb() {
  thread_local Grid<float> noise(1025, 1025);
  for (int row = 0; row < noise.rows(); ++row) {
    for (int col = 0; col < noise.cols(); ++col) {
      noise(col, row) = stb_perlin_fbm_noise3(float(col) / 256, float(row) / 256, 0.5F, 2, 0.5F, 8);
    }
  }
}

Race race(int rounds, const std::function<void()>& contender,
          const std::function<void()>& baseline) {
  std::vector<double> times;
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    const double yardstick = time_of(baseline);
    times.push_back(time_of(contender));
    ratios.push_back(times.back() / yardstick);
  }
  std::ranges::sort(times);
  std::ranges::sort(ratios);
  return {times[rounds / 2], ratios[rounds / 2]};
}

}  // namespace comarca::bench
