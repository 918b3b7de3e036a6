// Widgets made from parameter descriptors.
#pragma once

#include <optional>

#include "core/params.h"

namespace comarca {

/// The item of the baseline's list that has the same name.
std::optional<Param> namesake(const Param* list_param, const Param& item);

struct ParamEditor {
  /// Asked to browse for the file parameter with this key.
  std::function<void(const std::string& key)> browse;
  /// Draws a widget of its own for the parameter with this key, and says so; or says no.
  std::function<bool(const std::string& key, const Param& param)> special;

  /// Edits `param`, whose key is `path`. `baseline`, if there is one, is what it resets to.
  void edit(const Param& param, const std::string& path, const Param* baseline) const;

  /// The same for the parameter at `key` under a root.
  void edit_key(const Param& root, const Param& baseline, const std::string& key) const;

  /// Edits every parameter under `param` whose key, label or help holds `query`. Returns how many.
  int edit_matching(const Param& param, const std::string& path, const Param* baseline,
                    const std::string& query) const;

  /// The widget alone, without a label.
  void edit_value(const Param& param, const std::string& path) const;

 private:
  void edit_group(const Group& group, const std::string& path, const Param* baseline) const;
  void edit_list(const Param& param, const std::string& path, const Param* baseline) const;
};

}  // namespace comarca
