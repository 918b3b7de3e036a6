#include "render/passes/nodes.h"

namespace comarca {
namespace {

/// How a node of the surroundings lies over the map's edge; as in shaders/terrain/node.glsl.
constexpr int over_east_edge = 1;
constexpr int over_south_edge = 2;

class Selector {
 public:
  Selector(const Pass& pass, bool surrounded, bool baked)
      : pass_(pass),
        data_(pass.scene.data()),
        map_(data_.world.box()),
        all_(surrounded ? data_.world.surroundings.back().box() : map_),
        eye_(on_map(pass.anchor) + glm::dvec2(on_map(pass.eye))),
        is_slab_(!surrounded && !data_.world.region.recipe.map.endless),
        baked_(baked) {
    const ShapeTexels& outer = *data_.sheets.back().shape;
    const double root = outer.lattice.spacing * node_cells * double(1 << (outer.bounds.size() - 1));
    const glm::ivec2 first = glm::floor((all_.low - map_.low) / root);
    const glm::ivec2 end = glm::ceil((all_.high - map_.low) / root);
    for (int row = first.y; row < end.y; ++row) {
      for (int col = first.x; col < end.x; ++col)
        visit(map_.low + glm::dvec2(col, row) * root, root);
    }
  }

  NodeSelection selection;

 private:
  struct Part {
    Bounds bounds;
    bool is_seen;
  };

  Part part_of(const std::vector<Sheet>& sheets, const Box& node, bool has_wall) const {
    Bounds bounds = bounds_in(sheets, node);
    // A node may also reach into a coarser sheet, or be bent toward the map's edge.
    const bool is_exact = &sheets == &data_.sheets && sheets.size() == 1;
    const float slack = is_exact ? 0 : 0.05F * float(data_.world.region.recipe.map.relief);
    bounds.has_water =
        bounds.has_water || (!is_exact && bounds_in({sheets.back()}, node).has_water);
    if (has_wall) bounds.low = -float(glm::length(map_.size()));
    return {bounds,
            pass_.frustum.sees(at_height(node.low, double(bounds.low - slack)) - pass_.anchor,
                               at_height(node.high, double(bounds.high + slack)) - pass_.anchor)};
  }

  void add(Nodes& nodes, const LandTextures& land, const Box& node, int side,
           bool has_water) const {
    // In texels, for each unit of the focal length. The surroundings may be more blurred.
    const double baked_range = &land == &pass_.scene.land ? 110 : 36;
    const glm::vec4 packed(node.low - on_map(pass_.anchor), node.size().x / node_cells, side);
    const double texel =
        land.sheets().front().shape->lattice.box().size().x / land.texture(Unit::baked).size().x;
    const bool is_distant = baked_ && distance_to(node) > baked_range * texel * pass_.focal_length;
    (is_distant ? nodes.distant : nodes.ground).push_back(packed);
    if (has_water) nodes.water.push_back(packed);
  }

  double distance_to(const Box& node) const {
    return glm::length(glm::dvec3(glm::clamp(eye_, node.low, node.high) - eye_, pass_.altitude));
  }

  void visit(glm::dvec2 corner, double size) {
    const Box node{corner, corner + size};
    const Box inner = node.grown(-1e-6 * size);
    const Box outer = node.grown(1e-6 * size);
    const std::array on_edge{outer.low.y<map_.low.y, outer.high.x> map_.high.x,
                             outer.high.y > map_.high.y, outer.low.x < map_.low.x};
    const bool is_on_map = inner.overlaps(map_);
    const bool is_off_map = inner.overlaps(all_) && all_.size() != map_.size() &&
                            !(map_.contains(inner.low) && map_.contains(inner.high));
    const Part inside =
        is_on_map ? part_of(data_.sheets, node, is_slab_ && std::ranges::count(on_edge, true) > 0)
                  : Part();
    const Part outside = is_off_map ? part_of(data_.surroundings, node, false) : Part();
    if (!inside.is_seen && !outside.is_seen) return;

    if (size > 1.5 * node_cells * data_.sheets.front().shape->lattice.spacing &&
        distance_to(node) < pass_.budget.lod_range * size / 2) {
      for (const glm::dvec2 child : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
        visit(corner + child * (size / 2), size / 2);
      return;
    }
    if (outside.is_seen) {
      const int side = !is_on_map ? 0
                                  : (inner.high.x > map_.high.x ? over_east_edge : 0) |
                                        (inner.high.y > map_.high.y ? over_south_edge : 0);
      add(selection.surroundings, pass_.scene.surroundings, node, side, outside.bounds.has_water);
    }
    if (!inside.is_seen) return;
    add(selection.land, pass_.scene.land, node, 0, inside.bounds.has_water);
    for (int side = 0; side < 4 && is_slab_; ++side) {
      if (on_edge[side])
        selection.walls.emplace_back(corner - on_map(pass_.anchor), size / node_cells, side);
    }
  }

  const Pass& pass_;
  const SceneData& data_;
  Box map_;
  Box all_;
  glm::dvec2 eye_;
  bool is_slab_;
  bool baked_;
};

}  // namespace

NodeSelection select_nodes(const Pass& pass, bool surrounded, bool baked) {
  NodeSelection selection = Selector(pass, surrounded, baked).selection;
  for (Nodes* nodes : {&selection.land, &selection.surroundings}) {
    for (std::vector<glm::vec4>* list : {&nodes->ground, &nodes->distant}) {
      std::ranges::sort(*list, {}, [&](glm::vec4 node) {
        return glm::distance(glm::vec2(node), on_map(pass.eye));
      });
    }
  }
  return selection;
}

}  // namespace comarca
