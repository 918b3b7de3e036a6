// How much a second thread speeds up each stage, and from that the share of it that is serial.
#include <fmt/format.h>

#include <thread>

#include "bench/bench.h"
#include "io/recipe/recipe_file.h"
#include "world/generator.h"

namespace comarca::bench {
namespace {

using StageTimes = std::map<std::string, double>;

/// Lowers each of `least` to the time that its stage takes now, if that is less.
void time_stages(int threads, StageTimes& least) {
  const Recipe recipe = preset("default");
  Job job;
  double whole = 0;
  with_threads(threads, [&] {
    whole = time_of([&] { Generator().generate(recipe, Effort::full, 1025, job); });
  });
  StageTimes times = job.timings();
  times["the whole world"] = whole;
  for (const auto& [stage, time] : times) {
    double& kept = least.try_emplace(stage, time).first->second;
    kept = std::min(kept, time);
  }
}

/// The speed-up of two threads that share nothing: the most that this machine allows.
double best_speed_up() {
  const auto two_at_once = [] {
    const std::jthread other(one_stb);
    one_stb();
  };
  return 2 / race(7, two_at_once).ratio;
}

}  // namespace

void threads() {
  constexpr int rounds = 15;
  constexpr double shortest_listed = 15;  // milliseconds
  StageTimes one;
  StageTimes two;
  for (int round = 0; round < rounds; ++round) {
    time_stages(1, one);
    time_stages(2, two);
  }
  fmt::print(
      "| Stage | One thread, ms | Two, ms | Speed-up | Serial share |\n|---|--:|--:|--:|--:|\n");
  for (const auto& [stage, time] : one) {
    if (time < shortest_listed) continue;
    const double speed_up = time / two[stage];
    fmt::print("| {} | {:.0f} | {:.0f} | {:.2f} | {:.0f}% |\n", stage, time, two[stage], speed_up,
               100 * std::clamp(2 / speed_up - 1, 0.0, 1.0));
  }
  fmt::print("| two stb that share nothing | | | {:.2f} | |\n", best_speed_up());
}

}  // namespace comarca::bench
