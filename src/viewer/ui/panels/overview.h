// The minimap's images, with a world's places, statistics and notes, made on a worker thread.
#pragma once

#include "analysis/gazetteer.h"
#include "core/pipeline/worker.h"
#include "export/contact_sheet.h"
#include "viewer/editor/note_controls.h"
#include "viewer/render/gl/objects.h"

namespace comarca {

class Overview {
 public:
  explicit Overview(std::function<void()> wake) : worker_(std::move(wake)) {}

  /// Collects finished results, and starts anew if the world has changed. Call it every frame.
  void follow(const World& world);
  bool busy() const { return worker_.busy() || stale_; }

  gl::Texture map;
  gl::Texture heights;
  Box area;  ///< the area that `map` and `heights` show
  std::vector<PlaceName> places;
  /// The same statistics as in the gallery, or those of an endless world's finest view. None until
  /// that is solved.
  std::optional<Figures> figures;
  std::vector<ShownNote> notes;  ///< messages for the user about the generated world

 private:
  struct Drawn {
    Picture map;
    Picture heights;
    Box area;
    std::vector<PlaceName> places;
    std::optional<Figures> figures;
    std::vector<ShownNote> notes;
  };

  Hash key_ = 0;
  std::weak_ptr<const Grid<Weights>> weights_;
  bool stale_ = false;  ///< the public members are still those of an earlier world
  Mailbox<Drawn> drawn_;
  Worker worker_;
};

}  // namespace comarca
