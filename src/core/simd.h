// Chooses the instruction set of the vectorised kernels. The choice never changes a result.
#pragma once

#include <string>
#include <vector>

namespace comarca {

/// "auto", "scalar", and the instruction sets that this processor has.
std::vector<std::string> available_simd();

/// Throws an InputError for a name that is not available.
void use_simd(const std::string& name);

}  // namespace comarca
