#include "export/kit/instances.h"

namespace comarca {
namespace {

constexpr double near_chunk_side = 128;  // metres
constexpr double far_chunk_side = 512;
constexpr std::size_t floats_per_instance = 12;

}  // namespace

KitInstances::KitInstances(const Kit& kit)
    : kit_(kit),
      side_(kit.detail == KitDetail::full ? near_chunk_side : far_chunk_side),
      chunks_(glm::max(glm::ceil(kit.out.lattice.box().size() / side_), 1.0)),
      matrices_(std::size_t(chunks_.x) * chunks_.y) {}

void KitInstances::add(glm::dvec3 position, const glm::mat3& axes) {
  const glm::ivec2 chunk =
      glm::clamp(glm::ivec2((on_map(position) - kit_.out.lattice.box().low) / side_), glm::ivec2(0),
                 chunks_ - 1);
  std::vector<float>& floats = matrices_[chunk.y * chunks_.x + chunk.x];
  const glm::vec3 place = kit_.relative(position);
  for (int row = 0; row < 3; ++row)
    floats.insert(floats.end(), {axes[0][row], axes[1][row], axes[2][row], place[row]});
}

void KitInstances::write(Json& entry) const {
  const std::string node = entry["node"];
  std::string bytes;
  std::vector<std::size_t> counts;
  for (const std::vector<float>& floats : matrices_) {
    counts.push_back(floats.size() / floats_per_instance);
    bytes.append(reinterpret_cast<const char*>(floats.data()), floats.size() * sizeof(float));
  }
  kit_.out.write(node + ".bin", bytes);
  entry["count"] = bytes.size() / sizeof(float) / floats_per_instance;
  entry["instances"] = node + ".bin";
  entry["chunks"] = counts;
}

}  // namespace comarca
