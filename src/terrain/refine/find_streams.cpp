// A stream begins where drainage area times the square of the slope passes a threshold (Montgomery
// and Dietrich 1988). Its width grows as the square root of that area (Leopold and Maddock 1953).
#include "terrain/refine/find_streams.h"

#include "noise/patches.h"
#include "terrain/base/valleys.h"
#include "terrain/erosion/slopes.h"
#include "terrain/hydrology/stream_tree.h"
#include "terrain/refine/crests.h"
#include "terrain/refine/floodplains.h"
#include "terrain/refine/slumps.h"
#include "terrain/water/rivers.h"

namespace comarca {
namespace {

/// The level of the river, lake or sea on each cell, or `no_water`.
Grid<float> water_levels(const StreamSite& site) {
  constexpr double river_cells = 0.5;  // from the water's edge
  const Lattice& lattice = site.height.lattice;
  return map_grids(
      [sea = site.sea_level](float ground, float lake, Bank bank) {
        const float still = std::max(lake, sea);
        return std::max(ground < still ? still : no_water, bank.surface);
      },
      site.height.values, site.lake_level,
      nearest_banks(site.rivers, lattice, river_cells * lattice.spacing));
}

/// `Streams::room`. It fades toward lakes, which would leak through a cut in their rims.
Grid<float> room_to_cut(const StreamSite& site, const Drainage& drainage, Grid<float> levels) {
  constexpr float lakeside_grade = 0.5F;
  constexpr float usable_share = 0.85F;  // of the height above the water
  constexpr float ample = 1e3F;          // metres
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i)
    levels[drainage.order[i]] = levels[drainage.receiver[drainage.order[i]]];
  Grid<float> room = map_grids(
      [=, sea = site.sea_level](float ground, float level, float lake) {
        return lake > no_water
                   ? 0
                   : std::clamp(usable_share * (ground - std::max(level, sea)), 0.0F, ample);
      },
      site.height.values, levels, site.lake_level);
  return limit_rise(std::move(room), lakeside_grade * float(site.height.lattice.spacing));
}

/// What the shape of a stream follows from.
struct Slopes {
  Grid<float> grade;       ///< rise over run
  Grid<float> hollowness;  ///< metres under the surrounding ground
  Grid<float> least_area;  ///< cells
};

Slopes survey(const StreamSite& site) {
  constexpr float densest_heads = 2.6F;   // cells that a head drains, on steep, weak rock
  constexpr float head_contrast = 10;     // how many times more it drains in the strongest rock
  constexpr float plain_contrast = 2.5F;  // and on level ground
  constexpr float steep_grade = 0.4F;
  constexpr float floor_contrast = 6;
  const Field& height = site.height;
  const Grid<float> around = smoothed(height.values, 1);
  Slopes slopes{
      make_grid(around.cols(), around.rows(),
                [&](int col, int row) {
                  return glm::length(gradient_at(around, col, row, height.lattice.spacing));
                }),
      map_grids([](float here, float mean) { return std::max(mean - here, 0.0F); }, height.values,
                around),
      {}};
  slopes.least_area = map_grids(
      [](float grade, float weak, float floor) {
        return densest_heads * blend(1.0F, head_contrast, square(1 - weak)) *
               blend(1.0F, plain_contrast, square(saturate(1 - grade / steep_grade))) *
               blend(1.0F, floor_contrast, floor);
      },
      slopes.grade, site.weakness, site.sediment);
  return slopes;
}

/// The sections of one stream at one node.
struct StreamShape {
  CrossSection valley;
  CrossSection channel;
  float water;  ///< metres: half the width of its brook; 0 if it is dry
};

/// `flow` is the area in square metres that would give the stream's water under the usual rain.
/// The noises run from -1 to 1.
StreamShape shape_at(const StreamSite& site, const Slopes& slopes, const StreamNode& node,
                     float flow, float depth_noise, float width_noise) {
  // In cells.
  constexpr float gully_depth = 0.55F;  // of a full-grown one, on steep, weak rock
  constexpr float crease_reach = 1.1F;
  constexpr float widest_gully = 2.6F;

  constexpr float crease_gain = 0.6F;  // on the hollowness
  constexpr float grown_areas = 9;  // a gully is half grown when it drains this many heads' areas
  constexpr float strong_share = 0.4F;  // of that depth, in the strongest rock
  constexpr float plain_share = 0.8F;   // and on level ground
  constexpr float floor_share = 0.15F;  // and on a floor
  constexpr float depth_contrast = 0.8F;
  constexpr float side_grade = 0.36F;
  constexpr float plain_side_grade = 0.1F;
  // A channel's size is that at which it drains 1 square kilometre.
  constexpr float channel_depth = 1.3F;  // metres
  constexpr float bank_grade = 0.8F;
  constexpr float width_contrast = 1.5F;
  constexpr float least_channel = 1200;  // square metres
  constexpr float first_water = 0.5F;    // of a brook's width, at its spring
  const auto cell = float(site.height.lattice.spacing);
  const float heads = std::max(node.area / slopes.least_area[node.cell] - 1, 0.0F);
  const float grown = node.previous == node.next ? 0 : std::sqrt(heads / (heads + grown_areas));
  const float floor = site.sediment[node.cell];
  const float steep = saturate(2 * slopes.grade[node.cell]);
  const float gully = gully_depth * cell * grown *
                      blend(strong_share, 1.0F, site.weakness[node.cell]) *
                      blend(plain_share, 1.0F, steep) * blend(1.0F, floor_share, floor) *
                      (1 + depth_contrast * depth_noise);
  const float depth =
      gully + crease_gain * slopes.hollowness[node.cell] * saturate(3 * grown) * (1 - floor);

  const float root_km = std::sqrt(node.area) * cell / 1000;
  const float bed = float(site.unit_width * brook_share / 2) * root_km;
  const float trench = channel_depth * std::sqrt(root_km) * (1 + depth_contrast * depth_noise) *
                       smoothstep(least_channel / 2, 2 * least_channel, node.area * cell * cell) *
                       saturate(3 * grown);
  const float widening =
      1 + square(std::max(width_contrast * (width_noise + 0.3F), 0.0F)) * blend(0.5F, 1.0F, floor);
  const float wet = flow / float(site.brook_area);
  // A dry channel on a slope is a plain V.
  const float level_bed = std::max(widening * floor, saturate(wet));
  return {
      {depth, 0,
       std::min(std::max(depth / blend(plain_side_grade, side_grade, steep), crease_reach * cell),
                widest_gully * cell)},
      {trench, bed * level_bed,
       bed * level_bed + widening * trench / blend(bank_grade / 2, bank_grade, floor)},
      wet < 1 ? 0
              : bed * std::min(std::sqrt(flow / node.area) / cell, 1.0F) *
                    std::min(first_water * wet, 1.0F)};
}

/// Averages the sections along each stream, so that beds do not step up and down.
void even_out(const StreamTree& nodes, std::vector<StreamShape>& shapes) {
  constexpr float memory = 0.55F;
  for (int i = 0; i < std::ssize(nodes); ++i) {
    CrossSection& valley = shapes[i].valley;
    if (nodes[i].previous == i) {
      valley = {0, 0, valley.reach / 2};
      shapes[i].channel.depth = 0;
      continue;
    }
    const CrossSection& above = shapes[nodes[i].previous].valley;
    valley = {blend(valley.depth, above.depth, memory), 0,
              blend(valley.reach, above.reach, memory)};
  }
}

/// Beside a channel on a valley floor, adds the low bench that it has swept out. `swing` and `size`
/// are noise at the reach's two ends, from -1 to 1.
void add_inset_floodplain(Reach reach, glm::vec2 swing, glm::vec2 size, Reaches& channels) {
  constexpr float depth_share = 0.55F;  // of the channel's
  constexpr float widest = 3.5F;        // half widths of the channel
  constexpr float bank = 1.5F;          // metres
  const glm::dvec2 across =
      perpendicular(reach.to - reach.from) / (glm::distance(reach.from, reach.to) + 1e-6);
  const auto widen = [&](glm::dvec2& place, CrossSection& section, int end) {
    const float share = saturate(0.4F - size[end]);
    const float half_width = widest * share * section.reach;
    place += across * double(swing[end] * half_width);
    section = {depth_share * section.depth, half_width, half_width + bank};
  };
  widen(reach.from, reach.upper, 0);
  widen(reach.to, reach.lower, 1);
  channels.add(reach);
}

/// `Streams::wander`, on ground of these grades.
Grid<float> wander_on(const Grid<float>& grades) {
  constexpr float winding_grade = 0.05F;  // channels wind freely on gentler ground
  constexpr float straight_grade = 0.4F;
  constexpr float least_wander = 0.35F;
  return map_grids(
      [](float grade) {
        return blend(least_wander, 1.0F, smoothstep(straight_grade, winding_grade, grade));
      },
      grades);
}

}  // namespace

Streams find_streams(const StreamSite& site, const Lattice& kept, Seed seed) {
  constexpr double depth_cells = 14;  // the wavelength at which depths vary
  constexpr double width_cells = 5;
  constexpr float least_cut = 0.03F;       // metres
  constexpr float sharpest_brink = 0.75F;  // `Reach::rounding` in weak rock
  const Lattice& lattice = site.height.lattice;
  seed = mix(seed, "streams");
  Grid<float> levels = water_levels(site);
  Mask outlets = find_outlets(site.height.values, no_water);
  outlets = map_grids(
      [](std::uint8_t rim, float level) { return std::uint8_t(rim != 0 || level > no_water); },
      outlets, levels);
  Drainage drainage;
  Slopes slopes;
  side_by_side([&] { drain(site.height.values, outlets, make_flow_bias(lattice, seed), drainage); },
               [&] { slopes = survey(site); });
  const auto kept_of = [&](Grid<float> grid) { return Field{lattice, std::move(grid)}.crop(kept); };
  Streams streams{seed,
                  {kept, site.height.crop(kept)},
                  {},
                  kept_of(site.weakness),
                  {},
                  Reaches(kept),
                  Reaches(kept),
                  Reaches(kept),
                  Reaches(kept),
                  Reaches(kept),
                  Reaches(kept)};

  const auto trace = [&] {
    const StreamTree nodes = trace_streams(drainage, slopes.least_area);
    const Grid<float> flows = site.runoff.empty() ? drainage.area : gather(drainage, site.runoff);
    const Grid<float> noise = sample_patches(depth_cells * lattice.spacing, seed, lattice, 2);
    const Grid<float> widths =
        sample_patches(width_cells * lattice.spacing, mix(seed, "widths"), lattice);
    std::vector<StreamShape> shapes(nodes.size());
    std::ranges::transform(nodes, shapes.begin(), [&](const StreamNode& node) {
      return shape_at(site, slopes, node, flows[node.cell] * float(square(lattice.spacing)),
                      noise[node.cell], widths[node.cell]);
    });
    even_out(nodes, shapes);
    const auto place_of = [&](int node) {
      return lattice.at(0, 0) + glm::dvec2(nodes[node].place) * lattice.spacing;
    };
    for (int i = 0; i < std::ssize(nodes); ++i) {
      const int next = nodes[i].next;
      const glm::dvec2 from = place_of(i);
      const glm::dvec2 to = place_of(next);
      if (next == i || !kept.box().grown(2 * lattice.spacing).contains(from)) continue;
      const StreamShape& upper = shapes[i];
      // A tributary keeps its own size up to the confluence.
      const StreamShape& lower =
          nodes[next].previous == i && nodes[next].next != next ? shapes[next] : upper;
      if (lower.valley.depth > least_cut)
        streams.valleys.add({from, to, upper.valley, lower.valley,
                             blend(1.0F, sharpest_brink, site.weakness[nodes[i].cell])});
      if (lower.channel.depth > least_cut)
        streams.channels.add(
            {from, to, upper.channel, lower.channel, 1 - site.sediment[nodes[i].cell]});
      if (site.sediment[nodes[i].cell] > 0)
        add_inset_floodplain({from, to, upper.channel, lower.channel, 0},
                             {widths[nodes[i].cell], widths[nodes[next].cell]},
                             {noise[nodes[i].cell], noise[nodes[next].cell]}, streams.channels);
      const auto water = [](const StreamShape& shape) {
        return CrossSection{shape.water + brook_margin, 0, shape.water + brook_margin};
      };
      if (lower.water > 0) streams.brooks.add({from, to, water(upper), water(lower), 0});
    }
  };
  side_by_side(trace, [&] {
    add_crests(streams);
    streams.room = kept_of(room_to_cut(site, drainage, std::move(levels)));
    streams.wander = kept_of(wander_on(slopes.grade));
  });
  const Field floors{lattice, site.sediment};
  for (const River& river : site.rivers) add_floodplain(river, floors, seed, streams.floodplains);
  add_slumps(streams);
  for (Reaches* many : {&streams.valleys, &streams.channels, &streams.crests})
    many->shrink_to_fit();
  return streams;
}

}  // namespace comarca
