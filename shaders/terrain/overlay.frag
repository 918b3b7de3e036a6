// The view modes that show one property of the ground.
#include "common/light.glsl"
#include "common/clipmap.glsl"

const vec3 CLAY_COLOUR = vec3(0.36, 0.33, 0.3);
const vec3 WATER_COLOUR = vec3(0.07, 0.13, 0.2);
const float STEEPEST_SLOPE = 60.0;  // degrees at the end of the slope ramp

// The low, middle and high colours of each ramp, gamma-encoded.
const mat3 HEIGHT_RAMP = mat3(vec3(0.25, 0.48, 0.32), vec3(0.72, 0.6, 0.34), vec3(0.85));
const mat3 SLOPE_RAMP = mat3(vec3(0.25, 0.5, 0.62), vec3(0.78, 0.72, 0.36), vec3(0.7, 0.16, 0.14));
const mat3 FIELD_RAMP = mat3(vec3(0.74, 0.68, 0.54), vec3(0.36, 0.6, 0.6), vec3(0.06, 0.16, 0.5));

in vec3 v_position;
in vec2 v_grid;
out vec4 o_colour;

vec3 ramp(mat3 stops, float t) {
  if (t < 0.5) return to_linear(mix(stops[0], stops[1], 2.0 * t));
  return to_linear(mix(stops[1], stops[2], 2.0 * t - 1.0));
}

// The coverage of a line one pixel wide at each whole `value`. Lines fade out where they crowd.
float isolines(float value) {
  float per_pixel = fwidth(value) + 1e-6;
  return saturate(1.0 - abs(fract(value + 0.5) - 0.5) / per_pixel) * ease(0.6, 0.2, per_pixel);
}

// Contours lie at a round interval that suits the relief, and every fifth is darker.
vec3 height_colour(float height) {
  float interval = pow(10.0, floor(log(frame.relief / 4.0) / log(10.0))) / 5.0;
  float minor = isolines(height / interval), major = isolines(height / (5.0 * interval));
  return ramp(HEIGHT_RAMP, height / frame.relief) * (1.0 - max(0.45 * minor, 0.8 * major));
}

vec3 slope_colour(vec3 normal) {
  return ramp(SLOPE_RAMP, saturate(degrees(acos(normal.y)) / STEEPEST_SLOPE));
}

// Hues are a golden angle apart, so that any number of layers stay distinct.
vec3 layers_colour(Weights weights) {
  vec3 colour = vec3(0.0);
  for (int i = 0; i < 4 * WEIGHT_PLANES; ++i) {
    vec3 hue = 0.26 + 0.22 * cos(TAU * (0.382 * float(i) + vec3(0.33, 0.0, 0.67)));
    colour += weights.planes[i / 4][i % 4] * hue;
  }
  return colour;
}

vec3 wireframe_colour(vec2 grid) {
  float edge = max(max(isolines(grid.x), isolines(grid.y)), isolines(grid.x - grid.y));
  return CLAY_COLOUR * (1.0 - 0.85 * edge);
}

vec3 overlay_colour(ClipmapCoord coord, vec3 normal) {
  int mode = frame.view_mode;
  if (mode == MODE_CLAY) return CLAY_COLOUR;
  if (mode == MODE_HEIGHT) return height_colour(v_position.y);
  if (mode == MODE_SLOPE) return slope_colour(normal);
  if (mode == MODE_LAYERS) return layers_colour(weights_at(coord, 0.0));
  if (mode == MODE_WIREFRAME) return wireframe_colour(v_grid);
  return ramp(FIELD_RAMP, textureLod(u_field, coord.uv, 0.0).r);
}

void main() {
  ClipmapCoord coord = locate(v_position.xz);
  Lighting lighting = lighting_at(coord, log2(length(fwidth(coord.cell))) - 1.0);
  float wet = ease(0.0, 0.2, features_at(coord).water_depth);
  vec3 albedo = mix(overlay_colour(coord, lighting.normal), WATER_COLOUR, 0.85 * wet);
  vec3 normal = normalize(mix(lighting.normal, UP, wet));
  float sunlight = 0.75 * land_light(coord, v_position.y);
  o_colour = vec4(shade(albedo, normal, sunlight, 1.2 * lighting.sky_view).rgb, 0.0);
}
