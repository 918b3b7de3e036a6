#pragma once

#include "ui/widgets/imgui_compat.h"

namespace comarca {

constexpr ImU32 accent_colour = IM_COL32(214, 160, 74, 255);
constexpr ImU32 error_colour = IM_COL32(240, 120, 104, 255);

/// `scale` enlarges everything; `density` is the framebuffer's pixels for each unit of the window.
void apply_theme(float scale, float density);

/// A length in heights of the font, so that layouts follow the scale.
inline float em(float count) { return count * ImGui::GetFontSize(); }

}  // namespace comarca
