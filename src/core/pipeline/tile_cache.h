// The one cache of solved land, which the viewer, the exporters and the library share.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/pipeline/job.h"

namespace comarca {

/// Immutable results of any type, by a key that covers all that they depend on. A result is found
/// for as long as anyone owns it. The cache itself owns the most recently used of those that it was
/// asked to retain, up to its budget. Safe to share between threads.
class TileCache {
 public:
  using Value = std::shared_ptr<const void>;

  static constexpr std::size_t default_budget = std::size_t(256) << 20U;  ///< bytes

  explicit TileCache(std::size_t budget = default_budget) : budget_(budget) {}

  /// The result under `key`, or null. Finding it counts as a use.
  Value find(Hash key);

  /// The result under `key`, or else `make()`. Of threads that miss at once, one calls `make` and
  /// the others wait, until their own `job` is cancelled. If `make` throws, one of them takes over.
  Value find_or_make(Hash key, const Job& job, const std::function<Value()>& make);

  /// Keeps `value` alive, and drops the least recently used results to stay within the budget. A
  /// value that is larger than the whole budget is not kept.
  void retain(Hash key, Value value, std::size_t bytes);

  void set_budget(std::size_t bytes);
  /// The sum of the retained results' sizes, which never exceeds the budget.
  std::size_t retained_bytes() const;

 private:
  struct Retained {
    Hash key;
    Value value;
    std::size_t bytes;
  };
  using RetainedList = std::list<Retained>;

  struct Entry {
    std::weak_ptr<const void> value;
    bool is_being_made = false;
    std::optional<RetainedList::iterator> retained;
  };

  /// These three need the mutex to be held.
  Value use(Entry& entry);
  RetainedList take_over_budget();
  void forget_expired();

  mutable std::mutex mutex_;
  std::condition_variable made_;
  std::unordered_map<Hash, Entry> entries_;
  RetainedList retained_;  ///< the most recently used first
  std::size_t retained_bytes_ = 0;
  std::size_t budget_;
  std::size_t entries_after_purge_ = 0;
};

}  // namespace comarca
