// The widgets that files may be dropped on.
#pragma once

#include <string>
#include <vector>

#include "core/geometry/lattice.h"
#include "viewer/ui/widgets/imgui_compat.h"

namespace comarca {

/// Each target is a widget's rectangle, with the key of the parameter that a drop there sets.
class DropTargets {
 public:
  /// Call once a frame, before drawing.
  void clear() { targets_.clear(); }

  /// Makes the last widget a target.
  void add(std::string key) {
    if (ImGui::IsItemVisible())
      targets_.emplace_back(Box{vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())},
                            std::move(key));
  }

  /// The key for a position in the window; empty if no target is there.
  std::string key_at(glm::vec2 place) const {
    for (const auto& [area, key] : targets_) {
      if (area.contains(place)) return key;
    }
    return {};
  }

 private:
  std::vector<std::pair<Box, std::string>> targets_;
};

}  // namespace comarca
