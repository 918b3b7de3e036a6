#include <fmt/format.h>
#include <png.h>

#include "analysis/seeds.h"
#include "app/process.h"
#include "bench/bench.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "export/contact_sheet.h"
#include "export/export.h"
#include "io/raster/png.h"
#include "io/recipe/recipe_file.h"
#include "viewer/render/scene/scene_data.h"

namespace comarca::bench {
namespace {

World fresh(const Recipe& recipe, Effort effort, int samples) {
  Job job;
  return Generator().generate(recipe, effort, samples, job);
}

void noise() {
  Grid<float> values(1025, 1025);
  for (const NoiseType type : {NoiseType::perlin, NoiseType::simplex}) {
    const bool perlin = type == NoiseType::perlin;
    const NoiseParams params{.type = type, .scale = 256, .octaves = 8, .persistence = 0.5};
    with_threads(1, [&] {
      speed_up(fmt::format("{} fBm, 1025², 8 octaves, one thread", perlin ? "Perlin" : "Simplex"),
               "stb", race(15, [&] {
                 fill_noise(params, 1, {1, 1025, 1025}, values);
               }));
    });
  }
}

void objects(Recipe recipe) {
  recipe.scatter = {{"stones", {}, {.density = 750, .where = {}}},
                    {"logs", {}, {.density = 20, .where = {}}}};
  Job job;
  World world = Generator().generate(recipe, Effort::full, recipe.map.resolution, job);
  std::size_t count = 0;
  const auto all = race(5, [&] {
    count = ObjectScatterer().objects_on(world.region, *world.patch.ground, job)[0].size();
  });
  in_stb(fmt::format("Scattering {} objects, with their survey", count), all);
  ObjectScatterer scatterer;
  scatterer.scatter(world.region, world.box(), job);
  in_stb("After a slider of another rule moves", race(9, [&] {
           ++world.region.recipe.scatter[1].scattering.density;
           scatterer.scatter(world.region, world.box(), job);
         }));
}

void viewer(const Recipe& recipe) {
  // Textures are made once in a process, so only the first launch is a true one.
  in_stb("Launch to the first scene of `default`, drawing aside", race(1, [] {
           pack_scene(fresh(preset("default"), Effort::preview, preview_samples), nullptr);
         }));
  const auto thumbnail = [&](int seed) {
    make_thumbnail(world_of_seed(recipe, seed, Effort::thumbnail, *std::make_unique<Job>()));
  };
  in_stb("The gallery's first thumbnail", race(7, [&] { thumbnail(1); }));
  in_stb("16 thumbnails", race(5, [&] { parallel_for(16, thumbnail); }));
}

void design(Recipe recipe) {
  recipe.sketch = read_recipe(COMARCA_SOURCE "/docs/examples/valley.json").recipe.sketch;
  Job job;
  Generator previews;
  in_stb("Preview after a sketched point moves", race(15, [&] {
           Stroke ridge = recipe.sketch[0];
           ridge.points[0].x += 5;
           recipe.sketch.replace(0, ridge);
           previews.generate(recipe, Effort::preview, preview_samples, job);
         }));

  recipe.sketch = {};
  Random random(1);
  std::vector<Stroke> strokes;
  while (strokes.size() < 5000) {
    const glm::dvec2 start{random.between(0, 4000), random.between(0, 4000)};
    const auto kind = StrokeKind(int(StrokeKind::raise) + random.below(8));
    strokes.push_back({kind,
                       {start, start + glm::dvec2(30, 10), start + glm::dvec2(50, 40)},
                       {kind == StrokeKind::flatten ? 100.0 : 3.0},
                       40,
                       0.5,
                       kind == StrokeKind::paint ? "rock" : ""});
  }
  Stroke stroke{StrokeKind::raise, {{2000, 2000}}, {10}, 120};
  strokes.push_back(stroke);
  recipe.edits = Strokes(strokes);
  Generator generator;
  const auto frame = [&] {
    stroke.points.push_back(stroke.points.back() + glm::dvec2(8, 3));
    recipe.edits.replace(recipe.edits.size() - 1, stroke);
    validate(recipe);
    return generator.generate(share(recipe), Effort::full, 1025, job);
  };
  SceneData scene = pack_scene(frame(), nullptr);
  in_stb("A brush's frame, with 5000 strokes", race(9, frame));
  scene = pack_scene(frame(), nullptr);
  in_stb("The same, packed for drawing", race(9, [&] { scene = pack_scene(frame(), &scene); }));
}

void villages(const std::string& name) {
  Recipe recipe = preset(name);
  Job job;
  Generator generator;
  const auto solve = [&] {
    recipe.villages.leeway += 0.01;  // reruns the villages and their fields
    generator.solve(recipe, recipe.map.box(), Effort::bare, job);
  };
  solve();
  in_stb(fmt::format("The villages, lanes and fields of `{}`", name), race(9, solve));
}

void life(Recipe recipe) {
  Job job;
  Generator generator;
  recipe.trees.density = 0;  // or `count` would not be read
  recipe.trees.count *=
      int(1 + 200000 /
                  generator.solve(recipe, recipe.map.box(), Effort::full, job).woods->trees.size());
  std::size_t trees = 0;
  const Race all = race(7, [&] {
    recipe.roads.width += 0.01;  // reruns every stage after the water
    trees = generator.solve(recipe, recipe.map.box(), Effort::full, job).woods->trees.size();
  });
  in_stb(fmt::format("Castles, roads, villages, forests and {} trees", trees), all);
  int round = 0;
  const auto plant = [&](int attempts) {
    recipe.trees.count = attempts + ++round;  // never found in the cache
    generator.solve(recipe, recipe.map.box(), Effort::full, job);
  };
  growth("10 times the trees", race(
                                   5, [&] { plant(1900000); }, [&] { plant(190000); }));
}

void sampling(const Recipe& recipe) {
  const Region region = fresh(recipe, Effort::bare, 2).region;
  const auto sample = [&](int samples) {
    const Lattice lattice = lattice_over(recipe.map.box(), samples);
    const int across = (samples - 1) / 256;
    parallel_for(across * across, [&](int i) {
      Job job;
      sample_weights(
          region,
          sample_ground(region, lattice.part(i % across * 256, i / across * 256, 257, 257), job));
    });
  };
  const auto on = [&](int threads) {
    return [&, threads] { with_threads(threads, [&] { sample(2049); }); };
  };
  speed_up("Sampling patches on two threads", "one", race(5, on(2), on(1)));
  growth("16 times the samples", race(
                                     3, [&] { sample(4097); }, [&] { sample(1025); }));
}

void files(Recipe recipe) {
  constexpr int side = 4097;
  const fs::path folder = fs::temp_directory_path() / fmt::format("comarca-bench-{}", process_id());
  in_stb("Godot export at 1025², with its scene", race(3, [&] {
           export_world(recipe, {folder, Target::godot}, *std::make_unique<Job>());
         }));
  Recipe endless = preset("endless");
  endless.map.resolution = 513;
  in_stb("An 8 km window of `endless` at 513²", race(3, [&] {
           export_world(endless, {.folder = folder, .window = Box{{0, 0}, {8000, 8000}}},
                        *std::make_unique<Job>());
         }));
  recipe.map.resolution = side;

  const Grid<std::uint16_t> samples =
      map_grids([&](float h) { return std::uint16_t(h / recipe.map.relief * 65535); },
                fresh(recipe, Effort::bare, side).patch.ground->height);
  const auto ours = [&] {
    const auto writer = open_png(folder / "ours.png", {side, side, 1, 16});
    for (int row = 0; row < side; ++row) writer->write(samples.row(row).data());
    writer->finish();
  };
  const auto defaults = [&] {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = image.height = side;
    image.format = PNG_FORMAT_LINEAR_Y;
    png_image_write_to_file(&image, (folder / "defaults.png").string().c_str(), 0, samples.data(),
                            0, nullptr);
  };
  const Race result = race(3, ours, defaults);
  speed_up("Writing a 4097² 16-bit PNG", "libpng's defaults", result);
  const double size =
      double(fs::file_size(folder / "ours.png")) / double(fs::file_size(folder / "defaults.png"));
  fmt::print("| Its size | | {:.3f} times theirs |\n", size);
  fs::remove_all(folder);
}

}  // namespace

void land() {
  print_heading();
  for (const std::string name : {"default", "default@2"}) {
    const Recipe recipe = preset(name);
    in_stb(fmt::format("Preview of `{}` after a slider moves", name),
           race(15, [&] { fresh(recipe, Effort::preview, preview_samples); }));
    in_stb(fmt::format("The whole `{}` world at 1025²", name),
           race(7, [&] { fresh(recipe, Effort::full, 1025); }));
  }
  for (const std::string wrap : {"x", "both"}) {
    Recipe wrapped = preset("default");
    wrapped.map.wrap = wrap == "x" ? Wrap::x : Wrap::both;
    growth(fmt::format("`default` with `map.wrap={}`, against a bounded map", wrap),
           race(
               7, [&] { fresh(wrapped, Effort::full, 1025); },
               [] { fresh(preset("default"), Effort::full, 1025); }));
  }
}

void generation() {
  print_heading();
  print_row("One stb", race(5, one_stb, [] {}).milliseconds, "");
  const Recipe recipe = preset("default");
  noise();
  viewer(recipe);
  design(recipe);
  life(recipe);
  objects(recipe);
  villages("default");
  villages("farmland");
  sampling(recipe);
  files(recipe);
}

}  // namespace comarca::bench
