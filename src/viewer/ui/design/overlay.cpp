#include "viewer/ui/design/overlay.h"

namespace comarca {

std::optional<glm::vec2> Overlay::on_screen(glm::dvec3 point) const {
  const glm::dvec3 away = point - camera.eye();
  const double depth = glm::dot(away, camera.forward());
  if (depth < 0.1) return {};
  const glm::dvec2 across(glm::dot(away, camera.right()), -glm::dot(away, camera.up()));
  return corner + size / 2.0F + glm::vec2(across / (2 * depth * std::tan(camera.fov / 2))) * size.y;
}

double Overlay::pixel_size(glm::dvec2 place) const {
  return 2 * std::tan(camera.fov / 2) *
         glm::distance(camera.eye(), at_height(place, surface(place))) / size.y;
}

void Overlay::line(Path path, bool closed, ImU32 colour, float thickness) const {
  constexpr int steps = 16;  // subdivisions of each segment, to follow the ground
  if (closed && !path.empty()) path.push_back(path.front());
  std::vector<ImVec2> points;
  const auto flush = [&] {
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), int(points.size()),
                                            IM_COL32(0, 0, 0, 110), 0, thickness + 2);
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), int(points.size()), colour, 0,
                                            thickness);
    points.clear();
  };
  const int parts = path.size() > 32 ? 1 : steps;
  for (int i = 0; i <= (int(path.size()) - 1) * parts; ++i) {
    const glm::dvec2 place =
        blend(path[i / parts], path[(i + parts - 1) / parts], double(i % parts) / parts);
    const std::optional<glm::vec2> point = on_screen(place);
    point ? points.push_back(im(*point)) : flush();
  }
  flush();
}

void Overlay::ring(glm::dvec2 centre, double radius, ImU32 colour) const {
  constexpr int corners = 64;
  Path circle;
  for (int i = 0; i < corners; ++i)
    circle.push_back(centre + direction(double(i) / corners) * radius);
  line(circle, true, colour, 1.5F);
}

void Overlay::label(glm::dvec2 place, const std::string& words) const {
  const std::optional<glm::vec2> point = on_screen(place);
  if (!point) return;
  const float leftmost = corner.x + size.x - ImGui::CalcTextSize(words.c_str()).x - 6;
  caption({std::min(point->x + 10, leftmost), point->y - 22}, words);
}

void Overlay::caption(glm::vec2 start, const std::string& words) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(im(start - 3.0F), im(start + vec(ImGui::CalcTextSize(words.c_str())) + 3.0F),
                      IM_COL32(20, 22, 26, 200), 3);
  list->AddText(im(start), IM_COL32_WHITE, words.c_str());
}

void Overlay::drape(const gl::Texture& picture, const Box& area, float opacity) const {
  constexpr int cells = 48;
  for (int i = 0; i < cells * cells; ++i) {
    std::array<ImVec2, 4> uvs;
    std::vector<ImVec2> points;
    for (const glm::ivec2 offset : {glm::ivec2(0), {1, 0}, {1, 1}, {0, 1}}) {
      const glm::dvec2 uv = glm::dvec2(glm::ivec2(i % cells, i / cells) + offset) / double(cells);
      uvs[points.size()] = im(uv);
      if (const auto point = on_screen(area.low + uv * area.size())) points.push_back(im(*point));
    }
    if (points.size() < 4) continue;
    ImGui::GetWindowDrawList()->AddImageQuad(texture_id(picture), points[0], points[1], points[2],
                                             points[3], uvs[0], uvs[1], uvs[2], uvs[3],
                                             IM_COL32(255, 255, 255, to_byte(opacity)));
  }
}

}  // namespace comarca
