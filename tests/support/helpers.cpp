#include "support/helpers.h"

#include <fmt/format.h>

#include <random>
#include <regex>
#include <sstream>

#include "analysis/notes.h"
#include "io/gis/import.h"
#include "io/raster/png.h"

namespace comarca {

Recipe recipe_of(const std::string& name, const std::vector<std::string>& settings) {
  Recipe recipe = preset(name);
  for (const std::string& setting : settings) apply_setting(recipe, setting);
  prepare(recipe);
  return recipe;
}

Recipe small_world(std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"map.grid=129", "map.resolution=129", "trees.count=20000"});
  return recipe_of("default", settings);
}

void set_heights(Recipe& recipe, int cols, int rows, const std::function<float(int, int)>& share) {
  Grid<float> values = make_grid(cols, rows, share);
  const Hash key = digest(values);
  recipe.import.heights = keyed(std::move(values), key);
  recipe.shape = {};
}

World shaped(const std::function<float(glm::vec2)>& share, std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"water.sea_level=0", "erosion.basins=0", "castles.count=0"});
  Recipe recipe = small_world(settings);
  set_heights(recipe, 129, 129,
              [&](int col, int row) { return share(glm::vec2(col, row) / 64.0F - 1.0F); });
  return generate(recipe);
}

World generate(const Recipe& recipe, Effort effort) {
  Job job;
  return Generator().generate(recipe, effort, recipe.map.resolution, job);
}

std::vector<std::string> notes_of(const World& world) {
  Job job;
  return notes_on(world.region, job);
}

Hash digest(const Grid<float>& grid) {
  Hash hash = 0;
  for (const float value : grid) hash = mix(hash, std::bit_cast<std::uint32_t>(value));
  return hash;
}

std::string input_error(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

bool has_pattern(const std::string& text, const char* pattern) {
  return std::regex_search(text, std::regex(pattern));
}

Scratch::Scratch()
    : path(fmt::format("{}/comarca-test-{:x}", temporary_folder().string(),
                       std::random_device()())) {
  fs::create_directories(path);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

std::string bytes_of(const fs::path& file) { return read_file(file, 1U << 30U); }

Json json_of(const fs::path& file) { return Json::parse(bytes_of(file)); }

Grid<float> first_channel_of(const fs::path& file) {
  const Source source = open_heights(file, {});
  Grid<float> values(source->layout().cols, source->layout().rows);
  std::vector<glm::vec4> samples(values.cols());
  for (int row = 0; row < values.rows(); ++row) {
    source->read(row, samples);
    std::ranges::transform(samples, values.row(row).begin(),
                           [](glm::vec4 sample) { return sample.r; });
  }
  return values;
}

Grid<int> samples_of(const fs::path& file) {
  const int scale = 65535 / int(open_heights(file, {})->layout().full_scale);
  return map_grids([&](float sample) { return int(sample) * scale; }, first_channel_of(file));
}

void write_png16(const fs::path& file, const Grid<int>& samples) {
  const auto writer = open_png(file, {samples.cols(), samples.rows(), 1, 16});
  for (int row = 0; row < samples.rows(); ++row)
    writer->write(
        std::vector<std::uint16_t>(samples.row(row).begin(), samples.row(row).end()).data());
  writer->finish();
}

std::vector<std::string> import_into(Recipe& recipe, const std::vector<fs::path>& files,
                                     const std::vector<std::string>& settings) {
  ImportParams import = with_files(recipe.import, files);
  for (const std::string& setting : settings) apply_setting(describe(import), setting);
  return adopt_heightmap(recipe, import);
}

std::vector<std::vector<std::string>> rows_of(const fs::path& file) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(bytes_of(file));
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

glm::dvec3 point_of(const Json& point) {
  return {point[0].get<double>(), point[1].get<double>(), point[2].get<double>()};
}

glm::dvec3 point_of(const std::vector<std::string>& row) {
  return {std::stod(row[0]), std::stod(row[1]), std::stod(row[2])};
}

double difference(const Picture& a, const Picture& b) {
  if (a.cols() != b.cols() || a.rows() != b.rows()) return 255;
  double sum = 0;
  for (int i = 0; i < a.size(); ++i)
    sum += glm::dot(glm::abs(glm::dvec3(a[i]) - glm::dvec3(b[i])), glm::dvec3(1.0 / 3));
  return sum / a.size();
}

double distance_to(const std::vector<glm::dvec3>& course, glm::dvec2 place) {
  double least = 1e30;
  for (std::size_t i = 1; i < course.size(); ++i) {
    const glm::dvec2 from = on_map(course[i - 1]);
    const glm::dvec2 step = on_map(course[i]) - from;
    const double share = share_along(from, from + step, place);
    least = std::min(least, glm::distance(from + step * share, place));
  }
  return least;
}

}  // namespace comarca
