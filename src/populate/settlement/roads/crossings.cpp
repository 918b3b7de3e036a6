#include "populate/settlement/roads/crossings.h"

#include <algorithm>

#include "core/geometry/polygon.h"

namespace comarca {
namespace {

constexpr double narrowest_drawn = 3;  // metres of half width

/// The runs of points that lie within an abutment of the water, each with a point before and after.
std::vector<Span> riverside_spans(const Path& path, const CrossingRules& rules) {
  std::vector<Span> spans;
  const int last = int(path.size()) - 1;
  for (int i = 1; i < last; ++i) {
    const auto river = rules.rivers.nearest(path[i], rules.abutment);
    if (!river) continue;
    if (spans.empty() || spans.back().last < i - 2) spans.push_back({i - 1, i, no_water, true});
    Span& span = spans.back();
    span = {span.first, i + 1, std::max(span.water, river->point.y),
            span.ford && river->tag < 10 * rules.widest_ford};
  }
  return spans;
}

/// Whether the path passes from one bank to the other.
bool changes_banks(const Path& path, const Span& span, const ShapeIndex& rivers) {
  for (int i = span.first; i < span.last; ++i) {
    const auto river = rivers.nearest(path[i], glm::distance(path[i], path[i + 1]));
    const auto side = [&](glm::dvec2 place) {
      return cross(river->heading, place - on_map(river->point));
    };
    if (river && side(path[i]) * side(path[i + 1]) <= 0) return true;
  }
  return false;
}

/// Pushes each riverside point out onto its own bank, unless the path crosses there.
void keep_to_the_banks(Path& path, const CrossingRules& rules) {
  constexpr int crossing_reach = 3;                           // points either side of a crossing
  std::vector<std::optional<bool>> is_crossing(path.size());  // of each segment, once it is known
  const Path before = path;
  const int last = int(path.size()) - 1;
  for (int i = 1; i < last; ++i) {
    const auto river = rules.rivers.nearest(before[i], rules.abutment);
    if (!river) continue;
    const int reach = crossing_reach + int(river->radius / 2);
    bool crosses = false;
    for (int k = std::max(i - reach, 0); k < std::min(i + reach, last) && !crosses; ++k) {
      if (!is_crossing[k])
        is_crossing[k] = changes_banks(before, {k, k + 1, 0, false}, rules.rivers);
      crosses = *is_crossing[k];
    }
    if (crosses) continue;
    const glm::dvec2 away = before[i] - on_map(river->point);
    path[i] += away * ((rules.abutment + 0.5 - river->gap) / std::max(glm::length(away), 0.1));
  }
}

}  // namespace

ShapeIndex index_rivers(const std::vector<River>& rivers) {
  ShapeIndex index;
  for (const River& river : rivers) {
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      index.add_line(std::span(river.points).subspan(i - 1, 2),
                     std::max(river.widths[i] / 2, narrowest_drawn), int(10 * river.widths[i]));
    }
  }
  return index;
}

std::vector<Span> cross_rivers(Path& path, const CrossingRules& rules) {
  constexpr int rounding_passes = 8;
  constexpr double least_move = 0.05;  // metres
  keep_to_the_banks(path, rules);
  std::vector<Span> spans = riverside_spans(path, rules);
  std::erase_if(spans, [&](const Span& span) { return !changes_banks(path, span, rules.rivers); });
  std::vector<bool> fixed(path.size());
  for (const Span& span : spans) {
    for (int i = span.first; i <= span.last; ++i) {
      path[i] = blend(path[span.first], path[span.last],
                      double(i - span.first) / (span.last - span.first));
      fixed[i] = true;
    }
  }
  // Fair the approaches into the line of the span, as a spline would, but not into the water.
  for (int pass = 0; pass < rounding_passes; ++pass) {
    for (std::size_t i = 2; i + 2 < path.size(); ++i) {
      if (fixed[i]) continue;
      const glm::dvec2 faired =
          (4.0 * (path[i - 1] + path[i + 1]) - path[i - 2] - path[i + 2]) / 6.0;
      if (glm::distance(faired, path[i]) > least_move &&
          !rules.rivers.nearest(faired, rules.abutment))
        path[i] = faired;
    }
  }
  return spans;
}

}  // namespace comarca
