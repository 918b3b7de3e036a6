// A kit's files in memory, as the library hands them out.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "core/pipeline/job.h"
#include "world/generator.h"

namespace comarca {

struct BundleFile {
  std::string name;
  std::string bytes;   ///< of a picture, its pixels
  glm::ivec2 size{0};  ///< of a picture
  int channels = 0;
};

struct Bundle {
  /// Any thread may call it.
  void add(BundleFile file) {
    const std::scoped_lock lock(mutex);
    files.push_back(std::move(file));
  }

  std::mutex mutex;
  std::vector<BundleFile> files;
};

/// Gives a region that holds an area.
using Solver = std::function<Region(const Box&, Effort)>;

/// How much a kit holds.
enum class KitDetail : std::uint8_t {
  full,
  far,      ///< no scatter or ground cover, and only the coarser meshes of structures and rock
  horizon,  ///< the ground and its water
};

struct KitAssets;

/// One order for the library's kit.
struct BundleTask {
  const Recipe& recipe;
  Job& job;
  Bundle& bundle;
  /// What all kits of the recipe share. If it is null, it is made, and its files are the result.
  std::shared_ptr<const KitAssets>& assets;
  Lattice lattice{};
  KitDetail detail = KitDetail::full;
  Solver solve{};
};

void fill_bundle(const BundleTask& task);

}  // namespace comarca
