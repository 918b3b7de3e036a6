#include "core/platform.h"

#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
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
  return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

}  // namespace

#ifdef _WIN32

fs::path config_folder() { return folder_in("APPDATA") / "Comarca"; }
long process_id() { return long(GetCurrentProcessId()); }
bool is_running(long process) { return GetProcessVersion(DWORD(process)) != 0; }

#else

fs::path config_folder() {
  if (const fs::path config = folder_in("XDG_CONFIG_HOME"); !config.empty())
    return config / "comarca";
  const fs::path home = folder_in("HOME");
  return (home.empty() ? fs::temp_directory_path() : home) / ".config" / "comarca";
}

long process_id() { return getpid(); }
bool is_running(long process) { return kill(pid_t(process), 0) == 0; }

#endif

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace comarca
