#include "export/kit/instances.h"

namespace comarca {
namespace {

constexpr double chunk_side = 128;  // metres
constexpr std::size_t floats_per_instance = 12;

}  // namespace

KitInstances::KitInstances(const Kit& kit)
    : kit_(kit),
      chunks_(glm::max(glm::ceil(kit.out.lattice.box().size() / chunk_side), 1.0)),
      matrices_(std::size_t(chunks_.x) * chunks_.y) {}

void KitInstances::add(glm::dvec3 position, const glm::mat3& axes) {
  const glm::ivec2 chunk =
      glm::clamp(glm::ivec2((on_map(position) - kit_.out.lattice.box().low) / chunk_side),
                 glm::ivec2(0), chunks_ - 1);
  std::vector<float>& floats = matrices_[chunk.y * chunks_.x + chunk.x];
  const glm::vec3 place = kit_.relative(position);
  for (int row = 0; row < 3; ++row)
    floats.insert(floats.end(), {axes[0][row], axes[1][row], axes[2][row], place[row]});
}

void KitInstances::write(const std::string& node, Json& entry) const {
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
