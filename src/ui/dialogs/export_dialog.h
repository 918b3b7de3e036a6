#pragma once

#include "editor/preferences.h"
#include "export/export.h"

namespace comarca {

/// Gathers the choices of `comarca export`.
class ExportDialog {
 public:
  enum class Outcome : std::uint8_t { none, browse, start };

  bool open = false;
  std::string folder = (fs::current_path() / "world").string();

  /// Opens the dialog on a part of the world, or on the whole map. The first time, it takes the
  /// engine and the folder of the `last` export.
  void show(const Recipe& recipe, std::optional<Box> window, const LastExport& last);
  Outcome draw();

  ExportRequest request() const;
  int resolution() const { return resolution_; }

 private:
  void draw_parts();
  void draw_area();

  ExportRequest request_;
  std::vector<std::string> parts_ = parts_of(Target::generic).usual;
  int resolution_ = 0;
  bool windowed_ = false;
  glm::dvec4 window_{0};
};

}  // namespace comarca
