#include "formats/raster/import.h"

#include "core/error.h"
#include "core/parallel.h"
#include "formats/raster/pictures.h"

namespace comarca {
namespace {

struct Heightmap {
  Grid<float> shares;
  std::optional<Range> metres;  ///< what 0 and 1 stand for, if the file says
  glm::dvec2 cell{0};
};

Elevation read_elevation(const ImportParams& import) {
  const std::string extension = extension_of(import.file.path);
  if (!fs::exists(import.file.path)) {
    throw InputError("import.file: there is no such file as " + import.file.path.string());
  }
  if (extension == ".png") return read_png_heights(import.file.path);
  if (extension == ".raw" || extension == ".r16")
    return read_raw(import.file.path, import.raw_width);
  if (extension == ".exr") return read_exr(import.file.path);
  if (extension == ".tif" || extension == ".tiff") return read_geotiff(import.file.path);
  throw InputError(import.file.path.string() +
                   " is not named as a PNG, RAW, R16, EXR or TIFF file");
}

/// Gives each sample without data the value of the land around it, from a pyramid of means.
void fill_voids(Grid<float>& grid) {
  const auto is_void = [](float value) { return !std::isfinite(value); };
  if (grid.size() == 1 || std::ranges::none_of(grid, is_void)) return;
  Grid<float> coarse =
      make_grid((grid.cols() + 1) / 2, (grid.rows() + 1) / 2, [&](int col, int row) {
        glm::vec2 sum(0);
        for (int i = 0; i < 4; ++i) {
          const float value = grid.clamped(2 * col + i % 2, 2 * row + i / 2);
          if (!is_void(value)) sum += glm::vec2(value, 1);
        }
        return sum.x / sum.y;
      });
  fill_voids(coarse);
  parallel_cells(grid.cols(), grid.rows(), [&](int col, int row) {
    if (is_void(grid(col, row)))
      grid(col, row) = bilinear(coarse, glm::dvec2(col, row) / 2.0 - 0.25);
  });
}

Heightmap read_heightmap(const ImportParams& import) {
  const Elevation elevation = read_elevation(import);
  Heightmap map{Grid<float>(elevation.cols, elevation.rows), {}, elevation.cell};
  std::ranges::copy(elevation.values, map.shares.begin());
  fill_voids(map.shares);
  const auto [lowest, highest] = std::ranges::minmax(map.shares);
  if (!std::isfinite(highest - lowest))
    throw InputError(import.file.path.string() + " holds no heights");

  // Integer formats are shares already, as by custom is a float image that stays within 0 to 1.
  if (lowest < 0 || highest > 1 || elevation.cell.x > 0) {
    const float span = std::max(highest - lowest, 1.0F);
    map.metres = {lowest, double(lowest) + span};
    for (float& value : map.shares) value = (value - lowest) / span;
  }
  if (import.smoothing > 0) {
    // No sample moves by more than the half step that rounding to 8 bits may have cost it.
    constexpr float half_step = 0.5F / 255;
    map.shares = map_grids(
        [&](float exact, float smooth) {
          return std::clamp(smooth, exact - half_step, exact + half_step);
        },
        map.shares, blurred(map.shares, import.smoothing));
  }
  return map;
}

/// Changes when the file or the way of reading it does.
Hash source_stamp(const ImportParams& import) {
  return key_of(file_stamp(import.file.path), import.raw_width, import.smoothing);
}

void keep(ImportParams& import, Heightmap map) {
  const Grid<float>& shares = map.shares;
  const std::string_view bytes(reinterpret_cast<const char*>(shares.data()),
                               shares.size() * sizeof(float));
  import.file.digest = key_of(shares.cols(), std::hash<std::string_view>()(bytes));
  import.file.stamp = source_stamp(import);
  import.heights = keyed(std::move(map.shares), import.file.digest);
}

}  // namespace

bool is_heightmap_name(const fs::path& file) {
  constexpr std::array extensions{".png", ".raw", ".r16", ".exr", ".tif", ".tiff"};
  return std::ranges::find(extensions, extension_of(file)) != extensions.end();
}

void adopt_heightmap(Recipe& recipe, const fs::path& file) {
  ImportParams import = recipe.import;
  import.file = {fs::absolute(file).lexically_normal()};
  Heightmap heightmap = read_heightmap(import);

  MapParams& map = recipe.map;
  const glm::dvec2 cells(heightmap.shares.cols() - 1, heightmap.shares.rows() - 1);
  const double longer = std::max(cells.x, cells.y);
  const double old_side = std::max(map.size.x, map.size.y);
  map.resolution = int(longer) + 1;
  map.size = heightmap.cell.x > 0 ? cells * heightmap.cell : cells / longer * old_side;
  recipe.erosion.valley_size = std::clamp(
      recipe.erosion.valley_size * std::sqrt(std::max(map.size.x, map.size.y) / old_side), 1.0,
      1e5);
  if (heightmap.metres) {
    map.floor = heightmap.metres->low;
    map.relief = heightmap.metres->high - heightmap.metres->low;
    recipe.water.sea_level = saturate(-map.floor / map.relief);
  }
  recipe.shape = {};
  keep(import, std::move(heightmap));
  recipe.import = import;
}

void load_import(ImportParams& import) {
  if (import.file.empty()) {
    import.heights = {};
  } else if (!import.heights || import.file.stamp != source_stamp(import)) {
    keep(import, read_heightmap(import));
  }
}

}  // namespace comarca
