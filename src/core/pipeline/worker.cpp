#include "core/pipeline/worker.h"

namespace comarca {

Worker::Worker(std::function<void()> wake) : wake_(std::move(wake)) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  cancel();
  changed_.notify_one();
  thread_.join();
}

void Worker::submit(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(task);
  changed_.notify_one();
}

void Worker::cancel() {
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
  if (running_) running_->cancel();
}

bool Worker::busy() const {
  const std::scoped_lock lock(mutex_);
  return running_ || waiting_;
}

bool Worker::has_waiting() const {
  const std::scoped_lock lock(mutex_);
  return bool(waiting_);
}

std::shared_ptr<const Job> Worker::job() const {
  const std::scoped_lock lock(mutex_);
  return running_;
}

void Worker::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return stopping_ || waiting_; });
    if (stopping_) return;
    const Task task = std::exchange(waiting_, nullptr);
    const std::shared_ptr<Job> job = running_ = std::make_shared<Job>();
    lock.unlock();
    try {
      task(*job);
    } catch (const std::exception& error) {
      if (!job->cancelled()) errors_.post(error.what());
    }
    lock.lock();
    running_.reset();
    wake_();
  }
}

}  // namespace comarca
