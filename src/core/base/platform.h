// All that differs between operating systems, apart from what GLFW and EGL hide.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace comarca {

namespace fs = std::filesystem;

fs::path home_folder();

/// Comarca's own folder among the user's settings. It may not exist yet.
fs::path config_folder();

/// Users' text becomes a path only through this: on Windows, a plain string is not read as UTF-8.
inline fs::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// Where the data of libraries is shipped with the program; empty if the system provides it.
fs::path shipped_data_folder();

/// Makes unloading the library do nothing, since oneTBB's threads outlive every world.
void keep_code_loaded();

/// Makes standard output UTF-8, with no change to line ends, and makes a write past the limit on a
/// file's size fail like any other.
void prepare_output();
/// Closes a console that was opened for this process alone, as by a double click.
void leave_own_console();
/// Shows an error in a box, if `leave_own_console` left nowhere to print it.
void show_unprintable_error(const std::string& message);

/// Waits until a file, or a folder's list of names, is on the disk. Returns whether it is.
bool flush_to_disk(const fs::path& path);

enum class LockMode : std::uint8_t { shared, exclusive };
using LockHandle = std::intptr_t;

/// Creates `file` and locks it. Returns nothing if the caller should try again: another holder is
/// in the way, or has just removed the folder. Throws if the file cannot be created.
std::optional<LockHandle> try_lock_file(const fs::path& file, LockMode mode);
/// Releases the lock. The last holder removes the file.
void unlock_file(LockHandle handle, const fs::path& file);

long process_id();
bool is_running(long process);

/// Lets the next grid reuse the memory of the last. glibc otherwise gives large ones back to the
/// system at once, and a tenth of a world's time goes on getting their pages again.
void reuse_freed_memory();

/// Hands freed memory back to the system. glibc otherwise keeps hundreds of megabytes of it between
/// the grids of a world that is streamed.
void return_free_memory();

}  // namespace comarca
