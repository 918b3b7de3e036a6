// The Export dialog.
#pragma once

#include "export/forecast.h"
#include "viewer/editor/preferences.h"

namespace comarca {

/// Gathers the same choices as `comarca export`, and shows the files and sizes that they will give.
class ExportDialog {
 public:
  /// What the user clicked this frame: nothing, Browse, or Export.
  enum class Outcome : std::uint8_t { none, browse, start };

  bool open = false;
  std::string folder = (fs::current_path() / "world").string();

  /// Opens the dialog on a part of the world, or on the whole map. The first time, it takes the
  /// engine and the folder of the `last` export.
  void show(const Recipe& recipe, std::optional<Box> window, const LastExport& last);
  /// Draws the dialog if it is open. `census` scales the size estimates.
  Outcome draw(ObjectCounts census);

  ExportRequest request() const;
  int resolution() const { return resolution_; }

 private:
  void draw_targets();
  void draw_parts(const std::vector<PartForecast>& parts);
  void draw_options();
  void draw_area(const std::optional<ExportForecast>& forecast);

  Recipe recipe_;
  ExportRequest request_;
  std::vector<std::string> parts_ = parts_of(Target::generic).usual;
  int resolution_ = 0;
  bool windowed_ = false;
  glm::dvec4 window_{0};  ///< x, z, width and depth, in metres
};

}  // namespace comarca
