#include "export/map/chart.h"

#include <fmt/format.h>

#include "core/geometry/polygon.h"
#include "export/map/labels.h"
#include "world/sample/patch.h"

namespace comarca {
namespace {

constexpr Ink water_fill{{170, 205, 219}};
constexpr Ink water_line{{74, 128, 158}};
constexpr Ink black{{52, 44, 38}};

/// Shaded relief in the manner of Imhof: warm light from the north-west, cool shadows, and
/// elevation tints that grow paler with height.
Picture shade_relief(const SampledGround& ground, double relief) {
  constexpr float vertical_exaggeration = 1.3F;
  // The change in linear RGB for each unit of illumination above or below that of flat ground.
  constexpr glm::vec3 highlight_gain(0.5F, 0.42F, 0.22F);
  constexpr glm::vec3 shadow_gain(0.68F, 0.64F, 0.52F);
  const glm::vec3 light = glm::normalize(glm::vec3(-1, 1.25F, -1));
  const glm::vec3 lowland = to_linear({226, 229, 196});
  const glm::vec3 upland = to_linear({240, 228, 200});
  const glm::vec3 summit = to_linear({250, 247, 240});
  return map_grids(
      [&](float height, glm::vec2 gradient) {
        const float fraction = height / float(relief);
        const glm::vec3 tint = blend(blend(lowland, upland, smoothstep(0.1F, 0.45F, fraction)),
                                     summit, smoothstep(0.5F, 0.85F, fraction));
        const float lit = glm::dot(normal_of(vertical_exaggeration * gradient), light) - light.y;
        return to_pixel(tint * (1.0F + (lit > 0 ? highlight_gain : shadow_gain) * lit));
      },
      ground.height, ground.gradient);
}

/// Adds the layers of a map to a Chart, one for each call. Line widths are multiples of
/// `Chart::point`.
class ChartBuilder {
 public:
  ChartBuilder(const Region& region, const SampledGround& ground, Chart& chart)
      : region_(region),
        settlement_(region.settlement),
        ground_(ground),
        chart_(chart),
        point_(chart.point()) {}

  void fields() {
    // Maps a crop to its index in `kinds`.
    const auto tone = [](Crop crop) {
      if (crop == Crop::pasture || crop == Crop::meadow) return 0;
      if (crop == Crop::orchard || crop == Crop::vineyard || crop == Crop::garden) return 1;
      return crop == Crop::fallow ? 2 : 3;
    };
    const std::array<std::pair<const char*, Colour>, 4> kinds{{{"grass", {196, 218, 146}},
                                                               {"orchards", {160, 196, 120}},
                                                               {"fallow", {216, 184, 144}},
                                                               {"crops", {244, 220, 138}}}};
    for (int kind = 0; kind < std::ssize(kinds); ++kind) {
      MapLayer marks{kinds[kind].first,
                     {},
                     Ink{kinds[kind].second, 0.55F},
                     Ink{{120, 118, 76}, 0.5F},
                     0.55 * point_};
      for (const Parcel& parcel : settlement_.parcels) {
        if (tone(parcel.crop) == kind) add(parcel.outline, marks);
      }
      chart_.marks.push_back(std::move(marks));
    }
  }

  void woods() {
    constexpr float forest_edge_cover = 0.45F;  // the canopy cover at which forest is outlined
    const Field& canopy = region_.woods->canopy;
    const Grid<float> crowns =
        blurred(resample(canopy.values, canopy.lattice, ground_.lattice, Filter::linear), 3);
    chart_.marks.push_back({"woods", outlines(crowns, forest_edge_cover),
                            Ink{{104, 152, 88}, 0.46F}, Ink{{78, 118, 66}, 0.6F}, 0.7 * point_});
  }

  void contours(double interval) {
    constexpr int index_every = 5;  // every fifth contour is a heavier index contour
    const double floor = region_.recipe.map.floor;
    const Field smooth{ground_.lattice, blurred(ground_.height, 1)};
    const auto [lowest, highest] = std::ranges::minmax(smooth.values);
    std::array<MapLayer, 2> marks{
        {{"contours", {}, {}, Ink{{150, 108, 66}, 0.36F}, 0.6 * point_},
         {"index-contours", {}, {}, Ink{{140, 96, 56}, 0.55F}, 1.05 * point_}}};
    const Box inside{glm::dvec2(0.01), glm::dvec2(chart_.size) - 0.01};
    for (int step = floor_to_int((floor + lowest) / interval) + 1;
         step * interval < floor + highest; ++step) {
      for (const Path& ring : outlines(smooth.values, float(step * interval - floor))) {
        std::ranges::move(parts_within(closed(ring), inside),
                          std::back_inserter(marks[step % index_every == 0 ? 1 : 0].paths));
      }
    }
    std::ranges::move(marks, std::back_inserter(chart_.marks));
  }

  void water() {
    // Rivers are split into stretches by width class, which counts half points.
    std::map<int, MapLayer> rivers;
    for (const River& river : region_.terrain->rivers) {
      const auto class_of = [&](std::size_t i) {
        return int(2 * std::max(river.widths[i] * chart_.pixels_per_metre() / point_, 1.0));
      };
      for (std::size_t from = 0, to = 1; to < river.points.size(); ++to) {
        if (to + 1 < river.points.size() && class_of(to) == class_of(from)) continue;
        MapLayer& marks =
            rivers
                .try_emplace(
                    class_of(from),
                    MapLayer{"rivers", {}, {}, Ink{{96, 152, 184}}, 0.55 * class_of(from) * point_})
                .first->second;
        add(on_map(std::span(river.points).subspan(from, to - from + 1)), marks);
        from = to;
      }
    }
    for (auto& entry : rivers) chart_.marks.push_back(std::move(entry.second));
    const Grid<float> depth =
        make_grid(ground_.lattice.cols, ground_.lattice.rows, [&](int col, int row) {
          return std::max(region_.terrain->still_water_at(ground_.lattice.at(col, row)) -
                              ground_.height(col, row),
                          -2.0F);
        });
    chart_.marks.push_back({"water", outlines(depth, 0), water_fill, water_line, 1.1 * point_});
    // Two tints mark deeper water, from these depths as fractions of the relief.
    for (const float depth_fraction : {0.01F, 0.03F}) {
      chart_.marks.push_back({"deep-water",
                              outlines(depth, depth_fraction * float(region_.recipe.map.relief)),
                              Ink{{110, 162, 196}, 0.2F}});
    }
  }

  void roads_and_lanes() {
    MapLayer tracks{"tracks", {}, {}, Ink{{86, 66, 48}, 0.9F}, 0.9 * point_, 4 * point_};
    MapLayer lanes{"lanes", {}, {}, Ink{{253, 248, 228}}, 1.9 * point_};
    MapLayer roads{"roads", {}, {}, Ink{{214, 104, 72}}, 2.8 * point_};
    for (const Lane& lane : settlement_.lanes)
      add(on_map(lane.points), lane.paving == Paving::earth ? tracks : lanes);
    for (const Road& road : settlement_.roads) add(on_map(road.own()), roads);
    const auto casing = [&](const MapLayer& marks) {
      return MapLayer{
          marks.name + "-casing", marks.paths, {}, Ink{{86, 66, 48}}, marks.width + 1.3 * point_};
    };
    MapLayer bridges{"bridges", {}, {}, black, 5.4 * point_};
    for (const Bridge& bridge : settlement_.bridges) {
      if (bridge.kind != Bridge::Kind::ford) add(on_map(bridge.deck), bridges);
    }
    chart_.marks.insert(chart_.marks.end(),
                        {tracks, bridges, casing(lanes), casing(roads), lanes, roads});
  }

  /// Draws castles as symbols, and villages house by house or, at small scales, as dots.
  void settlements() {
    constexpr double house_scale = 0.15;  // points per metre above which houses are drawn
    const bool shows_houses = chart_.pixels_per_metre() > house_scale * point_ / chart_.scale;
    MapLayer houses{"buildings", {}, black, black, 0.35 * point_};
    MapLayer churches{"churches", {}, Ink{{150, 36, 34}}, Ink{{150, 36, 34}}, 0.8 * point_};
    MapLayer castles{"castles", {}, Ink{{150, 36, 34}}, Ink{paper_colour}, 1.1 * point_};
    for (const Village& village : settlement_.villages) {
      Path dot;
      for (int i = 0; i < 12; ++i)
        dot.push_back(on_map(village.position) + direction(i / 12.0) *
                                                     symbol_radius(village, chart_) /
                                                     chart_.pixels_per_metre());
      if (!shows_houses) add(dot, houses);
      for (const Building& building : village.buildings) {
        if (shows_houses)
          add(building.footprint(), building.kind == Building::Kind::church ? churches : houses);
      }
      for (const Fixture& fixture : village.fixtures) {
        const glm::dvec2 reach = on_map(fixture.to - fixture.from);
        if (fixture.kind == Fixture::Kind::jetty)
          add(oriented_box(on_map(fixture.from) + reach / 2.0, {glm::length(reach) / 2, 1.3},
                           glm::normalize(reach)),
              houses);
      }
    }
    // The castle symbol, a battlemented tower with a gate.
    const Path tower{{-7, 9},    {-5, -2},    {-8, -4},   {-8, -10}, {-4.5, -10}, {-4.5, -7},
                     {-1.7, -7}, {-1.7, -10}, {1.7, -10}, {1.7, -7}, {4.5, -7},   {4.5, -10},
                     {8, -10},   {8, -4},     {5, -2},    {7, 9},    {2, 9},      {2, 3.5},
                     {0, 2},     {-2, 3.5},   {-2, 9}};
    for (const Castle& castle : settlement_.castles) {
      Path symbol = tower;
      for (glm::dvec2& corner : symbol)
        corner = on_map(castle.position) + corner * (1.25 * point_ / chart_.pixels_per_metre());
      add(symbol, castles);
    }
    chart_.marks.insert(chart_.marks.end(), {houses, churches, castles});
  }

  void markers() {
    MapLayer diamonds{"markers", {}, Ink{marker_ink}, Ink{paper_colour}, 1.1 * point_};
    for (const Marker& marker : region_.markers) {
      Path diamond;
      for (int i = 0; i < 4; ++i)
        diamond.push_back(marker.place + direction(i / 4.0) * (marker_symbol_radius * point_ /
                                                               chart_.pixels_per_metre()));
      add(diamond, diamonds);
    }
    if (!diamonds.paths.empty()) chart_.marks.push_back(diamonds);
  }

  /// A filled vault at the mouth of each cave and tunnel, and an open one for each arch.
  void rock() {
    constexpr int vault_sides = 8;
    const double radius = marker_symbol_radius * point_ / chart_.pixels_per_metre();
    const auto vault = [&](glm::dvec2 place) {
      Path outline{place + glm::dvec2(0.8, 0.8) * radius, place + glm::dvec2(-0.8, 0.8) * radius};
      for (int i = 0; i <= vault_sides; ++i)
        outline.push_back(place + direction(0.5 + 0.5 * i / vault_sides) * (0.8 * radius));
      return outline;
    };
    MapLayer caves{"caves", {}, Ink{rock_ink}, Ink{paper_colour}, 1.1 * point_};
    MapLayer arches{"arches", {}, Ink{paper_colour}, Ink{rock_ink}, 2 * point_};
    for (const Passage& passage : region_.rock_sites->passages) {
      add(vault(on_map(passage.mouth().floor)), caves);
      if (passage.is_tunnel) add(vault(on_map(passage.corridors.front().back().floor)), caves);
    }
    for (const Arch& arch : region_.rock_sites->arches)
      add(vault((arch.line.front() + arch.line.back()) / 2.0), arches);
    for (const MapLayer& layer : {caves, arches}) {
      if (!layer.paths.empty()) chart_.marks.push_back(layer);
    }
  }

  /// Draws the frame, and a panel with a scale bar and a north arrow. Returns the panel's outline.
  Path legend(double interval) {
    constexpr int divisions = 4;
    const double metres = round_number(chart_.area.size().x / 5);
    const double length = metres * chart_.pixels_per_metre();
    const Box bounds = free_place_for(glm::dvec2(length, 0) + glm::dvec2(100, 74) * point_);
    const glm::dvec2 start = bounds.low + glm::dvec2(24, 36) * point_;
    const auto box = [](glm::dvec2 low, glm::dvec2 high) {
      return oriented_box((low + high) / 2.0, (high - low) / 2.0, {1, 0});
    };
    Path panel = box(bounds.low, bounds.high);
    chart_.marks.push_back({"panel", {panel}, Ink{paper_colour, 0.93F}, black, 0.8 * point_});
    MapLayer bar{"scale", {}, black};
    for (int i = 0; i < divisions; i += 2)
      bar.paths.push_back(box(start + glm::dvec2(length * i / divisions, 0),
                              start + glm::dvec2(length * (i + 1) / divisions, 6 * point_)));
    const glm::dvec2 north = start + glm::dvec2(length + 52 * point_, 0);
    bar.paths.push_back({north + glm::dvec2(0, -10) * point_, north + glm::dvec2(7, 24) * point_,
                         north + glm::dvec2(0, 16) * point_, north + glm::dvec2(-7, 24) * point_});
    chart_.marks.push_back(bar);
    chart_.marks.push_back(
        {"frame", {closed(box(start, start + glm::dvec2(length, 6 * point_)))}, {}, black, point_});
    chart_.marks.push_back(
        {"frame", {closed(box(glm::dvec2(0), chart_.size))}, {}, black, 5 * point_});
    const auto write = [&](std::string text, glm::dvec2 centre) {
      chart_.labels.push_back({std::move(text), centre, 13 * point_, black.colour});
    };
    write("0", start - glm::dvec2(0, 14 * point_));
    write(metres >= 1000 ? fmt::format("{:g} km", metres / 1000) : fmt::format("{:g} m", metres),
          start + glm::dvec2(length, -14 * point_));
    write(fmt::format("Contours every {:g} m", interval),
          start + glm::dvec2(length / 2, 22 * point_));
    write("N", north - glm::dvec2(0, 21 * point_));
    return panel;
  }

  /// The largest of 1, 2 and 5 times a power of ten that is at most `most`.
  static double round_number(double most) {
    double power = 1e-3;
    while (10 * power <= most) power *= 10;
    return power * (5 * power <= most ? 5 : 2 * power <= most ? 2 : 1);
  }

 private:
  /// The corner, or middle of the top or bottom edge, in which a panel of `size` pixels hides the
  /// fewest villages and castles. The south-west is preferred.
  Box free_place_for(glm::dvec2 size) const {
    const double margin = 20 * point_;
    const auto panel_at = [&](glm::dvec2 corner) {
      const glm::dvec2 low = margin + corner * (glm::dvec2(chart_.size) - size - 2 * margin);
      return Box{low, low + size};
    };
    const auto hidden_at = [&](glm::dvec2 corner) {
      const auto is_hidden = [&, panel = panel_at(corner).grown(margin)](glm::dvec3 position) {
        return panel.contains(chart_.pixel_of(on_map(position)));
      };
      return std::ranges::count_if(settlement_.villages, is_hidden, &Village::position) +
             std::ranges::count_if(settlement_.castles, is_hidden, &Castle::position);
    };
    constexpr std::array<glm::dvec2, 6> corners{
        {{0, 1}, {1, 1}, {0, 0}, {1, 0}, {0.5, 1}, {0.5, 0}}};
    return panel_at(std::ranges::min(corners, {}, hidden_at));
  }

  /// Adds a path given in metres to a layer, unless it lies off the map.
  void add(Path path, MapLayer& marks) const {
    constexpr double tolerance = 0.15;  // pixels
    if (!bounds_of(path).overlaps(chart_.area)) return;
    for (glm::dvec2& place : path) place = chart_.pixel_of(place);
    marks.paths.push_back(marks.fill ? std::move(path) : simplified(path, tolerance));
  }

  /// Traces the areas where `values` exceed `level`, in pixels, and drops the tiny ones.
  std::vector<Path> outlines(const Grid<float>& values, float level) const {
    constexpr double tolerance = 0.2;  // pixels
    constexpr double least_area = 14;  // square points
    std::vector<Path> rings;
    for (Path& ring : outlines_above({ground_.lattice, values}, level)) {
      for (glm::dvec2& place : ring) place = chart_.pixel_of(place);
      if (std::abs(area_of(ring)) > least_area * square(point_))
        rings.push_back(simplified(closed(ring), tolerance));
    }
    return rings;
  }

  const Region& region_;
  const Settlement& settlement_;
  const SampledGround& ground_;
  Chart& chart_;
  double point_;
};

}  // namespace

Chart draw_chart(const Region& region, const Box& area, int longest_side, Job& job, double scale) {
  constexpr int most_samples = 1025;
  constexpr double contours_in_the_relief = 18;
  const Lattice lattice = lattice_over(area, std::min(longest_side / 2 + 1, most_samples));
  const SampledGround ground = sample_ground(region, lattice.grown(2), job);
  const glm::dvec2 size = lattice.box().size();
  const double relief = region.recipe.map.relief;
  Chart chart{glm::max(glm::round(size * (longest_side / std::max(size.x, size.y))), 1.0),
              lattice.box(), scale,
              shade_relief(ground, relief).crop(2, 2, lattice.cols, lattice.rows)};
  const double interval = ChartBuilder::round_number(relief / contours_in_the_relief);
  ChartBuilder builder(region, ground, chart);
  builder.fields();
  builder.woods();
  builder.contours(interval);
  job.check();
  builder.water();
  builder.roads_and_lanes();
  builder.settlements();
  builder.markers();
  builder.rock();
  const Path panel = builder.legend(interval);
  place_labels(region, panel, chart);
  return chart;
}

}  // namespace comarca
