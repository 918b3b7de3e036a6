// A grid of the current recipe's seeds: in order, starred, or found by a search.
#pragma once

#include "core/worker.h"
#include "export/contact_sheet.h"
#include "render/gl/objects.h"
#include "ui/widgets/notices.h"

namespace comarca {

class Gallery {
 public:
  struct Choice {
    std::int64_t seed;
    bool compare;  ///< beside the current world, not in its place
  };

  explicit Gallery(std::function<void()> wake) : wake_(wake), worker_(std::move(wake)) {}

  /// Fills the current window. `shown` is `recipe` as it is drawn. Starring edits `recipe`.
  std::optional<Choice> draw(Recipe& recipe, const SharedRecipe& shown, Notices& notices);

  /// Stops making thumbnails while the gallery is hidden. A search goes on.
  void pause();
  bool busy() const { return worker_.busy(); }

 private:
  enum class Source : std::uint8_t { page, starred, search };

  struct Card {
    gl::Texture texture;
    Figures figures;
    Hash key = 0;  ///< of the recipe that it shows, the seed aside
    bool exact = false;
  };

  void draw_toolbar(const Recipe& recipe, Notices& notices);
  void draw_tally();
  void start_search(const Recipe& recipe);
  std::vector<std::int64_t> listed_seeds(const Recipe& recipe) const;
  void keep_fresh(const Recipe& recipe, const std::vector<std::int64_t>& seeds);
  void collect(Notices& notices);
  std::optional<Choice> draw_card(Recipe& recipe, std::int64_t seed, float width);

  std::function<void()> wake_;
  Source source_ = Source::page;
  std::optional<std::int64_t> first_seed_;
  int count_ = 12;
  std::string conditions_;
  int scanned_ = 200;
  int searched_ = 0;  ///< how many the last search was to check
  std::atomic<int> checked_ = 0;
  std::vector<std::int64_t> matches_;
  Hash search_key_ = 0;
  Hash whole_key_ = 0;  ///< of the recipe that was last drawn
  Hash key_ = 0;        ///< the same, the seed aside
  Hash ordered_ = 0;    ///< what the worker was last asked for
  std::map<std::int64_t, Card> cards_;
  struct Delivery {
    Hash key;
    Hash search;  ///< 0 for a plain thumbnail
    Thumbnail thumbnail;
  };
  Mailbox<Delivery> deliveries_;
  Worker worker_;
};

}  // namespace comarca
