#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <map>
#include <mutex>
#include <string>

namespace comarca {

/// Thrown out of work whose job was cancelled.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

/// Carries cancellation into long work, and progress and timings out of it. Safe to share.
class Job {
 public:
  struct Progress {
    std::string stage;
    float done = 0;  ///< 0 to 1 of the stage
  };

  /// Safe in a signal handler.
  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }

  /// Throws `Cancelled` if the job was cancelled.
  void check() const {
    if (cancelled_) throw Cancelled();
  }

  /// Reports progress, and checks.
  void report(const std::string& stage, float done);
  Progress progress() const;

  /// For a job of many whole worlds: the share of them that is done.
  void advance(float done) { overall_ = done; }
  float overall() const { return overall_; }

  /// Runs `work`, adding its time to that of `stage`.
  template <class Work>
  auto timed(const std::string& stage, Work work) {
    check();
    const Stopwatch watch(*this, stage);
    return work();
  }

  /// Milliseconds by stage.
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
