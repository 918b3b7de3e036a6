#include "viewer/ui/widgets/theme.h"

#include "core/base/assets.h"

namespace comarca {

void apply_theme(float scale, float density) {
  ImGui::GetIO().Fonts->Clear();
  add_font(assets().at("font.ttf"), std::round(15 * scale), density);
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  ImGui::StyleColorsDark();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 5};
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 8;
  style.IndentSpacing = 10;
  style.ScaleAllSizes(scale);

  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(IM_COL32(226, 228, 230, 255), {ImGuiCol_Text});
  paint(IM_COL32(142, 149, 158, 255), {ImGuiCol_TextDisabled});
  paint(IM_COL32(22, 24, 28, 255), {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(IM_COL32(31, 34, 39, 255), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(IM_COL32(37, 41, 47, 255), {ImGuiCol_PopupBg});
  paint(IM_COL32(47, 52, 60, 255), {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Separator});
  paint(IM_COL32(60, 67, 77, 255),
        {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border,
         ImGuiCol_ScrollbarGrab});
  paint(IM_COL32(78, 87, 100, 255), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive,
                                     ImGuiCol_HeaderActive, ImGuiCol_TabHovered});
  paint(IM_COL32(122, 94, 50, 255), {ImGuiCol_ButtonActive, ImGuiCol_TabActive,
                                     ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
  // Sliders draw their own handle, under the digits.
  paint(IM_COL32_BLACK_TRANS, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(accent_colour, {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget});
  paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace comarca
