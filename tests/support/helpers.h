#pragma once

#include <gmock/gmock.h>

#include "core/base/error.h"
#include "io/files.h"
#include "io/pictures/pictures.h"
#include "io/recipe/recipe_file.h"
#include "io/recipe/sources.h"
#include "recipe/param_json.h"
#include "recipe/settings.h"
#include "recipe/versions.h"
#include "world/generator.h"

namespace comarca {

/// A preset with `key=value` settings.
Recipe recipe_of(const std::string& name, const std::vector<std::string>& settings = {});

/// `default` on a coarse grid, which keeps a test quick.
Recipe small_world(std::vector<std::string> settings = {});

/// Makes `share(col, row)`, from 0 to 1 of the relief, the recipe's base land.
void set_heights(Recipe& recipe, int cols, int rows, const std::function<float(int, int)>& share);

/// A small world without a sea, lakes or castles, whose base land is `share` of a place that runs
/// from -1 to 1 over the map.
World shaped(const std::function<float(glm::vec2)>& share, std::vector<std::string> settings = {});

World generate(const Recipe& recipe, Effort effort = Effort::full);

std::vector<std::string> notes_of(const World& world);

Hash digest(const Grid<float>& grid);

/// Whether a regular expression is found. GoogleTest's own know no brackets on Windows.
bool has_pattern(const std::string& text, const char* pattern);

/// The message of the InputError that `work` throws, or "no error".
std::string input_error(const std::function<void()>& work);

/// A folder that is removed with all that is in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  fs::path operator/(const fs::path& name) const { return (path / name).generic_string(); }

  const fs::path path;
};

/// The built program, or what COMARCA_PROGRAM in the environment names in its place.
fs::path program_path();
/// One that `shell` knows by the same name.
fs::path temporary_folder();

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// Runs a shell command in `folder`, with the built program on its path as `comarca`.
Outcome shell(const Scratch& folder, const std::string& command);

std::string bytes_of(const fs::path& file);
Json json_of(const fs::path& file);
Grid<float> first_channel_of(const fs::path& file);
void write_png16(const fs::path& file, const Grid<int>& samples);
/// `settings` are keys of `import`. Returns the notes.
std::vector<std::string> import_into(Recipe& recipe, const std::vector<fs::path>& files,
                                     const std::vector<std::string>& settings = {});
/// The samples of a grey PNG, from 0 to 65535.
Grid<int> samples_of(const fs::path& file);
/// The rows of a CSV file after its header.
std::vector<std::vector<std::string>> rows_of(const fs::path& file);
glm::dvec3 point_of(const Json& point);
glm::dvec3 point_of(const std::vector<std::string>& row);

/// The mean difference of the colour channels, from 0 to 255.
double difference(const Picture& a, const Picture& b);

/// The distance on the map from `place` to a course.
double distance_to(const std::vector<glm::dvec3>& course, glm::dvec2 place);

}  // namespace comarca
