#include "core/pipeline/job.h"

namespace comarca {

void Job::report(const std::string& stage, float done) {
  check();
  const std::scoped_lock lock(mutex_);
  progress_ = {stage, done};
}

Job::Progress Job::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

std::map<std::string, double> Job::timings() const {
  const std::scoped_lock lock(mutex_);
  return timings_;
}

Job::Stopwatch::~Stopwatch() {
  const std::scoped_lock lock(job_.mutex_);
  job_.timings_[stage_] += milliseconds_since(start_);
}

}  // namespace comarca
