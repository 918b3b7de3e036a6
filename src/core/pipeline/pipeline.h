// Stages as pure functions, run on demand and cached on their arguments.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "core/base/parallel.h"
#include "core/pipeline/job.h"
#include "core/pipeline/key.h"
#include "core/pipeline/tile_cache.h"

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

  explicit Lazy(const Keyed<T>& ready) : key(ready.key), state_(std::make_shared<State>()) {
    state_->value = ready;
  }

  /// Whether the value is at hand, so that `get` will do no work.
  bool is_ready() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->value != nullptr;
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

/// `parallel_for`, for tasks that each solve a region. One needs about 70 MiB meanwhile, so only a
/// few run at once: otherwise memory would grow with the number of cores.
template <class Work>
void parallel_regions(int count, Work work) {
  constexpr int most_at_once = 4;
  parallel_in_order(count, most_at_once, [&](int i) -> Continuation {
    work(i);
    return [] { return true; };
  });
}

/// How long the results of a pipeline's stages stay in the cache.
enum class Retention : std::uint8_t {
  while_used,  ///< as long as something else owns them
  /// As long as the budget allows. This holds for types with a `memory_use` overload, which gives
  /// their size in bytes. The others are quick to make again.
  within_budget,
};

/// Connects stages to a cache and a job, which must both outlive any result that is still lazy.
class Pipeline {
 public:
  Pipeline(TileCache& cache, Job& job, Retention retention)
      : cache_(cache), job_(job), retention_(retention) {}

  TileCache& cache() const { return cache_; }
  Job& job() const { return job_; }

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
    const auto make = [=, &job = job_]() -> TileCache::Value {
      const std::tuple<decltype(resolve(inputs))...> values{resolve(inputs)...};
      return job.timed(name.substr(0, name.find('/')),
                       [&] { return std::make_shared<const Result>(std::apply(call, values)); });
    };
    Lazy result = cached<Result>(key, make);
    if constexpr (requires(const Result& value) { memory_use(value); }) {
      if (retention_ == Retention::within_budget) return retained(result);
    }
    return result;
  }

  /// The same result, which the cache keeps within its budget once it is made.
  template <class T>
  Lazy<T> retained(const Lazy<T>& result) const {
    Lazy<T> kept(result.key, [result, &cache = cache_] {
      std::shared_ptr<const T> value = result.get();
      cache.retain(result.key, value, memory_use(*value));
      return value;
    });
    if (result.is_ready()) kept.get();
    return kept;
  }

 private:
  /// Looks for the result at once. That marks every cached stage of the current recipe as used,
  /// even those that nothing will ask for, and holds them until the plan has run.
  template <class T>
  Lazy<T> cached(Hash key, std::function<TileCache::Value()> make) const {
    if (const TileCache::Value found = cache_.find(key))
      return Lazy(Keyed<T>{std::static_pointer_cast<const T>(found), key});
    return Lazy<T>(key, [key, make = std::move(make), &cache = cache_, &job = job_] {
      return std::static_pointer_cast<const T>(cache.find_or_make(key, job, make));
    });
  }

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
    parallel_regions(int(lazies.size()), [&](int i) { values[i] = lazies[i].get(); });
    return values;
  }

  TileCache& cache_;
  Job& job_;
  Retention retention_;
};

}  // namespace comarca
