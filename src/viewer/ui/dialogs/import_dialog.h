#pragma once

#include "core/geometry/picture.h"
#include "core/pipeline/worker.h"
#include "recipe/recipe.h"
#include "viewer/render/gl/objects.h"
#include "viewer/ui/widgets/param_editor.h"

namespace comarca {

/// Shows a heightmap as it will be read, with the choices that change that.
class ImportDialog {
 public:
  explicit ImportDialog(const std::function<void()>& wake) : reader_(wake) {}

  struct Imported {
    Recipe recipe;
    std::vector<std::string> notes;
  };

  /// Offers to import into `recipe`.
  void show(const Recipe& recipe, ImportParams import);
  void close();
  bool is_open() const { return open_; }

  /// Returns the recipe with its heightmap, once that has been read.
  std::optional<Imported> draw();

 private:
  /// The whole of the files, reduced.
  struct Preview {
    Picture hillshade;
    std::optional<Range> metres;
    std::vector<std::string> notes;
  };

  void refresh();
  void draw_picture();
  void draw_choices();
  void start_import();

  bool open_ = false;
  bool importing_ = false;
  Recipe recipe_;
  ImportParams import_;
  Hash previewed_ = 0;  ///< the key of the choices that the preview is of
  Hash measured_ = 0;   ///< the same for the two below
  std::string size_text_;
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
