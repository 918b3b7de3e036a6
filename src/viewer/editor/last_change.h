// Finds the ground that the user's last change touched.
#pragma once

#include "world/generator.h"

namespace comarca {

class LastChange {
 public:
  /// Call it with each finished world while no drag is under way.
  void follow(const World& world);

  struct Touched {
    std::vector<Path> outlines;
    double share = 0;  ///< of the view
  };
  /// Where the heights, layers, crops or forests differ from before the last change of the recipe.
  /// It is null if there was none, or if the view has moved since.
  const Touched* touched();

 private:
  struct State {
    Hash recipe = 0;
    Patch patch{};
    std::shared_ptr<const Woods> woods{};
  };

  State before_;
  State now_;
  std::optional<Touched> touched_;
};

}  // namespace comarca
