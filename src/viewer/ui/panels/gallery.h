// The seed gallery: thumbnails of the current recipe under consecutive, starred or searched seeds.
#pragma once

#include "core/pipeline/worker.h"
#include "export/contact_sheet.h"
#include "viewer/render/gl/objects.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

class Gallery {
 public:
  /// A seed that the user clicked.
  struct Choice {
    std::int64_t seed;
    bool compare;  ///< open it beside the current world instead of replacing that
  };

  explicit Gallery(std::function<void()> wake) : wake_(wake), worker_(std::move(wake)) {}

  /// Fills the current window, and returns any seed that was clicked. `shown` is `recipe` as
  /// displayed. Starring a seed edits `recipe`.
  std::optional<Choice> draw(Recipe& recipe, const SharedRecipe& shown, Notices& notices);

  /// Stops making thumbnails while the gallery is hidden. A running search continues.
  void pause();
  bool busy() const { return worker_.busy(); }

 private:
  enum class Source : std::uint8_t { page, starred, search };

  struct Card {
    gl::Texture texture;
    Figures figures;
    Hash key = 0;        ///< of the pictured recipe, without its seed; 0 if there is no picture yet
    bool exact = false;  ///< made from the full world, not from a preview
  };

  void draw_toolbar(const Recipe& recipe, Notices& notices);
  void draw_tally();
  void start_search(const Recipe& recipe);
  std::vector<std::int64_t> listed_seeds(const Recipe& recipe) const;
  void request_thumbnails(const Recipe& recipe, const std::vector<std::int64_t>& seeds);
  void collect(Notices& notices);
  std::optional<Choice> draw_card(Recipe& recipe, std::int64_t seed, float width);

  std::function<void()> wake_;
  Source source_ = Source::page;
  std::optional<std::int64_t> first_seed_;
  int count_ = 12;
  std::string conditions_;
  int seeds_to_try_ = 200;  ///< the number of seeds that the next search will try
  int search_size_ = 0;     ///< the number of seeds that the last search was to try
  std::atomic<int> checked_ = 0;
  std::vector<std::int64_t> matches_;
  Hash search_id_ = 0;  ///< counts searches, to tell the current one's results from stale ones
  Hash whole_key_ = 0;  ///< of the recipe that was last drawn
  Hash key_ = 0;        ///< of that recipe without its seed
  Hash requested_ = 0;  ///< identifies the thumbnails last requested of the worker
  std::map<std::int64_t, Card> cards_;
  /// A thumbnail that the worker has finished.
  struct Result {
    Hash key;
    Hash search;  ///< the search that found it; 0 for a plain thumbnail
    Thumbnail thumbnail;
  };
  Mailbox<Result> results_;
  Worker worker_;
};

}  // namespace comarca
