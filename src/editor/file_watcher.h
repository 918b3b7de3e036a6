#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <thread>
#include "formats/files.h"

namespace comarca {

/// Notices when files change on disk, without keeping the window awake.
class FileWatcher {
 public:
  /// `wake` is called from another thread after a change.
  explicit FileWatcher(std::function<void()> wake) : wake_(std::move(wake)) {}
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;
  ~FileWatcher();

  /// Watches these and no others.
  void watch(const std::vector<fs::path>& files);
  /// The files that have changed since the last call, and have then stayed as they are for a
  /// moment.
  std::vector<fs::path> take_changed();

 private:
  struct Stamps {
    Hash settled;
    Hash latest;
  };

  void run();

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable stop_;
  bool stopping_ = false;
  std::map<fs::path, Stamps> files_;
  std::vector<fs::path> changed_;
  std::thread thread_{[this] { run(); }};
};

}  // namespace comarca
