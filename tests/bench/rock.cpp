#include <fmt/format.h>

#include "bench/bench.h"
#include "recipe/versions.h"
#include "world/generator.h"
#include "world/rock/sites.h"

namespace comarca::bench {

void rock() {
  print_heading();
  const Recipe recipe = preset("default");
  Job job;
  const Box map = recipe.map.box();
  const Region region = Generator().solve(recipe, map, Effort::bare, job);
  RockPieces pieces;
  const Race all = race(7, [&] {
    TileCache cache;
    Region sited = region;
    sited.rock_sites = find_rock_sites(region, region, cache, job);
    Surveyor surveyor;
    Crags crags;
    crags.add(sited, surveyor.survey(sited, map, job), surveyor.rock(sited, map, job), map);
    pieces = mesh_rock(sited, crags, {[](const Box& /*box*/) { return true; }}, job);
  });
  std::size_t bytes = 0;
  for (const RockPiece& piece : pieces) {
    for (const RockMesh& mesh : piece.levels) bytes += bytes_in(mesh.vertices, mesh.indices);
  }
  in_stb(fmt::format("All rock, with its survey: {:.1f} MB at three levels of detail",
                     double(bytes) / 1e6),
         all);
}

}  // namespace comarca::bench
