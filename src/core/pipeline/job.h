// Cancellation, progress and timings of long-running work.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <map>
#include <mutex>
#include <string>

namespace comarca {

/// Thrown by `Job::check` to unwind work whose job was cancelled.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

/// Carries cancellation into long work, and progress and timings out of it. Thread-safe.
class Job {
 public:
  struct Progress {
    std::string stage;
    float done = 0;  ///< the finished fraction of the stage, 0 to 1
  };

  /// Requests cancellation. Safe to call from a signal handler.
  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }

  /// Throws `Cancelled` if the job was cancelled.
  void check() const {
    if (cancelled_) throw Cancelled();
  }

  /// Records the progress of `stage`. Throws `Cancelled` if the job was cancelled.
  void report(const std::string& stage, float done);
  Progress progress() const;

  /// Records the finished fraction of a job that generates many worlds, such as a seed search.
  void advance(float done) { overall_ = done; }
  float overall() const { return overall_; }

  /// Returns `work()`, and adds its running time to the total of `stage`.
  template <class Work>
  auto timed(const std::string& stage, Work work) {
    check();
    const Stopwatch watch(*this, stage);
    return work();
  }

  /// The total time spent in each stage, in milliseconds.
  std::map<std::string, double> timings() const;

 private:
  class Stopwatch {
   public:
    Stopwatch(Job& job, const std::string& stage) : job_(job), stage_(stage) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch();

   private:
    Job& job_;
    const std::string& stage_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  std::atomic<bool> cancelled_ = false;
  std::atomic<float> overall_ = 0;
  mutable std::mutex mutex_;
  Progress progress_;
  std::map<std::string, double> timings_;
};

inline double milliseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace comarca
