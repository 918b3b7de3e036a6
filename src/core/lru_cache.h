#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "core/hash.h"

namespace comarca {

/// Keeps the values that were used last. Safe to share.
template <class T>
class LruCache {
 public:
  using Value = std::shared_ptr<const T>;

  /// The value kept under `key`, or else `make()`. At most `capacity` values are kept, and room is
  /// made first, so that the old value's memory can serve the new one.
  template <class Make>
  Value get(Hash key, std::size_t capacity, Make make) {
    std::unique_lock lock(mutex_);
    const auto kept = std::ranges::find(entries_, key, &Entry::first);
    if (kept != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, kept);
      return kept->second;
    }
    while (!entries_.empty() && entries_.size() >= capacity) entries_.pop_back();
    lock.unlock();
    Value value = make();
    lock.lock();
    entries_.emplace_front(key, value);
    entries_.resize(std::min(entries_.size(), capacity));
    return value;
  }

  bool holds(Hash key) const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::count(entries_, key, &Entry::first) > 0;
  }

 private:
  using Entry = std::pair<Hash, Value>;

  mutable std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace comarca
