#include "app/viewer.h"
namespace comarca {
void run_viewer(const Recipe&, const fs::path&, bool) {}
}  // namespace comarca
