#include "export/map_picture.h"

#include "models/materials.h"

namespace comarca {
namespace {

const glm::vec3 road_colour = to_linear({170, 154, 124});
const glm::vec3 shallows = to_linear({84, 138, 146});
const glm::vec3 deeps = to_linear({34, 72, 106});
const glm::vec3 forest_colour = to_linear({48, 76, 44});

/// Draws an anti-aliased polyline, about a pixel wide at least. `radius` is its half-width in
/// metres.
void stroke(Picture& picture, const Lattice& lattice, std::span<const glm::dvec3> points,
            double radius, glm::vec3 colour) {
  Grid<float> coverage(lattice.cols, lattice.rows);
  const double reach = std::max(radius, 0.45 * lattice.spacing) + lattice.spacing / 2;
  sweep(
      points, lattice, [&](int /*segment*/) { return reach; },
      [&](int col, int row, const Projection& nearest) {
        coverage(col, row) = std::max(
            coverage(col, row), float(saturate((reach - nearest.distance) / lattice.spacing)));
      });
  for (int i = 0; i < coverage.size(); ++i) {
    if (coverage[i] > 0) picture[i] = to_pixel(blend(to_linear(picture[i]), colour, coverage[i]));
  }
}

/// One pixel of a tile's 16 by 16 sprite: waves, paving, a conifer, a tower, a house or furrows.
Rgba tile_pixel(Tile tile, int x, int y) {
  const float speckle = 0.9F + 0.2F * unit(mix(Hash(tile), x, y));
  const int off = std::abs(2 * x - 15) / 2;  // pixels from the vertical centre line
  Colour colour(150, 124, 88);
  if (tile == Tile::water) {
    colour = (x + 5 * (y / 4)) % 8 < 3 && y % 4 == 1 ? Colour(120, 170, 200) : Colour(58, 112, 160);
  } else if (tile == Tile::path) {
    colour =
        y % 4 == 0 || (x + 2 * (y / 4)) % 4 == 0 ? Colour(170, 162, 148) : Colour(214, 206, 190);
  } else if (tile == Tile::tree) {
    colour = y >= 13 && off == 0 ? Colour(84, 60, 40) : Colour(96, 120, 66);
    if (y < 13 && 2 * off <= y - y / 4 * 2 + y % 4)
      colour = x < 8 ? Colour(52, 104, 56) : Colour(36, 78, 46);
  } else if (tile == Tile::castle && off < 7 && y >= (off / 2 % 2 == 0 ? 2 : 5) && y < 15) {
    colour = off < 2 && y > 9 ? Colour(50, 40, 36) : Colour(236, 232, 224);
  } else if (tile == Tile::castle) {
    colour = {170, 52, 44};
  } else if (tile == Tile::house) {
    colour = {96, 120, 66};
    if (y >= 8 && y < 14 && off < 5)
      colour = off < 1 && y > 9 ? Colour(70, 50, 38) : Colour(232, 222, 198);
    if (y >= 2 && y < 8 && off < y - 1) colour = {168, 84, 56};
  } else if (tile == Tile::field) {
    colour = y % 4 == 0 ? Colour(168, 138, 66) : Colour(208, 180, 88);
  }
  return to_pixel(to_linear(colour) * speckle);
}

}  // namespace

Palette::Palette(const Recipe& recipe, double spacing)
    : road_edge_(std::min(float(spacing), 4.0F)) {
  for (std::size_t i = 0; i < recipe.layers.size(); ++i)
    colours_[i] = mean_colour(recipe.layers[i].look);
}

Rgba Palette::operator()(const Weights& weights, glm::vec2 to_road, Way way,
                         CropSample crop) const {
  glm::vec3 colour(0);
  for (int i = 0; i < max_layers; ++i) colour += colours_[i] * from_byte(weights[i]);
  return to_pixel(
      blend(crop_colour(crop, colour), road_colour,
            way.half_width > 0 ? saturate(0.5F - gap_to_way(to_road, way) / road_edge_) : 0));
}

Picture paint_map(const World& world, bool with_features) {
  const Region& region = world.region;
  const SampledGround& ground = *world.patch.ground;
  const Lattice& lattice = ground.lattice;
  constexpr float ambient = 0.35F;
  constexpr float sunlight = 1.15F;
  constexpr float forest_opacity = 0.9F;
  constexpr float half_deep = 10;  // metres of depth at which water is halfway to `deeps`
  const glm::vec3 sun = glm::normalize(glm::vec3(-1, 1.3F, -1));
  const Field& canopy = region.woods->canopy;
  Picture picture = map_grids(
      [&](Rgba bare, float forest, glm::vec2 gradient, float depth, float height) {
        if (!with_features && height >= region.terrain->sea_level) depth = 0;
        const float light = ambient + sunlight * saturate(glm::dot(normal_of(gradient), sun));
        const glm::vec3 land =
            blend(to_linear(bare), forest_colour, forest_opacity * forest) * light;
        return to_pixel(depth > 0 ? blend(shallows, deeps, depth / (depth + half_deep)) : land);
      },
      map_grids(Palette(region.recipe, lattice.spacing), *world.patch.weights, ground.to_road,
                ground.ways, ground.crops),
      resample(canopy.values, canopy.lattice, lattice, Filter::linear), ground.gradient,
      ground.water_depth, ground.height);
  if (!with_features) return picture;

  for (const River& river : region.terrain->rivers)
    stroke(picture, lattice, river.points, 0, shallows);
  for (const Road& road : region.settlement->roads) {
    stroke(picture, lattice, road.own(), 0, to_linear({232, 214, 170}));
  }
  // Villages and castles are rimmed dots, whose size is relative to the picture's width.
  for (const Village& village : region.settlement->villages) {
    const double radius =
        lattice.spacing * lattice.cols / 400 * (2 + std::sqrt(village.houses) / 4);
    stroke(picture, lattice, std::array{village.position, village.position},
           radius + lattice.spacing, to_linear({60, 40, 30}));
    stroke(picture, lattice, std::array{village.position, village.position}, radius,
           to_linear({244, 222, 150}));
  }
  for (const Castle& castle : region.settlement->castles) {
    const std::array dot{castle.position, castle.position};
    const double radius = std::max(castle.radius, lattice.spacing * lattice.cols / 80);
    stroke(picture, lattice, dot, radius + lattice.spacing, glm::vec3(1));
    stroke(picture, lattice, dot, radius, to_linear({196, 48, 40}));
  }
  return picture;
}

Picture paint_heights(const SampledGround& ground, double relief, int longest_side) {
  const Lattice small = lattice_over(ground.lattice.box(), longest_side);
  return map_grids([&](float height) { return Rgba(Colour(to_byte(height / float(relief))), 255); },
                   resample(ground.height, ground.lattice, small, Filter::linear));
}

Picture paint_tileset() {
  return make_grid(tile_pixels * int(tile_names.size()), tile_pixels, [](int x, int y) {
    return tile_pixel(Tile(x / tile_pixels), x % tile_pixels, y);
  });
}

Picture paint_tiles(const Grid<Tile>& tiles) {
  const Picture tileset = paint_tileset();
  const int step = std::max(tiles.cols(), tiles.rows()) > 256 ? 4 : 1;  // keeps it a usable texture
  const int size = tile_pixels / step;
  return make_grid(tiles.cols() * size, tiles.rows() * size, [&](int x, int y) {
    return tileset(int(tiles(x / size, y / size)) * tile_pixels + x % size * step, y % size * step);
  });
}

}  // namespace comarca
