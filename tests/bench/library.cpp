#include <comarca.h>
#include <fmt/format.h>

#include <array>
#include <memory>

#include "bench/bench.h"

namespace comarca::bench {

void library() {
  constexpr int samples = 65;
  constexpr double spacing = 4;  // metres
  constexpr double side = (samples - 1) * spacing;
  constexpr int rounds = 15;
  print_heading();
  const comarca_options options{sizeof options, "endless", nullptr, 0, 0};
  const std::unique_ptr<comarca_world, decltype(&comarca_close)> world(
      comarca_open_with(R"({"version": 3})", &options), comarca_close);
  const auto require = [](int status) {
    if (status != COMARCA_OK) throw std::runtime_error(comarca_last_error());
  };
  std::array<float, std::size_t(samples) * samples> metres{};
  // Each round takes another chunk of one square kilometre.
  int chunk = 0;
  const auto heights = [&](auto sample, double step) {
    ++chunk;
    require(sample(world.get(), side * (chunk % 4), side * (chunk / 4 % 4), step, samples, samples,
                   metres.data()));
  };
  const auto kit = [&] {
    comarca_file* files = nullptr;
    std::size_t count = 0;
    ++chunk;
    require(comarca_get_kit(world.get(), side * (chunk % 4), side * (chunk / 4 % 4), spacing,
                            samples, samples, COMARCA_KIT_FULL, &files, &count));
    comarca_free(files);
  };
  kit();
  in_stb("The heights of a new chunk of 65², on solved land",
         race(rounds, [&] { heights(comarca_sample_heights, spacing); }));
  in_stb("The same, 1 m apart", race(rounds, [&] { heights(comarca_sample_heights, 1); }));
  in_stb("Its whole kit", race(rounds, kit));
  in_stb("65² heights of the horizon, 64 m apart",
         race(rounds, [&] { heights(comarca_sample_horizon, 64); }));

  const std::unique_ptr<comarca_world, decltype(&comarca_close)> far(
      comarca_open_request(world.get(), 0), comarca_close);
  require(comarca_prefetch(far.get(), 1e5, 1e5, 16000, 16000));
  in_stb("A chunk's heights, while far land is solved",
         race(rounds, [&] { heights(comarca_sample_heights, spacing); }));
}

}  // namespace comarca::bench
