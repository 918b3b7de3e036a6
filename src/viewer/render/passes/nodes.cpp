#include "viewer/render/passes/nodes.h"

namespace comarca {
namespace {

/// Flags for a node of the surroundings that straddles the map's east or south edge; as in
/// shaders/terrain/node.glsl.
constexpr int over_east_edge = 1;
constexpr int over_south_edge = 2;

/// Traverses the quadtree on construction, and leaves the result in `selection`.
class Selector {
 public:
  Selector(const Pass& pass, bool baked)
      : pass_(pass),
        data_(pass.scene.data()),
        period_(data_.world.period()),
        map_(pass.drawn),
        extent_(pass.is_surrounded ? data_.world.surroundings.back().box() : map_),
        eye_(on_map(pass.anchor) + glm::dvec2(on_map(pass.eye))),
        is_slab_(!pass.is_surrounded && !data_.world.is_streamed &&
                 (map_.low.y == 0 || !period_.wraps(1))),
        baked_(baked) {
    const ShapeTexels& outer = *data_.levels.back().shape;
    const double root = outer.lattice.spacing * node_cells * double(1 << (outer.bounds.size() - 1));
    const glm::ivec2 first = glm::floor((extent_.low - map_.low) / root);
    const glm::ivec2 end = glm::ceil((extent_.high - map_.low) / root);
    for (int row = first.y; row < end.y; ++row) {
      for (int col = first.x; col < end.x; ++col)
        visit(map_.low + glm::dvec2(col, row) * root, root);
    }
  }

  NodeSelection selection;

 private:
  // The part of a node that lies on one land: the map or its surroundings.
  struct Part {
    HeightBounds bounds;
    bool is_visible;
  };

  /// The copy of a node that lies on a wrapped map, or the whole map if it straddles an edge.
  Box on_the_map(const Box& node) const {
    if (!period_.any()) return node;
    const glm::dvec2 shift = period_.whole_periods(period_.wrapped(node.centre()) - node.centre());
    const Box own{node.low + shift, node.high + shift};
    const Box inner = own.grown(-1e-6 * node.size().x);
    return period_.wrapped(inner.low) == inner.low && period_.wrapped(inner.high) == inner.high
               ? own
               : data_.world.box();
  }

  Part part_of(const std::vector<ClipmapLevel>& levels, const Box& node, bool has_wall) const {
    const Box own = on_the_map(node);
    HeightBounds bounds = bounds_in(levels, own);
    // With several levels the bounds are inexact: a node may reach into a coarser level, or be bent
    // to meet the map's edge.
    const bool is_exact = &levels == &data_.levels && levels.size() == 1;
    const float slack = is_exact ? 0 : 0.05F * float(data_.world.region.recipe.map.relief);
    bounds.has_water = bounds.has_water || (!is_exact && bounds_in({levels.back()}, own).has_water);
    if (has_wall) bounds.low = -float(glm::length(map_.size()));
    return {bounds, pass_.frustum.intersects(
                        at_height(node.low, double(bounds.low - slack)) - pass_.anchor,
                        at_height(node.high, double(bounds.high + slack)) - pass_.anchor)};
  }

  void add(Nodes& nodes, const LandTextures& land, const Box& node, int side,
           bool has_water) const {
    // The distance beyond which baked light is used, in baked texels per unit of focal length. The
    // texels of the surroundings are twice as wide.
    const double baked_range = &land == &pass_.scene.land ? 110 : 55;
    const glm::vec4 packed(node.low - on_map(pass_.anchor), node.size().x / node_cells, side);
    const Box baked_area = &land == &pass_.scene.land ? data_.own_level().shape->lattice.box()
                                                      : data_.world.surroundings.front().box();
    const double texel = baked_area.size().x / land.texture(TextureUnit::baked).size().x;
    // The baked light has no openings.
    const bool is_distant =
        baked_ && distance_to(node) > baked_range * texel * pass_.focal_length &&
        (!pass_.shows_meshes_at(float(distance_to(node))) ||
         std::ranges::none_of(openings_,
                              [&](const Box& box) { return box.overlaps(on_the_map(node)); }));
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
    // North, east, south and west.
    const std::array on_edge{outer.low.y<map_.low.y, outer.high.x> map_.high.x,
                             outer.high.y > map_.high.y, outer.low.x < map_.low.x};
    const bool is_on_map = inner.overlaps(map_);
    const bool is_off_map = inner.overlaps(extent_) && extent_.size() != map_.size() &&
                            !(map_.contains(inner.low) && map_.contains(inner.high));
    const Part inside =
        is_on_map ? part_of(data_.levels, node, is_slab_ && std::ranges::count(on_edge, true) > 0)
                  : Part();
    const Part outside = is_off_map ? part_of(data_.surroundings, node, false) : Part();
    if (!inside.is_visible && !outside.is_visible) return;

    if (size > 1.5 * node_cells * data_.levels.front().shape->lattice.spacing &&
        distance_to(node) < pass_.budget.lod_range * size / 2) {
      for (const glm::dvec2 child : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
        visit(corner + child * (size / 2), size / 2);
      return;
    }
    if (outside.is_visible) {
      const int side = !is_on_map ? 0
                                  : (inner.high.x > map_.high.x ? over_east_edge : 0) |
                                        (inner.high.y > map_.high.y ? over_south_edge : 0);
      add(selection.surroundings, pass_.scene.surroundings, node, side, outside.bounds.has_water);
    }
    if (!inside.is_visible) return;
    add(selection.land, pass_.scene.land, node, 0, inside.bounds.has_water);
    for (int side = 0; side < 4 && (is_slab_ || pass_.is_surrounded); ++side) {
      if (on_edge[side])
        selection.sides.emplace_back(corner - on_map(pass_.anchor), size / node_cells, side);
    }
  }

  const Pass& pass_;
  const SceneData& data_;
  Period period_;
  Box map_;     // with its copies, if it wraps
  Box extent_;  // the map with its surroundings, if those are shown
  glm::dvec2 eye_;
  bool is_slab_;
  bool baked_;
  std::vector<Box> openings_ = data_.world.detailed().region.rock_sites->openings();
};

}  // namespace

NodeSelection select_nodes(const Pass& pass, bool baked) {
  NodeSelection selection = Selector(pass, baked).selection;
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
