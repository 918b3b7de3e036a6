#include "core/simd.h"

#include <hwy/targets.h>

#include <algorithm>
#include <array>

#include "core/error.h"

namespace comarca {
namespace {

struct Target {
  const char* name;
  std::int64_t bit;  ///< Highway gives better targets lower bits
};

std::vector<Target> available_targets() {
  static const std::int64_t supported = hwy::SupportedTargets();
  std::vector<Target> targets{{"auto", 1}, {"scalar", HWY_EMU128}};
  for (const Target target :
       {Target{"sse4", HWY_SSE4}, Target{"avx2", HWY_AVX2}, Target{"avx512", HWY_AVX3}}) {
    if ((supported & target.bit) != 0) targets.push_back(target);
  }
  return targets;
}

}  // namespace

std::vector<std::string> available_simd() {
  std::vector<std::string> names;
  for (const Target& target : available_targets()) names.emplace_back(target.name);
  return names;
}

void use_simd(const std::string& name) {
  for (const Target& target : available_targets()) {
    if (target.name == name) return hwy::DisableTargets(target.bit - 1);
  }
  reject_name("--simd on this processor", name, available_simd());
}

}  // namespace comarca
