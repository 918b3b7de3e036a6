// Wrappers for the operating system calls that differ by platform, apart from GLFW's and EGL's.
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

/// Converts UTF-8 text to a path. Always use this for the user's text, since Windows does not read
/// a plain string as UTF-8.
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

/// The folder of third-party libraries' data that ships with the program, or empty if the system
/// provides that data.
fs::path shipped_data_folder();
/// The folder of the running program.
fs::path program_folder();

/// Pins the shared library in memory, since oneTBB's threads would outlive an unload.
void keep_code_loaded();

/// Loads one of our modules for good, and returns its function `name`. A module with no folder is
/// sought on the run path. Throws if either is missing. Windows has no modules.
void* load_function(const fs::path& module, const char* name);

/// Makes standard output UTF-8, with no change to line ends, and makes a write past the limit on a
/// file's size fail like any other.
void prepare_output();
/// Closes the console if it was opened for this process alone, as by a double click.
void leave_own_console();
/// Shows an error in a message box, if `leave_own_console` left nowhere to print it.
void show_unprintable_error(const std::string& message);

/// Waits until a file, or a folder's entries, are on the disk (fsync). Returns false on failure.
bool flush_to_disk(const fs::path& path);

enum class LockMode : std::uint8_t { shared, exclusive };
/// The file descriptor or Windows handle of a held lock.
using LockHandle = std::intptr_t;

/// Creates `file` and locks it. Returns nothing if the caller should try again: another holder is
/// in the way, or has just removed the folder. Throws if the file cannot be created.
std::optional<LockHandle> try_lock_file(const fs::path& file, LockMode mode);
/// Releases the lock. The last holder removes the file.
void unlock_file(LockHandle handle, const fs::path& file);

long process_id();
/// Whether a process with that id exists on this machine.
bool is_running(long process);

/// Tunes the allocator to keep freed memory. glibc otherwise returns large grids to the system at
/// once, and a tenth of a world's time goes on page faults.
void reuse_freed_memory();

/// Hands freed memory back to the system. glibc otherwise keeps hundreds of megabytes of it between
/// the grids of a world that is streamed.
void return_free_memory();

}  // namespace comarca
