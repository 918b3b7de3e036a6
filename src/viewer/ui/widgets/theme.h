// The interface's colours, font and spacing.
#pragma once

#include "viewer/ui/widgets/imgui_compat.h"

namespace comarca {

constexpr ImU32 accent_colour = IM_COL32(214, 160, 74, 255);
constexpr ImU32 error_colour = IM_COL32(240, 120, 104, 255);

/// `scale` enlarges the whole interface. `density` is framebuffer pixels for each window unit.
void apply_theme(float scale, float density);

/// Converts font heights to window units, so that layouts follow the scale.
inline float em(float count) { return count * ImGui::GetFontSize(); }

}  // namespace comarca
