// Detection of files that other programs change.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <thread>
#include "io/files.h"

namespace comarca {

/// Polls files for changes on a background thread, so that the window can sleep.
class FileWatcher {
 public:
  /// `wake` is called from another thread after a change.
  explicit FileWatcher(std::function<void()> wake) : wake_(std::move(wake)) {}
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;
  ~FileWatcher();

  /// Replaces the set of watched files.
  void watch(const std::vector<fs::path>& files);
  /// Returns the files that have changed since the last call. A change is reported only once the
  /// file has been stable for one polling interval, so that half-written files are skipped.
  std::vector<fs::path> take_changed();

 private:
  struct Stamps {
    Hash settled;  ///< the stamp last reported, or the initial one
    Hash latest;   ///< the stamp at the last poll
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
