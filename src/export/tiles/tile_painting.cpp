#include "export/tiles/tile_painting.h"

#include "export/tiles/tile_figures.h"

namespace comarca {
namespace {

/// In the order of `TileGround`.
constexpr std::array<unsigned, tile_ground_names.size()> ground_colours{
    0x2f6a9a, 0x4a97bd, 0xe6cb8a, 0xc9bb62, 0xa9bf62, 0x84b356,
    0x4f9a4c, 0x6c9466, 0x749c62, 0xa3a688, 0xeef3f7};
constexpr Paint shallow_water = paint_of(ground_colours[int(TileGround::sea)]);

/// The geometry of a tile and its neighbours, in the coordinates of a canvas.
class TileShape {
 public:
  explicit TileShape(const Tileset& tileset)
      : is_hex_(tileset.shape == CellShape::hex),
        pitch_(double(tileset.row_pitch) / tileset.tile_size.x) {
    const double tip = 0.5 * tileset.tile_size.y / tileset.tile_size.x;
    outline_ = is_hex_ ? Path{{0, -tip}, {0.5, -tip / 2}, {0.5, tip / 2},
                              {0, tip},  {-0.5, tip / 2}, {-0.5, -tip / 2}}
                       : Path{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    steps_ = is_hex_ ? Path{{1, 0},  {0.5, pitch_},   {-0.5, pitch_},
                            {-1, 0}, {-0.5, -pitch_}, {0.5, -pitch_}}
                     : Path{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  }

  /// The middles of the neighbours that are in `sides`.
  Path neighbours(Sides sides) const {
    Path chosen;
    for (; sides != 0; sides &= sides - 1) chosen.push_back(steps_[std::countr_zero(sides)]);
    return chosen;
  }

  double distance(glm::dvec2 point) const { return signed_distance(outline_, point); }

  /// The distance to those neighbours, with the corners between them rounded.
  double distance_to(const Path& middles, glm::dvec2 point) const {
    constexpr double rounding = 0.3;
    double nearest = 1;
    for (const glm::dvec2 middle : middles) {
      const double one = distance(point - middle);
      nearest = std::min(nearest, one) -
                square(std::max(rounding - std::abs(nearest - one), 0.0)) / (4 * rounding);
    }
    return nearest;
  }

  /// Waves from about -1 to 1 that repeat from tile to tile, so that all edges drawn with them
  /// meet.
  double waves(glm::dvec2 point) const {
    const double down = point.y / pitch_;
    const double along = point.x - (is_hex_ ? down / 2 : 0);
    return 0.5 * sin_turns(2 * along + down + 0.1) + 0.4 * sin_turns(along - 2 * down + 0.35) +
           0.25 * sin_turns(3 * along + 4 * down);
  }

 private:
  bool is_hex_;
  double pitch_;
  Path outline_;
  Path steps_;
};

/// Plain colour, with a few waves, tufts or specks.
void draw_ground(TileGround ground, unsigned variant, TileCanvas& canvas) {
  const bool is_water = ground <= TileGround::sea;
  canvas.fill(paint_of(ground_colours[int(ground)]), [](glm::dvec2 /*point*/) { return -1; });
  Random random(mix(1, int(ground), variant));
  for (unsigned i = 0; i < (is_water ? variant / 2 + variant % 2 : 7); ++i) {
    const glm::dvec2 place =
        glm::dvec2{random.between(-1, 1), random.between(-1, 1)} * (is_water ? 0.26 : 0.38);
    if (is_water) {
      canvas.fill(paint_of(0xffffff, 0.16F), [&](glm::dvec2 point) {
        point -= place;
        return std::max(std::abs(point.y - 0.018 * sin_turns(6 * point.x)) - 0.012,
                        std::abs(point.x) - 0.15);
      });
    } else if (ground == TileGround::wetland && i % 2 == 0) {
      canvas.ellipse(shallow_water, place * 0.8, {0.11, 0.035});
    } else {
      canvas.ellipse(i % 3 == 0 ? paint_of(0xffffe0, 0.14F) : paint_of(0x203820, 0.09F), place,
                     {0.05, 0.02});
    }
  }
}

/// The distance to the middle line of a river or a road. One that only passes through is a curve.
auto course_to(const Path& neighbours, double sway) {
  constexpr int steps = 10;
  std::vector<Path> branches;
  for (std::size_t i = 0; i < (neighbours.size() > 1 ? neighbours.size() - 1 : 1); ++i) {
    // Each branch joins the neighbour that lies most nearly opposite, so that it leaves at an
    // angle.
    const glm::dvec2 from = neighbours[i] / 2.0;
    const glm::dvec2 to =
        neighbours.size() == 1
            ? glm::dvec2(0)
            : std::ranges::min(std::span(neighbours).subspan(i + 1), {}, [&](glm::dvec2 other) {
                return glm::dot(other, from);
              }) / 2.0;
    Path& branch = branches.emplace_back(Path{from * 2.0});
    for (int step = 0; step <= steps; ++step) {
      const double t = double(step) / steps;
      branch.push_back(from * square(1 - t) + to * square(t) +
                       perpendicular(to - from) * (sway * sin_turns(t) * t * (1 - t)));
    }
    branch.push_back(to * 2.0);
  }
  return [branches](glm::dvec2 point) {
    double nearest = 1;
    for (const Path& branch : branches) {
      for (std::size_t i = 1; i < branch.size(); ++i)
        nearest = std::min(
            nearest, glm::distance(point, blend(branch[i - 1], branch[i],
                                                share_along(branch[i - 1], branch[i], point))));
    }
    return nearest;
  };
}

/// Fills bands round what `distance` measures, each to its half width.
template <class Distance>
void draw_bands(std::initializer_list<std::pair<Paint, double>> bands, Distance distance,
                TileCanvas& canvas) {
  for (const auto& band : bands)
    canvas.fill(band.first, [&](glm::dvec2 point) { return distance(point) - band.second; });
}

}  // namespace

Picture paint_tile(const BoardTile& tile, const Tileset& tileset) {
  using enum BoardTile::Role;
  const TileShape shape(tileset);
  TileCanvas canvas(tileset.tile_size);
  const Path neighbours = tile.role >= river ? shape.neighbours(tile.form) : Path();
  const auto to_edge = [&](glm::dvec2 point) {
    return shape.distance_to(neighbours, point) + 0.04 * shape.waves(point);
  };
  switch (tile.role) {
    case ground: draw_ground(TileGround(tile.kind), tile.form, canvas); break;
    case figure: draw_figure(TileFigure(tile.kind), tile.form, canvas); break;
    case river: draw_bands({{shallow_water, 0.085}}, course_to(neighbours, 0.4), canvas); break;
    case road:
      draw_bands({{paint_of(0x6d5334), 0.062}, {paint_of(0xe3cc9c), 0.04}},
                 course_to(neighbours, 0), canvas);
      break;
    case coast:
      draw_bands({{paint_of(0x8fd0dc, 0.45F), 0.36},
                  {paint_of(0xeaf7f7), 0.26},
                  {paint_of(0xe9d9a2), 0.23}},
                 to_edge, canvas);
      break;
    case fringe: {
      const unsigned colour = ground_colours[tile.kind];
      draw_bands({{paint_of(colour, TileGround(tile.kind) == TileGround::sea ? 0.45F : 0), 0.3},
                  {paint_of(colour), 0.13}},
                 to_edge, canvas);
    }
  }
  // Tiles overlap a little, so that no gap shows between hexagons.
  const double overlap = canvas.pixel_size() / 2;
  return canvas.picture([&](glm::dvec2 point) { return shape.distance(point) <= overlap; });
}

Picture paint_tile_sheet(const Tileset& tileset) {
  const auto count = int(tileset.tiles.size());
  const glm::ivec2 size = tileset.tile_size;
  Picture sheet(tileset_columns * size.x, (count + tileset_columns - 1) / tileset_columns * size.y,
                Rgba(0));
  parallel_for(count, [&](int id) {
    sheet.paste(paint_tile(tileset.tiles[id], tileset), id % tileset_columns * size.x,
                id / tileset_columns * size.y);
  });
  return sheet;
}

Picture paint_board(const Board& board, int longest_side) {
  const CellGrid& grid = board.grid;
  const Tileset tileset(grid.shape);
  const std::vector<TileLayer> layers = choose_tiles(board, tileset);
  const bool is_hex = grid.shape == CellShape::hex;
  const glm::ivec2 pitch(tileset.tile_size.x, tileset.row_pitch);
  const glm::ivec2 size = glm::ivec2(grid.cols - 1, grid.rows - 1) * pitch + tileset.tile_size +
                          glm::ivec2(is_hex ? pitch.x / 2 : 0, 0);
  const int step = (std::max(size.x, size.y) + longest_side - 1) / longest_side;

  std::vector<bool> is_used(tileset.tiles.size());
  for (const TileLayer& layer : layers) {
    for (const int id : layer.tiles) {
      if (id >= 0) is_used[id] = true;
    }
  }
  std::vector<Picture> tiles(is_used.size());
  parallel_for(int(tiles.size()), [&](int id) {
    if (is_used[id]) tiles[id] = paint_tile(tileset.tiles[id], tileset);
  });

  // Each pixel of the board at full size lies in one cell, or at a border in two that look alike.
  const auto colour_at = [&](glm::ivec2 pixel) {
    for (const int row : {pixel.y / pitch.y, pixel.y / pitch.y - 1}) {
      const int across = pixel.x - (is_hex && row % 2 != 0 ? pitch.x / 2 : 0);
      const glm::ivec2 inside(across % pitch.x, pixel.y - row * pitch.y);
      if (row < 0 || row >= grid.rows || across < 0 || across / pitch.x >= grid.cols ||
          inside.y >= tileset.tile_size.y)
        continue;
      glm::vec4 colour(0);
      for (const TileLayer& layer : layers) {
        const int id = layer.tiles[row * grid.cols + across / pitch.x];
        if (id < 0) continue;
        const Rgba over = tiles[id](inside.x, inside.y);
        colour = blend(colour, glm::vec4(glm::vec3(over), 255), from_byte(over.a));
      }
      if (colour.a > 0) return colour;
    }
    return glm::vec4(0);
  };
  return make_grid(size.x / step + 1, size.y / step + 1, [&](int col, int row) {
    glm::vec4 sum(0);
    for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
      sum += colour_at(glm::ivec2(col, row) * step + corner * (step / 2));
    return Rgba(sum / 4.0F + 0.5F);
  });
}

}  // namespace comarca
