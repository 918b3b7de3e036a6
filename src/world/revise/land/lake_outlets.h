// Keeps a lake draining when new ground parts it from its river.
#pragma once

#include "world/revise/land/local_ground.h"

namespace comarca {

/// Remembers which lakes of a zone drain, before the ground changes.
class LakeOutlets {
 public:
  LakeOutlets(const RevisionTask& task, const LocalGround& ground);

  /// Gives a stream to each part of those lakes that has lost its way out.
  void restore(RevisionTask& task, LocalGround& ground) const;

 private:
  Mask had_river_;  ///< the cells of the lakes that a river leaves within the zone's lattice
  Mask had_rim_;    ///< those of the lakes that go on beyond it
};

}  // namespace comarca
