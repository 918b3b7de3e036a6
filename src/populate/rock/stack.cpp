// A stack is lofted from rings round its plan, two for each bed. Joints divide each side into
// blocks, which are set back by amounts of their own, after Paris et al. 2020, "Modeling rocky
// scenery using implicit blocks". Meshing the blocks directly keeps their edges sharp with a
// fraction of the triangles that a grid would need.
#include "populate/rock/stack.h"

namespace comarca {
namespace {

constexpr int most_blocks = 8;  // on one side of a stack

/// One vertical line of a stack's vertices.
struct StackColumn {
  glm::vec2 from;  ///< the ends of its block, on the plan
  glm::vec2 to;
  float side;  ///< -1 for the block's first edge, 1 for its second, and 0 for a lone corner
  int block;
  float ground;
};

/// One ring of a stack's vertices.
struct StackRing {
  float level;
  int bed;
  float inset = 0;   ///< metres
  float spread = 1;  ///< a factor on the plan, under 1 on the cap
  float sky = 1;
  float height_play = 0;  ///< metres by which each block lowers it, at most
  bool is_cap = false;
};

class StackLofter {
 public:
  StackLofter(const RockStack& stack, const Bedding& bedding, int lod)
      : stack_(stack),
        bedding_(bedding),
        style_(bedding.style()),
        is_block_(stack.form == RockStack::Form::fallen_block),
        lod_(is_block_ ? std::min(lod + 1, rock_lods - 1) : lod),
        // A narrow stack has shallower relief, or its blocks would meet in the middle.
        depth_(std::min(bedding.scale, std::min(stack.half_width, stack.front + stack.back) / 4)),
        bevel_(style_.bevel * depth_) {}

  RockMesh mesh(glm::dvec2 origin) const {
    const std::vector<StackColumn> columns = plan();
    const std::vector<StackRing> rings = profile();
    RockMesh mesh;
    std::vector<bool> is_buried;
    std::vector<unsigned> lower(columns.size());
    std::vector<unsigned> upper(columns.size());
    for (std::size_t row = 0; row < rings.size(); ++row, lower = upper) {
      for (std::size_t col = 0; col < columns.size(); ++col) {
        if (row > 0 && is_plain(columns[col], rings[row])) continue;
        RockVertex vertex = vertex_at(columns[col], rings[row]);
        is_buried.push_back(rings[row].spread == 1 && !stack_.is_closed_below &&
                            vertex.position.y < columns[col].ground - stack_.burial);
        vertex.position += at_height(glm::vec2(stack_.place - origin), 0.0F);
        upper[col] = unsigned(mesh.vertices.size());
        mesh.vertices.push_back(vertex);
      }
      for (std::size_t col = 0; row > 0 && col < columns.size(); ++col) {
        const std::size_t next = (col + 1) % columns.size();
        if (lower[col] != upper[col])
          mesh.indices.insert(mesh.indices.end(), {lower[col], upper[col], upper[next]});
        if (lower[next] != upper[next])
          mesh.indices.insert(mesh.indices.end(), {lower[col], upper[next], lower[next]});
      }
    }
    // A fan closes the cap.
    RockVertex peak = mesh.vertices.back();
    peak.position =
        glm::vec3(0, stack_.form == RockStack::Form::waterfall_ledge ? 0 : 0.4F * depth_, 0);
    for (std::size_t col = 0; col < upper.size(); ++col) {
      peak.position += mesh.vertices[upper[col]].position / float(upper.size());
      mesh.indices.insert(mesh.indices.end(), {upper[col], unsigned(mesh.vertices.size()),
                                               upper[(col + 1) % upper.size()]});
    }
    peak.sky = 255;
    mesh.vertices.push_back(peak);
    is_buried.push_back(false);
    mesh.find_normals();
    mesh.remove_hidden(is_buried);
    return mesh;
  }

 private:
  /// A number from 0 to 1 for one property of one block.
  float draw(int property, int bed, int block) const {
    return unit(mix(stack_.seed + Hash(property), bed, block));
  }

  /// Whether a column needs no vertex on a ring, because the ground hides the beds there.
  bool is_plain(const StackColumn& column, const StackRing& ring) const {
    constexpr float leeway = 0.5F;  // metres
    return !ring.is_cap && !stack_.is_closed_below &&
           ring.level + stack_.lift < column.ground - leeway;
  }

  std::vector<StackColumn> plan() const {
    std::vector<StackColumn> columns;
    for (int side = 0; side < RockStack::corners; ++side) {
      const int next = (side + 1) % RockStack::corners;
      const glm::vec2 from = stack_.corner(side);
      const glm::vec2 to = stack_.corner(next);
      const bool is_buried =
          (stack_.ground[side] + stack_.ground[next]) / 2 > stack_.top - 2 * depth_;
      if (lod_ > 0 || is_buried) {
        if (lod_ < 2 || side % 4 != 2)
          columns.push_back({from, from, 0, side * most_blocks, stack_.ground[side]});
        continue;
      }
      const int blocks = std::clamp(
          round_to_int(glm::distance(from, to) / (style_.joint_spacing * bedding_.scale)), 1,
          most_blocks);
      for (int block = 0; block < blocks; ++block) {
        const glm::vec2 span = glm::vec2(block, block + 1) / float(blocks);
        for (const int edge : {0, 1}) {
          columns.push_back({blend(from, to, span.x), blend(from, to, span.y), float(2 * edge - 1),
                             side * most_blocks + block,
                             blend(stack_.ground[side], stack_.ground[next], span[edge])});
        }
      }
    }
    return columns;
  }

  /// The rings from the foot up, and on over the cap.
  std::vector<StackRing> profile() const {
    constexpr float parting_share = 0.3F;  // of the beds, under which there is a notch
    const float top = stack_.top - stack_.lift;
    const float lowest = std::min(std::ranges::min(stack_.ground) - stack_.lift, top - depth_);
    const int last = bedding_.bed_at(top - 3 * bevel_ - 0.1F);
    const int first = is_block_ || lod_ == 2 ? last : std::min(bedding_.bed_at(lowest), last);
    std::vector<StackRing> rings{
        {stack_.foot() - stack_.lift - stack_.front * glm::length(stack_.dip), first, 0, 1, 0.6F}};
    if (stack_.is_closed_below)
      rings.insert(rings.begin(), {rings.front().level - 0.3F, first, 0, 0, 0.4F});
    if (is_block_ && lod_ < 2)
      rings.push_back({blend(lowest, top, 0.35F), last + 1, -0.4F * depth_});
    for (int bed = first + 1, course = first; bed <= last; ++bed) {
      const float level = bedding_.bottom_of(bed);
      // Some beds are welded to the one below, and more of them far down, behind the next tier.
      const float welded =
          lod_ > 0 ? 0.6F
                   : blend(0.15F, 0.7F,
                           smoothstep(12.0F, 28.0F, (top - level) / std::sqrt(bedding_.scale)));
      if (unit(mix(bedding_.seed, bed, 5)) < welded) continue;
      const float thinner =
          std::min(level - bedding_.bottom_of(bed - 1), bedding_.bottom_of(bed + 1) - level);
      const float gap = std::min(bevel_, thinner / 4);
      if (lod_ == 0) rings.push_back({level - gap, course});
      if (lod_ == 0 && unit(mix(bedding_.seed, bed, 4)) < parting_share)
        rings.push_back({level, bed, 1.5F * gap + 0.2F * depth_, 1, 0.3F});
      rings.push_back({level + gap, course = bed});
    }
    const bool is_ledge = stack_.form == RockStack::Form::waterfall_ledge;
    const float play =
        is_ledge ? 0 : std::min(0.6F * (top - 2 * bevel_ - rings.back().level), 2 * depth_);
    const int course = rings.back().bed;
    if (lod_ == 0 || (is_block_ && lod_ == 1))
      rings.push_back({top - 2 * bevel_, course, 0, 1, 1, play});
    rings.push_back(
        {top, course, (lod_ == 0 || is_block_ ? 1.5F : 0.5F) * bevel_, 1, 1, play, true});
    constexpr float pool_depth = 0.9F;  // metres
    if (is_ledge) rings.push_back({top - pool_depth, course, bevel_, 0.6F, 1, 0, true});
    return rings;
  }

  /// Metres by which a block lies behind the plan.
  float setback(int bed, int block) const {
    constexpr float fallen_share = 0.07F;  // of the blocks, which have left a niche
    constexpr float niche_depth = 1.3F;    // metres
    // Joints often run on through two beds.
    const int course = floor_to_int((float(bed) + draw(0, 0, block)) / 1.6F);
    const float own = style_.block_jut * square(draw(1, course, block)) +
                      style_.rib_jut * square(draw(2, 0, block)) +
                      (lod_ == 0 && draw(3, bed, block) < fallen_share ? niche_depth : 0);
    return depth_ *
           (own + bedding_.recess_of(bed) / bedding_.scale * (0.6F + 0.8F * draw(4, bed, 0)));
  }

  /// Where a column meets a ring on the plan, before any setback.
  glm::vec2 on_plan(const StackColumn& column, const StackRing& ring) const {
    constexpr float joint_sway = 0.5F;  // of a block's length
    const float length = glm::distance(column.from, column.to);
    if (column.side == 0) return column.from;
    const float bevel = std::min(0.2F, (bevel_ + 0.05F) / length) *
                        (0.5F + 1.5F * draw(5, ring.bed, column.block + int(column.side)));
    // Neighbouring blocks share the sway of the joint between them. Corners have none.
    const int joint = column.block + int(column.side > 0);
    const bool is_corner =
        column.side < 0
            ? joint % most_blocks == 0
            : column.to == stack_.corner((column.block / most_blocks + 1) % RockStack::corners);
    const float sway = is_corner ? 0 : joint_sway * (draw(6, ring.bed, joint) - 0.5F);
    return blend(column.from, column.to, 0.5F + column.side * (0.5F - bevel) + sway);
  }

  /// Its x and z are relative to the stack's place.
  RockVertex vertex_at(const StackColumn& column, const StackRing& ring) const {
    constexpr double swell_size = 6;     // metres
    constexpr float soil_grade = 0.16F;  // of a ledge, up toward the slope behind it
    const glm::vec2 planned = on_plan(column, ring);
    // Setbacks lead to a spine along the stack, so that no two columns cross.
    const float spine = std::max(stack_.half_width - stack_.front, 0.0F);
    const glm::vec2 core(planned.x * spine / stack_.half_width, 0);
    const float radius = glm::distance(planned, core);
    const glm::dvec3 point =
        at_height(stack_.place + glm::dvec2(stack_.offset_of(planned)), double(ring.level));
    const float swell = solid_noise(bedding_.seed, point / (swell_size * double(depth_)));
    const float below_top = std::max(stack_.top - stack_.lift - ring.level, 0.0F);
    const bool is_ledge = stack_.form == RockStack::Form::waterfall_ledge;
    const float lean = is_ledge ? 0.1F : style_.lean + 0.25F * (draw(7, 0, 0) - 0.5F);
    const float set_back =
        setback(ring.bed, column.block) * (is_ledge ? saturate(below_top / 3) : 1);
    const float twist =
        style_.block_jut * depth_ * column.side * (draw(8, ring.bed, column.block) - 0.5F);
    // A face that lies back does so from its middle, so that it stays near the plan.
    const float half_height = (stack_.top - std::ranges::min(stack_.ground)) / 2;
    const float inset =
        set_back + twist + ring.inset + style_.swell * depth_ * swell +
        std::clamp(lean * (below_top - (lean < 0 ? half_height : 0)), -2 * depth_, 2 * depth_);
    const glm::vec2 local = blend(core, planned, ring.spread * std::max(1 - inset / radius, 0.25F));
    const glm::vec2 offset = stack_.offset_of(local);

    float height = ring.level + stack_.lift + glm::dot(stack_.dip, offset) -
                   ring.height_play * square(draw(9, 0, column.block)) +
                   0.35F * depth_ * solid_noise(stack_.seed, point / double(4 * depth_));
    if (below_top <= 2 * bevel_ && stack_.form == RockStack::Form::cliff)
      height += soil_grade * (stack_.front - local.y);
    constexpr float rim_height = 1.1F;  // metres, of a pool's sides
    if (below_top <= 2 * bevel_ && is_ledge)
      height += rim_height * smoothstep(0.3F, 0.9F, std::abs(local.x) / stack_.half_width) - 0.3F;

    const float hollow = saturate((set_back + twist) / (3.5F * depth_));
    const float tone = bedding_.tone_of(ring.bed) *
                       (0.9F + 0.1F * draw(10, ring.bed, column.block) + 0.1F * draw(11, 0, 0));
    return {at_height(offset, height),
            {},
            to_byte(ring.sky * (below_top > 0 ? 1 - 0.5F * hollow : 1)),
            to_byte(tone / 2),
            stack_.layers};
  }

  const RockStack& stack_;
  const Bedding& bedding_;
  const RockStyle& style_;
  bool is_block_;
  int lod_;
  float depth_;  ///< the factor on the style's relief
  float bevel_;  ///< metres
};

}  // namespace

glm::vec2 RockStack::corner(int index) const {
  // The range of each corner, as shares of the half width and of the front or back.
  constexpr std::array<glm::vec4, corners> ranges{{{-1, -0.9F, 0.1F, 0.65F},
                                                   {-0.85F, -0.5F, 0.8F, 1.1F},
                                                   {-0.25F, 0.25F, 0.9F, 1.15F},
                                                   {0.5F, 0.85F, 0.8F, 1.1F},
                                                   {0.9F, 1, 0.1F, 0.65F},
                                                   {0.7F, 0.95F, -0.9F, -0.6F},
                                                   {-0.2F, 0.2F, -1, -0.95F},
                                                   {-0.95F, -0.7F, -0.9F, -0.6F}}};
  const glm::vec4 range = ranges[index];
  const float across = blend(range.x, range.y, unit(mix(seed, index, -1)));
  const float outward = blend(range.z, range.w, unit(mix(seed, index, -2)));
  // A waterfall needs a straight lip.
  const bool is_lip = form == Form::waterfall_ledge && index >= 1 && index <= 3;
  return {across * half_width, is_lip ? front : outward * (outward > 0 ? front : back)};
}

Path RockStack::outline() const {
  Path points;
  for (int i = 0; i < corners; ++i) points.push_back(place + glm::dvec2(offset_of(corner(i))));
  return points;
}

void RockStack::stand_on(const Field& height) {
  constexpr float least_burial = 1.5F;  // metres
  constexpr float burial_samples = 0.7F;
  for (int i = 0; const glm::dvec2 point : outline()) ground[i++] = height.at(point);
  const auto [low, high] = std::ranges::minmax(ground);
  const float grade = (high - low) / (front + back);
  burial = (least_burial + burial_samples * float(height.lattice.spacing)) *
           std::sqrt(1 + square(grade));
}

RockMesh stack_mesh(const RockStack& stack, const Bedding& bedding, int lod, glm::dvec2 origin) {
  return StackLofter(stack, bedding, lod).mesh(origin);
}

}  // namespace comarca
