#include "io/file_lock.h"

#include <thread>

namespace comarca {

FileLock::FileLock(fs::path file, LockMode mode, const std::function<void()>& while_waiting)
    : file_(std::move(file)) {
  constexpr std::chrono::milliseconds poll_interval(10);
  constexpr std::chrono::milliseconds silent_wait(250);
  for (std::chrono::milliseconds waited(0);; waited += poll_interval) {
    folders_.make(fs::absolute(file_).parent_path());
    if (const std::optional<LockHandle> handle = try_lock_file(file_, mode)) {
      handle_ = *handle;
      return;
    }
    if (waited >= silent_wait) while_waiting();
    std::this_thread::sleep_for(poll_interval);
  }
}

FileLock::~FileLock() { unlock_file(handle_, file_); }

}  // namespace comarca
