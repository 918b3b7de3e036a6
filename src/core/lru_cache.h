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
  /// The value kept under `key`, or else `make()`, which may push the oldest beyond `capacity`.
  template <class Make>
  std::shared_ptr<const T> get(Hash key, std::size_t capacity, Make make) {
    std::unique_lock lock(mutex_);
    const auto kept = std::ranges::find(entries_, key, &Entry::first);
    if (kept != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, kept);
      return kept->second;
    }
    lock.unlock();
    auto value = std::make_shared<const T>(make());
    lock.lock();
    entries_.emplace_front(key, value);
    entries_.resize(std::min(entries_.size(), capacity));
    return value;
  }

 private:
  using Entry = std::pair<Hash, std::shared_ptr<const T>>;

  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace comarca
