// The meshes of an export's cliffs, caves, arches and waterfalls, as glTF.
#pragma once

#include "export/raster_pass.h"
#include "models/glb.h"

namespace comarca {

/// Gathers the crags of each band. They are complete once the pass has run.
std::shared_ptr<const Crags> gather_crags(RasterPass& pass);

/// The pieces that belong to a folder, with linings for the holes of its lattice. A cave or an arch
/// is whole, and in just one tile. Cliffs have no levels finer than `finest`.
RockPieces rock_of_folder(const ExportFolder& out, const Crags& crags, int finest = 0);

/// Turns pieces into glTF nodes, whose vertex colours are those of their layers.
class RockGlb {
 public:
  explicit RockGlb(const Recipe& recipe);

  /// With `has_layers`, `TEXCOORD_0` holds what a shader needs to texture it; docs/kit.md says how.
  void add(const std::string& node, const RockPiece& piece, int lod, glm::dvec3 origin,
           bool has_layers);
  const Glb& glb() const { return glb_; }

 private:
  Rgba colour_of(const RockVertex& vertex, bool is_water) const;

  Glb glb_;
  std::vector<glm::vec3> layer_colours_;
  int rock_material_;
  int water_material_;
};

/// A piece's name, which is the same in any window or tile.
std::string node_name_of(const RockPiece& piece);

/// `rock.glb`: the finest level of all but the waterfalls. It is left out if there is no rock.
void add_rock_glb(RasterPass& pass);

}  // namespace comarca
