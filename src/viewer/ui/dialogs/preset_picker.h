// The "New from a preset" dialog.
#pragma once

#include "core/pipeline/worker.h"
#include "viewer/render/gl/objects.h"

namespace comarca {

/// Shows a map of each preset. The maps are generated in the background.
class PresetPicker {
 public:
  explicit PresetPicker(std::function<void()> wake) : wake_(wake), worker_(std::move(wake)) {}

  bool open = false;

  /// Draws the dialog. Returns the name of a preset when it is clicked.
  std::optional<std::string> draw();

 private:
  std::function<void()> wake_;
  std::map<std::string, gl::Texture> maps_;
  Mailbox<std::pair<std::string, Picture>> painted_;
  Worker worker_;
};

}  // namespace comarca
