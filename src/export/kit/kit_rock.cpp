// A kit's cliffs, caves, arches and waterfalls.
#include <fmt/format.h>

#include "export/kit/kit.h"
#include "export/rock_files.h"

namespace comarca {

void write_kit_rock(Kit& kit, const Crags& crags) {
  const ExportFolder& out = kit.out;
  RockGlb file(out.recipe);
  Json entries = Json::array();
  std::set<std::string> written;
  for (const RockPiece& piece : rock_of_folder(out, crags, int(kit.detail))) {
    const std::string node = node_name_of(piece);
    if (!written.insert(node).second) continue;  // a stroke that is in the recipe twice
    const glm::dvec3 origin = at_height(piece.origin, 0.0);
    int lods = 0;
    for (int lod = 0; lod < rock_lods; ++lod) {
      if (!piece.levels[lod].indices.empty())
        file.add(fmt::format("{}_lod{}", node, lods++), piece, lod, kit.relative(origin), true);
    }
    entries.push_back({{"kind", rock_kind_names[int(piece.kind)]},
                       {"node", node},
                       {"lods", lods},
                       {"position", kit.point(origin)}});
  }
  if (!entries.empty()) out.write("rock.glb", file.glb().bytes());
  kit.manifest["rock"] = std::move(entries);
  kit.manifest["rock_type"] = rock_type_names[int(out.recipe.rock.type)];
}

}  // namespace comarca
