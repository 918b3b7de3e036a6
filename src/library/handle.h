// What the functions of the C API share: the handle of a world, and turning exceptions into status
// codes.
#pragma once

#include <comarca.h>
#include <fmt/format.h>

#include <future>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "library/shared_world.h"

namespace comarca {

/// The lists of `comarca_name`.
using NameLists = std::array<std::vector<std::string>, COMARCA_MODELS + 1>;

/// What a world's handle and its requests have in common.
struct OpenWorld {
  std::string preset;
  fs::path folder;
  int threads = 0;
  std::size_t memory = 0;
  Calls calls{};
  std::mutex mutex{};  ///< for the two below
  std::shared_ptr<SharedWorld> current{};
  std::list<NameLists> names{};  ///< the current recipe's last; the others' stay valid
};

/// Copies UTF-8 text with a terminator, truncating it at a character boundary if it must.
void copy_text(std::string_view text, char* to, std::size_t capacity);

/// Runs `work`, and returns a status code. An exception's message goes to `comarca_last_error`.
int guarded(const std::function<void()>& work) noexcept;

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(fmt::format("{} is NULL", name));
  return *pointer;
}

Lattice checked_lattice(double x, double z, double spacing, int columns, int rows);
Box checked_box(double x, double z, double width, double depth);

/// Copies `items` into memory that the caller releases with `comarca_free`.
template <class T>
T* malloc_copy(std::span<const T> items) {
  void* memory = std::malloc(std::max<std::size_t>(items.size_bytes(), 1));
  if (memory == nullptr) throw std::bad_alloc();
  return std::ranges::copy(items, static_cast<T*>(memory)).out - items.size();
}

}  // namespace comarca

struct comarca_world {  // NOLINT(readability-identifier-naming): its name in C
  std::shared_ptr<comarca::OpenWorld> open;
  comarca::Caller caller{};
  std::mutex mutex{};  ///< for the list below
  std::list<std::future<void>> prefetches{};
};

namespace comarca {

/// One call of the API, on the recipe that the world had when it began.
class ApiCall : public Call {
 public:
  explicit ApiCall(const comarca_world* handle);

  SharedWorld& world() const { return *world_; }
  const Recipe& recipe() const { return world_->recipe; }

 private:
  std::shared_ptr<SharedWorld> world_;
};

}  // namespace comarca
