// The view modes that show one property of the ground.
#include "sheet.glsl"

vec3 ramp(float t, vec3 low, vec3 middle, vec3 high) {
  return to_linear(t < 0.5 ? mix(low, middle, 2.0 * t) : mix(middle, high, 2.0 * t - 1.0));
}

// 1 on a line a pixel wide at each whole value.
float lines(float value) {
  float step_size = fwidth(value) + 1e-6;
  return saturate(1.0 - abs(fract(value + 0.5) - 0.5) / step_size) * ease(0.6, 0.2, step_size);
}

vec3 overlay_colour(int mode, Spot spot, float height, vec3 normal, vec4 a, vec4 b, vec2 grid) {
  const vec3 CLAY_COLOUR = vec3(0.36, 0.33, 0.3);
  if (mode == CLAY) return CLAY_COLOUR;
  if (mode == HEIGHT) {
    float interval = pow(10.0, floor(log(frame.map.x / 4.0) / log(10.0))) / 5.0;
    float contour = max(0.45 * lines(height / interval), 0.8 * lines(height / (5.0 * interval)));
    return ramp(height / frame.map.x, vec3(0.25, 0.48, 0.32), vec3(0.72, 0.6, 0.34), vec3(0.85)) * (1.0 - contour);
  }
  if (mode == SLOPE) {
    return ramp(saturate(degrees(acos(normal.y)) / 60.0), vec3(0.25, 0.5, 0.62), vec3(0.78, 0.72, 0.36), vec3(0.7, 0.16, 0.14));
  }
  if (mode == LAYERS) {
    vec3 colour = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
      colour += (i < 4 ? a[i & 3] : b[i & 3]) * (0.26 + 0.22 * cos(TAU * (0.382 * float(i) + vec3(0.33, 0.0, 0.67))));
    }
    return colour;
  }
  if (mode == WIREFRAME) {
    return CLAY_COLOUR * (1.0 - 0.85 * max(max(lines(grid.x), lines(grid.y)), lines(grid.x - grid.y)));
  }
  float field = textureLod(u_field, spot.uv, 0.0).r;
  return ramp(field, vec3(0.74, 0.68, 0.54), vec3(0.36, 0.6, 0.6), vec3(0.06, 0.16, 0.5));
}
