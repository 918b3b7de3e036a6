// The Compare page: other worlds beside the current one, seen through the same camera.
#pragma once

#include "viewer/ui/panels/viewport.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

/// Each other world is a side, lettered from B; the current world is A.
class Comparison {
 public:
  Comparison(std::function<void()> wake, std::shared_ptr<TileCache> cache)
      : wake_(std::move(wake)), cache_(std::move(cache)) {}

  /// Adds a side that follows all edits but has its own seed. If full, drops the oldest side.
  void add_seed(std::int64_t seed);

  /// Adds a side that is a snapshot of `recipe`, unaffected by later edits.
  void pin(const Recipe& recipe, std::string title);

  /// Replaces the sides by the next draws of the reroll with this index among the revisions.
  void show_draws(const Recipe& recipe, int reroll);
  bool empty() const { return sides_.empty(); }

  void draw_toolbar(const Recipe& recipe);

  /// Draws one viewport, as `Viewport::show` does.
  using Show = std::function<void(Viewport&, glm::vec2 corner, glm::vec2 size, glm::vec2 part)>;
  /// Lays out the worlds in a rectangle, side by side or as an A/B wipe. `shown` is `recipe` as
  /// displayed. Typing A's seed, or choosing to use a side, edits `recipe`.
  void draw(Viewport& current, Recipe& recipe, const SharedRecipe& shown, glm::vec2 corner,
            glm::vec2 size, const Show& show, Notices& notices);

  /// The size of each world's picture when the page has `size`.
  glm::vec2 picture_size(glm::vec2 size) const;

  /// Adds the wipe's draggable divider. Call it before the button that steers the camera, so that
  /// it gets the mouse first.
  void draw_wipe_handle(glm::vec2 corner, glm::vec2 size);

  /// Whether every visible side is fully generated and rendered.
  bool is_finished() const;

 private:
  struct Side {
    std::int64_t seed;
    std::optional<Recipe> pinned;
    std::unique_ptr<Viewport> viewport;
    std::string title;
    Hash derived_from = 0;  ///< a hash of the inputs of `shown` and `label`
    SharedRecipe shown{};
    std::string label{};
    /// The index of a reroll. If set, the side differs only in that, and `seed` is the reroll's.
    std::optional<int> reroll{};

    /// This side's recipe: its snapshot or else `current`, with its own seed.
    Recipe recipe(const Recipe& current) const;
  };

  void add(std::int64_t seed, std::optional<Recipe> pinned, std::string title);
  /// Draws the seed, buttons and statistics under a picture. Returns whether to close the side.
  bool draw_caption(int index, Viewport& viewport, Recipe& recipe, glm::vec2 corner, float width);
  int count() const { return is_wiping() ? 2 : int(sides_.size()) + 1; }
  bool is_wiping() const { return wipe_ && !sides_.empty(); }

  std::function<void()> wake_;
  std::shared_ptr<TileCache> cache_;
  std::vector<Side> sides_;
  std::vector<Side> closed_;  ///< kept alive until the frame that uses their textures is drawn
  bool wipe_ = false;
  float split_ = 0.5F;  ///< the wipe's position, as a fraction of the width
};

}  // namespace comarca
