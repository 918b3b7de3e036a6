#include "app/keyboard.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cctype>
#include <locale>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace comarca {
namespace {

constexpr std::array movement_keys{GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S,
                                   GLFW_KEY_D, GLFW_KEY_Q, GLFW_KEY_E};

bool is_letter(int key) { return key >= GLFW_KEY_A && key <= GLFW_KEY_Z; }

/// GLFW's code for the character that a key types, or 0 if that is not ASCII.
int typed_by(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  return name != nullptr && name[1] == '\0' ? std::toupper(name[0], std::locale::classic()) : 0;
}

}  // namespace

int key_in_layout(int key, int scancode) {
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return key;
  const int typed = typed_by(key, scancode);
  if (is_letter(typed) || typed == GLFW_KEY_LEFT_BRACKET || typed == GLFW_KEY_RIGHT_BRACKET)
    return typed;
  // A Latin layout with punctuation at a US letter's position has that letter on another key.
  const bool is_latin = is_letter(typed_by(GLFW_KEY_G, 0));
  return is_latin && is_letter(key) ? GLFW_KEY_UNKNOWN : key;
}

std::string shortcut_name(int key, int scancode, int modifiers) {
  const bool control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
  if (!control && (modifiers & GLFW_MOD_ALT) == 0 && std::ranges::count(movement_keys, key) > 0)
    return "?";
  key = key_in_layout(key, scancode);
  std::string name = "?";
  if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) name = char(key);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) name = char('0' + key - GLFW_KEY_KP_0);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) name = fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  if (key == GLFW_KEY_LEFT) name = "Left";
  if (key == GLFW_KEY_RIGHT) name = "Right";
  if (key == GLFW_KEY_DELETE) name = "Delete";
  if (key == GLFW_KEY_ESCAPE) name = "Escape";
  return fmt::format("{}{}{}", control ? "Ctrl+" : "",
                     (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "", name);
}

glm::vec3 held_movement(GLFWwindow* window) {
  const auto held = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS ? 1.0F : 0.0F; };
  if (held(GLFW_KEY_LEFT_CONTROL) + held(GLFW_KEY_RIGHT_CONTROL) + held(GLFW_KEY_LEFT_SUPER) +
          held(GLFW_KEY_LEFT_ALT) >
      0)
    return glm::vec3(0);
  return {held(GLFW_KEY_D) - held(GLFW_KEY_A), held(GLFW_KEY_E) - held(GLFW_KEY_Q),
          held(GLFW_KEY_W) - held(GLFW_KEY_S)};
}

std::string movement_key_names() {
  std::string names;
  for (const int key : movement_keys) {
    const int typed = typed_by(key, 0);
    names += {char(typed != 0 && is_letter(typed_by(GLFW_KEY_G, 0)) ? typed : key), ' '};
  }
  return names;
}

}  // namespace comarca
