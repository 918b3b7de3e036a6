// Runs commands in a POSIX shell. Under Wine that is the host's, which can be started but not
// waited for.
#include <fmt/format.h>
#include <thread>
#include "core/base/platform.h"
#include "support/helpers.h"

#ifdef _WIN32
#include <process.h>
#endif

namespace comarca {

fs::path program_path() {
  const char* other = std::getenv("COMARCA_PROGRAM");
  return other != nullptr ? other : COMARCA_PROGRAM;
}

fs::path temporary_folder() { return is_windows ? "/tmp" : fs::temp_directory_path(); }

Outcome shell(const Scratch& folder, const std::string& command) {
  const Scratch logs;
  const std::string script = (logs / "script").generic_string();
  write_file(script, fmt::format("cd '{}' && PATH='{}':$PATH && ( {}\n) >'{}.out' 2>'{}.err'\necho "
                                 "$? >'{}.part' && mv '{}.part' '{}.status'\n",
                                 folder.path.generic_string(),
                                 program_path().parent_path().generic_string(), command, script,
                                 script, script, script, script));
#ifdef _WIN32
  _spawnl(_P_NOWAIT, "/bin/sh", "/bin/sh", script.c_str(), nullptr);
  while (!fs::exists(script + ".status"))
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
#else
  if (std::system(fmt::format("sh '{}'", script).c_str()) != 0)
    throw std::runtime_error("cannot run " + command);
#endif
  return {std::stoi(bytes_of(script + ".status")), bytes_of(script + ".out"),
          bytes_of(script + ".err")};
}

}  // namespace comarca
