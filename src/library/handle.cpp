#include "library/handle.h"

namespace comarca {
namespace {

// An array, since a thread's destructors do not run safely in every DLL.
thread_local std::array<char, 2048> last_error{};

int failure(int status, const char* message) {
  copy_text(message, last_error.data(), last_error.size());
  return status;
}

}  // namespace

void copy_text(std::string_view text, char* to, std::size_t capacity) {
  const auto is_continuation = [&](std::size_t i) {
    return i < text.size() && (std::uint8_t(text[i]) & 0xC0U) == 0x80;
  };
  std::size_t length = std::min(text.size(), capacity - 1);
  while (length > 0 && is_continuation(length)) --length;
  to[text.copy(to, length)] = '\0';
}

int guarded(const std::function<void()>& work) noexcept {
  try {
    work();
    return COMARCA_OK;
  } catch (const InputError& error) {
    return failure(COMARCA_BAD_INPUT, error.what());
  } catch (const Cancelled& error) {
    return failure(COMARCA_CANCELLED, error.what());
  } catch (const std::bad_alloc&) {
    return failure(COMARCA_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return failure(COMARCA_FAILED, error.what());
  } catch (...) {
    return failure(COMARCA_FAILED, "an unknown error");
  }
}

Lattice checked_lattice(double x, double z, double spacing, int columns, int rows) {
  constexpr int most_samples = 32769;
  constexpr double finest = 1e-4;  // metres
  if (std::min(columns, rows) < 1 || std::max(columns, rows) > most_samples)
    throw InputError(fmt::format("columns and rows must be from 1 to {}, not {} and {}",
                                 most_samples, columns, rows));
  if (!(spacing >= finest && spacing <= endless_reach))
    throw InputError(
        fmt::format("spacing must be from {} to {} m, not {}", finest, endless_reach, spacing));
  if (!Box().grown(endless_reach).contains({x, z}))
    throw InputError(fmt::format("{},{} is outside the world", x, z));
  return lattice_from({x, z}, {columns, rows}, spacing);
}

Box checked_box(double x, double z, double width, double depth) {
  if (!(width > 0 && depth > 0)) throw InputError("the width and depth must be more than 0");
  return {{x, z}, {x + width, z + depth}};
}

ApiCall::ApiCall(const comarca_world* handle)
    : Call(required(handle, "the world").open->calls, required(handle, "the world").caller) {
  const std::scoped_lock lock(handle->open->mutex);
  world_ = handle->open->current;
}

}  // namespace comarca

const char* comarca_last_error() { return comarca::last_error.data(); }
