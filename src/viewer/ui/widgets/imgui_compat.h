// Includes Dear ImGui, and hides the differences between 1.86, which Debian 12 ships, and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <bit>
#include <glm/vec2.hpp>
#include <string_view>

#include "viewer/render/gl/objects.h"

/// Before 1.87, ImGui polls input once a frame, and misses the events in between.
#define COMARCA_IMGUI_POLLS_INPUT (IMGUI_VERSION_NUM < 18700)

namespace comarca {

/// Conversions between glm's and ImGui's vectors.
inline ImVec2 im(glm::vec2 v) { return {v.x, v.y}; }
inline glm::vec2 vec(ImVec2 v) { return {v.x, v.y}; }

inline ImTextureID texture_id(const gl::Texture& texture) {
#if IMGUI_VERSION_NUM < 19140
  return std::bit_cast<ImTextureID>(std::uintptr_t(texture.id()));
#else
  return texture.id();
#endif
}

/// Closes all open menus and dropdowns, but no modals. Returns whether any was open.
inline bool close_menus() {
  const int before = ImGui::GetCurrentContext()->OpenPopupStack.Size;
  ImGui::ClosePopupsExceptModals();
  return ImGui::GetCurrentContext()->OpenPopupStack.Size < before;
}

/// Adds a font, rasterised at `density` texels for each window unit. `bytes` must outlive it.
inline void add_font(std::string_view bytes, float size, [[maybe_unused]] float density) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
#if IMGUI_VERSION_NUM < 19200
  size *= density;
  ImGui::GetIO().FontGlobalScale = 1 / density;
#endif
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), int(bytes.size()),
                                             size, &config);
}

}  // namespace comarca
