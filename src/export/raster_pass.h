// Samples an export's lattice in bands of rows, and streams them to any number of files.
#pragma once

#include "core/base/platform.h"
#include "core/geometry/picture.h"
#include "export/bundle.h"
#include "export/export.h"
#include "io/raster/png.h"
#include "world/generator.h"

namespace comarca {

/// The context for writing one folder of an export: the whole of it, or one tile.
struct ExportFolder {
  const Recipe& recipe;
  const ExportRequest& request;
  std::set<std::string> parts;
  Lattice lattice;
  fs::path folder;
  Solver solve;
  StagedFiles& files;
  Job& job;
  Range heights{0, recipe.map.relief};  ///< metres above the map's floor that a heightmap spans
  glm::ivec2 tile{0};
  Lattice whole = lattice;   ///< of all tiles together
  Bundle* bundle = nullptr;  ///< if set, it takes the files of a kit, and the disk is not touched

  double height_span() const { return heights.high - heights.low; }
  double lowest_altitude() const { return recipe.map.floor + heights.low; }

  fs::path path_of(const std::string& name) const { return folder / path_from_utf8(name); }
  bool wants(const std::string& part) const { return parts.contains(part); }
  void write(const std::string& name, std::string_view bytes) const;
  /// A PNG of 8 bits.
  std::unique_ptr<RowWriter> open_picture(const std::string& name, glm::ivec2 size,
                                          int channels) const;
  /// Headerless 32-bit floats.
  std::unique_ptr<RowWriter> open_numbers(const std::string& name, int cols) const;
  void write_png(const std::string& name, const Picture& picture) const;
  /// Writes a file only if it does not exist yet, for files that the user is expected to edit.
  void write_once(const std::string& name, std::string_view bytes) const {
    fs::exists(path_of(name)) ? files.retain(path_of(name)) : write(name, bytes);
  }
};

/// The data that a file needs sampled in each band. With `height`, the ground has nothing else.
/// `woods` includes `weights`. `canopy` must not be combined with those two in one pass.
enum class Needs : std::uint8_t { height, ground, canopy, weights, woods };

/// A strip of rows of the export, with what is sampled on it.
struct Band {
  Region region;
  SampledGround ground;  ///< with one row more than `rows`, except in the last band
  Grid<Weights> weights;
  Grid<CoverDensity> cover;
  int rows = 0;  ///< the number of rows to write
  Grid<float> canopy{};
  std::vector<std::vector<Object>> objects{};  ///< of each scatter rule, for `watch_objects`
  // These two are for `watch_rock`. Without any rock in the recipe, there is no survey.
  Keyed<RockLayout> rock{};
  Keyed<SiteSurvey> survey{};
};

/// One pass over a lattice. Register files with `add` or `watch`, and then call `run`.
class RasterPass {
 public:
  RasterPass(const ExportFolder& folder, const Lattice& samples) : out(folder), lattice(samples) {}

  /// Stages the file `name`, and returns the temporary path to write it to.
  fs::path stage(const std::string& name) const { return out.files.stage(out.path_of(name)); }

  /// Registers a file whose pixels are `pixel(band, col, row)`.
  template <class Pixel>
  void add(const std::shared_ptr<RowWriter>& writer, Needs needs, Pixel pixel) {
    then([writer] { writer->finish(); });
    watch(needs, [writer, pixel, cols = lattice.cols](const Band& band) {
      std::vector<decltype(pixel(band, 0, 0))> line(cols);
      for (int row = 0; row < band.rows; ++row) {
        for (int col = 0; col < cols; ++col) line[col] = pixel(band, col, row);
        writer->write(line.data());
      }
    });
  }

  /// An 8-bit PNG with as many channels as the pixel has bytes.
  template <class Pixel>
  void add_png(const std::string& name, Needs needs, Pixel pixel) {
    const int channels = sizeof(std::invoke_result_t<Pixel, const Band&, int, int>);
    add(out.open_picture(name, {lattice.cols, lattice.rows}, channels), needs, pixel);
  }

  /// An 8-bit grey PNG whose pixels are made for a whole band at once.
  void add_grey_png(const std::string& name, Needs needs,
                    std::function<Grid<std::uint8_t>(const Band&)> pixels);

  /// Registers a callback for every band, from north to south. Callbacks run in parallel.
  void watch(Needs needs, std::function<void(const Band&)> watcher);

  /// Like `watch`, for a callback that reads the bands' objects.
  void watch_objects(std::function<void(const Band&)> watcher);

  /// Like `watch`, for a callback that reads the bands' rock, or their trees, which keep off it.
  void watch_rock(Needs needs, std::function<void(const Band&)> watcher);
  /// Calls `ending` after the last band.
  void then(std::function<void()> ending) { endings_.push_back(std::move(ending)); }

  void run();

  const ExportFolder& out;
  const Lattice lattice;

 private:
  int rows_per_band() const;
  Band sample(int top, int rows) const;

  Needs needs_ = Needs::height;
  bool needs_objects_ = false;
  bool needs_rock_ = false;
  std::vector<std::function<void(const Band&)>> watchers_;
  std::vector<std::function<void()>> endings_;
};

}  // namespace comarca
