// All that differs between operating systems, apart from what GLFW and EGL hide.
#pragma once

#include <filesystem>

namespace comarca {

namespace fs = std::filesystem;

/// Comarca's own folder among the user's settings. It may not exist yet.
fs::path config_folder();

long process_id();
bool is_running(long process);

/// Hands freed memory back to the system. glibc otherwise keeps hundreds of megabytes of it between
/// the grids of a world that is streamed.
void return_free_memory();

}  // namespace comarca
