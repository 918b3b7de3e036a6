// The numbers here are drawings: points in units of a tile's width, or of a figure's size, and
// colours. The light comes from the upper left.
#include "export/tiles/tile_figures.h"

namespace comarca {
namespace {

constexpr double line = 0.018;  // the width of outlines
constexpr Paint shadow = paint_of(0x102010, 0.22F);

/// Points that are given relative to a figure's foot, in units of its `size`.
Path placed(Path points, glm::dvec2 foot, glm::dvec2 size) {
  for (glm::dvec2& point : points) point = foot + point * size;
  return points;
}

/// A hill is only light and shade, so that it suits any ground.
void draw_hill(TileCanvas& canvas, glm::dvec2 foot, glm::dvec2 size, Paint shade) {
  constexpr int steps = 12;
  Path crest;
  for (int i = 0; i <= steps; ++i) {
    const double along = 2.0 * i / steps - 1;
    crest.emplace_back(along, -square(1 - along * along) * 0.6 - (1 - along * along) * 0.4);
  }
  Path lit(crest.begin(), crest.begin() + steps / 2 + 1);
  Path dark(crest.begin() + steps / 2, crest.end());
  for (Path* side : {&lit, &dark})
    side->insert(side == &lit ? side->end() : side->begin(), {{0.22, -0.5}, {0.05, 0.08}});
  std::swap(dark[0], dark[1]);
  canvas.polygon(paint_of(0xfffbd0, 0.3F), placed(lit, foot, size));
  canvas.polygon(shade, placed(dark, foot, size));
  const Path top = placed(crest, foot, size);
  canvas.fill({glm::vec3(shade), 0.45F}, [&](glm::dvec2 point) {
    double nearest = 1;
    for (int i = 1; i + 1 < steps; ++i)
      nearest = std::min(
          nearest,
          glm::distance(point, blend(top[i], top[i + 1], share_along(top[i], top[i + 1], point))));
    return nearest - line / 2;
  });
}

struct RockPaints {
  Paint lit;
  Paint shaded;
  Paint outline;
};

void draw_peak(TileCanvas& canvas, glm::dvec2 foot, glm::dvec2 size, const RockPaints& rock,
               bool is_snowy, Random& random) {
  const double lean = random.between(-0.12, 0.12);
  const glm::dvec2 summit(lean, -1);
  const glm::dvec2 left(-0.42 + lean / 2, -0.56);
  const glm::dvec2 right(0.38 + lean / 2, -0.6);
  const Path whole =
      placed({{-1, 0}, {-0.62, -0.42}, left, summit, right, {0.56, -0.5}, {1, 0}, {0.1, 0.12}},
             foot, size);
  canvas.polygon(rock.outline, whole, line);
  canvas.polygon(rock.lit, whole);
  canvas.polygon(
      rock.shaded,
      placed(
          {summit, right, {0.56, -0.5}, {1, 0}, {0.1, 0.12}, {0.24, -0.24}, {lean - 0.08, -0.55}},
          foot, size));
  if (!is_snowy) return;
  canvas.polygon(
      paint_of(0xfbfdff),
      placed({summit, {lean - 0.08, -0.55}, {-0.16, -0.4}, {-0.3, -0.56}, {-0.52, -0.42}, left},
             foot, size));
  canvas.polygon(
      paint_of(0xc4d4e6),
      placed({summit, right, {0.44, -0.42}, {0.26, -0.52}, {0.14, -0.36}, {lean - 0.08, -0.55}},
             foot, size));
}

void draw_mountain(TileCanvas& canvas, TileFigure figure, unsigned variant, Random& random) {
  constexpr RockPaints grey{paint_of(0xb3ab9c), paint_of(0x77736f), paint_of(0x4a4642)};
  constexpr RockPaints red{paint_of(0xd9a066), paint_of(0xa2663f), paint_of(0x6b4128)};
  const RockPaints& rock = figure == TileFigure::desert_mountain ? red : grey;
  const bool is_snowy = figure == TileFigure::snowy_mountain;
  const double side = variant % 2 == 0 ? 1 : -1;
  if (variant < 2) {
    draw_peak(canvas, {-0.06 * side, 0.2}, {0.4, 0.66}, rock, is_snowy, random);
    draw_peak(canvas, {0.2 * side, 0.3}, {0.24, 0.34}, rock, false, random);
  } else {
    draw_peak(canvas, {0.14 * side, 0.08}, {0.32, 0.5}, rock, is_snowy, random);
    draw_peak(canvas, {-0.1 * side, 0.3}, {0.35, 0.54}, rock, is_snowy, random);
  }
}

void draw_conifer(TileCanvas& canvas, glm::dvec2 foot, double size, bool is_snowy) {
  const Path half{{0, -1},      {0.2, -0.62},  {0.12, -0.62}, {0.3, -0.34},
                  {0.2, -0.34}, {0.38, -0.08}, {0, -0.08}};
  const Path right = placed(half, foot, {size, size});
  const Path left = placed(half, foot, {-size, size});
  canvas.box(paint_of(0x4d3520), foot - glm::dvec2(0.015, 0.04), foot + glm::dvec2(0.015, 0.01));
  for (const Path& side : {left, right}) canvas.polygon(paint_of(0x173826), side, line * 0.7);
  canvas.polygon(paint_of(is_snowy ? 0xe6f0f2 : 0x3f7d4a), left);
  canvas.polygon(paint_of(is_snowy ? 0x5d8a7c : 0x285c3a), right);
}

/// `crown` is its radii.
void draw_broadleaf(TileCanvas& canvas, glm::dvec2 foot, glm::dvec2 crown, Paint leaves) {
  const glm::dvec2 middle = foot - glm::dvec2(0, 0.05 + crown.x);
  const auto toned = [&](float factor) {
    return Paint(glm::min(glm::vec3(leaves) * factor, 255.0F), 1);
  };
  canvas.box(paint_of(0x5a3d22), {foot.x - 0.016, middle.y}, {foot.x + 0.016, foot.y});
  canvas.ellipse(toned(0.5F), middle, crown + line * 0.8);
  canvas.ellipse(toned(0.8F), middle, crown);
  canvas.ellipse(leaves, middle - crown * 0.18, crown * 0.78);
  canvas.ellipse(toned(1.22F), middle - crown * 0.36, crown * 0.36);
}

void draw_trees(TileCanvas& canvas, TileFigure figure, Random& random) {
  using enum TileFigure;
  const bool is_dense = figure == broadleaf_forest || figure == conifer_forest || figure == jungle;
  const Path feet = is_dense ? Path{{-0.15, -0.1}, {0.15, -0.11}, {-0.31, 0.13}, {0.31, 0.12},
                                    {0, 0.14},     {-0.17, 0.37}, {0.17, 0.38}}
                             : Path{{0.02, -0.04}, {-0.22, 0.22}, {0.2, 0.28}};
  for (glm::dvec2 foot : feet) {
    foot += glm::dvec2{random.between(-1, 1), random.between(-1, 1)} * (is_dense ? 0.025 : 0.07);
    const double size = random.between(0.9, 1.08);
    canvas.ellipse(shadow, foot + glm::dvec2(0.03, 0), {0.12, 0.04});
    if (figure == acacias) {
      draw_broadleaf(canvas, foot, glm::dvec2(0.14, 0.06) * size, paint_of(0x7f9a3e));
    } else if (figure == jungle || figure <= broadleaf_forest) {
      draw_broadleaf(canvas, foot, glm::dvec2(0.135, 0.125) * size,
                     paint_of(figure == jungle ? 0x2c8a4a : 0x549440));
    } else {
      draw_conifer(canvas, foot, 0.36 * size, figure == snowy_conifers);
    }
  }
}

void draw_fields(TileCanvas& canvas, unsigned variant, Random& random) {
  constexpr std::array crops{0xdfc25cU, 0xb4bf58U, 0xe8d384U, 0xb08d55U};
  constexpr double furrows = 13;  // along the tile
  const double skew = random.between(-0.12, 0.12);
  const glm::dvec2 split{random.between(-0.1, 0.1), random.between(-0.08, 0.08)};
  for (unsigned i = 0; i < crops.size(); ++i) {
    const glm::dvec2 way(i % 2 == 0 ? -1 : 1, i < 2 ? -1 : 1);
    const glm::dvec2 inner = split + way * 0.03;
    const glm::dvec2 outer =
        way * glm::dvec2{random.between(0.34, 0.42), random.between(0.28, 0.36)};
    Path plot{inner, {outer.x, inner.y}, outer, {inner.x, outer.y}};
    for (glm::dvec2& corner : plot) corner.y += skew * corner.x;
    canvas.polygon(paint_of(0x4f7434, 0.6F), plot, line);
    canvas.polygon(paint_of(crops[(i + variant) % crops.size()]), plot);
    canvas.fill(paint_of(0x60481c, 0.18F), [&](glm::dvec2 point) {
      const double across = way.x * way.y > 0 ? point.x : point.y - skew * point.x;
      return std::max(signed_distance(plot, point),
                      (std::abs(glm::fract(across * furrows) - 0.5) - 0.15) / furrows);
    });
  }
}

void draw_house(TileCanvas& canvas, glm::dvec2 foot, glm::dvec2 size, Paint roof) {
  const Path walls = placed({{-1, 0}, {-1, -0.55}, {1, -0.55}, {1, 0}}, foot, size);
  const Path top = placed({{-1.15, -0.52}, {-0.7, -1}, {0.7, -1}, {1.15, -0.52}}, foot, size);
  canvas.ellipse(shadow, foot + glm::dvec2(0.03, 0), {1.4 * size.x, 0.05});
  for (const Path& part : {walls, top}) canvas.polygon(paint_of(0x3c2a20), part, line);
  canvas.polygon(paint_of(0xf4e9cf), walls);
  canvas.polygon(roof, top);
  canvas.polygon(paint_of(0x4d3520),
                 placed({{-0.2, 0}, {-0.2, -0.36}, {0.2, -0.36}, {0.2, 0}}, foot, size));
}

void draw_tower(TileCanvas& canvas, glm::dvec2 foot, glm::dvec2 size) {
  const Path wall = placed({{-1, 0},
                            {-1, -1},
                            {-0.55, -1},
                            {-0.55, -0.88},
                            {-0.22, -0.88},
                            {-0.22, -1},
                            {0.22, -1},
                            {0.22, -0.88},
                            {0.55, -0.88},
                            {0.55, -1},
                            {1, -1},
                            {1, 0}},
                           foot, size);
  canvas.polygon(paint_of(0x34302e), wall, line);
  canvas.polygon(paint_of(0xdcd8ce), wall);
  canvas.polygon(paint_of(0x404858, 0.28F),
                 placed({{0.4, 0}, {0.4, -0.88}, {1, -0.88}, {1, 0}}, foot, size));
}

void draw_flag(TileCanvas& canvas, glm::dvec2 foot, double height, Paint cloth) {
  const Path flag = placed({{0, -1}, {0.62, -0.76}, {0, -0.52}}, foot, {height, height});
  canvas.box(paint_of(0x2a2420), foot - glm::dvec2(0.016, height), foot + glm::dvec2(0.016, 0));
  canvas.polygon(paint_of(0x2a2420), flag, line * 0.7);
  canvas.polygon(cloth, flag);
}

void draw_settlement(TileCanvas& canvas, TileFigure figure, unsigned variant) {
  constexpr Paint tiles = paint_of(0xc4553a);
  constexpr Paint thatch = paint_of(0xb98d45);
  const double side = variant % 2 == 0 ? 1 : -1;
  if (figure == TileFigure::farm) return draw_house(canvas, {0, 0.12}, {0.17, 0.3}, thatch);
  if (figure == TileFigure::castle) {
    draw_flag(canvas, {0, -0.2}, 0.28, paint_of(0xd63a32));
    draw_tower(canvas, {0, 0.2}, {0.14, 0.44});
    draw_tower(canvas, {0, 0.28}, {0.24, 0.24});
    for (const double x : {-0.29, 0.29}) draw_tower(canvas, {x, 0.3}, {0.1, 0.42});
    canvas.ellipse(paint_of(0x34302e), {0, 0.19}, {0.06, 0.06});
    return canvas.box(paint_of(0x34302e), {-0.06, 0.19}, {0.06, 0.28});
  }
  if (figure == TileFigure::town) {
    const Path spire{{-0.09, -0.22}, {0, -0.48}, {0.09, -0.22}};
    draw_tower(canvas, {0, 0.06}, {0.07, 0.32});
    canvas.polygon(paint_of(0x34302e), spire, line);
    canvas.polygon(paint_of(0x5d6f86), spire);
    for (const double x : {-0.26, 0.26}) draw_house(canvas, {x, 0.04}, {0.13, 0.25}, tiles);
  } else {
    draw_house(canvas, {0.03 * side, -0.02}, {0.14, 0.27}, tiles);
  }
  draw_house(canvas, {-0.19 * side, 0.25}, {0.14, 0.26}, variant < 2 ? thatch : tiles);
  draw_house(canvas, {0.18 * side, 0.3}, {0.14, 0.27}, tiles);
}

}  // namespace

void draw_figure(TileFigure figure, unsigned variant, TileCanvas& canvas) {
  using enum TileFigure;
  constexpr std::array<unsigned, start_colours> players{0xe0342c, 0x2f6fe0, 0xf2c618, 0xa03cc8,
                                                        0x18c8c0, 0xf07c18, 0xf48cc0, 0x26262c};
  Random random(mix(0, int(figure), variant));
  if (figure <= dunes) {
    const Paint shade = figure == dunes ? paint_of(0x8a5520, 0.3F) : paint_of(0x1f3018, 0.28F);
    const double side = variant % 2 == 0 ? 1 : -1;
    draw_hill(canvas, {0.1 * side, -0.03}, {random.between(0.3, 0.38), random.between(0.22, 0.28)},
              shade);
    draw_hill(canvas, {-0.09 * side, 0.3}, {random.between(0.3, 0.36), random.between(0.22, 0.28)},
              shade);
  } else if (figure <= desert_mountain) {
    draw_mountain(canvas, figure, variant, random);
  } else if (figure == fields) {
    draw_fields(canvas, variant, random);
  } else if (figure <= jungle) {
    draw_trees(canvas, figure, random);
  } else if (figure <= castle) {
    draw_settlement(canvas, figure, variant);
  } else {
    canvas.fill(paint_of(0xffffff),
                [](glm::dvec2 point) { return std::abs(glm::length(point) - 0.42) - 0.055; });
    canvas.fill(paint_of(players[variant]),
                [](glm::dvec2 point) { return std::abs(glm::length(point) - 0.42) - 0.03; });
    draw_flag(canvas, {-0.1, 0.3}, 0.6, paint_of(players[variant]));
  }
}

}  // namespace comarca
