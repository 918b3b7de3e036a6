// Process-wide settings: SIMD and threads. They belong to the program, so the generator never sets
// them. None of them changes a result.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace comarca {

/// libtiff prints its warnings unless the program says otherwise, and we give our own messages.
void silence_libtiff();

/// The names that `use_simd` accepts: "auto", "scalar", and this processor's instruction sets.
std::vector<std::string> available_simd();

/// Chooses the kernels' instruction set. Throws an InputError for one that is not available.
void use_simd(const std::string& name);

/// Runs `work` with at most `threads` threads; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace comarca
