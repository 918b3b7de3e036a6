#include "viewer/ui/widgets/probe.h"

#include <fmt/format.h>
#include <cstdlib>

#include "io/files.h"
#include "viewer/ui/widgets/imgui_compat.h"

namespace comarca::probe {
namespace {

const char* const file = std::getenv("COMARCA_PROBE");
std::string lines;

}  // namespace

void mark(std::string_view name) {
  if (file == nullptr || !ImGui::IsItemVisible()) return;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  state(name, fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", low.x, low.y, high.x, high.y));
}

void state(std::string_view name, std::string_view value) {
  if (file != nullptr) lines += fmt::format("{}\t{}\n", name, value);
}

void end_frame() {
  if (file != nullptr) write_file(file, std::exchange(lines, {}));
}

}  // namespace comarca::probe
