#include "io/backup.h"

namespace comarca {

void BackupFolder::move_in(const fs::path& name) {
  const fs::path backups = top_ / ".comarca-backup";
  fs::create_directories(backups);
  for (int number = 1; path_.empty(); ++number) {
    const fs::path folder = backups / std::to_string(number);
    if (!fs::exists(fs::symlink_status(folder)) && fs::create_directory(folder)) path_ = folder;
  }
  fs::create_directories((path_ / name).parent_path());
  fs::rename(top_ / name, path_ / name);
}

}  // namespace comarca
