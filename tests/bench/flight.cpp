// Flies 100 km, or COMARCA_JOURNEY metres, out and back over the endless world, through the
// viewer's own worker. The clock is the worker's: each step lasts until its work is done, and that
// time is held against the speed.
#include <fmt/format.h>

#include <fstream>

#include <fmt/ranges.h>
#include <thread>

#include "bench/bench.h"
#include "io/recipe/recipe_file.h"
#include "viewer/editor/live_scene.h"

namespace comarca::bench {
namespace {

/// A line of Linux's /proc/self/status, in MiB.
long memory(std::string_view key) {
  std::ifstream status("/proc/self/status");
  long kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == key) status >> kibibytes;
  }
  return kibibytes / 1024;
}

class Pilot {
 public:
  /// Calls as a frame would. Returns whether there is work left.
  bool frame(glm::dvec2 place) {
    bool busy = false;
    longest_call = std::max(longest_call, time_of([&] {
                              live.move_to(place);
                              busy = live.worker().busy();
                              if (auto update = live.poll()) shown.push_back(update->data);
                            }));
    if (shown.size() > 1) shown.erase(shown.begin());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return busy;
  }

  /// Milliseconds until every view is at full detail.
  double settle(glm::dvec2 place) {
    return time_of([&] {
      while (frame(place)) {
      }
    });
  }

  LiveScene live{[] {}};
  std::vector<std::shared_ptr<const SceneData>> shown;
  double longest_call = 0;
};

}  // namespace

void flight() {
  constexpr double step = 256;                           // metres
  const char* journey = std::getenv("COMARCA_JOURNEY");  // NOLINT(concurrency-mt-unsafe)
  const double metres = journey != nullptr ? std::stod(journey) : 1e5;
  const int steps = 2 * std::max(int(std::lround(metres / (2 * step))), 1);  // each way
  const Recipe recipe = preset("endless");
  const glm::dvec2 home = recipe.map.box().centre();
  const double stb = race(3, one_stb, [] {}).milliseconds;
  Pilot pilot;
  const double first = time_of([&] {
    pilot.live.request(share(recipe));
    while (pilot.shown.empty()) pilot.frame(home);
  });
  const double furnished = first + time_of([&] {
                             while (!pilot.shown.back()->world.rock_layout) pilot.frame(home);
                           });
  const double all = furnished + pilot.settle(home);
  const Grid<float> heights = pilot.shown.back()->world.patch.ground->height;
  const std::vector<Tree> trees = *pilot.shown.back()->world.patch.trees;

  std::vector<long> resident;
  double working = 0;
  double behind = 0;  // milliseconds, for a camera at 100 m/s
  double most_behind = 0;
  for (int i = 1; i <= 2 * steps; ++i) {
    const double time =
        pilot.settle(home + glm::dvec2(0, -step) * double(std::min(i, 2 * steps - i)));
    working += time;
    behind = std::max(behind - step * 10, 0.0) + time;
    most_behind = std::max(most_behind, behind);
    if (i % (steps / 2) == 0) resident.push_back(memory("VmRSS:"));
  }
  const Patch& back = pilot.shown.back()->world.patch;
  fmt::print("| {:.0f} km over `endless` | Result |\n|---|---|\n", 2 * steps * step / 1000);
  fmt::print("| First view | {:.0f} ms, {:.1f} stb |\n", first, first / stb);
  fmt::print("| Full detail round the camera | {:.1f} s |\n", furnished / 1000);
  fmt::print("| Full detail to the horizon | {:.1f} s |\n", all / 1000);
  fmt::print("| Speed that full detail sustains | {:.0f} m/s |\n",
             2 * steps * step / working * 1000);
  fmt::print("| Furthest that it lags at 100 m/s | {:.0f} m |\n", most_behind / 10);
  fmt::print("| Memory after each quarter | {} MiB |\n", fmt::join(resident, ", "));
  fmt::print("| Peak memory | {} MiB |\n", memory("VmHWM:"));
  fmt::print("| Longest call from the main thread | {:.1f} ms |\n", pilot.longest_call);
  fmt::print("| Heights and trees on return | {} |\n",
             back.ground->height == heights && *back.trees == trees ? "the same" : "DIFFERENT");
}

}  // namespace comarca::bench
