// The main area of the window, which shows one page: the world, the tile map, the seed gallery, a
// comparison or the labelled map.
#pragma once

#include "viewer/editor/commands.h"
#include "viewer/editor/document.h"
#include "viewer/editor/last_change.h"
#include "viewer/editor/preferences.h"
#include "viewer/ui/design/pointer.h"
#include "viewer/ui/panels/comparison.h"
#include "viewer/ui/panels/gallery.h"
#include "viewer/ui/panels/map_page.h"
#include "viewer/ui/panels/marker_tool.h"
#include "viewer/ui/panels/minimap.h"
#include "viewer/ui/panels/navigator.h"
#include "viewer/ui/panels/placing_tool.h"
#include "viewer/ui/panels/tile_page.h"

namespace comarca {

class MainView {
 public:
  enum class Page : std::uint8_t { world, tiles, gallery, compare, map };

  MainView(const std::function<void()>& wake, const std::shared_ptr<TileCache>& cache)
      : viewport(wake, cache), gallery_(wake), comparison_(wake, cache), map_(wake) {}

  /// Starts a frame, and takes any newly generated world. Returns whether there was one.
  bool update(const Input& input, const Preferences& preferences, Notices& notices);

  /// Draws the buttons that select the page.
  void draw_tabs(std::vector<Command>& commands) const;

  /// Fills the current window. `shown` is the document's recipe without hidden items and unreadable
  /// files.
  void draw(Document& document, const SharedRecipe& shown, Preferences& preferences,
            const Input& input, Notices& notices, std::vector<Command>& commands);

  /// Runs the commands that select a page, move the camera or control the design tools.
  void run(Command command, Recipe& recipe, Notices& notices);

  /// In an endless world, a map-sized area around the camera; otherwise nothing.
  std::optional<Box> area_in_view(const MapParams& map) const;
  Picture screenshot(const ViewSettings& view, glm::ivec2 size);

  /// Whether everything on the page is fully generated and rendered.
  bool is_finished();
  /// Whether the picture changes without input, as when wind and water move.
  bool is_animating() const;
  /// Whether progressive refinement may run now, in which case frames should not wait.
  bool is_refining() const;

  Page page = Page::world;
  Viewport viewport;
  Navigator navigator;
  std::optional<glm::dvec3> pointed;  ///< the point of the ground under the cursor
  bool has_been_clicked = false;      ///< whether the user has found the picture with the mouse

 private:
  void offer_upgrade(const Document& document);
  void draw_world_toolbar(Recipe& recipe, Preferences& preferences, Notices& notices,
                          std::vector<Command>& commands);
  void draw_scenes(Recipe& recipe, const SharedRecipe& shown, const Preferences& preferences,
                   const Input& input, Notices& notices, std::vector<Command>& commands);
  void draw_last_change(const Overlay& overlay);
  void draw_map(Recipe& recipe, Notices& notices, std::vector<Command>& commands);

  Renderer renderer_;
  AdaptiveQuality quality_;
  PlacingTool placing_tool_;
  MarkerTool marker_tool_;
  DesignState design_;
  DesignPointer pointer_;
  LastChange last_change_;
  bool shows_change_ = false;
  GoTo go_to_;
  TilePage tiles_;
  Gallery gallery_;
  Comparison comparison_;
  MapPage map_;
  Hash upgrade_declined_ = 0;  ///< the baseline's key when the upgrade offer was dismissed
  double aspect_ = 1.4;
};

}  // namespace comarca
