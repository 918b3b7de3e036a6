// Stages as pure functions, run on demand and cached on their arguments.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "core/job.h"
#include "core/key.h"
#include "core/lru_cache.h"
#include "core/parallel.h"

namespace comarca {

/// The result of a stage. Its key is known at once, and its value is made when first asked for, so
/// a result that is found in the cache never needs the stages before it. Safe to share.
template <class T>
class Lazy {
 public:
  using Make = std::function<std::shared_ptr<const T>()>;

  Lazy(Hash of_inputs, Make make) : key(of_inputs), state_(std::make_shared<State>()) {
    state_->make = std::move(make);
  }

  Keyed<T> get() const {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->value) {
      state_->value = state_->make();
      state_->make = nullptr;  // lets go of the inputs
    }
    return {state_->value, key};
  }

  Hash key;

 private:
  struct State {
    std::mutex mutex;
    Make make;
    std::shared_ptr<const T> value;
  };
  std::shared_ptr<State> state_;
};

/// The latest results of each stage, by the stage's name. Safe to share.
class StageCache {
 public:
  StageCache() = default;
  explicit StageCache(std::size_t bytes) : budget(bytes) {}

  /// The bytes that those who keep many results should stay within.
  const std::size_t budget = 128U << 20U;

  LruCache<void>& of(const std::string& stage) {
    const std::scoped_lock lock(mutex_);
    return stages_[stage];
  }

 private:
  std::mutex mutex_;
  std::map<std::string, LruCache<void>> stages_;
};

/// Each holds about 70 MiB while it is solved, so without a limit memory would grow with the cores.
constexpr int most_regions_at_once = 4;

/// Connects stages to a cache and a job, which must both outlive any result that is still lazy.
class Pipeline {
 public:
  /// How many results each stage keeps, where that is not one. A name that ends in a slash stands
  /// for all that begin with it, and for itself without the slash.
  using Capacities = std::map<std::string, std::size_t>;

  Pipeline(StageCache& cache, Job& job, Capacities capacities = {})
      : cache_(cache), job_(job), capacities_(std::move(capacities)) {}

  /// The result of `function(inputs...)`, with the job as a last argument if it takes one. Lazy
  /// inputs are made first. The function can capture nothing, so the key covers all that it reads.
  /// Its time is counted under the part of `name` before any slash.
  template <class Function, class... Inputs>
  auto stage(const std::string& name, Function function, Inputs... inputs) const {
    static_assert(std::is_pointer_v<Function> || std::is_empty_v<Function>);
    const auto call = [function, &job = job_](const auto&... values) {
      if constexpr (std::is_invocable_v<Function, decltype(values)..., Job&>) {
        return function(values..., job);
      } else {
        return function(values...);
      }
    };
    using Result = decltype(call(resolve(inputs)...));
    const Hash key = key_of(name, inputs...);
    const std::string label = name.substr(0, name.find('/'));
    const auto listed = capacities_.find(capacities_.contains(name) ? name : label + "/");
    const std::size_t capacity = listed != capacities_.end() ? listed->second : 1;
    return Lazy<Result>(key, [=, &results = cache_.of(name), &job = job_] {
      return std::static_pointer_cast<const Result>(results.get(key, capacity, [&] {
        const std::tuple<decltype(resolve(inputs))...> values{resolve(inputs)...};
        return job.timed(label,
                         [&] { return std::make_shared<const Result>(std::apply(call, values)); });
      }));
    });
  }

 private:
  template <class T>
  static const T& resolve(const T& value) {
    return value;
  }

  template <class T>
  static Keyed<T> resolve(const Lazy<T>& lazy) {
    return lazy.get();
  }

  template <class T>
  static std::vector<Keyed<T>> resolve(const std::vector<Lazy<T>>& lazies) {
    std::vector<Keyed<T>> values(lazies.size());
    parallel_in_order(int(lazies.size()), most_regions_at_once, [&](int i) -> Sequel {
      values[i] = lazies[i].get();
      return [] { return true; };
    });
    return values;
  }

  StageCache& cache_;
  Job& job_;
  Capacities capacities_;
};

}  // namespace comarca
