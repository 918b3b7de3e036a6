#include "library/calls.h"

#include <algorithm>
#include <array>

#include "core/base/math.h"

namespace comarca {
namespace {

/// Estimates the progress on one piece, from 0 to 1, from the stage that it is in.
float rough_progress(const Job::Progress& progress) {
  struct Span {
    std::string_view stage;
    float from;
    float to;
  };
  constexpr std::array<Span, 8> spans{{{"Eroding", 0, 0.35F},
                                       {"Filling lakes", 0.35F, 0.5F},
                                       {"Tracing rivers", 0.35F, 0.5F},
                                       {"Siting castles", 0.5F, 0.55F},
                                       {"Building roads", 0.55F, 0.6F},
                                       {"Founding villages", 0.6F, 0.75F},
                                       {"Growing forests", 0.8F, 0.9F},
                                       {"Sampling", 0.9F, 1}}};
  const auto span = std::ranges::find(spans, progress.stage, &Span::stage);
  return span == spans.end() ? 0 : blend(span->from, span->to, progress.done);
}

}  // namespace

std::optional<Job::Progress> Calls::progress(const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  for (Call* call : calls_) {
    if (caller.is_request && &call->caller_ != &caller) continue;
    const float before = call->job.overall();
    const Job::Progress now = call->job.progress();
    call->reported_ = std::max(call->reported_, before + rough_progress(now) / float(call->pieces));
    return Job::Progress{now.stage, call->reported_};
  }
  return {};
}

void Calls::cancel(const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  for (Call* call : calls_) {
    if (!caller.is_request || &call->caller_ == &caller) call->job.cancel();
  }
  turn_ended_.notify_all();
}

Call::Call(Calls& calls, const Caller& caller) : calls_(calls), caller_(caller) {
  const std::scoped_lock lock(calls_.mutex_);
  calls_.calls_.push_back(this);
}

Call::~Call() {
  set_state(State::running);
  const std::scoped_lock lock(calls_.mutex_);
  calls_.calls_.remove(this);
}

bool Call::is_any_solving() const {
  const std::scoped_lock lock(calls_.mutex_);
  return std::ranges::count(calls_.calls_, State::solving, &Call::state_) > 0;
}

/// Of equal priorities, the oldest is next. It needs the mutex to be held.
bool Call::is_next(int most) const {
  const Call* next = nullptr;
  for (const Call* call : calls_.calls_) {
    if (call->state_ == State::waiting &&
        (next == nullptr || call->caller_.priority > next->caller_.priority))
      next = call;
  }
  return next == this && std::ranges::count(calls_.calls_, State::solving, &Call::state_) < most;
}

void Call::set_state(State state) {
  const std::scoped_lock lock(calls_.mutex_);
  if (std::exchange(state_, state) == State::solving) ++calls_.turns_ended_;
  calls_.turn_ended_.notify_all();
}

void Call::take_turn(int most, const std::function<bool()>& is_done,
                     const std::function<void()>& work) {
  // A change of priority wakes no one, so those who wait look again this often.
  constexpr std::chrono::milliseconds interval(50);
  while (state_ != State::solving && !is_done()) {
    std::unique_lock lock(calls_.mutex_);
    state_ = State::waiting;
    for (const int seen = calls_.turns_ended_; !is_next(most) && seen == calls_.turns_ended_;) {
      job.check();
      calls_.turn_ended_.wait_for(lock, interval);
    }
    if (is_next(most)) state_ = State::solving;
  }
  if (state_ == State::waiting) set_state(State::running);
  work();
  set_state(State::running);
}

}  // namespace comarca
