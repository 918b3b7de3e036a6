// Widgets generated from parameter descriptors.
#pragma once

#include <optional>

#include "core/pipeline/params.h"

namespace comarca {

/// Finds the item of a list that has the same name as `item`. `list_param` may be null.
std::optional<Param> find_same_named(const Param* list_param, const Param& item);

struct ParamEditor {
  /// Called to open a file dialog for the file parameter with this key.
  std::function<void(const std::string& key)> browse;
  /// An optional override for each parameter. Returns true to suppress the default widget, as after
  /// drawing a custom one.
  std::function<bool(const std::string& key, const Param& param)> custom_widget;

  /// Draws the widgets of `param`, whose key is `path`. If `baseline` is not null, changed values
  /// get a button that resets them to it.
  void edit(const Param& param, const std::string& path, const Param* baseline) const;

  /// Like `edit`, for the parameter at `key` under `root`.
  void edit_key(const Param& root, const Param& baseline, const std::string& key) const;

  /// Draws every parameter under `param` whose key, label or help contains all words of `query`.
  /// Returns how many there are.
  int edit_matching(const Param& param, const std::string& path, const Param* baseline,
                    const std::string& query) const;

  /// Draws one parameter's widget, without its label.
  void edit_value(const Param& param, const std::string& path) const;

 private:
  void edit_group(const Group& group, const std::string& path, const Param* baseline) const;
  void edit_list(const Param& param, const std::string& path, const Param* baseline) const;
};

}  // namespace comarca
