// Keyboard layouts. Shortcuts follow a key's letter, and camera movement its physical position.
// GLFW's key codes are positions on a US keyboard.
#pragma once

#include <glm/vec3.hpp>
#include <string>

struct GLFWwindow;

namespace comarca {

/// Translates a physical key to the GLFW code of the letter that it types in the current layout.
/// Digits, and keys of non-Latin layouts, keep their US meaning.
int key_in_layout(int key, int scancode);

/// Formats a key press as the shortcut table does, such as "Ctrl+S". The camera's movement keys
/// give "?", which is no shortcut, unless Ctrl or Alt is held.
std::string shortcut_name(int key, int scancode, int modifiers);

/// The camera's movement (right, up, forward) from the keys held, each from -1 to 1.
glm::vec3 held_movement(GLFWwindow* window);

/// The labels of the movement keys in the current layout, such as "W A S D Q E".
std::string movement_key_names();

}  // namespace comarca
