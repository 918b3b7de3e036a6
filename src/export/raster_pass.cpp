#include "export/raster_pass.h"

#include "core/base/parallel.h"
#include "world/bounded.h"

namespace comarca {

namespace {

/// Collects rows, and adds them to a bundle as one file.
class BundleWriter : public RowWriter {
 public:
  BundleWriter(Bundle& bundle, BundleFile file, std::size_t row_bytes)
      : bundle_(bundle), file_(std::move(file)), row_bytes_(row_bytes) {}

  void write(const void* pixels) override {
    file_.bytes.append(static_cast<const char*>(pixels), row_bytes_);
  }
  void finish() override { bundle_.add(std::move(file_)); }

 private:
  Bundle& bundle_;
  BundleFile file_;
  std::size_t row_bytes_;
};

}  // namespace

void ExportFolder::write(const std::string& name, std::string_view bytes) const {
  bundle != nullptr ? bundle->add({name, std::string(bytes)}) : files.write(path_of(name), bytes);
}

std::unique_ptr<RowWriter> ExportFolder::open_picture(const std::string& name, glm::ivec2 size,
                                                      int channels) const {
  if (bundle == nullptr) return open_png(files.stage(path_of(name)), {size.x, size.y, channels, 8});
  return std::make_unique<BundleWriter>(*bundle, BundleFile{name, "", size, channels},
                                        size.x * channels);
}

std::unique_ptr<RowWriter> ExportFolder::open_numbers(const std::string& name, int cols) const {
  if (bundle == nullptr) return open_floats(files.stage(path_of(name)), cols);
  return std::make_unique<BundleWriter>(*bundle, BundleFile{name, ""}, cols * sizeof(float));
}

void ExportFolder::write_png(const std::string& name, const Picture& picture) const {
  const std::unique_ptr<RowWriter> writer = open_picture(name, {picture.cols(), picture.rows()}, 4);
  for (int row = 0; row < picture.rows(); ++row) writer->write(picture.row(row).data());
  writer->finish();
}

void RasterPass::watch(Needs needs, std::function<void(const Band&)> watcher) {
  needs_ = std::max(needs_, needs);
  watchers_.push_back(std::move(watcher));
}

void RasterPass::watch_objects(std::function<void(const Band&)> watcher) {
  needs_objects_ = !out.recipe.scatter.empty();
  watch(needs_objects_ ? Needs::woods : Needs::ground, std::move(watcher));
}

void RasterPass::watch_rock(Needs needs, std::function<void(const Band&)> watcher) {
  needs_rock_ = true;
  watch(needs, std::move(watcher));
}

void RasterPass::add_grey_png(const std::string& name, Needs needs,
                              std::function<Grid<std::uint8_t>(const Band&)> pixels) {
  const std::shared_ptr<RowWriter> writer = out.open_picture(name, {lattice.cols, lattice.rows}, 1);
  then([writer] { writer->finish(); });
  watch(needs, [writer, pixels = std::move(pixels)](const Band& band) {
    const Grid<std::uint8_t> grey = pixels(band);
    for (int row = 0; row < band.rows; ++row) writer->write(grey.row(row).data());
  });
}

int RasterPass::rows_per_band() const {
  constexpr int samples_per_band = 1500000;
  constexpr double trees_per_band = 5e5;
  const int rows = std::clamp(samples_per_band / lattice.cols, 64, 256) - 1;
  const bool has_trees = needs_ == Needs::woods || needs_ == Needs::canopy;
  if (!has_trees || !plants_by_area(out.recipe)) return rows;
  const double trees_per_row =
      tree_attempts(out.recipe) * lattice.cell_size().y / out.recipe.map.size.y;
  return int(std::clamp(trees_per_band / trees_per_row, 1.0, double(rows)));
}

Band RasterPass::sample(int top, int rows) const {
  const Lattice part = lattice.part(0, top, lattice.cols, std::min(rows + 1, lattice.rows - top));
  Band band{
      out.solve(part.grown(1).box().grown(needs_objects_ || (needs_rock_ && has_rock(out.recipe))
                                              ? survey_reach(out.recipe)
                                              : 0),
                needs_ == Needs::woods || needs_ == Needs::canopy ? Effort::full : Effort::bare),
      {},
      {},
      {},
      std::min(rows, part.rows)};
  band.ground = out.job.timed("sampling", [&] {
    // Only the whole sampling gives the opposite edges of a wrapped map the same bits.
    if (needs_ > Needs::height || out.recipe.map.wraps())
      return sample_ground(band.region, part, out.job);
    return SampledGround{part, sample_heights(band.region.ground_source, part), {}, {}, {}};
  });
  out.job.timed("layers", [&] {
    if (needs_ == Needs::canopy) {
      const Field& canopy = band.region.woods->canopy;
      band.canopy = resample(canopy.values, canopy.lattice, part, Filter::linear);
    }
    if (needs_ >= Needs::weights) band.weights = sample_weights(band.region, band.ground);
    if (needs_ >= Needs::woods) band.cover = sample_cover(band.region, band.ground, band.weights);
  });
  ObjectScatterer scatterer;
  if (needs_objects_) band.objects = scatterer.objects_on(band.region, band.ground, out.job);
  if (!needs_rock_) return band;
  band.rock = scatterer.surveyor.rock(band.region, part.box(), out.job);
  if (has_rock(out.recipe))
    band.survey = scatterer.surveyor.survey(band.region, part.box(), out.job);
  return band;
}

void RasterPass::run() {
  if (watchers_.empty()) return;
  const int rows = rows_per_band();
  Band band = sample(0, rows);
  for (int top = 0; top < lattice.rows; top += rows) {
    out.job.report("Writing", float(top) / float(lattice.rows));
    Band next;
    parallel_for(int(watchers_.size()) + 1, [&](int i) {  // the next band is sampled meanwhile
      if (i > 0) {
        out.job.timed("writing", [&] { watchers_[i - 1](band); });
      } else if (top + rows < lattice.rows) {
        next = sample(top + rows, rows);
      }
    });
    band = std::move(next);
  }
  for (const auto& ending : endings_) ending();
}

}  // namespace comarca
