#include "export/bundle.h"

#include "export/kit/kit.h"

namespace comarca {

void fill_bundle(const BundleTask& task) {
  constexpr int most_whole_samples = 1025;  // only the box of the whole is used
  const ExportRequest request{.folder = {}};
  StagedFiles none;
  const Box limits = task.recipe.map.limits();
  ExportFolder out{task.recipe, request, {}, task.lattice, {}, task.solve, none, task.job};
  out.whole = lattice_over(limits, most_whole_samples);
  out.bundle = &task.bundle;
  if (task.assets) return write_chunk_kit(out, *task.assets, task.detail);
  task.assets = std::make_shared<const KitAssets>(write_kit_assets(out));
}

}  // namespace comarca
