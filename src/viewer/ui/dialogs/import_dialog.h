// The dialog for importing a heightmap.
#pragma once

#include "core/geometry/picture.h"
#include "core/pipeline/worker.h"
#include "io/gis/tiles/mosaic.h"
#include "recipe/recipe.h"
#include "viewer/render/gl/objects.h"
#include "viewer/ui/widgets/param_editor.h"

namespace comarca {

/// Shows a hillshaded preview of a heightmap, with the options for reading and cropping it.
class ImportDialog {
 public:
  explicit ImportDialog(const std::function<void()>& wake) : reader_(wake) {}

  /// The recipe with the heightmap imported, and any warnings.
  struct Imported {
    Recipe recipe;
    std::vector<std::string> notes;
  };

  /// Opens the dialog to import into `recipe`, starting from the options in `import`.
  void show(const Recipe& recipe, ImportParams import);
  void close();
  bool is_open() const { return open_; }

  /// Draws the dialog. Returns the result in the frame in which the import finishes.
  std::optional<Imported> draw();

 private:
  /// A downsampled view of the uncropped files.
  struct Preview {
    Mosaic mosaic;
    Picture hillshade;
    std::optional<Range> metres;
    std::vector<std::string> notes;
  };

  void refresh();
  void draw_picture();
  void draw_climates();
  void draw_choices();
  void start_import();

  bool open_ = false;
  bool importing_ = false;
  Recipe recipe_;
  ImportParams import_;
  Hash previewed_ = 0;  ///< a hash of the options that the preview was made with
  Hash measured_ = 0;   ///< likewise for `size_text_`, `latitude_` and `problem_`
  std::string size_text_;
  std::optional<double> latitude_;  ///< degrees
  std::string problem_;
  std::string read_error_;
  std::optional<Preview> preview_;
  gl::Texture texture_;
  glm::dvec2 drag_start_{0};
  Mailbox<Preview> previews_;
  Mailbox<Imported> imported_;
  Worker reader_;
};

}  // namespace comarca
