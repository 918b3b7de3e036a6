#pragma once

#include "core/pipeline/worker.h"
#include "viewer/render/gl/objects.h"

namespace comarca {

/// A dialog with a map of each preset.
class PresetPicker {
 public:
  explicit PresetPicker(std::function<void()> wake) : wake_(wake), worker_(std::move(wake)) {}

  bool open = false;

  /// Returns the name of the preset that was clicked.
  std::optional<std::string> draw();

 private:
  std::function<void()> wake_;
  std::map<std::string, gl::Texture> maps_;
  Mailbox<std::pair<std::string, Picture>> painted_;
  Worker worker_;
};

}  // namespace comarca
