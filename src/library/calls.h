// The calls that are under way on a world of the library: their progress, their cancelling, and
// their turns at solving.
#pragma once

#include <condition_variable>
#include <list>
#include <optional>

#include "core/pipeline/job.h"

namespace comarca {

/// Whoever makes calls: a world's own handle, or one of its requests.
struct Caller {
  std::atomic<int> priority = 0;
  std::atomic<bool> is_request = false;  ///< a world's own handle speaks for all its requests too
};

class Call;

class Calls {
 public:
  /// The progress of the caller's oldest call, or none if it has no call.
  std::optional<Job::Progress> progress(const Caller& caller);
  /// Cancels the caller's calls. Later ones are not affected.
  void cancel(const Caller& caller);

 private:
  friend class Call;

  std::mutex mutex_;
  std::condition_variable turn_ended_;
  std::list<Call*> calls_;  ///< the oldest first
  int turns_ended_ = 0;
};

/// One call, which is listed for its lifetime.
class Call {
 public:
  Call(Calls& calls, const Caller& caller);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Runs `work` when fewer than `most` calls are solving, and none that waits has a higher
  /// priority. If another call does the work meanwhile, as `is_done` says, it runs without a turn.
  void take_turn(int most, const std::function<bool()>& is_done, const std::function<void()>& work);
  /// Whether any call has a turn.
  bool is_any_solving() const;

  Job job;
  std::atomic<int> pieces = 1;

 private:
  friend class Calls;
  enum class State : std::uint8_t { running, waiting, solving };

  bool is_next(int most) const;
  void set_state(State state);

  Calls& calls_;
  const Caller& caller_;
  State state_ = State::running;
  float reported_ = 0;  ///< the most progress so far, since stages repeat
};

}  // namespace comarca
