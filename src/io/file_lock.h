// Locks between processes. The operating system releases them when a process ends, however it ends.
#pragma once

#include <functional>

#include "core/base/platform.h"
#include "io/files.h"

namespace comarca {

/// The lock file of a folder that an export or a pack is written to.
constexpr const char* folder_lock_name = ".comarca-lock";

/// Holds a lock on a file that exists only while it is locked. Its folder is made if need be, and
/// removed again if nothing else was put there.
class FileLock {
 public:
  /// Waits for the lock. After a quarter of a second it begins to call `while_waiting`, which may
  /// throw to give up.
  FileLock(fs::path file, LockMode mode, const std::function<void()>& while_waiting);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  fs::path file_;
  NewFolders folders_;
  LockHandle handle_ = 0;
};

}  // namespace comarca
