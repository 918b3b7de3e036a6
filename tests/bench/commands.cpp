// Times whole runs of the program.
#include <fmt/format.h>

#include "app/process.h"
#include "bench/bench.h"
#include "core/base/platform.h"
#include "io/files.h"
#include "recipe/recipe_json.h"
#include "recipe/versions.h"

namespace comarca::bench {
namespace {

/// A recipe with `count` short strokes of every brush, all over the map.
std::string edited_recipe(int count) {
  Recipe recipe = preset("default");
  Random random(1);
  std::vector<Stroke> strokes;
  while (std::ssize(strokes) < count) {
    const glm::dvec2 start{random.between(0, 4000), random.between(0, 4000)};
    const auto kind = StrokeKind(int(StrokeKind::raise) + random.below(8));
    strokes.push_back({kind,
                       {start, start + glm::dvec2(30, 10)},
                       {kind == StrokeKind::flatten ? 100.0 : 3.0},
                       40,
                       0.5,
                       kind == StrokeKind::paint ? "rock" : ""});
  }
  recipe.edits = Strokes(strokes);
  return recipe_text(recipe, ".");
}

}  // namespace

void commands() {
  const fs::path folder = fs::temp_directory_path() / fmt::format("comarca-bench-{}", process_id());
  fs::create_directories(folder);
  int runs = 0;
  // Each run has a new output, since an export keeps the files that it finds unchanged.
  const auto run = [&](const std::string& arguments) {
    const std::string command =
        fmt::format("cd '{}' && '{}' {} -o {}{} >/dev/null 2>&1", folder.string(), COMARCA_PROGRAM,
                    arguments, ++runs, arguments.starts_with("seeds") ? ".png" : "");
    if (std::system(command.c_str()) != 0)
      throw std::runtime_error(command +
                               " failed\n");  // NOLINT(cert-env33-c,concurrency-mt-unsafe)
  };
  print_heading();
  for (const auto& [command, rounds] :
       {std::pair("export --preset default@2 --only height,features", 9),
        {"export --preset default --only height,features", 9},
        {"export --preset default@2 --resolution 4097", 3},
        {"export --preset default --resolution 4097", 3},
        {"seeds --count 16", 3}}) {
    const std::string arguments = command;
    in_stb(fmt::format("`{}`", arguments), race(rounds, [&] { run(arguments); }));
  }
  write_file(folder / "many.json", edited_recipe(100'000));
  write_file(folder / "few.json", edited_recipe(10'000));
  growth("`export` with 100,000 edits, against 10,000",
         race(
             1, [&] { run("export many.json"); }, [&] { run("export few.json"); }));
  fs::remove_all(folder);
}

}  // namespace comarca::bench
