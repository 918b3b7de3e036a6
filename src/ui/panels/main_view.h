// The large part of the window: the world, its maps, the gallery or a comparison.
#pragma once

#include "editor/commands.h"
#include "editor/document.h"
#include "editor/preferences.h"
#include "ui/design/pointer.h"
#include "ui/panels/comparison.h"
#include "ui/panels/gallery.h"
#include "ui/panels/map_page.h"
#include "ui/panels/minimap.h"
#include "ui/panels/navigator.h"
#include "ui/panels/placing_tool.h"
#include "ui/panels/tile_page.h"

namespace comarca {

class MainView {
 public:
  enum class Page : std::uint8_t { world, tiles, gallery, compare, map };

  MainView(const std::function<void()>& wake, const std::shared_ptr<TileCache>& cache)
      : viewport(wake, cache), gallery_(wake), comparison_(wake, cache), map_(wake) {}

  /// Takes over a newly generated world, if there is one, and says so.
  bool update(const Input& input, const Preferences& preferences, Notices& notices);

  /// The buttons that turn the page.
  void draw_tabs(std::vector<Command>& commands) const;

  /// Fills the current window. `shown` is the document's recipe as it is to be drawn.
  void draw(Document& document, const SharedRecipe& shown, Preferences& preferences,
            const Input& input, Notices& notices, std::vector<Command>& commands);

  /// Carries out the commands that turn a page, move the camera or work the design tools.
  void run(Command command, Recipe& recipe, Notices& notices);

  /// One map's worth of an endless world, around the camera.
  std::optional<Box> area_in_view(const MapParams& map) const;
  Picture screenshot(const ViewSettings& view, glm::ivec2 size);

  /// Whether nothing on the page is still being generated or refined.
  bool is_finished();
  /// Whether the picture moves by itself.
  bool is_animating() const;
  /// Whether only drawing is left, so the next frame should not wait.
  bool is_refining() const;

  Page page = Page::world;
  Viewport viewport;
  Navigator navigator;
  std::optional<glm::dvec3> pointed;  ///< the ground under the cursor

 private:
  void offer_upgrade(const Document& document);
  void draw_world_toolbar(Recipe& recipe, Preferences& preferences, Notices& notices,
                          std::vector<Command>& commands);
  void draw_scenes(Recipe& recipe, const SharedRecipe& shown, const Preferences& preferences,
                   const Input& input, Notices& notices, std::vector<Command>& commands);
  void draw_map(Recipe& recipe, Notices& notices, std::vector<Command>& commands);

  Renderer renderer_;
  Pacer pacer_;
  PlacingTool placing_tool_;
  DesignState design_;
  DesignPointer pointer_;
  GoTo go_to_;
  TilePage tiles_;
  Gallery gallery_;
  Comparison comparison_;
  MapPage map_;
  Hash upgrade_declined_ = 0;  ///< the key of the opened recipe for which the offer was closed
  double aspect_ = 1.4;
};

}  // namespace comarca
