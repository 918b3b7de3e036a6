#include "io/gis/import.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/climates.h"
#include "io/gis/heightmap.h"
#include "io/gis/true_scale.h"

namespace comarca {

namespace {

constexpr double widest_map = 1e6;         // metres
constexpr double greatest_relief = 20000;  // metres

/// A hash that changes whenever the files, or the keys for reading them, change.
Hash source_stamp(const ImportParams& import) {
  Hash stamp =
      key_of(file_stamp(import.file.path), utf8_of(import.file.path), import.values,
             import.first_row, import.raw_type, import.byte_order, import.raw_width, import.channel,
             import.no_data, import.crop_x.low, import.crop_x.high, import.crop_z.low,
             import.crop_z.high, import.reduce, import.smoothing, import.bed_depth);
  for (const SourceFile& tile : import.tiles)
    stamp = key_of(stamp, utf8_of(tile.path), file_stamp(tile.path));
  return stamp;
}

/// Moves a heightmap into `import`, keyed by a hash of its samples.
void store_heightmap(ImportParams& import, Heightmap map) {
  const Grid<float>& shares = map.shares;
  const std::string_view bytes(reinterpret_cast<const char*>(shares.data()),
                               shares.size() * sizeof(float));
  import.file.digest = key_of(shares.cols(), std::hash<std::string_view>()(bytes));
  import.file.stamp = source_stamp(import);
  import.heights = keyed(std::move(map.shares), import.file.digest);
  import.water = keyed(std::move(map.water), import.file.digest);
}

/// A RAW file does not record its width or row order. If it is part of a Comarca export, takes them
/// from the manifest and the import guide beside it.
void take_layout_from_export(ImportParams& import) {
  constexpr std::uintmax_t most_bytes = 64U << 20U;
  const fs::path& file = import.file.path;
  const std::optional<RawExportFiles> beside = raw_export_files(file);
  if (!beside || !fs::is_regular_file(beside->world_json) || !fs::is_regular_file(file)) return;
  const auto& [manifest, guide] = *beside;
  const auto world = nlohmann::json::parse(read_file(manifest, most_bytes), nullptr, false);
  const auto count = [&](const char* key) {
    return world.contains(key) && world[key].is_number_unsigned() ? world[key].get<std::uintmax_t>()
                                                                  : 0;
  };
  if (2 * count("columns") * count("rows") != fs::file_size(file)) return;
  if (count("columns") != count("rows")) import.raw_width = int(count("columns"));
  if (fs::is_regular_file(guide) && read_file(guide, most_bytes).starts_with("# Import into Unity"))
    import.first_row = FirstRow::south;
}

void check_extent(const ImportParams& import, const MapParams& map) {
  if (map.side() > widest_map || std::min(map.size.x, map.size.y) < 1) {
    throw InputError(fmt::format(
        "{} is {:.6g} by {:.6g} km, and a map is from 1 m to {} km wide. Keep a part with "
        "import.crop_x and import.crop_z, or scale it with import.cell_size",
        utf8_of(import.file.path), map.size.x / 1000, map.size.y / 1000, widest_map / 1000));
  }
  if (map.relief > greatest_relief || std::abs(map.floor) > greatest_relief) {
    throw InputError(
        fmt::format("{} runs from {:.6g} to {:.6g}, which cannot be metres. Set import.values to "
                    "feet or to shares, or name a void's value in import.no_data",
                    utf8_of(import.file.path), map.floor, map.floor + map.relief));
  }
}

}  // namespace

bool is_heightmap_name(const fs::path& file) { return height_format_of(file) != nullptr; }

std::optional<RawExportFiles> raw_export_files(const fs::path& heightmap) {
  if (heightmap.filename() != "height.raw" && heightmap.filename() != "height.r16") return {};
  const fs::path folder = heightmap.parent_path();
  return RawExportFiles{folder / "world.json", folder / "IMPORT.md"};
}

ImportParams with_files(ImportParams import, const std::vector<fs::path>& files) {
  if (!import.file.empty()) {
    ImportParams fresh;
    fresh.weight = import.weight;
    fresh.smoothing = import.smoothing;
    fresh.keep_shape = import.keep_shape;
    fresh.bed_depth = import.bed_depth;
    import = fresh;
  }
  if (import.values == SampleValues::simple) import.values = SampleValues::automatic;
  import.tiles.clear();
  std::set<fs::path> sorted;  // so that their order makes no difference, even where they overlap
  for (const fs::path& file : files) sorted.insert(fs::absolute(file).lexically_normal());
  for (const fs::path& file : sorted) import.tiles.push_back({file});
  import.file = import.tiles.front();
  import.tiles.erase(import.tiles.begin());
  take_layout_from_export(import);
  return import;
}

std::vector<std::string> adopt_heightmap(Recipe& recipe, ImportParams import) {
  check_limits(as_group(describe(import)), "import");
  Heightmap heightmap = read_heightmap(Mosaic(import));
  check_importable(heightmap, import.file.path);
  const MapParams before = recipe.map;
  MapParams map = before;
  const glm::dvec2 cells(heightmap.shares.cols() - 1, heightmap.shares.rows() - 1);
  const double longer = std::max(cells.x, cells.y);
  map.resolution = int(longer) + 1;
  map.size =
      heightmap.cell.x > 0 ? cells * heightmap.cell : glm::max(cells / longer * before.side(), 1.0);
  import.range = heightmap.metres.value_or(Range{0, 0});
  if (heightmap.metres) {
    map.floor = import.range.low;
    map.relief = import.range.high - import.range.low;
  }
  check_extent(import, map);

  recipe.map = map;
  // Valleys scale with the square root of the map's side, within the key's limits.
  recipe.erosion.valley_size =
      std::clamp(recipe.erosion.valley_size * std::sqrt(map.side() / before.side()), 1.0, 1e5);
  recipe.shape = {};
  // Presets with no `bed_depth`, such as those of version 1, do not look for water in the file.
  const bool is_surveyed = heightmap.metres && import.bed_depth > 0;
  if (heightmap.metres)
    recipe.water.sea_level =
        is_surveyed && !heightmap.has_sea ? 0 : saturate(-map.floor / map.relief);
  std::vector<std::string> notes = heightmap.notes;
  std::optional<double> latitude = heightmap.latitude;
  if (import.climate != ImportClimate::automatic) {
    dress_for(import.climate, recipe);
    latitude = nearest_latitude(import.climate, latitude.value_or(usual_latitude));
  } else if (is_surveyed && latitude) {
    dress_for(climate_at(*latitude), recipe);
    notes.push_back(fmt::format(
        "At latitude {:.0f}, its climate is taken to be {}. import.climate chooses another.",
        *latitude, name_of(climate_at(*latitude))));
  }
  if (is_surveyed) use_true_scale(recipe, before, latitude);
  store_heightmap(import, std::move(heightmap));
  recipe.import = std::move(import);
  return notes;
}

void load_import(Recipe& recipe) {
  ImportParams& import = recipe.import;
  if (import.file.empty()) {
    import.heights = {};
    import.water = {};
    return;
  }
  if (import.heights && import.file.stamp == source_stamp(import)) return;
  Heightmap heightmap = read_heightmap(Mosaic(import));
  const Range old = import.range;
  const Range now = heightmap.metres.value_or(old);
  if (old.high > old.low && (now.low != old.low || now.high != old.high)) {
    MapParams& map = recipe.map;
    const double exaggeration = map.relief / (old.high - old.low);
    const double sea = map.floor + recipe.water.sea_level * map.relief;
    map.floor += (now.low - old.low) * exaggeration;
    map.relief = (now.high - now.low) * exaggeration;
    check_extent(import, map);
    if (recipe.water.sea_level > 0)
      recipe.water.sea_level = saturate((sea - map.floor) / map.relief);
    import.range = now;
  }
  store_heightmap(import, std::move(heightmap));
}

}  // namespace comarca
