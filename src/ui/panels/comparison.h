// Other worlds beside the current one, under the same camera.
#pragma once

#include "ui/panels/viewport.h"
#include "ui/widgets/notices.h"

namespace comarca {

class Comparison {
 public:
  Comparison(std::function<void()> wake, std::shared_ptr<TileCache> cache)
      : wake_(std::move(wake)), cache_(std::move(cache)) {}

  /// A side that follows the sliders with a seed of its own. The oldest makes room if need be.
  void add_seed(std::int64_t seed);

  /// A side that stays as `recipe` is, whatever is edited.
  void pin(const Recipe& recipe, std::string title);

  bool empty() const { return sides_.empty(); }

  void draw_toolbar(const Recipe& recipe);

  /// Lays the pictures over the rectangle. `show` draws one viewport, as `Viewport::show` does.
  using Show = std::function<void(Viewport&, glm::vec2 corner, glm::vec2 size, glm::vec2 part)>;
  /// `shown` is `recipe` as it is drawn. Typing a seed, or taking a side over, edits `recipe`.
  void draw(Viewport& current, Recipe& recipe, const SharedRecipe& shown, glm::vec2 corner,
            glm::vec2 size, const Show& show, Notices& notices);

  /// The size of each picture in a rectangle of `size`.
  glm::vec2 picture_size(glm::vec2 size) const;

  /// Widgets that lie over the pictures. They must come before the camera's button, to get the
  /// mouse first.
  void draw_wipe_handle(glm::vec2 corner, glm::vec2 size);

  bool is_finished() const;

 private:
  struct Side {
    std::int64_t seed;
    std::optional<Recipe> pinned;
    std::unique_ptr<Viewport> viewport;
    std::string title;
    Hash derived_from = 0;  ///< the key of all that `shown` and `label` were made from
    SharedRecipe shown{};
    std::string label{};

    Recipe recipe(const Recipe& current) const;
  };

  void add(std::int64_t seed, std::optional<Recipe> pinned, std::string title);
  /// Returns whether the side is to be closed.
  bool draw_caption(int index, Viewport& viewport, Recipe& recipe, glm::vec2 corner, float width);
  int count() const { return is_wiping() ? 2 : int(sides_.size()) + 1; }
  bool is_wiping() const { return wipe_ && !sides_.empty(); }

  std::function<void()> wake_;
  std::shared_ptr<TileCache> cache_;
  std::vector<Side> sides_;
  std::vector<Side> closed_;  ///< kept until the frame that shows their pictures has been drawn
  bool wipe_ = false;
  float split_ = 0.5F;
};

}  // namespace comarca
