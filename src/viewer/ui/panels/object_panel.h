// The panel for scatter rules, markers and the models of buildings.
#pragma once

#include "viewer/ui/widgets/drop_targets.h"
#include "viewer/ui/widgets/param_editor.h"
#include "world/generator.h"

namespace comarca {

class ObjectPanel {
 public:
  /// `browse` opens a file dialog for the parameter with that key.
  explicit ObjectPanel(std::function<void(const std::string& key)> browse);

  /// Counts the objects of each rule, and the markers.
  void follow(const World& world);
  /// Call once a frame, before drawing.
  void update() { drop_targets.clear(); }

  /// `baseline` holds the values that parameters are reset to.
  void draw_scatter(Recipe& recipe, const Param& baseline);
  void draw_markers(Recipe& recipe, const Param& baseline);
  void draw_buildings(Recipe& recipe);

  DropTargets drop_targets;

 private:
  /// The state of the list of rules, or of markers.
  struct RuleList {
    std::string key;
    const char* model_key;  ///< of an item's model, or of its list of them
    int chosen = 0;
    std::map<std::string, std::size_t> counts{};  ///< by name
  };

  void draw_list(RuleList& state, Recipe& recipe, const Param& baseline);
  void draw_models(const std::string& key, const Param& param);

  ParamEditor editor_;
  RuleList scatter_{"scatter", "models"};
  RuleList markers_{"markers", "model"};
};

}  // namespace comarca
