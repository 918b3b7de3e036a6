#include "core/platform.h"

#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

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

void keep_code_loaded() {
  Dl_info own{};
  dladdr("an address in this module", &own);
  dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

bool flush_to_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool flushed = fsync(file) == 0;
  close(file);
  return flushed;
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
