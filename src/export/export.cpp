#include "export/export.h"

#include <fmt/format.h>

#include "analysis/features.h"
#include "analysis/notes.h"
#include "core/base/assets.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "export/destination.h"
#include "export/engine_lattice.h"
#include "export/engine_limits.h"
#include "export/kit/kit.h"
#include "export/lettering.h"
#include "export/live.h"
#include "export/map/chart.h"
#include "export/targets/targets.h"
#include "export/tile_contents.h"
#include "io/pictures/pictures.h"
#include "io/raster/png.h"
#include "world/bounded.h"

namespace comarca {
namespace {

/// The request's cache, or a new one that is large enough for passes, bands and tiles to share most
/// of their work.
std::shared_ptr<TileCache> cache_for(const Recipe& recipe, const ExportRequest& request) {
  constexpr std::size_t least_bytes = 512U << 20U;
  if (request.cache) return request.cache;
  const glm::dvec2 tile =
      request.window.value_or(recipe.map.box()).size() / glm::dvec2(request.tiles);
  return std::make_shared<TileCache>(std::max(least_bytes, cache_budget_for(recipe, tile)));
}

std::set<std::string> chosen_parts(const ExportRequest& request) {
  auto [usual, all] = parts_of(request.target);
  if (request.only.empty()) return {usual.begin(), usual.end()};
  all.insert(all.begin(), usual.begin(), usual.end());
  std::vector<std::string> valid = all;
  valid.emplace_back("all");
  for (const std::string& name : request.only) {
    if (std::ranges::count(valid, name) == 0) reject_name("--only", name, valid);
  }
  const std::vector<std::string>& names =
      std::ranges::count(request.only, "all") > 0 ? all : request.only;
  return {names.begin(), names.end()};
}

Box chosen_area(const Recipe& recipe, const ExportRequest& request) {
  const Box area = request.window.value_or(recipe.map.box());
  if (!(area.size().x >= 0.01 && area.size().y >= 0.01)) {
    throw InputError("--window: the width and depth must be at least 0.01 m");
  }
  check_inside(recipe, area, "--window");
  return area;
}

/// The heights that the heightmap spans: 0 to the relief, widened to whole metres where a brush in
/// `area` goes beyond that. All tiles share it.
Range height_range(const Recipe& recipe, const Box& area, Generator& generator, Job& job) {
  constexpr int samples_across = 12;  // a stroke's width
  constexpr int most_samples = 512;   // across a long stroke
  constexpr int group_samples = 256;
  constexpr double margin = 0.02;  // of the excess, for what lies between the samples
  Range range{0, recipe.map.relief};
  const auto may_pass = [](StrokeKind kind) {
    return kind == StrokeKind::raise || kind == StrokeKind::lower || kind == StrokeKind::flatten;
  };
  Strokes strokes = recipe.shown_edits(may_pass);
  const Strokes revisions = recipe.revisions.shown(may_pass).repeated(recipe.map.period(), area);
  for (int i = 0; i < revisions.size(); ++i) strokes.push_back(revisions[i]);
  // Small strokes that lie together are sampled together, at a spacing that suits them all.
  std::map<std::tuple<double, double, double>, Box> groups;
  for (int i = 0; i < strokes.size(); ++i) {
    if (!strokes[i].box.overlaps(area)) continue;
    const Box box = strokes[i].box.clipped(area);
    const double finest = std::max(box.size().x, box.size().y) / most_samples;
    const double spacing = std::ldexp(
        1.0, std::ilogb(std::max(
                 std::min(strokes[i].width / samples_across, recipe.map.solve_lattice().spacing),
                 finest)));
    const glm::dvec2 block = glm::floor(box.low / (group_samples * spacing));
    Box& group = groups.try_emplace({spacing, block.y, block.x}, box).first->second;
    group = group.joined(box);
  }
  std::optional<Region> region;
  for (const auto& [key, box] : groups) {
    job.check();
    if (!region || recipe.map.endless)
      region =
          generator.solve(recipe, recipe.map.endless ? box.snapped(recipe.map.side() / 2) : area,
                          Effort::bare, job);
    const auto [lowest, highest] = std::ranges::minmax(
        sample_heights(region->ground_source, lattice_around(box, std::get<0>(key))));
    if (lowest < 0) range.low = std::min(range.low, std::floor(lowest * (1 + margin)) - 1);
    if (highest > float(recipe.map.relief))
      range.high =
          std::max(range.high, std::ceil(highest + margin * (highest - recipe.map.relief)) + 1);
  }
  return range;
}

Solver solver_of(const Recipe& recipe, Generator& generator, Job& job) {
  return [&](const Box& area, Effort effort) { return generator.solve(recipe, area, effort, job); };
}

/// The notes on what an export has written.
std::vector<std::string> notes_on_export(const ExportFolder& all, Generator& generator) {
  const Recipe& recipe = all.recipe;
  const bool has_trees =
      (all.wants("trees") || all.wants("objects") || all.wants("kit")) && !plants_by_area(recipe);
  std::vector<std::string> notes = engine_limit_notes(all);
  std::ranges::move(
      recipe.map.endless
          ? notes_within(recipe, all.lattice.box(), generator, all.job)
          : notes_on(all.solve(all.lattice.box(), has_trees ? Effort::full : Effort::bare),
                     all.job),
      std::back_inserter(notes));
  return notes;
}

void write_land(const ExportFolder& out, const std::optional<KitAssets>& assets) {
  if (out.wants("cells")) write_cells_json(out);
  if (assets) write_kit(out, *assets);
  switch (out.request.target) {
    case Target::generic: return write_generic(out);
    case Target::unity: return write_unity(out);
    case Target::unreal: return write_unreal(out);
    case Target::godot: return write_godot(out);
    case Target::blender: return write_blender(out);
    case Target::tiled: return write_tiled(out);
  }
}

/// Calls `write_rest`, and writes features.json if it is wanted. Much of that listing is serial, so
/// it is made meanwhile.
void write_features_beside(const ExportFolder& out, const std::function<void()>& write_rest) {
  if (!out.wants("features")) return write_rest();
  const Region region = out.solve(out.lattice.box(), Effort::bare);
  std::string features;
  side_by_side(write_rest, [&] { features = features_json(region, out.lattice.box()); });
  out.write("features.json", features);
}

void write_target(const ExportFolder& out, const std::optional<KitAssets>& assets) {
  write_world_json(out);
  if (out.request.target != Target::generic) write_import_guide(out);
  write_features_beside(out, [&] { write_land(out, assets); });
}

/// Writes the scripts and project files that assemble the export in the engine, once for all tiles.
void write_scripts(const ExportFolder& all) {
  const Target target = all.request.target;
  if (target == Target::unity) write_unity_project(all);
  if (target == Target::godot) write_godot_project(all);
  if (!all.wants("kit")) return;
  if (target == Target::unreal)
    all.write("import_comarca.py", assets().at("engines/unreal/import_comarca.py"));
  if (target == Target::blender)
    all.write("build_scene.py", assets().at("engines/blender/build_scene.py"));
}

}  // namespace

fs::path ExportRequest::folder_of(glm::ivec2 index) const {
  return tiles == glm::ivec2(1) ? folder : folder / fmt::format("tile_{}_{}", index.x, index.y);
}

std::string ExportReport::summary(const fs::path& folder) const {
  std::string written = fmt::format("Wrote {} files to {}", files.size(), folder.string());
  if (kept_tiles == 0) return written;
  return fmt::format("{}, and kept {} unchanged {}", written, kept_tiles,
                     kept_tiles == 1 ? "tile" : "tiles");
}

Lattice plan_lattice(const Recipe& recipe, const ExportRequest& request,
                     std::vector<std::string>& notes) {
  const Box area = chosen_area(recipe, request);
  const Lattice plain = recipe.map.lattice_for(area, recipe.map.resolution);
  const glm::ivec2 cells(plain.cols - 1, plain.rows - 1);
  const glm::ivec2 tiles = request.tiles;
  if (glm::any(glm::lessThan(tiles, glm::ivec2(1))) ||
      glm::any(glm::greaterThan(tiles, glm::min(cells, 256)))) {
    throw InputError(fmt::format("--tiles must be from 1x1 to {}x{}", std::min(cells.x, 256),
                                 std::min(cells.y, 256)));
  }
  const glm::dvec2 tile_size = area.size() / glm::dvec2(tiles);
  const double most = widest_solve(recipe);
  if (std::max(tile_size.x, tile_size.y) > most) {
    throw InputError(
        fmt::format("--window: at most {:.10g} m a side are solved at once with map.grid at {}; "
                    "cut a larger window with --tiles",
                    most, recipe.map.grid));
  }
  return engine_lattice(request, area, plain, notes);
}

Parts parts_of(Target target) {
  switch (target) {
    case Target::generic:
      return {{"height", "layers", "water", "trees", "objects", "features", "masks", "cover",
               "biomes", "fields", "holes", "rock", "cells"},
              {"exr", "geotiff", "raw", "normal", "colour", "kit"}};
    case Target::unity:
      return {{"height", "layers", "trees", "cover", "features", "holes", "kit"}, {}};
    case Target::unreal: return {{"height", "layers", "trees", "features", "holes", "kit"}, {}};
    case Target::godot: return {{"height", "layers", "trees", "features", "kit"}, {}};
    case Target::blender: return {{"height", "water", "features", "trees", "kit"}, {"obj"}};
    case Target::tiled: break;
  }
  return {{"tiles", "cells"}, {}};
}

ExportReport export_world(const Recipe& recipe, const ExportRequest& request, Job& job) {
  if (request.folder.empty()) throw InputError("the export has no folder");
  if (request.height_bits != 16 && request.target != Target::generic) {
    throw InputError("--bits 8 is only for a generic export: engines would show its steps");
  }
  if (request.is_live) return export_live(recipe, request, job);
  ExportReport report;
  const std::set<std::string> asked = chosen_parts(request);
  const Lattice whole = plan_lattice(recipe, request, report.notes);
  const glm::ivec2 tiles = request.tiles;
  if (request.tile && glm::clamp(*request.tile, glm::ivec2(0), tiles - 1) != *request.tile) {
    throw InputError(fmt::format("--tile must be from 0,0 to {},{}", tiles.x - 1, tiles.y - 1));
  }

  Generator generator(cache_for(recipe, request));
  Destination destination(recipe, request, asked, job);
  const std::set<std::string>& parts = destination.parts();
  StagedFiles& files = destination.files();
  const ExportFolder all{recipe,
                         request,
                         parts,
                         whole,
                         request.folder,
                         solver_of(recipe, generator, job),
                         files,
                         job,
                         height_range(recipe, whole.box(), generator, job)};
  std::optional<KitAssets> assets;
  if (all.wants("kit")) {
    ExportFolder shared = all;
    shared.folder = folder_of_kit_assets(request);
    assets = write_kit_assets(shared);
    destination.claim(request.folder);
  }

  const glm::ivec2 cells(whole.cols - 1, whole.rows - 1);
  for (int i = 0; i < tiles.x * tiles.y; ++i) {
    ExportFolder out = all;
    out.tile = {i % tiles.x, i / tiles.x};
    if (request.tile && *request.tile != out.tile) continue;
    const glm::ivec2 first = cells * out.tile / tiles;
    const glm::ivec2 count = cells * (out.tile + 1) / tiles - first + 1;
    out.lattice = whole.part(first.x, first.y, count.x, count.y);
    out.folder = request.folder_of(out.tile);
    if (tiles != glm::ivec2(1) &&
        destination.keep_if_unchanged(out.folder, contents_fingerprint(out))) {
      ++report.kept_tiles;
      write_features_beside(out, [] {});
    } else {
      write_target(out, assets);
    }
    destination.claim(out.folder);
  }
  write_scripts(all);
  destination.claim(request.folder);
  std::ranges::move(notes_on_export(all, generator), std::back_inserter(report.notes));
  job.check();
  destination.commit(report);
  return report;
}

std::vector<std::string> export_map(const Recipe& recipe, const std::optional<Box>& window,
                                    int longest_side, const fs::path& file, Job& job) {
  const std::string format = extension_of(file);
  if (format != ".png" && format != ".svg")
    throw InputError("-o: the map's name must end in .png or .svg");
  const Box area = chosen_area(recipe, {.folder = {}, .window = window});
  if (std::max(area.size().x, area.size().y) > widest_solve(recipe)) {
    throw InputError(fmt::format("--window: a map shows at most {:.10g} m a side of this world",
                                 widest_solve(recipe)));
  }
  check_writable(file);
  const Region region = Generator().solve(recipe, area, Effort::full, job);
  const Chart chart =
      job.timed("mapping", [&] { return draw_chart(region, area, longest_side, job); });
  const std::string bytes = job.timed("writing", [&] {
    return format == ".svg" ? chart_svg(chart) : encode_png(paint_chart(chart));
  });
  job.check();
  write_file(file, bytes);
  std::vector<std::string> notes = notes_on(region, job);
  for (const Label& label : chart.labels) {
    if (format == ".png" && !can_write(label.text))
      notes.push_back(
          fmt::format("The font lacks some letters of '{}'. An SVG map keeps them.", label.text));
  }
  return notes;
}

void export_heightmap(const Recipe& recipe, const Box& area, const fs::path& file, int bits,
                      Job& job) {
  const ExportRequest request{.folder = file.parent_path(), .height_bits = bits};
  Generator generator(cache_for(recipe, {}));
  StagedFiles files;
  ExportFolder out{recipe,
                   request,
                   {},
                   recipe.map.lattice_for(area, recipe.map.resolution),
                   request.folder,
                   solver_of(recipe, generator, job),
                   files,
                   job,
                   height_range(recipe, area, generator, job)};
  RasterPass pass(out, out.lattice);
  add_height_png(pass, file.filename().string());
  pass.run();
  files.commit();
}

}  // namespace comarca
