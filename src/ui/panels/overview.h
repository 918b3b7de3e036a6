// Small pictures of a world from above, with its places and figures, made off the main thread.
#pragma once

#include "core/worker.h"
#include "export/contact_sheet.h"
#include "render/gl/objects.h"
#include "world/gazetteer.h"

namespace comarca {

class Overview {
 public:
  explicit Overview(std::function<void()> wake) : worker_(std::move(wake)) {}

  /// Call with every frame.
  void follow(const World& world);
  bool busy() const { return worker_.busy() || owed_; }

  gl::Texture map;
  gl::Texture heights;
  Box area;  ///< that the two show
  std::vector<PlaceName> places;
  /// As the gallery gives them; none while the world is a preview, or if it is endless.
  std::optional<Figures> figures;
  std::vector<std::string> notes;

 private:
  struct Drawn {
    Picture map;
    Picture heights;
    Box area;
    std::vector<PlaceName> places;
    std::optional<Figures> figures;
    std::vector<std::string> notes;
  };

  Hash key_ = 0;
  std::weak_ptr<const Grid<Weights>> weights_;
  bool owed_ = false;  ///< whether what is held is of an earlier world
  Mailbox<Drawn> drawn_;
  Worker worker_;
};

}  // namespace comarca
