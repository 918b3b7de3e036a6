#include "viewer/render/passes/rock_pass.h"

namespace comarca {
namespace {

/// Draws the water or else the rock, from near to far. `lod_at(distance)` gives a level, or
/// `rock_lods` for none.
template <class LodAt>
void draw_pieces(const Pass& pass, bool is_water, const char* fragment, LodAt lod_at) {
  std::vector<std::pair<float, const Keyed<RockPiece>*>> visible;
  for (const Keyed<RockPiece>& piece : pass.scene.data().world.rock) {
    const glm::vec3 origin = at_height(piece->origin, 0.0) - pass.anchor;
    const glm::vec3 low = origin + piece->low;
    const glm::vec3 high = origin + piece->high;
    const float distance = glm::distance(glm::clamp(pass.eye, low, high), pass.eye);
    if ((piece->kind == RockPiece::Kind::waterfall) == is_water && lod_at(distance) < rock_lods &&
        pass.frustum.intersects(low, high))
      visible.emplace_back(distance, &piece);
  }
  if (visible.empty()) return;
  std::ranges::sort(visible);
  const gl::Program& program = pass.use("rock/rock.vert", fragment);
  program.set("u_rock_type", int(pass.scene.data().world.region.recipe.rock.type));
  for (const auto& [distance, piece] : visible) {
    program.set("u_origin", glm::vec3(at_height((*piece)->origin, 0.0) - pass.anchor));
    pass.stats.triangles += pass.scene.rock_buffers(piece->key).draw(lod_at(distance));
    ++pass.stats.draw_calls;
  }
}

/// The level of detail at a distance: by how large one metre looks, beside the least size that the
/// quality draws.
int rock_lod(const Pass& pass, float distance) {
  constexpr std::array<float, rock_lods - 1> least_metres{2, 7};  // that must show, for each level
  if (!pass.shows_meshes_at(distance)) return rock_lods;
  return int(std::ranges::lower_bound(least_metres, pass.least_size_at(distance)) -
             least_metres.begin());
}

}  // namespace

void draw_rock(const Pass& pass) {
  glEnable(GL_CULL_FACE);
  draw_pieces(pass, false, "rock/rock.frag",
              [&](float distance) { return rock_lod(pass, distance); });
  glDisable(GL_CULL_FACE);
}

void cast_rock_shadows(const Pass& pass, int lod) {
  draw_pieces(pass, false, "common/depth.frag", [&](float /*distance*/) { return lod; });
}

void draw_waterfalls(const Pass& pass) {
  const Translucent blended;
  draw_pieces(pass, true, "rock/waterfall.frag",
              [&](float distance) { return rock_lod(pass, distance); });
}

}  // namespace comarca
