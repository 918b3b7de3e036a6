// The command-line interface: every command's flags, and their dispatch.
#pragma once

namespace comarca {

/// Parses the arguments, runs their command, and returns the exit status: 0 on success, 2 for bad
/// input and 1 for any other failure.
int run_command_line(int argc, const char* const* argv);

}  // namespace comarca
