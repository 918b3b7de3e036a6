// A background thread for tasks, and a mailbox for their results.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "core/pipeline/job.h"

namespace comarca {

/// A thread-safe queue: any thread posts values, and one collects them.
template <class T>
class Mailbox {
 public:
  void post(T value) {
    const std::scoped_lock lock(mutex_);
    values_.push_back(std::move(value));
  }

  /// Removes and returns all posted values, oldest first.
  std::vector<T> collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(values_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<T> values_;
};

/// A background thread that runs the newest task it was given. Declare a worker after everything
/// that its tasks use, so that it is destroyed first.
class Worker {
 public:
  using Task = std::function<void(Job&)>;

  /// `wake` is called on the worker's thread after each task, with the worker's lock held.
  explicit Worker(std::function<void()> wake);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Queues `task` to run next, replacing any task that is waiting.
  void submit(Task task);
  /// Cancels the running task and drops the waiting one.
  void cancel();

  /// Whether a task is running or waiting.
  bool busy() const;
  bool has_waiting() const;
  /// The running task's job, or null.
  std::shared_ptr<const Job> job() const;
  /// Removes and returns the messages of the exceptions that ended tasks, other than cancelled
  /// ones.
  std::vector<std::string> errors() { return errors_.collect(); }

 private:
  void run();

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Task waiting_;
  std::shared_ptr<Job> running_;
  bool stopping_ = false;
  Mailbox<std::string> errors_;
  std::thread thread_{[this] { run(); }};
};

}  // namespace comarca
