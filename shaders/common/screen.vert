// A quad over the whole picture, at the far plane.
layout(location = 0) in vec4 a_zero;  // read only to keep the instancer's attribute active
out vec2 v_screen;                    // -1 to 1

void main() {
  v_screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4(v_screen, 1.0, 1.0) + a_zero;
}
