#include <fmt/format.h>
#include <pugixml.hpp>
#include <sstream>

#include "export/map/chart.h"
#include "io/base64.h"
#include "io/pictures/pictures.h"

namespace comarca {
namespace {

void set(pugi::xml_node node,
         std::initializer_list<std::pair<const char*, std::string>> attributes) {
  for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
}

std::string hex_of(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}
std::string decimal(double value) { return fmt::format("{:.2f}", value); }

void add_svg_layer(pugi::xml_node parent, const MapLayer& marks) {
  if (marks.paths.empty()) return;
  std::string path_data;
  for (const Path& path : marks.paths) {
    for (const glm::dvec2& place : path)
      fmt::format_to(std::back_inserter(path_data), "{}{:.1f},{:.1f}",
                     &place == path.data() ? 'M' : ' ', place.x, place.y);
    if (marks.fill) path_data += 'Z';
  }
  const pugi::xml_node node = parent.append_child("path");
  set(node, {{"class", marks.name}, {"fill", marks.fill ? hex_of(marks.fill->colour) : "none"}});
  if (marks.fill) set(node, {{"fill-opacity", decimal(marks.fill->opacity)}});
  if (marks.line)
    set(node, {{"stroke", hex_of(marks.line->colour)},
               {"stroke-opacity", decimal(marks.line->opacity)},
               {"stroke-width", decimal(marks.width)}});
  if (marks.dash > 0) set(node, {{"stroke-dasharray", decimal(marks.dash)}});
  set(node, {{"d", path_data}});
}

void add_label(pugi::xml_node parent, const Label& label) {
  pugi::xml_node node = parent.append_child("text");
  const glm::dvec2 baseline =
      label.centre + perpendicular(label.along) * (baseline_drop * label.size);
  set(node, {{"class", label.place ? name_of(label.place->kind) : "margin"},
             {"x", decimal(baseline.x)},
             {"y", decimal(baseline.y)},
             {"font-size", decimal(label.size)},
             {"fill", hex_of(label.colour)},
             {"stroke-width", decimal(label.size / 5)}});
  if (label.italic) set(node, {{"font-style", "italic"}});
  if (label.along.y != 0)
    set(node, {{"transform", fmt::format("rotate({:.1f} {:.2f} {:.2f})",
                                         360 * turns_of(label.along), baseline.x, baseline.y)}});
  node.text() = label.text.c_str();
}

}  // namespace

std::string chart_svg(const Chart& chart) {
  pugi::xml_document document;
  pugi::xml_node svg = document.append_child("svg");
  const std::string width = std::to_string(chart.size.x);
  const std::string height = std::to_string(chart.size.y);
  set(svg, {{"xmlns", "http://www.w3.org/2000/svg"},
            {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
            {"width", width},
            {"height", height},
            {"viewBox", fmt::format("0 0 {} {}", width, height)},
            {"fill-rule", "evenodd"},
            {"stroke-linejoin", "round"},
            {"stroke-linecap", "round"}});
  set(svg.append_child("image"),
      {{"class", "relief"},
       {"width", width},
       {"height", height},
       {"preserveAspectRatio", "none"},
       {"xlink:href", "data:image/png;base64," + to_base64(embeddable_png(chart.relief))}});
  for (const MapLayer& marks : chart.marks) add_svg_layer(svg, marks);
  const pugi::xml_node names = svg.append_child("g");
  set(names, {{"font-family", "Roboto, Arial, sans-serif"},
              {"text-anchor", "middle"},
              {"stroke", hex_of(paper_colour)},
              {"stroke-opacity", "0.85"},
              {"paint-order", "stroke"}});
  for (const Label& label : chart.labels) add_label(names, label);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace comarca
