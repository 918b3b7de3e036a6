// Where the user's files go when they are in the way of ours.
#pragma once

#include "io/files.h"

namespace comarca {

/// A new numbered folder in `top/.comarca-backup`, made when the first file is moved. Engines
/// ignore folders whose names begin with a dot.
class BackupFolder {
 public:
  explicit BackupFolder(fs::path top) : top_(std::move(top)) {}

  /// Moves `top/name` to the same name under the backup folder. A link is moved as a link.
  void move_in(const fs::path& name);

  /// Empty until a file has been moved.
  const fs::path& path() const { return path_; }

 private:
  fs::path top_;
  fs::path path_;
};

}  // namespace comarca
