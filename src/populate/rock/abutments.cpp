#include "populate/rock/abutments.h"

#include "core/pipeline/key.h"

namespace comarca {
namespace {

void add_standing(RockStack stack, const Field& height, const Box& area,
                  std::vector<RockStack>& stacks) {
  if (!area.owns(stack.place)) return;
  stack.stand_on(height);
  if (stack.top > std::ranges::min(stack.ground) + 1) stacks.push_back(stack);
}

/// Two jambs, and a lintel in the rock over the passage.
void frame_mouth(const Station& mouth, const Station& outside, const Field& height, const Box& area,
                 std::vector<RockStack>& stacks) {
  constexpr float wall = 3;      // metres from the smooth vault to a stack
  constexpr double widest = 16;  // metres: a larger mouth is rock enough by itself
  if (mouth.width > widest) return;
  Random random(key_of("mouth", mouth.floor));
  const glm::dvec2 out = glm::normalize(on_map(outside.floor - mouth.floor));
  const auto half = float(mouth.width / 2);
  const auto roof = float(mouth.floor.y + mouth.height());
  for (const float side : {-1.0F, 1.0F}) {
    const float half_width = random.range(4, 6.5F);
    const glm::dvec2 place =
        on_map(mouth.floor) + perpendicular(out) * double(side * (half + wall - 1 + half_width));
    add_standing({RockStack::Form::cliff, random.next(), place, out, half_width,
                  half + random.range(3, 5.5F), 4, roof + random.range(2, 7)},
                 height, area, stacks);
  }
  RockStack lintel{RockStack::Form::cliff,
                   random.next(),
                   on_map(mouth.floor) - 2.0 * out,
                   out,
                   half + random.range(3.5F, 5),
                   half + 5,
                   7,
                   roof + random.range(6.5F, 9)};
  lintel.ground.fill(roof + wall);
  lintel.is_closed_below = true;
  if (area.owns(lintel.place)) stacks.push_back(lintel);
}

}  // namespace

void add_abutments(const Passage& passage, const Field& height, const Box& area,
                   std::vector<RockStack>& stacks) {
  const Corridor& stations = passage.corridors.front();
  for (std::size_t i = 1; i < stations.size(); ++i) {
    if (stations[i].is_roofed && !stations[i - 1].is_roofed)
      frame_mouth(stations[i], stations[i - 1], height, area, stacks);
    if (!stations[i].is_roofed && stations[i - 1].is_roofed)
      frame_mouth(stations[i - 1], stations[i], height, area, stacks);
  }
}

void add_abutments(const Arch& arch, const Field& height, const Box& area,
                   std::vector<RockStack>& stacks) {
  constexpr float widest = 13;  // metres, from a stack's middle
  const auto radius = float(0.75 * arch.width + 0.06 * arch.length());
  if (radius > widest) return;
  Random random(key_of("legs", arch.line));
  for (const int end : {0, 1}) {
    const glm::dvec2 outward =
        heading_at(arch.line, end * (int(arch.line.size()) - 1)) * double(2 * end - 1);
    const glm::dvec2 place = (end == 0 ? arch.line.front() : arch.line.back()) +
                             outward * (0.75 * radius - 0.1 * arch.length());
    const float top = arch.top_at(float(end)) + radius * random.range(-0.3F, 0.5F);
    add_standing(
        {RockStack::Form::tower, random.next(), place, outward, radius * 1.1F, radius, radius, top},
        height, area, stacks);
  }
}

}  // namespace comarca
