#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

#include "bench/bench.h"
#include "core/base/platform.h"

int main(int argc, char** argv) try {
  using namespace comarca::bench;
  comarca::reuse_freed_memory();  // as the program does
  const std::map<std::string, void (*)()> parts{
      {"generation", generation}, {"land", land},       {"commands", commands},
      {"revisions", revisions},   {"threads", threads}, {"seeds", seeds},
      {"frames", frames},         {"flight", flight},   {"rock", rock},
      {"library", library}};
  std::vector<std::string> wanted(argv + 1, argv + argc);
  if (wanted.empty())
    wanted = {"land",    "commands",  "generation", "rock",
              "library", "revisions", "threads",    "frames"};  // the others take minutes
  for (const std::string& name : wanted) {
    if (!parts.contains(name)) {
      fmt::print(stderr, "There is no benchmark '{}': choose from {}.\n", name,
                 "land, commands, generation, rock, library, revisions, threads, seeds, frames and "
                 "flight");
      return 2;
    }
    parts.at(name)();
    fmt::print("\n");
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
