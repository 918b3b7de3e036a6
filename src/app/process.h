// Settings that hold for the whole process, which is why the generator leaves them to the program
// that it is part of. None of them changes a result.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace comarca {

/// "auto", "scalar", and the instruction sets that this processor has.
std::vector<std::string> available_simd();

/// Chooses the kernels' instruction set. Throws an InputError for one that is not available.
void use_simd(const std::string& name);

/// Runs `work` with at most `threads` threads; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace comarca
