#include "core/base/platform.h"

#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace comarca {
namespace {

fs::path folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  const fs::path folder = path_from_utf8(value != nullptr ? value : "");
  return folder.is_absolute() ? folder : "";
}

/// Throws `error`, which kept a lock file from being opened, unless its folder has just gone.
void check_lock_folder(const fs::path& file, std::error_code error) {
  const fs::path folder = fs::absolute(file).parent_path();
  if (fs::exists(folder)) throw std::system_error(error, "cannot write in " + utf8_of(folder));
}

}  // namespace

#ifdef _WIN32

fs::path home_folder() { return folder_in("USERPROFILE"); }
fs::path config_folder() { return folder_in("APPDATA") / "Comarca"; }
long process_id() { return long(GetCurrentProcessId()); }
bool is_running(long process) { return GetProcessVersion(DWORD(process)) != 0; }

namespace {

HMODULE own_module(DWORD flags) {
  HMODULE module = nullptr;
  GetModuleHandleExW(flags | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, L"an address in this module",
                     &module);
  return module;
}

}  // namespace

fs::path program_folder() { return shipped_data_folder(); }

fs::path shipped_data_folder() {
  constexpr DWORD longest_path = 32768;
  std::wstring name(longest_path, 0);
  name.resize(GetModuleFileNameW(own_module(GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT),
                                 name.data(), longest_path));
  return fs::path(name).parent_path();
}

void keep_code_loaded() { own_module(GET_MODULE_HANDLE_EX_FLAG_PIN); }

bool flush_to_disk(const fs::path& path) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                            nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return false;
  const bool flushed = FlushFileBuffers(file) != 0;
  CloseHandle(file);
  return flushed;
}

/// The lock is the sharing mode of an open handle.
std::optional<LockHandle> try_lock_file(const fs::path& file, LockMode mode) {
  constexpr int most_tries = 20;  // access is denied while the last holder deletes the file
  constexpr DWORD pause_milliseconds = 10;
  DWORD error = ERROR_ACCESS_DENIED;
  for (int tries = 0; tries < most_tries && error == ERROR_ACCESS_DENIED; ++tries) {
    if (tries > 0) Sleep(pause_milliseconds);
    HANDLE handle =
        CreateFileW(file.c_str(), GENERIC_READ, mode == LockMode::shared ? FILE_SHARE_READ : 0,
                    nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN, nullptr);
    if (handle != INVALID_HANDLE_VALUE) return reinterpret_cast<LockHandle>(handle);
    error = GetLastError();
  }
  if (error != ERROR_SHARING_VIOLATION)
    check_lock_folder(file, {int(error), std::system_category()});
  return {};
}

void unlock_file(LockHandle handle, const fs::path& file) {
  CloseHandle(reinterpret_cast<HANDLE>(handle));
  DeleteFileW(file.c_str());  // fails while another holder has it open
}

void prepare_output() {
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(code_page); });
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

void leave_own_console() {
  DWORD process = 0;
  if (GetConsoleProcessList(&process, 1) == 1) FreeConsole();
}

void show_unprintable_error(const std::string& message) {
  const bool has_nowhere = GetConsoleWindow() == nullptr &&
                           GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN;
  if (has_nowhere) MessageBoxW(nullptr, path_from_utf8(message).c_str(), L"Comarca", MB_ICONERROR);
}

#else

fs::path home_folder() { return folder_in("HOME"); }

fs::path config_folder() {
  if (const fs::path config = folder_in("XDG_CONFIG_HOME"); !config.empty())
    return config / "comarca";
  const fs::path home = home_folder();
  return (home.empty() ? fs::temp_directory_path() : home) / ".config" / "comarca";
}

long process_id() { return getpid(); }
bool is_running(long process) { return kill(pid_t(process), 0) == 0; }
fs::path shipped_data_folder() { return {}; }
fs::path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

void keep_code_loaded() {
  Dl_info own{};
  dladdr("an address in this module", &own);
  dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

void* load_function(const fs::path& module, const char* name) {
  void* const handle = dlopen(module.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  void* const function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr)
    throw std::runtime_error(std::string("cannot load the readers of files: ") + dlerror());
  return function;
}

bool flush_to_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool flushed = fsync(file) == 0;
  close(file);
  return flushed;
}

namespace {

/// Returns false if another holder is in the way, or if the last one has removed the file since it
/// was opened. A file system that has no locks, as on some clusters, grants every one.
bool lock_open_file(int descriptor, const fs::path& file, int operation) {
  if (flock(descriptor, operation | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(file.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

std::optional<LockHandle> try_lock_file(const fs::path& file, LockMode mode) {
  constexpr mode_t read_and_write = 0666;
  const int descriptor =
      open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, read_and_write);
  if (descriptor < 0) {
    check_lock_folder(file, {errno, std::generic_category()});
    return {};
  }
  if (lock_open_file(descriptor, file, mode == LockMode::shared ? LOCK_SH : LOCK_EX))
    return descriptor;
  close(descriptor);
  return {};
}

void unlock_file(LockHandle handle, const fs::path& file) {
  const int descriptor = int(handle);
  if (lock_open_file(descriptor, file, LOCK_EX)) unlink(file.c_str());
  close(descriptor);
}

void prepare_output() { std::signal(SIGXFSZ, SIG_IGN); }
void leave_own_console() {}
void show_unprintable_error(const std::string& /*message*/) {}

#endif

void reuse_freed_memory() {
#ifdef __GLIBC__
  constexpr int mebibyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
  mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
#endif
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace comarca
