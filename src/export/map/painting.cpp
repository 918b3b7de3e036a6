// The map's rasteriser.
#include "core/geometry/polygon.h"
#include "export/lettering.h"
#include "export/map/chart.h"

namespace comarca {
namespace {

/// The lattice of pixel centres.
Lattice pixel_lattice(glm::ivec2 size) { return lattice_from({0.5, 0.5}, size, 1); }

/// Composites an ink over a pixel. Blends in sRGB, as SVG does.
void apply_ink(Rgba& pixel, Ink ink, float coverage) {
  pixel = Rgba(blend(glm::vec3(pixel), glm::vec3(ink.colour), coverage * ink.opacity) + 0.5F, 255);
}

std::vector<Path> dashes_of(const Path& path, double dash) {
  constexpr std::size_t steps_per_dash = 3;
  const Path points = respaced(path, dash / steps_per_dash);
  std::vector<Path> dashes;
  for (std::size_t i = 0; i + steps_per_dash < points.size(); i += 2 * steps_per_dash) {
    dashes.emplace_back(&points[i], &points[i + steps_per_dash] + 1);
  }
  return dashes;
}

/// Rasterises one layer into `picture`, which holds only the rows of `band`.
void paint_layer(const MapLayer& marks, const Lattice& band, Picture& picture) {
  const auto apply = [&](Ink ink, const Grid<float>& coverage) {
    for (int i = 0; i < coverage.size(); ++i) {
      if (coverage[i] > 0) apply_ink(picture[i], ink, coverage[i]);
    }
  };
  Grid<float> filled(band.cols, band.rows);
  Grid<float> stroked = filled;
  const double reach = marks.width / 2 + 0.5;
  const auto trace = [&](const Path& line) {
    sweep(
        at_height(line, 0), band, [&](int /*segment*/) { return reach; },
        [&](int col, int row, const Projection& to) {
          stroked(col, row) =
              std::max(stroked(col, row), float(std::min({reach - to.distance, marks.width, 1.0})));
        });
  };
  for (const Path& path : marks.paths) {
    const auto [first, end] = band.span_of(bounds_of(path).grown(reach));
    if (first.x >= end.x || first.y >= end.y) continue;
    if (marks.line && marks.dash > 0) std::ranges::for_each(dashes_of(path, marks.dash), trace);
    if (marks.line && marks.dash == 0) trace(marks.fill ? closed(path) : path);
    if (!marks.fill) continue;
    const Grid<float> distances =
        signed_distances(path, band.part(first.x, first.y, end.x - first.x, end.y - first.y), 0.5);
    for (int i = 0; i < distances.size(); ++i) {
      float& coverage = filled(first.x + i % distances.cols(), first.y + i / distances.cols());
      coverage = std::abs(coverage - (0.5F - distances[i]));  // the even-odd rule
    }
  }
  if (marks.fill) apply(*marks.fill, filled);
  if (marks.line) apply(*marks.line, stroked);
}

/// Rasterises the text at twice its size, then rotates and slants it into place over a halo.
void paint_label(const Label& label, Picture& picture) {
  constexpr double italic_slant = 0.2;  // horizontal shear
  constexpr float halo_opacity = 0.85F;
  constexpr float halo_gain = 7;      // hardens the blurred text into an outline
  constexpr float text_gain = 1.15F;  // makes up for the softening by resampling
  constexpr double oversampling = 2;
  const double size = oversampling * label.size;
  const glm::dvec2 extent(text_width(label.text, size) + 2 * size, 2 * size);
  const Grid<float> letters =
      rasterise_text(label.text, size, {size, size * (1 + baseline_drop)}, extent);
  const Grid<float> halo = blurred(letters, std::max(round_to_int(size / 16), 1));
  const Lattice pixels = pixel_lattice({picture.cols(), picture.rows()});
  pixels.for_each_in(bounds_of(label.outline()).grown(label.size / 2), [&](int col, int row) {
    const glm::dvec2 offset = (pixels.at(col, row) - label.centre) * oversampling;
    const double down = cross(label.along, offset);
    const glm::dvec2 cell =
        glm::dvec2(glm::dot(offset, label.along) + (label.italic ? italic_slant * down : 0), down) +
        extent / 2.0;
    apply_ink(picture(col, row), {paper_colour, halo_opacity},
              saturate(halo_gain * bilinear(halo, cell)));
    apply_ink(picture(col, row), {label.colour}, saturate(text_gain * bilinear(letters, cell)));
  });
}

}  // namespace

Picture paint_chart(const Chart& chart) {
  constexpr int band_rows = 128;
  const Grid<glm::vec4> relief =
      map_grids([](Rgba pixel) { return glm::vec4(pixel); }, chart.relief);
  const glm::dvec2 cells_per_pixel =
      glm::dvec2(relief.cols() - 1, relief.rows() - 1) / glm::dvec2(chart.size);
  Picture picture = make_grid(chart.size.x, chart.size.y, [&](int col, int row) {
    return Rgba(bilinear(relief, (glm::dvec2(col, row) + 0.5) * cells_per_pixel) + 0.5F);
  });
  parallel_blocks(chart.size.y, band_rows, [&](int begin, int end) {
    Picture band = picture.crop(0, begin, chart.size.x, end - begin);
    for (const MapLayer& marks : chart.marks)
      paint_layer(marks, pixel_lattice(chart.size).part(0, begin, band.cols(), band.rows()), band);
    picture.paste(band, 0, begin);
  });
  for (const Label& label : chart.labels) paint_label(label, picture);
  return picture;
}

}  // namespace comarca
