#include "viewer/editor/file_watcher.h"

#include <utility>

namespace comarca {

FileWatcher::~FileWatcher() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  stop_.notify_one();
  thread_.join();
}

void FileWatcher::watch(const std::vector<fs::path>& files) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(files_,
                [&](const auto& entry) { return std::ranges::count(files, entry.first) == 0; });
  for (const fs::path& file : files) {
    if (!files_.contains(file)) files_[file] = {file_stamp(file), file_stamp(file)};
  }
}

std::vector<fs::path> FileWatcher::take_changed() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(changed_, {});
}

void FileWatcher::run() {
  constexpr std::chrono::milliseconds interval(400);
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, interval, [this] { return stopping_; })) {
    for (auto& [file, stamps] : files_) {
      const Hash now = file_stamp(file);
      if (std::exchange(stamps.latest, now) != now || std::exchange(stamps.settled, now) == now)
        continue;
      changed_.push_back(file);
      wake_();
    }
  }
}

}  // namespace comarca
