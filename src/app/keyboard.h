// Commands go by a key's letter, and movement by its place. GLFW's key codes are places.
#pragma once

#include <glm/vec3.hpp>
#include <string>

struct GLFWwindow;

namespace comarca {

/// The key that stands for this one in commands: that of its letter in the current layout. Digits,
/// and keys whose letter is not Latin, stand for what their place has on a US keyboard.
int key_by_letter(int key, int scancode);

/// A key press as the table of shortcuts spells it. The keys that move the camera give no command
/// by themselves, whatever their letters; with Alt they do.
std::string spell_key(int key, int scancode, int modifiers);

/// Right, up and forward, by the keys held.
glm::vec3 held_heading(GLFWwindow* window);

/// The labels of those keys in the current layout.
std::string movement_key_names();

}  // namespace comarca
