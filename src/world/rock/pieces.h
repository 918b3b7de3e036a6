// The rock of an area as meshes, in pieces that are drawn and exported one by one.
#pragma once

#include "populate/rock/carved_mesh.h"
#include "world/rock/layout.h"

namespace comarca {

struct RockPiece {
  enum class Kind : std::uint8_t { cliff, cave, tunnel, arch, lining, waterfall };

  Kind kind;
  glm::dvec2 origin;  ///< what its positions are relative to
  /// Finest first. A level that was not asked for is empty, and a lining and a waterfall have only
  /// the first.
  RockLevels levels{};
  glm::vec3 low{0};  ///< its bounding box
  glm::vec3 high{0};
};

inline constexpr std::array rock_kind_names{"cliff", "cave",   "tunnel",
                                            "arch",  "lining", "waterfall"};

using RockPieces = std::vector<Keyed<RockPiece>>;

/// Stacks with their layers, and waterfalls: all that the pieces of an area need besides its
/// region.
struct Crags {
  std::vector<RockStack> stacks;
  std::vector<Waterfall> waterfalls;

  /// Adds those of `layout` whose places lie in `area`.
  void add(const Region& region, const SiteSurvey& survey, const RockLayout& layout,
           const Box& area);
};

struct PieceRequest {
  /// Whether a cave, tunnel or arch with this box is wanted.
  std::function<bool(const Box&)> wants;
  /// The finest level of detail that cliffs in this box need.
  std::function<int(const Box&)> finest = [](const Box& /*box*/) { return 0; };
  /// The heightmap that linings are made for, if any are.
  std::optional<Lattice> heightmap{};
  RockPieces earlier{};  ///< are used again where they are the same
};

RockPieces mesh_rock(const Region& region, const Crags& crags, const PieceRequest& request,
                     Job& job);

}  // namespace comarca
