#include "core/pipeline/tile_cache.h"

namespace comarca {

TileCache::Value TileCache::use(Entry& entry) {
  if (entry.retained) retained_.splice(retained_.begin(), retained_, *entry.retained);
  return entry.value.lock();
}

TileCache::RetainedList TileCache::take_over_budget() {
  RetainedList dropped;
  while (retained_bytes_ > budget_) {
    retained_bytes_ -= retained_.back().bytes;
    entries_.at(retained_.back().key).retained.reset();
    dropped.splice(dropped.end(), retained_, std::prev(retained_.end()));
  }
  return dropped;
}

void TileCache::forget_expired() {
  if (entries_.size() < 2 * entries_after_purge_) return;
  std::erase_if(entries_, [](const auto& item) {
    return !item.second.is_being_made && item.second.value.expired();
  });
  entries_after_purge_ = entries_.size();
}

TileCache::Value TileCache::find(Hash key) {
  const std::scoped_lock lock(mutex_);
  const auto entry = entries_.find(key);
  return entry == entries_.end() ? nullptr : use(entry->second);
}

TileCache::Value TileCache::find_or_make(Hash key, const Job& job,
                                         const std::function<Value()>& make) {
  constexpr std::chrono::milliseconds between_cancel_checks(10);
  std::unique_lock lock(mutex_);
  forget_expired();
  while (entries_[key].is_being_made) {
    job.check();
    made_.wait_for(lock, between_cancel_checks);
  }
  Entry& entry = entries_[key];  // it stays in place while it is being made
  if (Value found = use(entry)) return found;
  entry.is_being_made = true;
  lock.unlock();

  const auto finish = [&](const Value& value) {
    lock.lock();
    entry.value = value;
    entry.is_being_made = false;
    made_.notify_all();
    return value;
  };
  try {
    return finish(make());
  } catch (...) {
    finish(nullptr);
    throw;
  }
}

void TileCache::retain(Hash key, Value value, std::size_t bytes) {
  RetainedList dropped;  // freed after the mutex is released
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[key];
  if (entry.retained || bytes > budget_) return;
  entry.value = value;
  entry.retained = retained_.insert(retained_.begin(), {key, std::move(value), bytes});
  retained_bytes_ += bytes;
  dropped = take_over_budget();
}

void TileCache::set_budget(std::size_t bytes) {
  RetainedList dropped;  // freed after the mutex is released
  const std::scoped_lock lock(mutex_);
  budget_ = bytes;
  dropped = take_over_budget();
}

std::size_t TileCache::retained_bytes() const {
  const std::scoped_lock lock(mutex_);
  return retained_bytes_;
}

}  // namespace comarca
