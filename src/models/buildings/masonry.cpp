#include "models/buildings/masonry.h"

#include <array>

#include "core/base/math.h"

namespace comarca {

Facade::Facade(Mesh& mesh, const Outline& outline, std::size_t side)
    : mesh_(mesh),
      from_(outline[side]),
      along_(outline[(side + 1) % outline.size()] - from_),
      length_(glm::length(along_)) {
  along_ /= length_;
}

glm::vec3 Facade::point(glm::vec2 place, float proud) const {
  return at_height(from_ + along_ * place.x + outward() * proud, place.y);
}

void Facade::panel(glm::vec2 low, glm::vec2 high, float proud, const Material& material) const {
  mesh_.face({point({high.x, low.y}, proud), point(low, proud), point({low.x, high.y}, proud),
              point(high, proud)},
             material);
}

void Facade::block(glm::vec2 low, glm::vec2 high, float proud, const Material& material) const {
  mesh_.prism(rectangle(on_map(point((low + high) / 2.0F, proud / 2)),
                        {(high.x - low.x) / 2, proud / 2}, along_),
              low.y, high.y, material);
}

void Facade::strip(glm::vec2 from, glm::vec2 to, float width, float proud,
                   const Material& material) const {
  const glm::vec2 side = perpendicular(glm::normalize(to - from)) * (width / 2);
  mesh_.face({point(to - side, proud), point(from - side, proud), point(from + side, proud),
              point(to + side, proud)},
             material);
}

/// Adds an opening's reveals and infill and, if it is arched, the spandrels beside the arch.
void Facade::recess(const Opening& opening, float depth, const Material& material) const {
  const float half = opening.size.x / 2;
  const float left = opening.middle - half;
  const float right = opening.middle + half;
  const float top = opening.sill + opening.size.y;
  std::vector<glm::vec2> rim{
      {right, opening.sill}, {left, opening.sill}, {left, top}, {right, top}};
  if (opening.arched) {
    const float spring = top - 1.15F * half;
    const glm::vec2 haunch(0.68F * half, spring + 0.72F * half);
    rim.resize(2);
    rim.insert(rim.end(), {{left, spring},
                           {opening.middle - haunch.x, haunch.y},
                           {opening.middle, top},
                           {opening.middle + haunch.x, haunch.y},
                           {right, spring}});
    mesh_.face({point({left, top}, 0), point(rim[4], 0), point(rim[3], 0), point(rim[2], 0)},
               material);
    mesh_.face({point({right, top}, 0), point(rim[6], 0), point(rim[5], 0), point(rim[4], 0)},
               material);
  }
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const glm::vec2 next = rim[(i + 1) % rim.size()];
    mesh_.face({point(rim[i], 0), point(next, 0), point(next, -depth), point(rim[i], -depth)},
               material);
  }
  panel({left, opening.sill}, {right, top}, -depth, opening.infill);
}

void Facade::pierce(float bottom, float top, const std::vector<Opening>& openings, float depth,
                    const Material& material, Fineness fineness) const {
  constexpr float decal_offset = 0.06F;  // metres out from the wall, against z-fighting
  float wall_start = 0;
  for (const Opening& opening : openings) {
    const glm::vec2 low(opening.middle - opening.size.x / 2, opening.sill);
    const glm::vec2 high = low + opening.size;
    if (fineness == Fineness::coarse) {
      panel(low, high, decal_offset, opening.infill);
      continue;
    }
    panel({wall_start, bottom}, {low.x, top}, 0, material);
    panel({low.x, bottom}, {high.x, low.y}, 0, material);
    panel({low.x, high.y}, {high.x, top}, 0, material);
    recess(opening, depth, material);
    wall_start = high.x;
  }
  panel({wall_start, bottom}, {length_, top}, 0, material);
}

std::vector<Opening> row_of(Opening opening, int count, float length) {
  std::vector<Opening> row;
  for (int i = 0; i < count; ++i) {
    opening.middle = length * (float(i) + 0.5F) / float(count);
    row.push_back(opening);
  }
  return row;
}

void add_merlons(Mesh& mesh, glm::vec2 from, glm::vec2 to, float level, const Material& stone) {
  const float length = glm::distance(from, to);
  const glm::vec2 along = (to - from) / length;
  const int count = std::max(round_to_int(length / 2.1F), 1);
  mesh.prism(rectangle((from + to) / 2.0F, {length / 2, 0.3F}, along), level, level + 0.9F, stone);
  for (int i = 0; i < count; ++i) {
    const glm::vec2 middle = blend(from, to, (float(i) + 0.5F) / float(count));
    mesh.prism(rectangle(middle, {0.29F * length / float(count), 0.3F}, along), level + 0.9F,
               level + 1.9F, stone);
  }
}

void add_battlements(Mesh& mesh, const Outline& outline, float level, const Material& stone) {
  for (std::size_t i = 0; i < outline.size(); ++i)
    add_merlons(mesh, outline[i], outline[(i + 1) % outline.size()], level, stone);
}

void add_flag(Mesh& mesh, glm::vec2 place, float foot, const Material& pole,
              const Material& cloth) {
  mesh.prism(circle(place, 0.1F, 4, {1, 0}), foot, foot + 4.5F, pole);
  mesh.loft(rectangle(place + glm::vec2(0.9F), {1.3F, 0.05F}, glm::vec2(0.707F)), foot + 3,
            rectangle(place + glm::vec2(1.1F), {1.55F, 0.05F}, glm::vec2(0.707F)), foot + 4.4F,
            cloth);
}

void add_roof(Mesh& mesh, const Roof& roof) {
  const bool is_thatched = roof.covering.finish == Finish::thatch;
  const float overhang = is_thatched ? 0.55F : 0.4F;  // metres
  const float thickness = is_thatched ? 0.42F : 0.16F;
  const glm::vec2 half = roof.half_size;
  const float end = half.x + (roof.hip < 1 ? 0.25F : overhang);
  const float fold =
      // Distance from the ridge at which the hip begins.
      half.y * roof.hip + (roof.hip < 1 ? 0 : overhang);
  const float ridge_end = std::max(end - (roof.hip < 1 ? 0.6F : 0.9F) * fold, 0.0F);
  const Material edge{roof.covering.colour * 0.6F, Finish::plain};
  // The roof's two halves are the same shape, rotated by half a turn.
  for (const float turn : {1.0F, -1.0F}) {
    const auto at = [&](float along, float across, float lift) {
      return at_height(
          roof.centre + (roof.along * along + perpendicular(roof.along) * across) * turn,
          roof.ridge() - roof.pitch * std::abs(across) + lift);
    };
    const float wide = half.y + overhang;
    mesh.face(
        {at(-end, wide, thickness), at(end, wide, thickness), at(end, fold, thickness),
         at(ridge_end, 0, thickness), at(-ridge_end, 0, thickness), at(-end, fold, thickness)},
        roof.covering);
    mesh.face({at(end, fold, thickness), at(end, -fold, thickness), at(ridge_end, 0, thickness)},
              roof.covering);
    const std::array<glm::vec2, 5> rim{
        {{-end, wide}, {end, wide}, {end, fold}, {end, -fold}, {end, -wide}}};
    for (std::size_t i = 1; i < rim.size(); ++i) {
      mesh.face({at(rim[i - 1].x, rim[i - 1].y, 0), at(rim[i].x, rim[i].y, 0),
                 at(rim[i].x, rim[i].y, thickness), at(rim[i - 1].x, rim[i - 1].y, thickness)},
                edge);
    }
    mesh.face({at(end, wide, 0), at(-end, wide, 0), at(-end, fold < wide ? fold : half.y, 0),
               at(end, fold < wide ? fold : half.y, 0)},
              edge);
    if (roof.hip >= 1) continue;
    mesh.face({at(half.x, half.y, 0), at(half.x, -half.y, 0), at(half.x, -fold, thickness / 2),
               at(half.x, fold, thickness / 2)},
              roof.gable);
  }
}

}  // namespace comarca
