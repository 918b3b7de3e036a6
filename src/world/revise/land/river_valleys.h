// Fits the ground of a zone to its rivers.
#pragma once

#include <set>

#include "world/revise/land/river_stretches.h"

namespace comarca {

/// Keeps new ground off the rivers, so that one which crosses it runs in a gorge.
/// `is_final` leaves the walls as steep as they can be, and so keeps what erosion made of them.
void cut_gorges(const RevisionTask& task, bool is_final, LocalGround& ground);

/// Remembers the rivers of a zone, to find later which parts of them have changed.
class RiverSnapshot {
 public:
  explicit RiverSnapshot(const RevisionTask& task);

  /// The stretches that the rivers have gained since, or in which their water has a new height.
  std::vector<River> new_stretches(const RevisionTask& task) const;
  /// The stretches that they have lost.
  std::vector<River> lost_stretches(const RevisionTask& task) const;

 private:
  std::vector<River> rivers_;
};

/// Opens a valley for each of the `changed` stretches, and gives every river banks above its water.
void fit_banks(const RevisionTask& task, const std::vector<River>& changed, LocalGround& ground);

}  // namespace comarca
