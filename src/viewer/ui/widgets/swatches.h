// Thumbnails of ground textures and trees, painted on a worker thread.
#pragma once

#include <map>

#include "core/geometry/picture.h"
#include "core/pipeline/worker.h"
#include "recipe/recipe.h"
#include "viewer/render/gl/objects.h"

namespace comarca {

class Swatches {
 public:
  explicit Swatches(const std::function<void()>& wake) : worker_(wake) {}

  /// Uploads finished swatches and starts on requested ones. Call once a frame, before `draw`.
  void update();
  bool busy() const { return worker_.busy() || !wanted_.empty(); }

  /// Draws a tinted swatch in a square of the current window. It is blank until it has been
  /// painted. `corner` and `side` are in pixels.
  void draw(const LayerLook& look, glm::vec2 corner, float side);
  void draw(const SpeciesLook& look, glm::vec2 corner, float side);

 private:
  using Paint = std::function<Picture()>;

  void draw(Hash key, const Paint& paint, Colour tint, glm::vec2 corner, float side);

  std::map<Hash, gl::Texture> textures_;
  std::vector<std::pair<Hash, Paint>> wanted_;
  Mailbox<std::pair<Hash, Picture>> painted_;
  Worker worker_;
};

}  // namespace comarca
