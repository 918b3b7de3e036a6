#include "app/process.h"

#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tiffio.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"

namespace comarca {
namespace {

struct SimdTarget {
  const char* name;
  std::int64_t bit;  ///< Highway gives better targets lower bits
};

std::vector<SimdTarget> available_targets() {
  static const std::int64_t supported = hwy::SupportedTargets();
  std::vector<SimdTarget> targets{{"auto", 1}, {"scalar", HWY_EMU128}};
  for (const SimdTarget target : {SimdTarget{"sse4", HWY_SSE4}, SimdTarget{"avx2", HWY_AVX2},
                                  SimdTarget{"avx512", HWY_AVX3}, SimdTarget{"neon", HWY_NEON}}) {
    if ((supported & target.bit) != 0) targets.push_back(target);
  }
  return targets;
}

}  // namespace

std::vector<std::string> available_simd() {
  std::vector<std::string> names;
  for (const SimdTarget& target : available_targets()) names.emplace_back(target.name);
  return names;
}

void silence_libtiff() {
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
}

void use_simd(const std::string& name) {
  for (const SimdTarget& target : available_targets()) {
    if (target.name == name) return hwy::DisableTargets(target.bit - 1);
  }
  reject_name("--simd on this processor", name, available_simd());
}

void with_threads(int threads, const std::function<void()>& work) {
  const int count = threads > 0 ? threads : tbb::info::default_concurrency();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
  tbb::task_arena(count).execute(work);
}

}  // namespace comarca
